"""The rows that a trainer samples. Each names an instance, which its whole group then plays."""

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from agent_client import Client, Scenario, Split
from agent_client._wire import checked_split
from agent_client.adapters._instances import PROBE, Mix, instances
from agent_client.adapters.trl._one_step import one_step_prompt
from agent_client.adapters.trl._tool_sets import environment_names

_AT_ONCE = 16
_TOOLS_PROMPT = "Act by calling your tools. A message with no tool call ends the episode.\n\n"


def build_dataset(
    client: Client,
    scenarios: Mix,
    seeds: Iterable[int],
    *,
    split: Split = "train",
    tools: bool = True,
    system_prompt: str | None = None,
) -> Any:
    """A `datasets.Dataset` for `train_dataset=`. TRL brings that library.

    Args:
        client: A sync client, which is asked for the scenarios.
        scenarios: Names or globs, or a mapping from them to weights. The scenarios that one glob
            matches share its weight, and all take turns in proportion.
        seeds: One for each row, such as `range(1000)`.
        split: "train" or "test".
        tools: True is for `environment_factory`, whose `reset` adds the observation to the
            prompt. False is for `reward_function`, and puts it there now.
        system_prompt: By default there is none.

    Returns:
        A row for each seed, with `prompt`, `environment`, `scenario`, `seed` and `split`.

    Raises:
        UnknownScenario: A name or glob matches nothing.
        InvalidRequest: There is no seed, or a seed or weight is wrong.
    """
    from datasets import Dataset  # type: ignore[import-not-found, import-untyped, unused-ignore]

    return Dataset.from_list(
        dataset_rows(
            client, scenarios, seeds, split=split, tools=tools, system_prompt=system_prompt
        )
    )


def dataset_rows(
    client: Client,
    scenarios: Mix,
    seeds: Iterable[int],
    *,
    split: Split = "train",
    tools: bool = True,
    system_prompt: str | None = None,
) -> list[dict[str, Any]]:
    """The rows of `build_dataset` as a list, which needs no other library.

    Args:
        client: A sync client, which is asked for the scenarios.
        scenarios: Names or globs, or a mapping from them to weights. The scenarios that one glob
            matches share its weight, and all take turns in proportion.
        seeds: One for each row, such as `range(1000)`.
        split: "train" or "test".
        tools: True is for `environment_factory`, whose `reset` adds the observation to the
            prompt. False is for `reward_function`, and puts it there now.
        system_prompt: By default there is none.

    Returns:
        A row for each seed, with `prompt`, `environment`, `scenario`, `seed` and `split`.

    Raises:
        UnknownScenario: A name or glob matches nothing.
        InvalidRequest: There is no seed, or a seed or weight is wrong.
    """
    split, turns = checked_split(split), instances(client, scenarios, seeds)

    def first_look(turn: tuple[Scenario, int]) -> str:
        scenario, seed = turn
        with client.reset(scenario.name, seed, split=split, labels=PROBE) as episode:
            return one_step_prompt(episode)

    if tools:
        prompts = [_TOOLS_PROMPT] * len(turns)
    else:
        with ThreadPoolExecutor(_AT_ONCE) as threads:
            prompts = list(threads.map(first_look, turns))
    names = {}
    for scenario in dict.fromkeys(scenario for scenario, _ in turns):
        own = [seed for each, seed in turns if each is scenario]
        names[scenario.name] = iter(environment_names(client, scenario, own, split))
    system = [{"role": "system", "content": system_prompt}] if system_prompt else []
    return [
        {
            "prompt": [*system, {"role": "user", "content": prompt}],
            "environment": next(names[scenario.name]),
            "scenario": scenario.name,
            "seed": seed,
            "split": split,
        }
        for (scenario, seed), prompt in zip(turns, prompts, strict=True)
    ]
