"""The instances that a trainer samples: each a scenario and a seed, for a whole group to play."""

import logging
import math
from collections import Counter
from collections.abc import Iterable, Mapping
from fnmatch import fnmatchcase
from typing import Any

from agent_client import Client, InvalidRequest, Scenario, Split, UnknownScenario
from agent_client._wire import checked_split, whole
from agent_client.prompts import SYSTEM_PROMPT
from deskgym.errors import quoted

Mix = str | Iterable[str] | Mapping[str, float]

_log = logging.getLogger(__package__)

MAX_SEED = 2**63 - 1  # The integers of datasets and of NumPy are signed.
# `deskgym collect` leaves out an episode with this label, which was only reset to be looked at.
PROBE = {"deskgym": "probe"}


def sync_client(client: object) -> Client:
    if not isinstance(client, Client):
        raise InvalidRequest(f"client: use Client(address), not {type(client).__name__}")
    return client


def instances(client: Client, mix: Mix, seeds: Iterable[int]) -> list[tuple[Scenario, int]]:
    """One for each seed. The scenarios take turns in proportion to their weights."""
    shares = weights(client, mix)
    given = seeds if isinstance(seeds, Iterable) else ()
    if not (numbers := [whole("seed", seed, MAX_SEED) for seed in given]):
        raise InvalidRequest(f"seeds: use one or more, such as range(1000), not {quoted(seeds)}")
    return list(zip(_turns(shares, len(numbers)), numbers, strict=True))


def rows(
    client: Client, mix: Mix, seeds: Iterable[int], split: Split, system_prompt: str | None
) -> list[dict[str, Any]]:
    """For verl and SkyRL. The user's message is left for the episode to fill in."""
    split = checked_split(split)
    system = SYSTEM_PROMPT if system_prompt is None else system_prompt
    prompt = [{"role": "system", "content": system}] if system else []
    return [
        {
            "prompt": [*prompt, {"role": "user", "content": ""}],
            "data_source": scenario.name,
            "extra_info": {"index": index, "scenario": scenario.name, "seed": seed, "split": split},
        }
        for index, (scenario, seed) in enumerate(instances(client, mix, seeds))
    ]


def filled_in(prompt: Iterable[Mapping[str, Any]], task: Mapping[str, Any]) -> list[dict[str, Any]]:
    """A row's prompt, with the episode's first message at the end of its last."""
    *earlier, last = map(dict, prompt)
    return [*earlier, last | {"content": last["content"] + task["content"]}]


def weights(client: Client, mix: Mix) -> list[tuple[Scenario, float]]:
    """The scenarios that one glob matches share its weight."""
    known = {scenario.name: scenario for scenario in sync_client(client).scenarios()}
    if not isinstance(mix, Mapping):
        mix = Counter(mix.split(",") if isinstance(mix, str) else mix)
    found: dict[str, float] = {}
    for pattern, weight in mix.items():
        if not (isinstance(weight, int | float) and 0 <= weight < math.inf):
            raise InvalidRequest(
                f"scenarios: the weight of {quoted(pattern)} is {quoted(weight)}: use 0 or more"
            )
        glob = str(pattern).strip()  # A custom scenario's name has its file's capitals.
        matches = [name for name in known if fnmatchcase(name, glob)] or [
            name for name in known if fnmatchcase(name, glob.lower())
        ]
        if not matches:
            names = ", ".join(list(known)[:30])
            raise UnknownScenario(f"no scenario matches {quoted(pattern)}: there are {names}")
        matches = _usable(matches, known)
        for name in matches:
            found[name] = found.get(name, 0) + weight / len(matches)
    if not any(found.values()):
        raise InvalidRequest("scenarios: name at least one, with a weight above 0")
    return [(known[name], weight) for name, weight in found.items()]


def _usable(names: list[str], known: Mapping[str, Scenario]) -> list[str]:
    """Leaves out those that the service refuses. If that is all, a reset will say why."""
    usable = [name for name in names if not known[name].refused]
    if not usable:
        return names
    for name in names:
        if name not in usable:
            _log.warning("%s is left out of the mix: %s", name, known[name].refused)
    return usable


def _turns(weighted: list[tuple[Scenario, float]], count: int) -> list[Scenario]:
    """Each turn goes to the scenario furthest behind its share, so every stretch has the mix."""
    total = math.fsum(weight for _, weight in weighted)
    shares = [weight / total for _, weight in weighted]
    owed = [0.0] * len(shares)
    turns = []
    for _ in range(count):
        owed = [debt + share for debt, share in zip(owed, shares, strict=True)]
        place = owed.index(max(owed))
        owed[place] -= 1
        turns.append(weighted[place][0])
    return turns
