"""Each blind agent's mean score, as a share of the mean optimum."""

import sys
from collections.abc import Mapping
from functools import partial
from importlib import import_module
from statistics import fmean

from agent_client import AsyncClient
from checks.blind.playing import Agent, for_seeds, lesson, score_of
from deskgym_tools.agents.baselines import BASELINES

LIMIT = 0.5
OPTIMUM, READER = "optimum (mean score)", "`scripted`, which reads"
_FIRST_TRAINING_SEED = 1_000_000

# Scenario -> row -> figure.
Figures = dict[str, dict[str, float]]


async def measure(client: AsyncClient, family: str, seeds: int, training_seeds: int) -> Figures:
    names = [s.name for s in await client.scenarios() if s.name.startswith(f"gen/{family}-")]
    others = range(_FIRST_TRAINING_SEED, _FIRST_TRAINING_SEED + training_seeds)
    lessons = {name: await for_seeds(others, partial(lesson, client, name)) for name in names}
    agents: dict[str, Agent] = import_module(f"checks.blind.{family}").agents(lessons.get)
    agents[READER] = BASELINES["scripted"]
    figures: Figures = {}
    for name in names:
        print(f"playing {name}", file=sys.stderr)
        solutions = await for_seeds(range(seeds), partial(client.solve, name))
        optimum = fmean(solution.score for solution in solutions)
        figures[name] = {}
        for row, agent in agents.items():
            scores = await for_seeds(range(seeds), partial(score_of, client, name, agent=agent))
            figures[name][row] = fmean(scores) / optimum
        figures[name][OPTIMUM] = optimum
    return figures


def over_the_limit(figures: Figures) -> list[str]:
    """The easy scenarios are a first rung for weak models, and are not held to the limit."""
    return [
        f"{row} reaches {share:.0%} of the optimum on {name}"
        for name, rows in figures.items()
        for row, share in rows.items()
        if share > LIMIT and row not in (OPTIMUM, READER) and not name.endswith("-easy")
    ]


def as_markdown(figures: Figures) -> str:
    rows = list(dict.fromkeys(row for column in figures.values() for row in column))
    rows.sort(key=lambda row: (row == OPTIMUM, row == READER))
    lines = [
        ["agent", *(name.removeprefix("gen/").replace("-", " ") for name in figures)],
        ["---", *["--:"] * len(figures)],
        *([row, *(_cell(row, column) for column in figures.values())] for row in rows),
    ]
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def _cell(row: str, column: Mapping[str, float]) -> str:
    if row not in column:
        return "–"
    return f"{column[row]:.2f}" if row == OPTIMUM else f"{column[row]:.0%}"
