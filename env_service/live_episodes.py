"""The live episodes that have a process in this service: how many, and when each one ends."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from contextlib import suppress
from contextvars import Context
from dataclasses import dataclass, field
from typing import Any, TypeVar

from deskgym.errors import DeskgymError, Overloaded, Unavailable
from deskgym.runtime import jobs
from deskgym.runtime.code import Plugin
from deskgym.runtime.live.launching import PluginLauncher, Processes
from deskgym.runtime.live.seat import Logged, MakeStart, Recovery, Seat
from deskgym.service.errands import leave_batch
from deskgym.v1.episode_pb2 import Instance
from deskgym.v1.tools_pb2 import ToolInstance
from env_service.episode import Episode
from env_service.episodes import Episodes
from env_service.stored import read_record

T = TypeVar("T")

# An idle episode may have been closed on another replica, or have expired. The store is asked
# after this many seconds, and then after pauses that double up to the longest.
_FIRST_PAUSE, _LONGEST_PAUSE = 2.0, 16.0
# A reset has this many seconds to write its episode. After that it was given up, or sent elsewhere.
_SECONDS_TO_WRITE = 10.0
_READ_TOGETHER = 25


@dataclass(eq=False)
class _Place:
    seat: Seat
    plugin: Plugin
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    calls: int = 0
    used_at: float = 0.0
    looked_at: float = 0.0
    is_closed: bool = False
    is_written: bool = False
    begun: tuple[bytes, jobs.Begun] | None = None
    """Until the episode is written: the instance's key, and what a retried reset gets."""


