"""What every store does for workspaces: it keeps each chunk once, for as long as it is needed.

A chunk has a use for each chunk that refers to it, and for each episode that holds it. It is added
only after all that it refers to, so to hold a root is to hold a whole folder.

Holding is no part of an episode's commit, since in a cluster the two are in different slots. So an
episode holds a folder before a record names it. Every so often each holder's episode is looked up,
and a holder that has none is released, unless it has held something since it became due.
"""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

# The seconds from a holder's last hold or check to its next check, unless episodes expire sooner.
CHECK_HOLDERS_EVERY = 15.0
# What one transaction or script may take on.
MOST_DUE, MOST_RELEASED, MOST_FREED = 200, 500, 64


class DueHolder(NamedTuple):
    episode_id: str
    stamp: int
    """When it is next due, in microseconds. Each hold raises this."""
    partition: int = 0


class ChunkStore(Protocol):
    """A `shelf` is a scenario's name. In a cluster, each scenario's chunks are in one slot.

    An outage raises `Unavailable`, and any call may be repeated.
    """

    async def lacking(self, shelf: str, digests: Sequence[bytes]) -> list[bytes]:
        """Those of the digests whose chunks the store doesn't have."""

    async def add(self, shelf: str, episode_id: str, chunks: Sequence[bytes]) -> bool:
        """Adds chunks in their order and holds them. False if one refers to a chunk it lacks."""

    async def hold(self, shelf: str, episode_id: str, digests: Sequence[bytes]) -> bool:
        """Keeps these chunks for as long as the episode is there. False if it lacks one of them."""

    async def read(self, shelf: str, digests: Sequence[bytes]) -> list[bytes | None]:
        """Each chunk as it is stored, unchecked, or None."""

    async def due(self) -> list[DueHolder]:
        """Some of the holders that are due for a check. No other caller gets these for a while."""

    async def release(self, holder: DueHolder) -> None:
        """Lets go of what the holder holds, unless its stamp has changed."""

    async def free(self) -> bool:
        """Deletes some of the chunks that have no use, and gives whether there may be more."""
