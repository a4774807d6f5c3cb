"""TRL fixes each environment's tools when the trainer is built, and a row picks an environment.

So a scenario whose instances offer different tools becomes one environment for each set of them.
"""

from collections import Counter
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from agent_client import Client, EnvironmentFailed, Scenario, Split, Tool
from agent_client.adapters._instances import PROBE
from agent_client.offers import offer_of
from agent_client.tools import tools_of

_AT_ONCE = 16
_FIRST_LOOK, _SAMPLE = 16, 100
_MAX_SETS = 16  # TRL logs a reward for each.
# Where every instance offers this share of the tools, it is not worth a reset for each row.
_NEARLY_ALL = 0.75
# With so few, a spare tool costs the prompt less than the resets that would find it.
_FEW_TOOLS = 2


@dataclass(frozen=True)
class ToolSet:
    name: str
    """The factory's key, and a row's `environment`."""
    whole_name: str
    """The name of the set that has all the tools: the scenario's, unless several share them."""
    tools: tuple[Tool, ...]

    def covers(self, offered: Iterable[Tool]) -> bool:
        return {tool.name for tool in offered} <= {tool.name for tool in self.tools}


def tool_sets(client: Client, scenario: Scenario) -> list[ToolSet]:
    """The commonest sets, smallest first, and then all the tools. The same in every process."""
    offer = offer_of(scenario)
    if offer.shared_name:
        return [ToolSet(offer.shared_name, offer.shared_name, offer.tools)]
    if len(scenario.tools) <= _FEW_TOOLS:
        return [ToolSet(scenario.name, scenario.name, scenario.tools)]
    split: Split = "train" if scenario.sizes.get("train", 1) else "test"
    sample = _offers(client, scenario, range(_FIRST_LOOK), split)
    common = []
    if min(map(len, sample)) < _NEARLY_ALL * len(scenario.tools):
        sample += _offers(client, scenario, range(_FIRST_LOOK, _SAMPLE), split)
        parts = Counter(tools for tools in sample if len(tools) < len(scenario.tools))
        common = sorted((tools for tools, _ in parts.most_common(_MAX_SETS)), key=len)
    named = {f"{scenario.name}/tools-{n}": tools for n, tools in enumerate(common, 1)}
    named[scenario.name] = scenario.tools
    return [ToolSet(name, scenario.name, tools) for name, tools in named.items()]


def environment_names(
    client: Client, scenario: Scenario, seeds: list[int], split: Split
) -> list[str]:
    """For each seed, the smallest set that has all the tools of its instance."""
    *parts, whole = tool_sets(client, scenario)
    if not parts:
        return [whole.name] * len(seeds)
    return [
        next((part for part in parts if part.covers(offered)), whole).name
        for offered in _offers(client, scenario, seeds, split)
    ]


def _offers(
    client: Client, scenario: Scenario, seeds: Iterable[int], split: Split
) -> list[tuple[Tool, ...]]:
    def offer(seed: int) -> tuple[Tool, ...]:
        try:
            with client.reset(scenario.name, seed, split=split, labels=PROBE) as episode:
                return tools_of(episode)
        except EnvironmentFailed:  # It is reported if this instance is ever played.
            return scenario.tools

    with ThreadPoolExecutor(_AT_ONCE) as threads:
        return list(threads.map(offer, seeds))
