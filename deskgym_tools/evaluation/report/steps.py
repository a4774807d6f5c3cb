"""An episode as rows: each step of the agent, beside that of the best play."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from deskgym_tools.evaluation.record import Crash, Record, Trace
from deskgym_tools.evaluation.report.rounding import adding_up
from deskgym_tools.evaluation.report.verdict import Verdict, read_verdict
from deskgym_tools.evaluation.score_parts import reward_parts

_FIRST_ROWS, _LAST_ROWS = 250, 50
_MAX_TEXT, _MIN_TEXT, _TEXT_IN_ALL = 8000, 600, 120_000
# How an observation's text gives an email's subject, and a pending task's title.
_NAMED = re.compile(
    r"^\[(\S+)\] \(.*\n  Subject: (.*)|^- (\S+): (.*) \(.*, due .*\)$", re.MULTILINE
)


class Move(NamedTuple):
    """An action, with its reward and that reward's parts if it was graded."""

    action: dict[str, Any]
    reward: float | None
    parts: list[tuple[str, float]]


class Row(NamedTuple):
    """One step of both plays, with the agent's failed tries before it."""

    step: int
    left_out: int
    """How many steps before this one have no row."""
    refusals: list[str]
    crashes: list[Crash]
    own: Move | None
    best: Move | None


class Steps(NamedTuple):
    """All that the page needs to show an episode's steps."""

    rows: list[Row]
    names: dict[str, str]
    """What the ids in its actions stand for."""
    verdict: Verdict
    """An environment's last feedback, which is on the whole episode."""
    max_text: int
    rewards: float | None
    """Their sum, if that is not the score."""


def steps(record: Record) -> Steps:
    """An episode's rows. Of a very long one, the middle is left out."""
    own = list(_moves(record, record.is_graded_whole))
    best = list(_moves(record.best, record.is_graded_whole)) if record.best else []
    refusals = defaultdict(list)
    for refusal in record.refusals:
        refusals[refusal.step].append(refusal.reason)
    crashes = defaultdict(list)
    for crash in record.crashes:
        crashes[crash.step].append(crash)
    last = max(len(own), len(best), *refusals, *crashes)
    shown = [n for n in range(1, last + 1) if n <= _FIRST_ROWS or n > last - _LAST_ROWS]
    rows = [
        Row(n, n - before - 1, refusals[n], crashes[n], _at(own, n), _at(best, n))
        for before, n in zip([0, *shown], shown, strict=False)
    ]
    seen, last_feedback = "", ""
    if record.is_graded_whole:
        last_feedback = next(filter(None, reversed(record.feedback)), "")
    elif record.observations:
        seen = record.observations[0]
    paid = math.fsum(record.rewards)
    return Steps(
        rows,
        names={found[1] or found[3]: found[2] or found[4] for found in _NAMED.finditer(seen)},
        verdict=read_verdict(last_feedback),
        max_text=max(_MIN_TEXT, min(_MAX_TEXT, _TEXT_IN_ALL // max(1, len(rows)))),
        rewards=None if record.score is None or abs(paid - record.score) < 1e-6 else paid,
    )


def _moves(play: Trace, is_graded_whole: bool) -> Iterator[Move]:
    rewards = adding_up(play.rewards)
    for index, action in enumerate(play.actions):
        if index >= len(rewards):
            yield Move(action, None, [])
        elif is_graded_whole:
            yield Move(action, rewards[index], list(play.components[index].items()))
        else:
            parts = reward_parts(play.components[index], play.rewards[index])
            shares = adding_up(list(parts.values()), rewards[index])
            yield Move(action, rewards[index], list(zip(parts, shares, strict=True)))


def _at(moves: list[Move], step: int) -> Move | None:
    return moves[step - 1] if step <= len(moves) else None
