"""Many episodes, whose steps travel as one batch."""

import asyncio
from collections.abc import Coroutine, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Unpack

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from agent_client import InvalidAction, InvalidRequest, StepConflict
from agent_client._background import run
from agent_client._wire import whole
from agent_client.adapters.gymnasium import _source
from agent_client.adapters.gymnasium._play import Play, Taken, Transition
from agent_client.adapters.gymnasium._single import DeskgymEnv
from agent_client.adapters.gymnasium._spaces import ActionLike, ActionSpace, AnyText
from agent_client.tools import Call
from deskgym.errors import quoted


@dataclass
class _Slot:
    rng: np.random.Generator
    play: Play | None = None
    next_seed: int | None = None  # set while the slot's next move is a reset
    call: Call | None = None
    text: str = ""
    moves: int = 0  # in this episode, as Gymnasium's `TimeLimit` counts them
    # Both are kept until the whole batch is done, so that a repeat takes no step twice.
    step: Taken | None = None
    transition: Transition | None = None


class DeskgymVectorEnv(VectorEnv[tuple[str, ...], Sequence[ActionLike], np.ndarray]):
    """Gives what `SyncVectorEnv` over `DeskgymEnv` gives, with one round trip for all steps.

    The step after an episode's end ignores its action, and starts the next episode.

    Args:
        scenario: Its name, such as `office/level-1`.
        num_envs: How many episodes are played at once.
        max_episode_steps: Cuts each episode off after this many moves, with no last grade.
        render_mode: "ansi" or None.
        options: As for `DeskgymEnv`.
    """

    single_action_space: ActionSpace
    metadata = DeskgymEnv.metadata | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        scenario: str,
        num_envs: int = 1,
        *,
        max_episode_steps: int | None = None,
        render_mode: str | None = None,
        disable_env_checker: bool | None = None,  # `make` takes it, so `make_vec` may pass it on
        **options: Unpack[_source.Options],
    ) -> None:
        if not (count := whole("num_envs", num_envs)):
            raise InvalidRequest("num_envs: use 1 or more")
        self.num_envs = count
        self.render_mode = _source.checked_render_mode(render_mode)
        self._step_limit = None if max_episode_steps == -1 else max_episode_steps  # as in `make`
        if self._step_limit is not None and not whole("max_episode_steps", self._step_limit):
            raise InvalidRequest("max_episode_steps: use 1 or more")
        self._source = _source.Source(scenario, **options)
        self._slots = [_Slot(np.random.default_rng()) for _ in range(count)]
        self._ready = False
        self.single_observation_space = AnyText()
        self.single_action_space = ActionSpace(self._source.scenario, repair=self._source.repair)
        self.observation_space = batch_space(self.single_observation_space, count)
        self.action_space = batch_space(self.single_action_space, count)

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[tuple[str, ...], dict[str, Any]]:
        """Starts new episodes.

        Args:
            seed: One for each environment, or the first of a run of consecutive ones.
            options: Its `reset_mask`, an array of booleans, picks the environments to reset.

        Returns:
            Each environment's observation as text, and the infos.

        Raises:
            InvalidRequest: The seeds or the mask don't fit `num_envs`.
        """
        others = dict(options or {})
        places, seeds = self._places(others.pop("reset_mask", None)), self._seeds(seed)
        _source.refuse_options(others)
        for place in places:
            slot, own = self._slots[place], seeds[place]
            slot.transition = slot.step = slot.call = None
            if own is not None:
                slot.rng, slot.next_seed = np.random.default_rng(own), own
            elif slot.next_seed is None:
                slot.next_seed = _source.drawn_seed(slot.rng)
        self._ready = False
        *_, infos = self._advance(places)
        self._ready = True
        return self._observations(), infos

    def step(
        self, actions: Sequence[ActionLike]
    ) -> tuple[tuple[str, ...], np.ndarray, np.ndarray, np.ndarray, dict[str, Any]]:
        """Takes one action in each environment.

        Args:
            actions: One for each, as `DeskgymEnv.step` takes it.

        Returns:
            The observations, rewards, `terminated` and `truncated` flags, and infos.

        Raises:
            InvalidAction: One is outside the space. None of them was sent.
            Unavailable: A service stayed down. Repeat the same actions: none is taken twice.
            EpisodeLost: An episode is gone through no fault of the agent's. Call `reset`.
        """
        if not self._ready:
            raise ResetNeeded("there are no episodes: call reset first")
        if len(actions) != self.num_envs:
            raise InvalidAction(f"actions: give {self.num_envs}, not {len(actions)}")
        parsed = [self._parse(place, action) for place, action in enumerate(actions)]
        for slot, call in zip(self._slots, parsed, strict=True):
            slot.call = call
        return self._advance(range(self.num_envs))

    def render(self) -> tuple[Any, ...]:
        """Each latest observation's text, or Nones unless `render_mode` is "ansi"."""
        return self._observations() if self.render_mode else (None,) * self.num_envs

    def close_extras(self, **options: Any) -> None:
        """Closes the episodes, and stops the stack if this environment started one."""
        try:
            run(_together(slot.play.close() for slot in self._slots if slot.play))
        finally:
            self._source.close()

    def __del__(self) -> None:
        """Does nothing, as in later Gymnasiums.

        1.1 closes here, which fails if `__init__` raised, and hangs on the client's own thread.
        """

    def _observations(self) -> tuple[str, ...]:
        if not self._ready:
            raise ResetNeeded("there are no episodes: call reset first")
        return tuple(slot.text for slot in self._slots)

    def _places(self, mask: Any) -> Sequence[int]:
        if mask is None:
            return range(self.num_envs)
        mask = np.asarray(mask)
        if not (mask.dtype == np.bool_ and mask.shape == (self.num_envs,) and mask.any()):
            raise InvalidRequest(
                f"reset_mask: use an array of {self.num_envs} booleans, at least one of them true"
            )
        if not (self._ready or mask.all()):
            raise ResetNeeded("reset_mask: reset every environment first")
        return [int(place) for place in np.flatnonzero(mask)]

    def _seeds(self, seed: int | Iterable[int | None] | None) -> list[int | None]:
        if not isinstance(seed, Iterable):
            first = _source.checked_seed(seed)
            seed = [None if first is None else first + n for n in range(self.num_envs)]
        if len(seeds := [_source.checked_seed(each) for each in seed]) != self.num_envs:
            raise InvalidRequest(f"seed: give one or {self.num_envs}, not {quoted(seeds)}")
        return seeds

    def _parse(self, place: int, action: ActionLike) -> Call | None:
        slot = self._slots[place]
        if slot.next_seed is not None:
            return None
        try:
            parsed = self.single_action_space._read(action)
        except InvalidAction as error:
            raise InvalidAction(f"actions[{place}]: {error}") from None
        if slot.step and slot.call and parsed.action != slot.call.action:
            raise StepConflict(f"actions[{place}]: the call that failed took this step: repeat it")
        return parsed

    def _advance(
        self, places: Sequence[int]
    ) -> tuple[tuple[str, ...], np.ndarray, np.ndarray, np.ndarray, dict[str, Any]]:
        slots = [self._slots[place] for place in places]
        run(_together(self._move(slot) for slot in slots if not slot.transition))
        transitions, infos = [], dict[str, Any]()
        for place, slot in zip(places, slots, strict=True):
            transition, slot.transition, slot.step = slot.transition, None, None
            assert transition
            slot.text = transition.observation
            ended = transition.terminated or transition.truncated
            slot.next_seed = _source.drawn_seed(slot.rng) if ended else None
            infos = self._add_info(infos, transition.info, place)
            transitions.append(transition)
        observations, rewards, terminated, truncated, _ = zip(*transitions, strict=True)
        return observations, np.array(rewards), np.array(terminated), np.array(truncated), infos

    async def _move(self, slot: _Slot) -> None:
        if slot.next_seed is not None:
            slot.play = await self._source.replace(slot.play, slot.next_seed)
            slot.transition, slot.moves = slot.play.opening(), 0
        else:
            assert slot.play
            assert slot.call
            slot.step = slot.step or await slot.play.take(slot.call)
            after = await slot.play.after(slot.step, slot.call)
            slot.moves += 1
            is_cut = slot.moves == self._step_limit
            slot.transition = after._replace(truncated=after.truncated or is_cut)


async def _together(calls: Iterable[Coroutine[Any, Any, None]]) -> None:
    """Lets every call finish before it raises the first error, so that none goes on unseen."""
    for error in await asyncio.gather(*calls, return_exceptions=True):
        if error:
            raise error
