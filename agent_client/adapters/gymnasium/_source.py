"""Where an environment's episodes come from."""

from collections.abc import Mapping
from contextlib import ExitStack
from difflib import get_close_matches
from typing import Any, TypedDict

import numpy as np

from agent_client import (
    AsyncClient,
    InvalidRequest,
    Scenario,
    SetupError,
    Split,
    Tls,
    UnknownScenario,
    local_stack,
)
from agent_client._background import run
from agent_client._wire import checked_split, whole
from agent_client.adapters._instances import MAX_SEED
from agent_client.adapters.gymnasium._play import Play
from agent_client.rollouts import RewardFunction
from deskgym.errors import quoted
from deskgym.labels import checked_labels
from deskgym.limits import DEFAULT_TIMEOUT

_FIRST_DRAWN_SEED = 2**32  # so that training never draws a seed that people evaluate on


class Options(TypedDict, total=False):
    """The keyword arguments of `DeskgymEnv` and `DeskgymVectorEnv`."""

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
    failure_reward: float | None
    """The return of a forfeited episode. By default it is the lowest score, if there is one."""
    images_in_info: bool
    """Says that you read pictures from `info["observation"]`. Otherwise they are refused."""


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
        failure_reward: float | None = None,
        images_in_info: bool = False,
    ) -> None:
        self._images_in_info = images_in_info
        self._split, self._labels = checked_split(split), checked_labels(labels or {})
        self._reward, self.repair, self._failure_reward = reward, repair, failure_reward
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

    async def replace(self, old: Play | None, seed: int) -> Play:
        if old:
            await old.close()
        name = self.scenario.name
        episode = await self._client.reset(name, seed, split=self._split, labels=self._labels)
        return Play(episode, self._reward, self._failure_reward, self._images_in_info)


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


def checked_render_mode(mode: str | None) -> str | None:
    if mode not in (None, "ansi"):
        raise InvalidRequest(f"render_mode: use 'ansi' or None, not {quoted(mode)}")
    return mode
