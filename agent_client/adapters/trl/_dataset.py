"""The rows that a trainer samples. Each names an instance, which its whole group then plays."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from fnmatch import fnmatchcase
from typing import Any

from agent_client import Client, InvalidRequest, Scenario, Split, UnknownScenario
from agent_client._wire import checked_split, whole
from agent_client.adapters.trl._environments import sync_client
from agent_client.adapters.trl._one_step import one_step_prompt
from deskgym.errors import quoted

Mix = str | Iterable[str] | Mapping[str, float]

_MAX_SEED = 2**63 - 1  # a dataset's integers are signed
_AT_ONCE = 16
_TOOL_PROMPT = "Act by calling your tool, once for each step. Stop when you are done.\n\n"


def build_dataset(
    client: Client,
    scenarios: Mix,
    seeds: Iterable[int],
    *,
    split: Split = "train",
    tools: bool = True,
    system_prompt: str | None = None,
) -> Any:
    """`dataset_rows` as a `datasets.Dataset`, for `train_dataset=`. TRL brings that library."""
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
    """A row for each seed, with `prompt`, `environment`, `scenario`, `seed` and `split`.

    Args:
        scenarios: Names or globs, or a mapping from them to weights. The scenarios that one glob
            matches share its weight, and all take turns in proportion.
        tools: True is for `environment_factory`, whose `reset` adds the observation to the
            prompt. False is for `reward_function`, and puts it there now.
    """
    weights = _weights(sync_client(client).scenarios(), scenarios)
    split = checked_split(split)
    given = seeds if isinstance(seeds, Iterable) else ()
    if not (numbers := [whole("seed", seed, _MAX_SEED) for seed in given]):
        raise InvalidRequest(f"seeds: use one or more, such as range(1000), not {quoted(seeds)}")
    turns = _turns(weights, len(numbers))

    def first_look(scenario: Scenario, seed: int) -> str:
        with client.reset(scenario.name, seed, split=split) as episode:
            return one_step_prompt(episode)

    if tools:
        prompts = [_TOOL_PROMPT] * len(numbers)
    else:
        with ThreadPoolExecutor(_AT_ONCE) as threads:
            prompts = list(threads.map(first_look, turns, numbers))
    system = [{"role": "system", "content": system_prompt}] if system_prompt else []
    return [
        {
            "prompt": [*system, {"role": "user", "content": prompt}],
            "environment": scenario.family,
            "scenario": scenario.name,
            "seed": seed,
            "split": split,
        }
        for scenario, seed, prompt in zip(turns, numbers, prompts, strict=True)
    ]


def _weights(known: list[Scenario], mix: Mix) -> dict[Scenario, float]:
    if not isinstance(mix, Mapping):
        mix = Counter([mix] if isinstance(mix, str) else mix)
    weights: dict[Scenario, float] = {}
    for pattern, weight in mix.items():
        if not (isinstance(weight, int | float) and 0 <= weight < math.inf):
            raise InvalidRequest(
                f"scenarios: the weight of {quoted(pattern)} is {quoted(weight)}: use 0 or more"
            )
        glob = str(pattern).strip()  # A custom scenario's name has its file's capitals.
        matches = [each for each in known if fnmatchcase(each.name, glob)] or [
            each for each in known if fnmatchcase(each.name, glob.lower())
        ]
        if not matches:
            names = ", ".join(each.name for each in known[:30])
            raise UnknownScenario(f"no scenario matches {quoted(pattern)}: there are {names}")
        for scenario in matches:
            weights[scenario] = weights.get(scenario, 0) + weight / len(matches)
    if not any(weights.values()):
        raise InvalidRequest("scenarios: name at least one, with a weight above 0")
    return weights


def _turns(weights: dict[Scenario, float], count: int) -> list[Scenario]:
    """Each turn goes to the scenario furthest behind its share, so every stretch has the mix."""
    scenarios, total = list(weights), math.fsum(weights.values())
    shares = [weight / total for weight in weights.values()]
    owed = [0.0] * len(scenarios)
    turns = []
    for _ in range(count):
        owed = [debt + share for debt, share in zip(owed, shares, strict=True)]
        place = owed.index(max(owed))
        owed[place] -= 1
        turns.append(scenarios[place])
    return turns
