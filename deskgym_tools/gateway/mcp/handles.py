"""Keeps an episode's handle from one MCP call to the next, which saves a read for each step.

A kept handle is only a guess, since another gateway or client may have moved its episode on. It has
a `sender`, so the service then refuses its step, even if the other's action was the same.
"""

import secrets
import time
from collections import OrderedDict
from typing import NamedTuple

from agent_client import AsyncClient, ToolObservation
from deskgym_tools.gateway.callers import Episode

MAX_HANDLES = 2048
_MAX_CHARACTERS = 64_000
# Beside a longer pause, a read costs nothing.
_MAX_SECONDS = 30.0


class _Kept(NamedTuple):
    episode: Episode
    since: float


# By the client too, since a handle carries its client's token.
_kept: OrderedDict[tuple[AsyncClient, str], _Kept] = OrderedDict()


def take(client: AsyncClient, episode_id: str) -> Episode | None:
    """The kept handle, if there is one. It is no longer kept, so an error leaves none behind."""
    kept = _kept.pop((client, episode_id), None)
    return kept.episode if kept and time.monotonic() - kept.since < _MAX_SECONDS else None


def keep(client: AsyncClient, episode: Episode) -> None:
    """Keeps a handle for `take`, unless its episode has ended or its observation is large."""
    if episode.done or _is_large(episode):
        return
    episode.sender = episode.sender or secrets.randbits(63) + 1
    _kept[client, episode.id] = _Kept(episode, time.monotonic())
    if len(_kept) > MAX_HANDLES:
        _kept.popitem(last=False)


def _is_large(episode: Episode) -> bool:
    seen = episode.observation
    if not isinstance(seen, ToolObservation):
        return False
    has_pictures = bool(seen.images or seen.instruction_images)
    return has_pictures or len(seen.instructions) + len(seen.message) > _MAX_CHARACTERS
