"""What TRL pools: objects that each play one episode at a time.

TRL makes a tool of every public method but `reset` and `get_reward`. So there are no others.
"""

import statistics
import threading
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, ClassVar, Unpack

from agent_client import Client, Episode, Family, InvalidRequest, Scenario, Split
from agent_client.adapters._instances import Mix, weights
from agent_client.adapters.trl._signatures import as_method
from agent_client.rollouts import Outcome, Rollout, RolloutOptions
from agent_client.tools import tool_definitions, tools_of

Labels = Mapping[str, Any] | Callable[[], Mapping[str, Any]] | None
LogMetric = Callable[[str, float], None]


class ToolEnvironment:
    """One completion's episode. Your own reward functions get these as `environments`."""

    family: ClassVar[Family]
    _name: ClassVar[str]
    _tool_count: ClassVar[int]

    def __init__(
        self, client: Client, labels: Labels = None, **options: Unpack[RolloutOptions]
    ) -> None:
        self._client, self._labels, self._options = client, labels, options
        self._rollout: Rollout | None = None
        self._outcome: Outcome | None = None
        self._turn = threading.Lock()

    @property
    def episode(self) -> Episode[Any, Any] | None:
        """The completion's episode. It stays open until the next `reset`."""
        return self._rollout.episode if self._rollout else None

    @property
    def error(self) -> Exception | None:
        """What kept the episode from being played or scored, through no mistake of the model's."""
        return self._rollout.error if self._rollout else None

    def reset(self, scenario: str, seed: int = 0, split: Split = "train", **row: object) -> str:
        """Closes the episode before, and starts one. An error here stops the trainer."""
        with self._turn:
            before, self._rollout, self._outcome = self._rollout, None, None
            if before:
                before.close()
            labels = self._labels() if callable(self._labels) else self._labels
            episode = self._client.reset(scenario, seed, split=split, labels=labels)
            if (name := environment_name(episode.family, episode.scenario)) != self._name:
                episode.close()
                raise InvalidRequest(
                    f"this environment plays {self._name}, and not {scenario}: set the row's"
                    f" `environment` to '{name}'"
                )
            self._rollout = Rollout(episode, **self._options)
            offered = [tool.name for tool in tools_of(episode)]
            if len(offered) == self._tool_count:
                return str(episode.observation)
            # TRL shows every instance all the tools of its scenario.
            return f"{episode.observation}\n\nOnly these tools work here: {', '.join(offered)}."

    def get_reward(self) -> float | None:
        """Finishes the episode. None after an outage, so that TRL leaves the completion out."""
        outcome = self._finish()
        return outcome.reward if outcome else None

    def _finish(self) -> Outcome | None:
        with self._turn:
            rollout, known = self._rollout, self._outcome
            if rollout and not (known and len(known.steps) == rollout.episode.steps_taken):
                self._outcome = known if known and known.error else rollout.finish()
            return self._outcome

    def _call(self, name: str, arguments: dict[str, Any]) -> str:
        with self._turn:
            if self._rollout is None:
                raise InvalidRequest(f"{name}: there is no episode yet: call reset first")
            self._outcome = None
            return self._rollout.call(name, arguments)


def environment_factory(
    client: Client,
    scenarios: Mix = "*",
    *,
    labels: Labels = None,
    **options: Unpack[RolloutOptions],
) -> dict[str, Callable[[], ToolEnvironment]]:
    """For `environment_factory=`: a factory for each set of tools, picked by a row's `environment`.

    It pickles, and its environments give the reward, so the trainer needs no `reward_funcs`.

    Args:
        scenarios: Those that the dataset holds. TRL logs a reward for every factory.
        labels: Tags for every episode, or a function that gives them at each reset.
    """
    return {
        environment_name(each.family, each.name): partial(_made, each, client, labels, options)
        for each, _ in weights(client, scenarios)
    }


def log_counts(
    environments: Sequence[object], log_metric: LogMetric, **columns: object
) -> list[None]:
    """For `reward_funcs=`. It gives no reward, and logs refusals, repairs, outages and failures."""
    ours = [each._finish() for each in environments if isinstance(each, ToolEnvironment)]
    log_outcomes([outcome for outcome in ours if outcome], log_metric)
    return [None] * len(environments)


def log_outcomes(outcomes: Sequence[Outcome], log_metric: LogMetric) -> None:
    counts = [outcome.counts for outcome in outcomes]
    for name in counts[0] if counts else ():
        log_metric(f"deskgym/{name}", statistics.fmean(each[name] for each in counts))


def environment_name(family: str, scenario: str) -> str:
    """The scenarios of a typed family share their tool. Any other has tools of its own."""
    return scenario if family == "tools" else family


# TRL tells environments apart by their exact class, so each set of tools must keep one.
_classes: dict[tuple[str, str], type[ToolEnvironment]] = {}


def _made(
    scenario: Scenario, client: Client, labels: Labels, options: RolloutOptions
) -> ToolEnvironment:
    name = environment_name(scenario.family, scenario.name)
    key = (name, scenario.rules_version if scenario.tools else "")
    kind = _classes.get(key) or _classes.setdefault(key, _class_for(scenario, name))
    return kind(client, labels, **options)


def _class_for(scenario: Scenario, name: str) -> type[ToolEnvironment]:
    tools = [each["function"] for each in tool_definitions(scenario)]
    members = {"family": scenario.family, "_name": name, "_tool_count": len(tools)}
    for tool in tools:
        # TRL finds a method by its attribute, but shows and calls it by its `__name__`.
        own = tool["name"]
        is_taken = own in members or hasattr(ToolEnvironment, own) or own.startswith("_")
        members[f"tool {own}" if is_taken else own] = as_method(tool)
    logged_as = name if scenario.tools else f"{name.title()}Environment"
    return type(logged_as, (ToolEnvironment,), members)
