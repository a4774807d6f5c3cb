"""Starts a service's live processes, and lets the rollouts of a group share one `start`."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from weakref import WeakSet

from deskgym.authoring.live import ProcessDied
from deskgym.errors import Overloaded
from deskgym.runtime import jobs
from deskgym.runtime.code import Plugin
from deskgym.runtime.live.remote import Remote
from deskgym.runtime.live.seat import MakeStart
from deskgym.runtime.workers.cores import usable_cores

# Starters that no rollout is waiting for are kept up to this many, and for this many seconds.
_IDLE_STARTERS, _STARTER_SECONDS = 16, 10.0
# A start that has taken this many seconds is likely to be waiting, so it holds back no other.
_TURN_SECONDS = 1.0
_SECONDS_TO_CLOSE = 5.0
# So many of the latest instances are remembered, to know one that comes again.
_REMEMBERED = 4096


@dataclass(eq=False)
class _Group:
    """The rollouts of one instance."""

    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    starter: Remote | None = None
    started: jobs.Started | None = None
    is_repeat: bool = False
    """Whether the instance has been started before, so that more rollouts are likely."""
    waiting: int = 0
    used_at: float = 0.0


class Processes:
    """Every live process of one service."""

    def __init__(self) -> None:
        self._all: set[Remote] = set()
        self._groups: dict[tuple[Plugin, bytes], _Group] = {}
        self._started_lately: dict[bytes, None] = {}  # the instances' keys, the oldest first
        self._starts = asyncio.Semaphore(2 * usable_cores())
        self._unshared: WeakSet[Plugin] = WeakSet()  # those whose latest start could not be kept

    async def start(
        self, plugin: Plugin, key: bytes, make_job: MakeStart, trail: bytes | None
    ) -> tuple[Remote, jobs.Started]:
        """As `Launcher.start`."""
        group = self._groups.pop((plugin, key), None) or _Group()
        self._groups[plugin, key] = group  # The dict is in the order of use.
        group.is_repeat = self._has_seen(key)
        group.waiting += 1
        try:
            async with group.turn:
                if group.starter and group.started and _serves(group.started, trail):
                    with suppress(ProcessDied):
                        return await self._copy_of(group.starter), group.started
                if plugin.can_replay and plugin not in self._unshared:
                    return await self._run_start(plugin, group, make_job)
            return await self._run_start(plugin, group, make_job)
        finally:
            group.waiting -= 1
            group.used_at = time.monotonic()
            if not (group.waiting or group.starter):
                del self._groups[plugin, key]
            self._end_idle_starters()

    def look_over(self) -> None:
        """Called every second."""
        self._end_idle_starters()
        for process in list(self._all):
            if process.plugin.code.pool.has_ended:  # Nothing would hold it to its timeout.
                process.kill()
            elif process.is_alive:  # A reload keeps old code for as long as it is in use.
                process.plugin.code.pool.used_at = time.monotonic()

    async def close(self) -> None:
        """Gives each process a few seconds for `on_close`."""
        for process in list(self._all):
            process.close()
        ends_at = time.monotonic() + _SECONDS_TO_CLOSE
        while self._all and time.monotonic() < ends_at:
            await asyncio.sleep(0.01)
        for process in list(self._all):
            process.kill()

    async def _run_start(
        self, plugin: Plugin, group: _Group, make_job: MakeStart
    ) -> tuple[Remote, jobs.Started]:
        async with self._turn_to_start():
            job = await make_job()
            process = self._new(plugin)
            try:
                started: jobs.Started = await process.run(job)
            except BaseException:
                process.close()
                raise
        if not started.can_be_shared:
            self._unshared.add(plugin)
            return process, started
        self._unshared.discard(plugin)
        if not group.is_repeat:  # A lone episode would only pay for another fork.
            return process, started
        await process.become_starter()
        try:
            return await self._copy_of(process), started
        finally:
            if group.starter:
                group.starter.close()
            group.starter, group.started = process, started

    def _has_seen(self, key: bytes) -> bool:
        if key in self._started_lately:
            return True
        self._started_lately[key] = None
        if len(self._started_lately) > _REMEMBERED:
            del self._started_lately[next(iter(self._started_lately))]
        return False

    async def _copy_of(self, starter: Remote) -> Remote:
        copy = self._new(starter.plugin, starter)
        await copy.until_ready()
        return copy

    def _new(self, plugin: Plugin, starter: Remote | None = None) -> Remote:
        plugin.check_usable()
        forker = plugin.code.forker
        if len(forker.free_slots) <= forker.most_workers:
            raise Overloaded("too many live processes are still ending", retry_after=1)
        process = Remote(plugin, self._all.discard, starter)
        self._all.add(process)
        return process

    @asynccontextmanager
    async def _turn_to_start(self) -> AsyncIterator[None]:
        """A crowd of resets starts no faster than the cores can finish them."""
        await self._starts.acquire()
        release = _once(self._starts.release)
        timer = asyncio.get_running_loop().call_later(_TURN_SECONDS, release)
        try:
            yield
        finally:
            timer.cancel()
            release()

    def _end_idle_starters(self) -> None:
        idle = [(name, group) for name, group in self._groups.items() if not group.waiting]
        too_old = time.monotonic() - _STARTER_SECONDS
        for place, (name, group) in enumerate(reversed(idle)):
            if group.starter and (place >= _IDLE_STARTERS or group.used_at < too_old):
                group.starter.close()
                del self._groups[name]


class PluginLauncher:
    """The `Launcher` of one class."""

    def __init__(self, processes: Processes, plugin: Plugin) -> None:
        self._processes, self._plugin = processes, plugin

    async def start(
        self, key: bytes, make_job: MakeStart, trail: bytes | None
    ) -> tuple[Remote, jobs.Started]:
        return await self._processes.start(self._plugin, key, make_job, trail)


def _serves(started: jobs.Started, trail: bytes | None) -> bool:
    """A reset needs the instance, which a replay's start leaves out."""
    return started.begun is not None if trail is None else started.trail == trail


def _once(action: Callable[[], None]) -> Callable[[], None]:
    pending = [action]

    def act() -> None:
        if pending:
            pending.pop()()

    return act
