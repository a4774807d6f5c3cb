"""A database that lasts for one pass over a run, so that memory stays flat."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager

from deskgym.errors import SetupError


@contextmanager
def scratch_table(definition: str) -> Iterator[sqlite3.Connection]:
    """Gives a database with one table, such as `plays (task, score)`, for the length of the block.

    Raises:
        SetupError: There is no room for its temporary file.
    """
    with closing(sqlite3.connect("")) as scratch:
        try:
            scratch.execute(f"CREATE TABLE {definition}")
            yield scratch
        except sqlite3.OperationalError as error:
            raise SetupError(
                f"can't write a temporary file ({error}): make room in the folder that TMPDIR"
                " names, or name another"
            ) from None
