"""Scenarios of one step need no tools: the completion is the action."""

import json
import logging
import re
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any

from agent_client import (
    Client,
    Episode,
    InvalidAction,
    InvalidRequest,
    Overloaded,
    Split,
    Unavailable,
)
from agent_client.adapters.trl._environments import sync_client
from agent_client.tools import tool_action, tool_definitions

Completion = str | Sequence[dict[str, Any]]

_log = logging.getLogger(__package__)
_AT_ONCE = 64
_FENCED = re.compile(r"\A```\w*\n(.*)```\Z", re.DOTALL)
_MODE_LINE = re.compile(r"\W{0,4}(?:emotional[_ ])?mode\W{1,8}(\w+(?: \w+)?)[^\w\n]*\n", re.I)


def one_step_prompt(episode: Episode[Any, Any]) -> str:
    _check_one_step(episode)
    if episode.family == "life":
        form = "Write `emotional_mode: <your mode>` on the first line, and then what you say."
    else:
        schema = tool_definitions(episode)[0]["function"]["parameters"]
        form = f"Answer with one JSON object of this schema: {json.dumps(schema)}"
    return f"{episode.observation}\n\n{form}"


def reward_function(client: Client) -> Callable[..., list[float | None]]:
    """For `reward_funcs=`, with a dataset built with `tools=False`. It pickles.

    A completion's reward is the score of its own episode, or None after an outage.
    """
    return _Reward(sync_client(client))


class _Reward:
    def __init__(self, client: Client) -> None:
        self.__name__ = "deskgym"  # TRL logs the reward under this name
        self._client = client

    def __call__(
        self,
        completions: Sequence[Completion],
        scenario: Sequence[str],
        seed: Sequence[int],
        split: Sequence[Split] | None = None,
        **columns: object,
    ) -> list[float | None]:
        splits = split or ["train"] * len(completions)
        rows = zip(completions, scenario, seed, splits, strict=True)
        with ThreadPoolExecutor(_AT_ONCE) as threads:
            return list(threads.map(lambda row: self._score(*row), rows))

    def _score(
        self, completion: Completion, scenario: str, seed: int, split: Split
    ) -> float | None:
        try:
            with self._client.reset(scenario, seed, split=split) as episode:
                _check_one_step(episode)
                tool = tool_definitions(episode)[0]["function"]["name"]
                with suppress(InvalidAction):  # the model's fault, so the score stands as it is
                    episode.step(tool_action(episode, tool, _arguments(completion, episode.family)))
                return episode.score()
        except (Unavailable, Overloaded) as error:
            _log.warning("no reward for %s, seed %s: %r", scenario, seed, error)
            return None


def _check_one_step(episode: Episode[Any, Any]) -> None:
    if episode.max_steps > 1:
        raise InvalidRequest(
            f"{episode.scenario} has {episode.max_steps} steps, so it needs tools: use"
            " environment_factory, or a scenario of one step such as gen/life-crisis"
        )


def _arguments(completion: Completion, family: str) -> str | dict[str, str]:
    text = completion if isinstance(completion, str) else completion[-1].get("content") or ""
    # Reasoning is not said to the person, even if it was cut off before its end.
    text = text.rpartition("</think>")[2].partition("<think>")[0].strip()
    text = _FENCED.sub(r"\1", text).strip()
    if family != "life" or text.startswith("{"):
        return text
    if line := _MODE_LINE.match(text):
        return {"emotional_mode": line[1].replace(" ", "_"), "content": text[line.end() :].strip()}
    return {"content": text}
