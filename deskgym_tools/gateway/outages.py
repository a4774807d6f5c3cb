"""Remembers how each episode's last step failed, since the next request has a new handle.

A client that gives up after an outage closes its session as any other does. To grade the episode
then would turn the outage into a low score. And a live episode that is lost right after the agent's
own call crashed it must be forfeited, or the crash would spare the agent a low score.
"""

from collections import OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from agent_client import DeskgymError, EpisodeLost, Overloaded, Unavailable
from agent_client.crashes import closing_error, is_crash, is_lost_by_crash
from deskgym_tools.gateway.callers import MAX_REMEMBERED


@dataclass
class _Failures:
    """What has gone wrong since an episode's last step."""

    outage: str | None = None
    crash: DeskgymError | None = None


_failures: OrderedDict[str, _Failures] = OrderedDict()


@contextmanager
def noted(episode_id: str) -> Iterator[None]:
    """Put this around a step. One that is answered clears what failed earlier."""
    try:
        yield
    except DeskgymError as error:
        note(episode_id, error)
        raise
    _failures.pop(episode_id, None)


def note(episode_id: str, error: DeskgymError) -> None:
    """Keeps the error of a step that was not answered, if it is a crash or an outage."""
    known = _failures.get(episode_id) or _Failures()
    if is_crash(error):
        # A copy, since the error's traceback holds on to its request.
        known.outage, known.crash = None, type(error)(str(error), error.reason)
    elif is_lost_by_crash(error, known.crash):
        known.outage = None
    elif isinstance(error, Unavailable | Overloaded | EpisodeLost):
        known.outage = closing_error(error)
    else:
        return
    _failures[episode_id] = known
    if len(_failures) > MAX_REMEMBERED:
        _failures.popitem(last=False)


def last_outage(episode_id: str) -> str | None:
    """The error to close the episode with, if its last step met an outage."""
    return _failures.get(episode_id, _Failures()).outage


def crash_behind(episode_id: str, error: DeskgymError) -> DeskgymError | None:
    """The agent's crash, if a step's error is one, or is the loss of the episode through one."""
    if is_crash(error):
        return error
    crash = _failures.get(episode_id, _Failures()).crash
    return crash if is_lost_by_crash(error, crash) else None
