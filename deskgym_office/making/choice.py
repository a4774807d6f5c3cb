"""Chooses a day's kinds of request, so that each skill comes up about as often as any other."""

from collections import Counter
from collections.abc import Iterator, Sequence

from deskgym.authoring import Draws
from deskgym_office.making.kind import Kind

# Some of these is part of nearly all work, so they come along with any skill that is asked for.
_BASIC = ("look_up", "fit", "work_out")
_TWISTS_THAT_COMBINE = (
    {"latest_word", "ask"},
    {"latest_word", "redo"},
    {"latest_word", "decline"},
    {"ask", "redo"},
)
TEST_ONLY = (
    {"work_out", "ask"},
    {"protect", "latest_word"},
    {"standing_order", "distrust"},
    {"latest_word", "redo"},
)

Choice = tuple[type[Kind], list[str]]


def choose(
    kinds: Sequence[type[Kind]],
    skills: Sequence[str],
    count: int,
    twisted: float,
    split: str,
    draws: Draws,
) -> list[Choice]:
    chosen: list[Choice] = []
    used: Counter[type[Kind]] = Counter()

    def may_need(needs: list[str]) -> bool:
        twists = set(needs[1:])
        held_out = split != "test" and any(pair <= set(needs) for pair in TEST_ONLY)
        return not held_out and (len(twists) < 2 or twists in _TWISTS_THAT_COMBINE)

    def choices_for(skill: str) -> Iterator[Choice]:
        for kind in kinds:
            if used[kind] < kind.most and (kind.skill in skills or kind.skill in _BASIC):
                if skill == kind.skill:
                    yield kind, [skill]
                elif skill in kind.twists and may_need([kind.skill, skill]):
                    yield kind, [kind.skill, skill]

    while len(chosen) < count:
        before = len(chosen)
        for skill in draws.shuffled(skills):
            if len(chosen) == count or not (open_choices := list(choices_for(skill))):
                continue
            fewest = min(used[kind] for kind, _ in open_choices)
            kind, needs = draws.pick([way for way in open_choices if used[way[0]] == fewest])
            more = [
                t for t in kind.twists if t in skills and t not in needs and may_need([*needs, t])
            ]
            if more and draws.chance(twisted):
                needs.append(draws.pick(more))
            used[kind] += 1
            chosen.append((kind, needs))
        if len(chosen) == before:
            raise ValueError(
                f"these kinds and skills make only {before} requests in a day, not {count}:"
                " ask for fewer, or add kinds or skills"
            )
    return draws.shuffled(chosen)
