"""What the scores of `solve`, of an idle agent and of random ones say about a class's reward."""

import math
from collections.abc import Iterator, Mapping, Sequence
from statistics import mean

from deskgym_tools.checking.findings import Finding, counted
from deskgym_tools.checking.player import STOP, Point

# The share of the top score from which random agents are said to do well.
_LUCKY = 0.3


class Scores:
    """Judges the ends of episodes. Each mapping that it is given has them by seed.

    Args:
        low: The lowest score of the class's range, which may be infinite.
        high: The highest.
    """

    def __init__(self, low: float, high: float) -> None:
        self._low, self._high = low, high
        self._nothing = max(low, 0.0)
        """The most that a play can score and still be said to have earned nothing."""

    @property
    def can_be_negative(self) -> bool:
        """Whether playing can cost something, so that stopping at once may beat it."""
        return self._low < 0

    def has_marks(self, end: Point) -> bool:
        """Whether a play has anything to lose."""
        return end.score > self._low

    def of_solve(self, best: Mapping[int, Point]) -> Finding:
        """Whether `solve` reaches the top of the range. There must be at least one play."""
        seeds = counted(len(best), "seed")
        worst = min(best.values(), key=lambda point: point.score)
        if worst.score == self._high:
            return Finding("ok", f"`solve` scores {self._high:g} on {seeds}")
        only = f"`solve` scores only {_shown(worst.score)} on seed {worst.seed}"
        if not self.has_marks(worst):
            return Finding("problem", only)
        if math.isfinite(self._high):
            return Finding("note", only)
        if failed := [point for point in best.values() if point.grades[-1].success is False]:
            return Finding("note", f"`solve` does not succeed on seed {failed[0].seed}")
        return Finding("ok", f"`solve` scores {_span(list(best.values()))} on {seeds}")

    def of_idling(self, idle: Mapping[int, Point]) -> Iterator[Finding]:
        """Whether doing nothing is paid."""
        if paid := [point for point in idle.values() if point.score > self._nothing]:
            yield Finding(
                "problem",
                f"doing nothing scores {_shown(paid[0].score)} on seed {paid[0].seed}, and pays on"
                f" {len(paid)} of {counted(len(idle), 'seed')}: a policy will learn to stop at"
                " once",
            )
        elif idle:
            yield Finding("ok", f"doing nothing scores {_span(list(idle.values()))}")

    def of_luck(self, ends: Sequence[Point], best: Mapping[int, Point]) -> Finding:
        """Whether random plays earn much of the range or, if it has no top, of `solve`'s score."""
        top = self._high
        if math.isinf(top) and best:
            top = mean(point.score for point in best.values())
        score = mean(point.score for point in ends)
        text = f"random agents score {score:.2f} over {counted(len(ends), 'episode')}"
        if top > self._nothing and (score - self._nothing) / (top - self._nothing) > _LUCKY:
            return Finding("note", f"{text}: luck pays well")
        return Finding("ok", text)

    def of_stopping(
        self, idle: Mapping[int, Point], best: Mapping[int, Point], ends: Sequence[Point]
    ) -> Iterator[Finding]:
        """Whether stopping at once beats playing, where playing can cost something.

        Args:
            idle: The episodes that were stopped at once.
            best: Those of `solve`.
            ends: Those of random agents.
        """
        advice = "make stopping cost more, with `stop_reward` in a host, or else in `grade`"
        solved = [(idle[seed], point) for seed, point in best.items() if seed in idle]
        if beaten := [(stop, play) for stop, play in solved if stop.score > play.score]:
            stop, play = beaten[0]
            yield Finding(
                "problem",
                f"stopping at once beats `solve` on seed {stop.seed}, with {_shown(stop.score)} to"
                f" {_shown(play.score)}: {advice}",
            )
            return
        # A play that the check itself has stopped was charged for that too, so it proves nothing.
        whole = [end for end in ends if end.done and end.calls[-1] != STOP and end.seed in idle]
        if not whole:
            return
        stopping = mean(idle[end.seed].score for end in whole)
        playing = mean(end.score for end in whole)
        figures = f"with {_shown(stopping)} to {_shown(playing)}"
        if stopping <= playing:
            yield Finding("ok", "stopping at once does not beat playing")
        elif solved or any(end.score > idle[end.seed].score for end in whole):
            yield Finding(
                "note",
                f"stopping at once beats random play, {figures}, so a weak policy may learn to"
                f" stop: {advice}",
            )
        else:
            yield Finding(
                "problem", f"stopping at once beats every random play, {figures}: {advice}"
            )


def _span(ends: Sequence[Point]) -> str:
    low, high = (_shown(pick(end.score for end in ends)) for pick in (min, max))
    return low if low == high else f"from {low} to {high}"


def _shown(score: float) -> str:
    return f"{score:,.0f}" if abs(score) >= 100 else f"{score:.3g}"