class LiveEpisodes:
    def __init__(self, episodes: Episodes, most: int, own_id: str) -> None:
        """`own_id` is this service's as the `Holder` of episodes that can't be replayed."""
        self._episodes, self._most, self._own_id = episodes, most, own_id
        self._processes = Processes()
        self._places: dict[str, _Place] = {}  # by episode id, in the order of use
        self._tasks: set[asyncio.Task[Any]] = set()
        self._watching = asyncio.create_task(self._watch())

    async def start(
        self, plugin: Plugin, episode_id: str, key: bytes, make_job: MakeStart, deadline: float
    ) -> jobs.Begun:
        """Runs `start` for a reset. Raises `Overloaded` if no process can be spared."""

        async def work(place: _Place) -> jobs.Begun:
            if place.is_written:  # The first try has won meanwhile. The next one will find it.
                raise Unavailable("the episode is being started")
            if place.begun is None or place.begun[0] != key:
                place.begun = key, await place.seat.start(key, make_job)
            return place.begun[1]

        return await self._in_turn(plugin, episode_id, work, deadline)

    def on_written(self, episode_id: str) -> None:
        if place := self._places.get(episode_id):
            place.begun, place.is_written = None, True

    async def play(
        self, plugin: Plugin, episode: Episode, turn: jobs.Turn, deadline: float
    ) -> jobs.Played:
        log = _StoredLog(self._episodes, episode)
        return await self._in_turn(plugin, episode.id, lambda it: it.seat.play(log, turn), deadline)

    async def solve(
        self, plugin: Plugin, work: Callable[[Seat], Awaitable[T]], deadline: float
    ) -> T:
        """Lends a seat for a play that is no episode."""
        name = f"<solve {id(work)}>"
        try:
            return await self._in_turn(plugin, name, lambda place: work(place.seat), deadline)
        finally:
            self.end(name)

    def end(self, episode_id: str) -> None:
        """Ends the episode's process, after any call that is running."""
        if place := self._places.pop(episode_id, None):
            place.is_closed = True
            if not place.calls:
                place.seat.close()

    async def close(self) -> None:
        for task in (self._watching, *self._tasks):
            task.cancel()
        await self._processes.close()

    async def _in_turn(
        self,
        plugin: Plugin,
        episode_id: str,
        work: Callable[[_Place], Awaitable[T]],
        deadline: float,
    ) -> T:
        """The work goes on if its caller stops waiting, and a retry finds its outcome."""
        await leave_batch()
        place = self._place_for(plugin, episode_id)
        place.calls += 1
        task = self._in_background(self._work_at(place, work, deadline))
        done, _ = await asyncio.wait([task], timeout=deadline - time.monotonic())
        if not done:
            raise Unavailable("the call did not finish in time")
        return task.result()

    async def _work_at(
        self, place: _Place, work: Callable[[_Place], Awaitable[T]], deadline: float
    ) -> T:
        try:
            async with place.turn:
                if time.monotonic() > deadline:
                    raise Unavailable("the call did not start in time")
                return await work(place)
        finally:
            place.calls -= 1
            place.used_at = place.looked_at = time.monotonic()
            if place.is_closed and not place.calls:
                place.seat.close()

    def _in_background(self, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        # An empty context, since the memory that the caller has set aside ends with its call.
        task = asyncio.create_task(work, context=Context())
        self._tasks.add(task)
        task.add_done_callback(self._forget)
        return task

    def _forget(self, task: asyncio.Task[Any]) -> None:
        self._tasks.discard(task)
        if not task.cancelled():
            task.exception()  # Its caller may have gone.

    def _place_for(self, plugin: Plugin, episode_id: str) -> _Place:
        place = self._places.get(episode_id)
        if place and place.plugin is not plugin:
            self.end(episode_id)
            place = None
        if place is None:
            if len(self._places) >= self._most:
                self._evict_one()
            recovery = Recovery.REPLAY if plugin.can_replay else Recovery.NONE
            launcher = PluginLauncher(self._processes, plugin)
            place = _Place(Seat(plugin.name, plugin.version, launcher, recovery), plugin)
        self._places.pop(episode_id, None)
        self._places[episode_id] = place
        return place

    def _evict_one(self) -> None:
        """The longest idle of those that lose nothing by it."""
        places = self._places.items()
        evicted = next(
            (name for name, it in places if not it.calls and it.seat.can_be_spared), None
        )
        if evicted is None:
            raise Overloaded(
                f"the service has its limit of {self._most} live processes (--live-processes), and"
                " none can be spared: close the episodes that have ended",
                retry_after=1,
            )
        self.end(evicted)

    async def _watch(self) -> None:
        while True:
            await asyncio.sleep(1)
            self._processes.look_over()
            now = time.monotonic()
            due = [name for name, place in self._places.items() if _is_due(place, now)]
            for start in range(0, len(due), _READ_TOGETHER):
                await asyncio.gather(*map(self._end_if_over, due[start : start + _READ_TOGETHER]))

    async def _end_if_over(self, episode_id: str) -> None:
        place = self._places.get(episode_id)
        if place is None:
            return
        place.looked_at = time.monotonic()
        with suppress(DeskgymError):  # The store is down, and is asked again later.
            stored = await self._episodes.find(episode_id)
            if stored is None:
                is_over = not place.begun or time.monotonic() > place.used_at + _SECONDS_TO_WRITE
            else:  # A retried reset may have been won by another replica.
                is_held_elsewhere = stored.head.holder.id not in ("", self._own_id)
                is_over = is_held_elsewhere or await stored.has_ended_at(stored.length)
            if is_over and not place.calls and self._places.get(episode_id) is place:
                self.end(episode_id)


def _is_due(place: _Place, now: float) -> bool:
    pause = min(max(_FIRST_PAUSE, place.looked_at - place.used_at), _LONGEST_PAUSE)
    return not place.calls and now > place.looked_at + pause


class _StoredLog:
    """The `Log` of an episode in the store. It is read only for a replay."""

    def __init__(self, episodes: Episodes, episode: Episode) -> None:
        world: Any = episode.world
        self._episodes, self._id = episodes, episode.id
        self.key, self.length = episode.draws_key, episode.length
        self.first_trail: bytes = world.start.trail
        self.trail: bytes = episode.state.trail

    async def instance(self) -> ToolInstance:
        stored = await self._episodes.load(self._id)
        return Instance.FromString(await stored.instance()).tools

    async def steps(self, start: int) -> AsyncIterator[Logged]:
        if start >= self.length:
            return
        stored = await self._episodes.load(self._id)
        async for page in stored.pages(start, self.length):
            for data in page:
                record = read_record(self._id, data)
                yield Logged(record.action.tools.tool, record.action.tools.arguments, record.effect)
