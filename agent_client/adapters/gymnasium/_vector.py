"""Many episodes, whose steps travel as one batch."""

import asyncio
from collections.abc import Coroutine, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Unpack

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from agent_client import Action, AsyncEpisode, InvalidAction, InvalidRequest, StepConflict
from agent_client._background import run
from agent_client._wire import whole
from agent_client.adapters.gymnasium import _source
from agent_client.adapters.gymnasium._spaces import ActionLike, ActionSpace, AnyText
from deskgym.errors import quoted


@dataclass
class _Slot:
    rng: np.random.Generator
    episode: AsyncEpisode[Any, Any] | None = None
    next_seed: int | None = None  # set while the slot's next move is a reset
    action: Action | None = None
    # Kept until the whole batch is done, so that a repeat after an error takes no step twice.
    transition: _source.Transition | None = None


class DeskgymVectorEnv(VectorEnv[tuple[str, ...], Sequence[ActionLike], np.ndarray]):
    """Gives what `SyncVectorEnv` over `DeskgymEnv` gives, with one round trip for all steps.

    The step after an episode's end ignores its action, and starts the next episode.
    """

    single_action_space: ActionSpace
    metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def __init__(
        self, scenario: str, num_envs: int = 1, **options: Unpack[_source.Options]
    ) -> None:
        if not (count := whole("num_envs", num_envs)):
            raise InvalidRequest("num_envs: use 1 or more")
        self.num_envs = count
        self._source = _source.Source(scenario, **options)
        self._slots = [_Slot(np.random.default_rng()) for _ in range(count)]
        self._ready = False
        self.single_observation_space = AnyText()
        self.single_action_space = ActionSpace(self._source.scenario.family)
        self.observation_space = batch_space(self.single_observation_space, count)
        self.action_space = batch_space(self.single_action_space, count)

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[tuple[str, ...], dict[str, Any]]:
        """`seed` is one for each environment, or the first of a run of consecutive ones."""
        _source.refuse_options(options)
        for slot, own in zip(self._slots, self._seeds(seed), strict=True):
            slot.transition = slot.action = None
            if own is not None:
                slot.rng, slot.next_seed = np.random.default_rng(own), own
            elif slot.next_seed is None:
                slot.next_seed = _source.drawn_seed(slot.rng)
        self._ready = False
        observations, *_, infos = self._advance()
        self._ready = True
        return observations, infos

    def step(
        self, actions: Sequence[ActionLike]
    ) -> tuple[tuple[str, ...], np.ndarray, np.ndarray, np.ndarray, dict[str, Any]]:
        """One invalid action stops them all. After any other error, repeat the same actions."""
        if not self._ready:
            raise ResetNeeded("there are no episodes: call reset first")
        if len(actions) != self.num_envs:
            raise InvalidAction(f"actions: give {self.num_envs}, not {len(actions)}")
        parsed = [self._parse(place, action) for place, action in enumerate(actions)]
        for slot, action in zip(self._slots, parsed, strict=True):
            slot.action = action
        return self._advance()

    def close_extras(self, **options: Any) -> None:
        try:
            run(_together(slot.episode.close() for slot in self._slots if slot.episode))
        finally:
            self._source.close()

    def __del__(self) -> None:
        """Does nothing, as in later Gymnasiums.

        1.1 closes here, which fails if `__init__` raised, and hangs on the client's own thread.
        """

    def _seeds(self, seed: int | Iterable[int | None] | None) -> list[int | None]:
        if not isinstance(seed, Iterable):
            first = _source.checked_seed(seed)
            seed = [None if first is None else first + n for n in range(self.num_envs)]
        if len(seeds := [_source.checked_seed(each) for each in seed]) != self.num_envs:
            raise InvalidRequest(f"seed: give one or {self.num_envs}, not {quoted(seeds)}")
        return seeds

    def _parse(self, place: int, action: ActionLike) -> Action | None:
        slot = self._slots[place]
        if slot.next_seed is not None:
            return None
        try:
            parsed = self.single_action_space.parse(action)
        except InvalidAction as error:
            raise InvalidAction(f"actions[{place}]: {error}") from None
        if slot.transition and parsed != slot.action:
            raise StepConflict(f"actions[{place}]: the call that failed took this step: repeat it")
        return parsed

    def _advance(
        self,
    ) -> tuple[tuple[str, ...], np.ndarray, np.ndarray, np.ndarray, dict[str, Any]]:
        run(_together(self._move(slot) for slot in self._slots if not slot.transition))
        transitions, infos = [], dict[str, Any]()
        for place, slot in enumerate(self._slots):
            transition, slot.transition = slot.transition, None
            assert transition
            ended = transition.terminated or transition.truncated
            slot.next_seed = _source.drawn_seed(slot.rng) if ended else None
            infos = self._add_info(infos, transition.info, place)
            transitions.append(transition)
        observations, rewards, terminated, truncated, _ = zip(*transitions, strict=True)
        return observations, np.array(rewards), np.array(terminated), np.array(truncated), infos

    async def _move(self, slot: _Slot) -> None:
        if slot.next_seed is not None:
            slot.episode = await self._source.replace(slot.episode, slot.next_seed)
            slot.transition = _source.after_reset(slot.episode)
        else:
            assert slot.episode
            slot.transition = _source.after_step(slot.episode, await slot.episode.step(slot.action))


async def _together(calls: Iterable[Coroutine[Any, Any, None]]) -> None:
    """Lets every call finish before it raises the first error, so that none goes on unseen."""
    for error in await asyncio.gather(*calls, return_exceptions=True):
        if error:
            raise error
