"""Remembers the episodes whose last step met an outage, so that they end with no score.

A client that gives up after such an error closes its session as any other does. To grade the
episode then would turn the outage into a low score.
"""

from collections import OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager

from agent_client import Overloaded, Unavailable
from agent_client.crashes import closing_error
from deskgym_tools.gateway.callers import MAX_REMEMBERED

_errors: OrderedDict[str, str] = OrderedDict()


@contextmanager
def noted(episode_id: str) -> Iterator[None]:
    """Put this around a step. One that is answered clears an earlier outage."""
    try:
        yield
    except (Unavailable, Overloaded) as error:
        note(episode_id, error)
        raise
    _errors.pop(episode_id, None)


def note(episode_id: str, error: Unavailable | Overloaded) -> None:
    """Keeps the error of a step that was not answered."""
    _errors[episode_id] = closing_error(error)
    if len(_errors) > MAX_REMEMBERED:
        _errors.popitem(last=False)


def last_outage(episode_id: str) -> str | None:
    """The error to close the episode with, if its last step met an outage."""
    return _errors.get(episode_id)
