"""Scenarios of one step need no tools: the completion is the action."""

import logging
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, Unpack

from agent_client import Client, Episode, InvalidRequest, Split
from agent_client.adapters._instances import sync_client
from agent_client.adapters.trl._environments import PLAYER, Labels, LogMetric, log_outcomes
from agent_client.offers import offer_of
from agent_client.prompts import opening
from agent_client.rollouts import Outcome, Rollout, RolloutOptions, cannot_show_images
from agent_client.tools import message_action
from deskgym.errors import EnvironmentFailed, Overloaded, Unavailable
from deskgym.images import has_image

Completion = str | Sequence[dict[str, Any]]

_log = logging.getLogger(__package__)
_AT_ONCE = 64


def one_step_prompt(episode: Episode[Any, Any]) -> str:
    _check_one_step(episode)
    request = offer_of(episode).prose_request()
    if request is None:
        return str(opening(episode, str(episode.observation), "json")[-1]["content"])
    return f"{episode.observation}\n\n{request}" if request else str(episode.observation)


def reward_function(
    client: Client, *, labels: Labels = None, **options: Unpack[RolloutOptions]
) -> Callable[..., list[float | None]]:
    """For `reward_funcs=`, with a dataset that was built with `tools=False`.

    Args:
        client: A sync client.
        labels: Tags for every episode, or a function that gives them. The label `step` is added.
        options: A rollout's `reward`, `repair` and `failure_reward`.

    Returns:
        A function that plays each completion in an episode of its own, and gives its reward, or
        None after an outage. It can be pickled.
    """
    return _Reward(sync_client(client), labels, options)


class _Reward:
    def __init__(self, client: Client, labels: Labels, options: RolloutOptions) -> None:
        self.__name__ = "deskgym"  # TRL logs the reward under this name
        self._client, self._labels, self._options = client, labels, options

    def __call__(
        self,
        completions: Sequence[Completion],
        scenario: Sequence[str],
        seed: Sequence[int],
        split: Sequence[Split] | None = None,
        trainer_state: Any = None,
        log_metric: LogMetric | None = None,
        prompts: Sequence[Completion] | None = None,
        **columns: object,
    ) -> list[float | None]:
        step = {"step": trainer_state.global_step} if trainer_state else {}
        labels = {**step, **((self._labels() if callable(self._labels) else self._labels) or {})}
        splits = split or ["train"] * len(completions)
        shown = prompts or [[]] * len(completions)
        rows = zip(shown, completions, scenario, seed, splits, strict=True)
        with ThreadPoolExecutor(_AT_ONCE) as threads:
            outcomes = list(threads.map(lambda row: self._play(labels, *row), rows))
        if log_metric:
            log_outcomes(outcomes, log_metric)
        return [outcome.reward for outcome in outcomes]

    def _play(
        self,
        labels: Mapping[str, str],
        prompt: Completion,
        completion: Completion,
        name: str,
        seed: int,
        split: Split,
    ) -> Outcome:
        try:
            episode = self._client.reset(name, seed, split=split, labels=labels)
        except (Unavailable, Overloaded, EnvironmentFailed) as error:
            _log.warning("no reward for %s, seed %s: %r", name, seed, error)
            return Outcome("", name, seed, split, dict(labels), 0, (), error=error)
        with Rollout(episode, **self._options) as rollout:
            _check_one_step(episode)
            if prompt:
                as_text = [{"role": "user", "content": prompt}]
                rollout.messages[:] = as_text if isinstance(prompt, str) else prompt
            rollout.reply(completion, form="prose")
            return rollout.finish()


def _check_one_step(episode: Episode[Any, Any]) -> None:
    if has_image(episode.observation.to_parts()):
        raise cannot_show_images(episode.scenario, PLAYER)
    if episode.max_steps > 1 and not message_action(episode, ""):
        raise InvalidRequest(
            f"{episode.scenario} has {episode.max_steps} steps, so it needs tools: use"
            " environment_factory, or a scenario of one step such as gen/life-crisis"
        )
