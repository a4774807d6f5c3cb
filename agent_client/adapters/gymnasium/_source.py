"""Where an environment's episodes come from, and how they look in Gymnasium's terms."""

from contextlib import ExitStack
from difflib import get_close_matches
from typing import Any, NamedTuple, TypedDict

import numpy as np

from agent_client import (
    AsyncClient,
    AsyncEpisode,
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
from deskgym.errors import quoted
from deskgym.limits import DEFAULT_TIMEOUT

_MAX_SEED = 2**63 - 1  # a vector environment's `info` holds signed integers
_FIRST_DRAWN_SEED = 2**32  # so that training never draws a seed that people evaluate on


class Options(TypedDict, total=False):
    address: str | None
    """The service. With none, the environment starts a stack of its own, until `close`."""
    token: str | None
    timeout: float
    tls: Tls | None
    split: Split
    rules_version: str | None
    """Refuse a service whose rules for the scenario are of another version."""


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
    ) -> None:
        self._split = checked_split(split)
        with ExitStack() as cleanup:
            address = cleanup.enter_context(local_stack()) if address is None else address
            self._client = client = AsyncClient(address, token, timeout, tls=tls)
            cleanup.callback(lambda: run(client.close()))
            self.scenario = _named(run(client.scenarios()), scenario)
            # After a "+" comes a hash of the content that the operator added.
            if rules_version not in (None, self.scenario.rules_version.partition("+")[0]):
                raise SetupError(
                    f"the service plays {scenario} by rules {self.scenario.rules_version}, not"
                    f" {rules_version}: install the service's version of deskgym"
                )
            self.close = cleanup.pop_all().close

    async def replace(
        self, old: AsyncEpisode[Any, Any] | None, seed: int
    ) -> AsyncEpisode[Any, Any]:
        if old:
            await old.close()
        return await self._client.reset(self.scenario.name, seed, split=self._split)


def _named(scenarios: list[Scenario], name: str) -> Scenario:
    by_name = {scenario.name: scenario for scenario in scenarios}
    if found := by_name.get(name.strip()) or by_name.get(name.strip().lower()):
        return found
    nearest = ", ".join(get_close_matches(name, by_name, cutoff=0))
    raise UnknownScenario(f"no scenario is named {quoted(name)}: the nearest are {nearest}")


def checked_seed(seed: object) -> int | None:
    return None if seed is None else whole("seed", seed, _MAX_SEED)


def drawn_seed(rng: np.random.Generator) -> int:
    return int(rng.integers(_FIRST_DRAWN_SEED, _MAX_SEED))


def refuse_options(options: dict[str, Any] | None) -> None:
    if options:
        raise InvalidRequest(f"options: reset takes none, not {quoted(list(options))}")


def after_reset(episode: AsyncEpisode[Any, Any]) -> Transition:
    info = {"observation": episode.observation, "seed": episode.seed}
    return Transition(str(episode.observation), 0.0, False, False, info)


def after_step(episode: AsyncEpisode[Any, Any], step: Step[Any]) -> Transition:
    info = {
        "observation": step.observation,
        "seed": episode.seed,
        "score": step.score,
        "feedback": step.feedback,
        "components": step.components,
    }
    # Gymnasium holds that a task of one step ends by its nature, and its checker insists.
    terminated = step.terminated or episode.max_steps == 1
    truncated = step.truncated and not terminated
    return Transition(str(step.observation), step.reward, terminated, truncated, info)
