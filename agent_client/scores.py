"""What a score means within its range: a success, a share of the optimum, and a forfeit's score."""

import math
from typing import Any, NamedTuple

from pydantic import GetCoreSchemaHandler
from pydantic_core import core_schema

__all__ = ["SUCCESS_SHARE", "UNIT_RANGE", "ScoreRange"]

SUCCESS_SHARE = 0.85
"""The share of the optimum that is a success, where an environment does not judge that itself."""

_ROUNDING = 1e-9


class ScoreRange(NamedTuple):
    """The scores that a scenario can give. A dump has a pair, with None for an infinite end.

    Attributes:
        low: The lowest score, or minus infinity.
        high: The highest score, or infinity.
    """

    low: float = 0.0
    high: float = 1.0

    @property
    def lowest(self) -> float | None:
        """The score of a forfeited episode. None if scores have no lower bound.

        Without a bound, any number might beat an honest play, and so reward a crash.
        """
        return self.low if math.isfinite(self.low) else None

    def share_of(self, score: float, optimum: float) -> float | None:
        """How much of the way from the lowest score to the optimum a score has come.

        Args:
            score: An episode's score, or the mean of several.
            optimum: The best score of that instance, or the mean of several.

        Returns:
            0 for the lowest score and 1 for the optimum. None if scores have no lower bound, or
            if the optimum is no higher than that bound.
        """
        if self.lowest is None or optimum <= self.low:
            return None
        return (score - self.low) / (optimum - self.low)

    def is_success(
        self, score: float, optimum: float | None = None, verdict: bool | None = None
    ) -> bool | None:
        """Whether a final score is a success.

        The environment's verdict decides if there is one. Otherwise it takes `SUCCESS_SHARE` of the
        optimum, or all of the optimum if scores have no lower bound. The lowest score is never a
        success, even where a broken `solve` gets no more.

        Args:
            score: The episode's final score.
            optimum: The best score of its instance, if that is known.
            verdict: The `success` of its last step.

        Returns:
            None if there is neither a verdict nor an optimum.
        """
        if verdict is not None:
            return verdict and score > self.low
        if optimum is None:
            return None
        needed = optimum
        if self.lowest is not None:
            needed = self.low + SUCCESS_SHARE * (optimum - self.low)
        return score > self.low and score >= needed - _ROUNDING * max(1, abs(needed))

    def as_json(self) -> list[float | None]:
        """The two ends, with None for one that is infinite, since JSON has no such number."""
        return [end if math.isfinite(end) else None for end in self]

    @classmethod
    def _from_ends(cls, ends: tuple[float | None, float | None]) -> "ScoreRange":
        low, high = ends
        return cls(-math.inf if low is None else low, math.inf if high is None else high)

    @classmethod
    def __get_pydantic_core_schema__(cls, _: Any, handler: GetCoreSchemaHandler) -> Any:
        ends = handler.generate_schema(tuple[float | None, float | None])
        as_json = core_schema.plain_serializer_function_ser_schema(cls.as_json)
        return core_schema.no_info_after_validator_function(
            cls._from_ends, ends, serialization=as_json
        )


UNIT_RANGE = ScoreRange()
"""From 0 to 1, which is the range of every scenario that sets no other."""
