"""Agents that replay recorded episodes, and compare all that they are told with the record."""

import asyncio
import random
from collections import Counter
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from agent_client import AsyncClient, AsyncEpisode, DeskgymError, Overloaded, Step, Unavailable
from checks.chaos.plays import Play
from deskgym.episode_ids import new_episode_id

T = TypeVar("T")

_FORKED_SHARE = 0.15
_COLLECTED_SHARE = 0.02
_MOST_REPEATS = 20


class Violation(Exception):
    """A promise was broken."""


@dataclass
class Tally:
    steps: int = 0
    steps_by_scenario: Counter[str] = field(default_factory=Counter)
    episodes: int = 0
    forks: int = 0
    repeats: int = 0
    """Calls that an impatient agent made again, after their time had run out."""
    shop_codes: set[str] = field(default_factory=set)
    """The hashes of the code that played the plug-in which is reloaded."""


class Collector:
    """Follows the list of played episodes with one cursor, as `deskgym collect --follow` does."""

    def __init__(self, client: AsyncClient) -> None:
        self._client = client
        self._cursor = ""
        self._seen: set[str] = set()
        self._turn = asyncio.Lock()

    async def expect(self, episode_id: str) -> None:
        async with self._turn:
            has_more = True
            while has_more and episode_id not in self._seen:
                page = await self._client.list_played(self._cursor)
                self._seen.update(page.episode_ids)
                self._cursor, has_more = page.cursor, page.has_more
        if episode_id not in self._seen:
            raise Violation("the episode has ended, and the list of played ones missed it")


@dataclass
class Agent:
    """A patient agent must never see an error. An impatient one repeats a call that timed out.

    On a busy machine a call may never fit so short a timeout, so at last it turns patient.
    """

    client: AsyncClient
    patient_client: AsyncClient
    rng: random.Random
    tally: Tally
    collector: Collector

    @property
    def is_patient(self) -> bool:
        return self.client is self.patient_client

    async def run(self, plays: Sequence[Play], goes_on: Callable[[], bool]) -> None:
        while goes_on():
            play = self.rng.choice(plays)
            try:
                await self._replay(play)
            except (DeskgymError, Violation) as error:
                where = f"{play.scenario}, seed {play.seed}"
                raise Violation(f"{where}: {type(error).__name__}: {error}") from None

    async def _replay(self, play: Play) -> None:
        episode_id = new_episode_id()
        episode: AsyncEpisode[Any, Any] = await self._settled(
            lambda client: client.reset(play.scenario, play.seed, episode_id=episode_id)
        )

        def through(client: AsyncClient) -> AsyncEpisode[Any, Any]:
            episode._connection = client._connection
            return episode

        if episode.observation != play.first_observation:
            raise Violation("the first observation differs")
        forks = self.is_patient and self.rng.random() < _FORKED_SHARE
        fork_at = self.rng.randrange(len(play.steps)) if forks else None
        for index, (action, expected) in enumerate(zip(play.actions, play.steps, strict=True)):
            if index == fork_at:
                original, episode = episode, await episode.fork()
                await original.close()
                self.tally.forks += 1
            step = await self._settled(lambda client: through(client).step(action))  # noqa: B023
            _compare(index, step, expected)
            self.tally.steps += 1
            self.tally.steps_by_scenario[play.scenario] += 1

        stored = await self._settled(lambda client: through(client).history())
        if stored.actions != play.actions:
            raise Violation(f"{len(play.actions)} steps were taken, and the log holds others")
        for index, (step, expected) in enumerate(zip(stored.steps, play.steps, strict=True)):
            _compare(index, step, expected)
        if self.rng.random() < _COLLECTED_SHARE:
            await self.collector.expect(episode.id)
        await self._settled(lambda client: through(client).close())
        self.tally.episodes += 1
        if play.scenario == "shop/refunds":
            self.tally.shop_codes.update(episode.rules_version.split("->"))

    async def _settled(self, call: Callable[[AsyncClient], Awaitable[T]]) -> T:
        for _ in range(0 if self.is_patient else _MOST_REPEATS):
            try:
                return await call(self.client)
            except (Unavailable, Overloaded):  # the second, if its time ran out in a queue
                self.tally.repeats += 1
        return await call(self.patient_client)


def _compare(index: int, step: Step[Any], expected: Step[Any]) -> None:
    if step != expected:
        fields = [name for name, value in step if value != getattr(expected, name)]
        raise Violation(f"step {index + 1} differs from the record in {', '.join(fields)}")
