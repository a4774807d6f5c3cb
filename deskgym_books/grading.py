"""Compares the answers that a workbook gives with the key."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from deskgym.authoring import Score

_MISSES_SHOWN = 20


class Answer(NamedTuple):
    """What is right for one entry."""

    status: str
    detail: str
    """The euros to pay, the reason for a query, or nothing."""
    story: str
    """What happened to the invoice, such as `refunded`. Each story is a component of the score."""


def score_of(given: Mapping[str, str], key: Mapping[str, Answer]) -> Score:
    """The right rows less the wrong ones, as a share of the entries, and never below 0."""
    wanted = {entry: f"{answer.status} {answer.detail}".strip() for entry, answer in key.items()}
    wrong = [entry for entry in given if given[entry] != wanted.get(entry)]
    missing = [entry for entry in key if entry not in given]
    right = Counter(key[entry].story for entry in key if given.get(entry) == wanted[entry])
    totals = Counter(answer.story for answer in key.values())
    lines = [f"{right.total()} right, {len(wrong)} wrong, {len(missing)} missing."]
    for entry in [*wrong, *missing][:_MISSES_SHOWN]:
        truth = f"{wanted[entry]} ({key[entry].story})" if entry in key else "no such entry"
        lines.append(f"{entry} | given: {given.get(entry, 'nothing')} | right: {truth}")
    return Score(
        max(0, right.total() - len(wrong)) / len(key),
        components={story: right[story] / totals[story] for story in sorted(totals)},
        feedback="\n".join(lines),
        success=not wrong and not missing,
    )
