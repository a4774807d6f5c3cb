"""Plays `solve` again with one slip at a time, and counts the slips that cost it nothing."""

import json
import random
from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable
from itertools import zip_longest

from deskgym.authoring import ToolCall
from deskgym_tools.checking.player import STOP, Call, Point
from deskgym_tools.checking.slips import Slip, by_schema, slips_of

# Every point of a play, from its start to its end.
Path = list[Point]
# A tool, and the argument that is made wrong, or None where the call is left out.
Kind = tuple[str, str | None]

_SLIPS_OF_A_KIND = 12


def chosen_slips(paths: list[Path], sees_changes: bool) -> list[tuple[Slip, Path]]:
    """Some slips of each kind, a kind at a time in turn, each with the play that it changes.

    Args:
        paths: The plays of `solve`.
        sees_changes: Whether a point shows all that a call has changed. A live episode's doesn't,
            so there any call may matter.
    """
    plays = [
        [ToolCall(tool=tool, arguments=json.loads(text)) for tool, text in path[-1].calls]
        for path in paths
    ]
    by_kind: dict[Kind, list[tuple[Slip, Path]]] = defaultdict(list)
    for path, calls in zip(paths, plays, strict=True):
        known = [call for play in (calls, *plays[:3]) for call in play]
        for slip in slips_of(calls, by_schema(path[0].schemas, known)):
            before, after = path[slip.position : slip.position + 2]
            # A call that only looks can't matter, and stopping does as well as one that only ends.
            has_changed = (before.state, before.folder) != (after.state, after.folder)
            may_matter = bool(slip.call) if after.done else not sees_changes
            if has_changed or may_matter:
                by_kind[_kind(slip)].append((slip, path))
    rng = random.Random(0)
    samples = [rng.sample(its, min(len(its), _SLIPS_OF_A_KIND)) for its in by_kind.values()]
    return [each for turn in zip_longest(*samples) for each in turn if each]


class SlipTrial:
    """Plays slips, and keeps count of them by kind.

    Args:
        step: Gives the point after a call, or None if the call was not taken.
    """

    def __init__(self, step: Callable[[Point, Call], Awaitable[Point | None]]) -> None:
        self._step = step
        self._tried: Counter[Kind] = Counter()
        self._passed: dict[Kind, list[str]] = defaultdict(list)

    @property
    def count(self) -> int:
        """How many slips have been played."""
        return self._tried.total()

    async def play(self, slip: Slip, path: Path) -> None:
        """Plays on from the slip with the rest of the path's calls, and notes how that ends."""
        point = path[slip.position]
        if wrong := slip.call:
            after = await self._step(point, (wrong.tool, json.dumps(wrong.arguments)))
            if after is None:
                return
            point = after
        for call in (*path[-1].calls[slip.position + 1 :], STOP):
            if not point.done:
                point = await self._step(point, call) or point
        self._tried[_kind(slip)] += 1
        if point.score >= path[-1].score:
            self._passed[_kind(slip)].append(f"on seed {point.seed}, {slip}")

    def unpunished(self) -> list[str]:
        """A line for each kind of slip that kept the marks. Tools that never matter share one."""
        needless = [
            tool
            for (tool, argument), cases in self._passed.items()
            if argument is None and len(cases) == self._tried[tool, None]
        ]
        lines = []
        for (tool, argument), cases in self._passed.items():
            if tool not in needless:
                slip = f"with a wrong `{argument}`" if argument else "left out"
                tries = self._tried[tool, argument]
                lines.append(f"`{tool}` {slip}, in {len(cases)} of {tries} tries: {cases[0]}")
        if needless:
            lines.append(f"left out, in every try: {', '.join(f'`{tool}`' for tool in needless)}")
        return lines


def _kind(slip: Slip) -> Kind:
    return slip.right.tool, slip.argument
