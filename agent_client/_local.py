"""A stack on this machine, for the length of a `with` block."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any


@contextmanager
def local_stack(*, workers: int = 1, **options: Any) -> Iterator[str]:
    """Starts both services as child processes, for the length of a `with` block.

    The children end with the block, or with this process if that is killed.

    Args:
        workers: How many of each service to start.
        options: The services' flags with `_` for `-`, such as `environments`, `store` or `models`.
            By default the stack takes a free port and a temporary store.

    Yields:
        The address to give a client.

    Raises:
        SetupError: An option is wrong, the port is taken, or an environment has a mistake.
    """
    from deskgym.stack import running_stack, scratch_defaults

    with running_stack(scratch_defaults(options), workers) as stack:
        yield stack.address
