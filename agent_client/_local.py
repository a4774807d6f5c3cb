"""A stack on this machine, for the length of a `with` block."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any


@contextmanager
def local_stack(*, workers: int = 1, **options: Any) -> Iterator[str]:
    """Starts both services as child processes, and gives the address to connect to.

    `options` are the services' flags with `_` for `-`, such as `store`, `scenario_dir` or
    `judge_url`. By default it takes a free port and a temporary store. The children end with
    the block, or with this process if that is killed.
    """
    from deskgym.stack import running_stack, scratch_defaults

    with running_stack(scratch_defaults(options), workers) as stack:
        yield stack.address
