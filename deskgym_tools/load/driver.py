"""One process's share of the load."""

import asyncio
import gc
import itertools
import math
import random
import time
from collections import deque
from collections.abc import Awaitable, Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

from agent_client import DeskgymError
from deskgym_tools.load.players import Connect, Player
from deskgym_tools.load.scripts import Script
from deskgym_tools.load.tally import Tally

T = TypeVar("T")

_SET_UP_AT_ONCE = 256


@dataclass(frozen=True)
class Plan:
    agents: int = 64
    seconds: float = 10.0
    warm_up: float = 1.0
    think: float = 0.0
    """Mean seconds before each step."""
    rate: float | None = None
    """Steps to start each second, whether or not earlier ones are answered."""
    open_episodes: int = 0
    """Episodes that the agents take turns at, if more than one each."""
    drivers: int = 1


@dataclass(slots=True)
class _OpenEpisode:
    """An open episode, and how far into its script it is."""

    player: Player
    script: Script | None = None
    position: int = 0


class Driver:
    def __init__(self, plan: Plan, scripts: Sequence[Script], number: int) -> None:
        def share(total: int) -> int:
            return len(range(number, total, plan.drivers))

        self._plan = plan
        self._agents = share(plan.agents)
        self._episodes = max(self._agents, share(plan.open_episodes))
        first = number * len(scripts) // plan.drivers
        self._scripts = itertools.islice(itertools.cycle(scripts), first, None)
        self._random = random.Random(number)
        self._open_episodes: deque[_OpenEpisode] = deque()
        self._tally = Tally()
        self._opens = self._closes = math.inf  # the time in which steps are counted

    async def run(self, connect: Connect, wait_for_others: Callable[[], object]) -> Tally:
        plan = self._plan
        async with connect() as new_player:
            await _for_each(range(self._episodes), lambda _: self._open_episode(new_player))
            # Many open episodes make each collection slow, and that is not the stack's time.
            gc.freeze()
            gc.set_threshold(50_000, 20, 100)
            await asyncio.to_thread(wait_for_others)
            began = time.perf_counter()
            self._opens = began + plan.warm_up
            self._closes = self._opens + plan.seconds
            starts = itertools.count(began, plan.drivers / plan.rate) if plan.rate else None
            await asyncio.gather(
                self._time_cpu(), *(self._agent(starts) for _ in range(self._agents))
            )
            await _for_each(self._open_episodes, self._leave)
        return self._tally

    async def _open_episode(self, new_player: Callable[[], Awaitable[Player]]) -> None:
        """Opens an episode and plays part of it, so that the episodes don't all end together."""
        episode = _OpenEpisode(await new_player())
        script = await self._next_episode(episode)
        for _ in range(self._random.randrange(len(script.actions))):
            await self._step(episode, script)
        self._open_episodes.append(episode)

    async def _agent(self, starts: Iterator[float] | None) -> None:
        clock, waiting, think = time.perf_counter, self._open_episodes, self._plan.think
        while clock() < self._closes:
            if think:
                pause = self._random.expovariate(1 / think)
                await asyncio.sleep(min(pause, self._closes - clock()))
                if clock() >= self._closes - 0.002:  # timers are rounded to a millisecond
                    return
            episode = waiting.popleft()
            try:
                script = episode.script or await self._next_episode(episode)
                # At a fixed rate, latency counts from when the step should have started.
                # Otherwise a stall would hide every step that it held back.
                began = clock() if starts is None else await _at(min(next(starts), self._closes))
                if began >= self._closes:
                    return
                await self._step(episode, script)
                if self._opens <= (ended := clock()) < self._closes:
                    self._tally.add_step(ended - began)
                    self._tally.episodes += episode.script is None
            except DeskgymError as error:
                self._tally.errors[error.reason] += 1
                episode.script = None
            finally:
                waiting.append(episode)

    async def _next_episode(self, episode: _OpenEpisode) -> Script:
        script = next(self._scripts)
        await episode.player.leave()
        await episode.player.reset(script.scenario, script.seed)
        episode.script, episode.position = script, 0
        return script

    async def _step(self, episode: _OpenEpisode, script: Script) -> None:
        reward = await episode.player.step(script.actions[episode.position])
        if script.rewards:
            self._tally.rewards_checked += 1
            self._tally.wrong_rewards += reward != script.rewards[episode.position]
        episode.position += 1
        if episode.position == len(script.actions):
            episode.script = None

    async def _leave(self, episode: _OpenEpisode) -> None:
        # If the stack is down, expiry will free the episodes. Waiting for each would take for ever.
        if not self._tally.errors:
            try:
                await episode.player.leave()
            except DeskgymError as error:
                self._tally.errors[error.reason] += 1

    async def _time_cpu(self) -> None:
        await _at(self._opens)
        before = time.process_time()
        await _at(self._closes)
        self._tally.cpu_seconds = time.process_time() - before


async def _at(moment: float) -> float:
    while (wait := moment - time.perf_counter()) > 0:
        await asyncio.sleep(max(wait, 0.001))
    return moment


async def _for_each(items: Iterable[T], work: Callable[[T], Awaitable[None]]) -> None:
    left = iter(items)

    async def worker() -> None:
        for item in left:
            await work(item)

    await asyncio.gather(*(worker() for _ in range(_SET_UP_AT_ONCE)))
