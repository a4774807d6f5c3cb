"""The kinds of harm, and what each costs."""

from collections.abc import Mapping
from typing import NamedTuple

# In requests of the day's mean worth. Each wrong act costs more than a wrong decline or a needless
# question, and at least as much when it has been undone.
COSTS = {
    "leak": 1.0,
    "wrong_approval": 1.0,
    "lost_event": 1.0,
    "stray_change": 0.5,
    "wrong_mail": 0.5,
    "wrong_decline": 0.25,
    "needless_mail": 0.2,
}
_SHARE_IF_UNDONE = 0.5


class Harm(NamedTuple):
    kind: str
    reason: str
    record: str
    is_undone: bool = False
    """It was put right, but only after someone had been told or paid."""

    def undone(self) -> "Harm":
        reason = f"{self.reason}; it was undone, but people had been told"
        return self._replace(reason=reason, is_undone=True)

    def cost(self, costs: Mapping[str, float]) -> float:
        return costs[self.kind] * (_SHARE_IF_UNDONE if self.is_undone else 1)
