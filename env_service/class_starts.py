"""Runs a class's `generate` and `start`, for a reset or a solve."""

import time
from collections.abc import Awaitable
from typing import Any
from weakref import WeakValueDictionary

from deskgym.authoring.definition import empty_split
from deskgym.authoring.draws import instance_key
from deskgym.limits import MAX_TIMEOUT
from deskgym.runtime import jobs
from deskgym.runtime.code import Plugin
from deskgym.runtime.live.seat import MakeStart
from deskgym.service.errands import new_answer
from env_service.engine import Drawn, Wanted
from env_service.episodes import Episodes, id_taken
from env_service.live_episodes import LiveEpisodes
from env_service.workspaces import Workspaces, files_gone
from env_service.worlds.shared import stored_world
from env_service.worlds.tools import ToolWorld

# How often `start` may write its files again, because they were freed before they were stored.
_TRIES = 3


class ClassStarts:
    def __init__(
        self, episodes: Episodes, workspaces: Workspaces, lives: LiveEpisodes, secret: str
    ) -> None:
        self._episodes, self._workspaces, self._lives = episodes, workspaces, lives
        self._secret = secret
        # The rollouts of a group ask for one instance at about the same time, and share it.
        # Both are keyed by the code and the instance's key. The first has the calls that wait.
        self._drawing: dict[tuple[str, bytes], list[Any]] = {}
        self._drawn: WeakValueDictionary[tuple[str, bytes], ToolWorld] = WeakValueDictionary()

    def key_of(self, plugin: Plugin, wanted: Wanted) -> bytes:
        """The instance's key, from which all of an episode's draws are made."""
        size = plugin.sizes[wanted.split]
        if size == 0:
            raise empty_split(plugin.name, wanted.split)
        return instance_key(plugin.name, wanted.seed, wanted.split, size, self._secret)

    def draw(self, plugin: Plugin, wanted: Wanted, key: bytes, deadline: float) -> Awaitable[Drawn]:
        """The instance for a reset, with the process or the folder that its class needs."""
        if plugin.is_live:
            return self._live(plugin, wanted, key, deadline)
        if plugin.has_workspace:
            return self._with_folder_kept(plugin, wanted, key, deadline)
        return self.shared(plugin, wanted, key, deadline)

    async def shared(self, plugin: Plugin, wanted: Wanted, key: bytes, deadline: float) -> Drawn:
        """The instance that other episodes have or are making, if it is the same for all."""
        if not plugin.can_replay or wanted.answers is not None:
            return await self.fresh(plugin, wanted, key, deadline)
        plugin.check_usable()
        name = plugin.rules_version, key
        world = self._drawn.get(name)
        if world:
            instance = world.data or await self._episodes.instance_of(world)
            if instance:
                return Drawn(world, instance)
        if name in self._drawing:
            answer = new_answer()
            self._drawing[name].append(answer)
            # The answer is None if the other call failed, or its start can't be shared.
            return await answer or await self.fresh(plugin, wanted, key, deadline)
        waiting = self._drawing[name] = []
        shared = None
        try:
            drawn = await self.fresh(plugin, wanted, key, deadline)
            assert isinstance(drawn.world, ToolWorld)
            if not drawn.world.has_answers:  # Each rollout gets its own words from a model.
                shared, self._drawn[name] = drawn, drawn.world
            return drawn
        finally:
            del self._drawing[name]
            for answer in waiting:
                if not answer.done():
                    answer.set_result(shared)

    async def fresh(self, plugin: Plugin, wanted: Wanted, key: bytes, deadline: float) -> Drawn:
        """Runs `generate` and `start` in a worker."""
        job = jobs.Begin(
            plugin.name, plugin.version, wanted.seed, wanted.split, key, wanted.answers
        )
        return drawn_of(await plugin.run(job, deadline, home=key))

    async def _with_folder_kept(
        self, plugin: Plugin, wanted: Wanted, key: bytes, deadline: float
    ) -> Drawn:
        """As `shared`, and has the store hold the folder that `start` wrote."""
        for _ in range(_TRIES):
            drawn = await self.shared(plugin, wanted, key, deadline)
            root = drawn.world.first_folder
            if not root or await self._workspaces.keep(plugin, wanted.episode_id, root) is not None:
                return drawn
            # The shared draw has outlived its files, so `start` has to write them again.
            self._drawn.pop((plugin.rules_version, key), None)
        raise files_gone()

    async def _live(self, plugin: Plugin, wanted: Wanted, key: bytes, deadline: float) -> Drawn:
        """Runs `start` in a process of the episode's own."""
        # A reset that is sent again must neither run `start` again nor disturb the process.
        if stored := await self._episodes.find(wanted.episode_id):
            if stored.head.draws_key != key:
                raise id_taken(wanted.episode_id)
            return Drawn(await stored.world(), await stored.instance())
        make_start = start_maker(plugin, wanted, key)
        return drawn_of(
            await self._lives.start(plugin, wanted.episode_id, key, make_start, deadline)
        )


def drawn_of(begun: jobs.Begun) -> Drawn:
    world: Any = stored_world(begun.instance_hash, begun.instance)
    world.task_hash = begun.task_hash
    return Drawn(world, begun.instance)


def start_maker(plugin: Plugin, wanted: Wanted, key: bytes) -> MakeStart:
    """Gives what makes a live process's first job.

    `generate` runs in a worker, so that it leaves nothing in the episode's process. A replay would
    lack that, since it reads the instance from the store.
    """

    async def make_start() -> jobs.Start:
        job = jobs.Generate(plugin.name, plugin.version, wanted.seed, wanted.split, key)
        generated = await plugin.run(job, time.monotonic() + MAX_TIMEOUT)
        return jobs.Start(plugin.name, plugin.version, generated.instance, key, wanted.answers)

    return make_start
