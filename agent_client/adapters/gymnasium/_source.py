"""Where an environment's episodes come from, and how they look in Gymnasium's terms."""

from collections.abc import Mapping
from contextlib import ExitStack
from difflib import get_close_matches
from typing import Any, NamedTuple, TypedDict

import numpy as np

from agent_client import (
    Action,
    AsyncClient,
    AsyncEpisode,
    InvalidAction,
    InvalidRequest,
    Scenario,
    SetupError,
    Split,
    Step,
    Tls,
    UnknownScenario,
    local_stack,
)
from agent_client._background import run
from agent_client._wire import checked_split, whole
from agent_client.adapters._instances import MAX_SEED
from agent_client.rollouts import AsyncRollout, RewardFunction
from agent_client.tools import Repair
from deskgym.errors import quoted
from deskgym.labels import checked_labels
from deskgym.limits import DEFAULT_TIMEOUT

Taken = Step[Any] | InvalidAction

_FIRST_DRAWN_SEED = 2**32  # so that training never draws a seed that people evaluate on


class Options(TypedDict, total=False):
    address: str | None
    """The service. With none, the environment starts a stack of its own, until `close`."""
    token: str | None
    timeout: float
    tls: Tls | None
    split: Split
    rules_version: str | None
    """Refuse a service with other rules."""
    environments: str | None
    """Your own environments, for the stack that it starts."""
    labels: Mapping[str, str] | None
    """Tags for every episode."""
    reward: RewardFunction | None
    """Your own function of the finished episode. Its last step pays that, and the others 0."""
    repair: bool
    """Whether to put right what model servers do to a call. It is on by default."""


class Transition(NamedTuple):
    observation: str
    reward: float
    terminated: bool
    truncated: bool
    info: dict[str, Any]


class Source:
    def __init__(
        self,
        scenario: str,
        *,
        address: str | None = None,
        token: str | None = None,
        timeout: float = DEFAULT_TIMEOUT,
        tls: Tls | None = None,
        split: Split = "train",
        rules_version: str | None = None,
        environments: str | None = None,
        labels: Mapping[str, str] | None = None,
        reward: RewardFunction | None = None,
        repair: bool = True,
    ) -> None:
        self._split, self._labels = checked_split(split), checked_labels(labels or {})
        self._reward, self.repair = reward, repair
        if address is not None and environments:
            raise InvalidRequest("environments: give them to the service at that address")
        with ExitStack() as cleanup:
            if address is None:
                address = cleanup.enter_context(local_stack(environments=environments))
            self._client = client = AsyncClient(address, token, timeout, tls=tls)
            cleanup.callback(lambda: run(client.close()))
            self.scenario = _named(run(client.scenarios()), scenario)
            if rules_version is not None:
                _check_rules(self.scenario, rules_version)
            self.close = cleanup.pop_all().close

    async def replace(
        self, old: AsyncEpisode[Any, Any] | None, seed: int
    ) -> AsyncEpisode[Any, Any]:
        if old:
            await old.close()
        name = self.scenario.name
        return await self._client.reset(name, seed, split=self._split, labels=self._labels)

    async def take(self, episode: AsyncEpisode[Any, Any], action: Action | None) -> Taken:
        """An action of the space may still be refused, as if this instance lacks its tool."""
        try:
            return await episode.step(action)
        except InvalidAction as refusal:
            return refusal

    async def after_step(
        self, episode: AsyncEpisode[Any, Any], step: Taken, repairs: tuple[Repair, ...]
    ) -> Transition:
        if isinstance(step, InvalidAction):
            text = f"{episode.observation.instructions}\n\nError: {step}. No step was used."
            return after_reset(episode)._replace(observation=text)
        info = {
            "observation": step.observation,
            "seed": episode.seed,
            "score": step.score,
            "feedback": step.feedback,
            "components": step.components,
            "repairs": repairs,
        }
        # Gymnasium holds that a task of one step ends by its nature, and its checker insists.
        terminated = step.terminated or episode.max_steps == 1
        truncated = step.truncated and not terminated
        reward = 0.0 if self._reward else step.reward
        if self._reward and step.done:
            reward = (await AsyncRollout(episode, reward=self._reward).finish()).required_reward()
        return Transition(str(step.observation), reward, terminated, truncated, info)


def _check_rules(scenario: Scenario, wanted: str) -> None:
    played = scenario.rules_version.partition("+")[0]  # After it comes a hash of the content.
    if wanted != played:
        raise SetupError(
            f"the service plays {scenario.name} by rules {scenario.rules_version}, not {wanted}:"
            " ask for those, or install the service's version of deskgym"
        )


def _named(scenarios: list[Scenario], name: str) -> Scenario:
    by_name = {scenario.name: scenario for scenario in scenarios}
    if found := by_name.get(name.strip()) or by_name.get(name.strip().lower()):
        return found
    nearest = ", ".join(get_close_matches(name, by_name, cutoff=0))
    raise UnknownScenario(f"no scenario is named {quoted(name)}: the nearest are {nearest}")


def checked_seed(seed: object) -> int | None:
    return None if seed is None else whole("seed", seed, MAX_SEED)


def drawn_seed(rng: np.random.Generator) -> int:
    return int(rng.integers(_FIRST_DRAWN_SEED, MAX_SEED))


def refuse_options(options: dict[str, Any] | None) -> None:
    if options:
        raise InvalidRequest(f"options: reset takes none, not {quoted(list(options))}")


def after_reset(episode: AsyncEpisode[Any, Any]) -> Transition:
    info = {"observation": episode.observation, "seed": episode.seed}
    return Transition(str(episode.observation), 0.0, False, False, info)


def checked_render_mode(mode: str | None) -> str | None:
    if mode not in (None, "ansi"):
        raise InvalidRequest(f"render_mode: use 'ansi' or None, not {quoted(mode)}")
    return mode
