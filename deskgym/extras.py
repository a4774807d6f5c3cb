"""Optional dependencies."""

from collections.abc import Iterator
from contextlib import contextmanager

from deskgym.errors import SetupError


@contextmanager
def needs_extra(extra: str, purpose: str) -> Iterator[None]:
    """Turns a failed import in its block into one line that names the extra."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise SetupError(
            f"{purpose} needs the '{extra}' extra: install deskgym[{extra}]"
            f" (no module named '{error.name}')"
        ) from None
