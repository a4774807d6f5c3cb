"""What TRL pools: objects that each play one episode at a time.

TRL makes a tool of every public method but `reset` and `get_reward`. So there are no others.
"""

import statistics
import threading
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, ClassVar, Unpack

from agent_client import Client, Episode, InvalidRequest, Split
from agent_client.adapters._instances import Mix, weights
from agent_client.adapters.trl._signatures import as_method
from agent_client.adapters.trl._tool_sets import ToolSet, tool_sets
from agent_client.offers import offer_of
from agent_client.prompts import Message
from agent_client.rollouts import Outcome, Rollout, RolloutOptions
from agent_client.tools import tool_definitions, tools_of

Labels = Mapping[str, Any] | Callable[[], Mapping[str, Any]] | None
LogMetric = Callable[[str, float], None]

PLAYER = "the adapter for TRL"


class ToolEnvironment:
    """One completion's episode. Your own reward functions get these as `environments`."""

    _shown: ClassVar[ToolSet]

    def __init__(
        self, client: Client, labels: Labels = None, **options: Unpack[RolloutOptions]
    ) -> None:
        self._client, self._labels, self._options = client, labels, options
        self._rollout: Rollout | None = None
        self._outcome: Outcome | None = None
        self._turn = threading.Lock()

    @property
    def episode(self) -> Episode[Any, Any] | None:
        """The completion's episode. It stays open until `get_reward` or the next `reset`."""
        return self._rollout.episode if self._rollout else None

    @property
    def error(self) -> Exception | None:
        """The outage that left the episode without a score. A crash that a call caused is none."""
        return self._rollout.error if self._rollout else None

    def reset(self, scenario: str, seed: int = 0, split: Split = "train", **row: object) -> str:
        """Closes the episode before, and starts one. An error here stops the trainer.

        Args:
            scenario: The row's scenario.
            seed: The row's seed.
            split: The row's split.
            row: Its other columns, which are not used.

        Returns:
            The first observation, which TRL adds to the prompt.

        Raises:
            InvalidRequest: This environment lacks a tool of that instance.
            SetupError: The task has a picture.
        """
        with self._turn:
            before, self._rollout, self._outcome = self._rollout, None, None
            if before:
                before.close()
            labels = self._labels() if callable(self._labels) else self._labels
            episode = self._client.reset(scenario, seed, split=split, labels=labels)
            shown, offered = self._shown, tools_of(episode)
            name = offer_of(episode).shared_name or episode.scenario
            if name != shown.whole_name or not shown.covers(offered):
                episode.close()
                raise InvalidRequest(
                    f"the environment '{shown.name}' lacks the tools of {scenario}, seed {seed}:"
                    f" build the dataset again, or set the row's `environment` to '{name}'"
                )
            self._rollout = Rollout(episode, **self._options)
            self._rollout.require_text(PLAYER)
            if len(offered) == len(shown.tools):
                return str(episode.observation)
            names = ", ".join(tool.name for tool in offered)
            return f"{episode.observation}\n\nOnly these tools work here: {names}."

    def get_reward(self) -> float | None:
        """Gets the episode's last grade.

        Returns:
            The reward. None after an outage, so that TRL leaves the completion out.

        Raises:
            DeskgymError: As `Rollout.finish` does.
        """
        outcome = self._finish()
        if self._rollout and self._rollout.episode.is_kept:  # Only closing stores its record.
            self._rollout.close()
        return outcome.reward if outcome else None

    def _finish(self) -> Outcome | None:
        with self._turn:
            if self._rollout and not self._outcome:
                self._outcome = self._rollout.finish()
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
    """For `environment_factory=`. Its environments give the reward, so `reward_funcs` is optional.

    Args:
        client: A sync client.
        scenarios: Those that the dataset holds. By default, all that the service has.
        labels: Tags for every episode, or a function that gives them at each reset.
        options: A rollout's `reward`, `repair` and `failure_reward`.

    Returns:
        A factory for each set of tools, which a row's `environment` picks. It can be pickled.

    Raises:
        UnknownScenario: A name or glob matches nothing.
    """
    sets = [
        each for scenario, _ in weights(client, scenarios) for each in tool_sets(client, scenario)
    ]
    return {each.name: partial(_made, each, client, labels, options) for each in sets}


def log_counts(
    environments: Sequence[object],
    log_metric: LogMetric,
    prompts: Sequence[Sequence[Message]] = (),
    completions: Sequence[Sequence[Message]] = (),
    **columns: object,
) -> list[None]:
    """For `reward_funcs=`. It gives no reward, and logs refusals, repairs, outages and crashes.

    TRL shows an environment only the calls. This hands it the whole conversation, to be stored.

    Args:
        environments: Each completion's environment. TRL gives every argument.
        log_metric: Logs one figure.
        prompts: Each completion's first messages.
        completions: The messages that followed.

    Returns:
        None for each completion.
    """
    for environment, prompt, completion in zip(environments, prompts, completions, strict=False):
        if isinstance(environment, ToolEnvironment) and environment._rollout:
            environment._rollout.messages[:] = [*prompt, *completion]
    ours = [each._finish() for each in environments if isinstance(each, ToolEnvironment)]
    log_outcomes([outcome for outcome in ours if outcome], log_metric)
    return [None] * len(environments)


def log_outcomes(outcomes: Sequence[Outcome], log_metric: LogMetric) -> None:
    counts = [outcome.counts for outcome in outcomes]
    for name in counts[0] if counts else ():
        log_metric(f"deskgym/{name}", statistics.fmean(each[name] for each in counts))


# TRL tells environments apart by their exact class, so each set of tools must keep one.
_classes: dict[ToolSet, type[ToolEnvironment]] = {}


def _made(
    shown: ToolSet, client: Client, labels: Labels, options: RolloutOptions
) -> ToolEnvironment:
    kind = _classes.get(shown) or _classes.setdefault(shown, _class_for(shown))
    return kind(client, labels, **options)


def _class_for(shown: ToolSet) -> type[ToolEnvironment]:
    members: dict[str, object] = {"_shown": shown}
    for tool in (each["function"] for each in tool_definitions(shown.tools)):
        # TRL finds a method by its attribute, but shows and calls it by its `__name__`.
        own = tool["name"]
        is_taken = own in members or hasattr(ToolEnvironment, own) or own.startswith("_")
        members[f"tool {own}" if is_taken else own] = as_method(tool)
    return type(shown.name, (ToolEnvironment,), members)
