"""A play's score, split into parts that add up to it."""

import math
from collections import defaultdict
from collections.abc import Mapping

from deskgym_tools.evaluation.record import Trace, is_graded_whole

CLAMPING = "clamping"
NOT_IN_REWARDS = "not_in_rewards"


def reward_parts(components: Mapping[str, float], reward: float) -> dict[str, float]:
    """A step's components, with what holding the reward to its range added or took away."""
    return _completed(components, reward, CLAMPING)


def score_parts(play: Trace, score: float, family: str | None) -> dict[str, float]:
    """By name, what each part added to a play's score. An author's own parts need not add up."""
    if is_graded_whole(family):
        return play.component_totals()
    steps = list(map(reward_parts, play.components, play.rewards))
    weight = 1.0
    if family == "life" and len(steps) > 1:
        # Each reply is graded afresh. The score is that of the last one, or the mean of all.
        if math.isclose(math.fsum(play.rewards), score, abs_tol=1e-9):
            steps = [{name: x for name, x in steps[-1].items() if name != "previous_score"}]
        weight = 1 / len(steps)
    parts: defaultdict[str, float] = defaultdict(float)
    for step in steps:
        for name, share in step.items():
            parts[name] += weight * share
    return _completed(parts, score, NOT_IN_REWARDS)


def _completed(parts: Mapping[str, float], whole: float, name: str) -> dict[str, float]:
    rest = whole - math.fsum(parts.values())
    return {**parts, name: parts.get(name, 0) + rest} if abs(rest) > 1e-9 else dict(parts)
