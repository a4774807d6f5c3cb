"""What the hosts share for their one look at the hosted code, which they take as a class loads."""

import contextlib
from collections.abc import Iterator
from typing import Any

from deskgym.authoring.environment import SUBCLASSES
from deskgym.authoring.mistakes import Mistake, first_line
from deskgym.errors import SetupError
from deskgym.runtime.scratch import temporary_folder


def mistake(cls: type, text: str) -> Mistake:
    """The error for a host's subclass that can't be served. `text` goes on from its name."""
    return Mistake.at(SUBCLASSES[cls], f"{cls.__name__} {text}")


def maker_of(cls: type, example: str) -> Any:
    """The class's `environment`. Raises `Mistake`, with that example, if it can't be called."""
    maker = getattr(cls, "environment", None)
    if not callable(maker):
        raise mistake(cls, f"needs `environment` to be a class or a function, such as {example}")
    return maker


@contextlib.contextmanager
def trial_run(cls: type) -> Iterator[None]:
    """Runs its block in an empty folder, as an episode is run, and makes any error a `Mistake`."""
    try:
        with temporary_folder() as folder, contextlib.chdir(folder):
            yield
    except SetupError:
        raise
    except Exception as error:
        cause = f"{type(error).__name__}: {first_line(error)}"
        if isinstance(error, FileNotFoundError):
            cause += " (it runs in an empty folder, so give absolute paths)"
        raise mistake(cls, f"can't start what it hosts: {cause}") from error
