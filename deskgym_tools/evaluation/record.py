"""A line of `episodes.jsonl`. docs/runs.md describes the format."""

import math
from collections import defaultdict
from typing import Any, Literal, Self

from pydantic import BaseModel, FiniteFloat, model_validator

from agent_client import Family, Split
from deskgym_tools.agents.player import Transcript
from deskgym_tools.evaluation.plan import Job

SUCCESS_SHARE = 0.85

End = Literal["terminated", "truncated", "stopped", "unparsed", "context_overflow"]


class Trace(BaseModel, defer_build=True):
    """The steps of one play: the lists have an entry for each."""

    actions: list[dict[str, Any]] = []
    rewards: list[float] = []
    components: list[dict[str, float]] = []

    def component_totals(self) -> dict[str, float]:
        shares = defaultdict(list)
        for step in self.components:
            for name, share in step.items():
                shares[name].append(share)
        return {name: math.fsum(values) for name, values in shares.items()}


class Refusal(BaseModel, defer_build=True):
    """An answer that was no action."""

    step: int
    """The step, from 1, that it was meant to take."""
    reason: str


class Fault(BaseModel, defer_build=True):
    """Why an episode has no score."""

    cause: str
    message: str
    action: dict[str, Any] | None = None
    """The action that could not be graded, if one was waiting."""


class _Heading(BaseModel, defer_build=True):
    scenario: str
    seed: int
    repeat: int
    split: Split
    status: Literal["scored", "unscored"] = "unscored"
    score: FiniteFloat | None = None
    optimum: FiniteFloat | None = None
    success: bool | None = None
    end: End | None = None
    fault: Fault | None = None
    family: Family | None = None
    instance_hash: str | None = None
    rules_version: str | None = None
    grader: str | None = None


class Record(Trace, _Heading):
    """One episode, whole. It holds no time and no id, so the same play gives the same line."""

    feedback: list[str] = []
    observations: list[str] = []
    """The first as text, and then what each step changed."""
    refusals: list[Refusal] = []
    best: Trace | None = None
    transcript: Transcript | None = None

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if (self.status == "scored") != (self.score is not None):
            raise ValueError("a scored episode has a score, and an unscored one has none")
        return self

    @property
    def job(self) -> Job:
        return Job(self.scenario, self.seed, self.repeat)

    def settle(self, score: float, end: End) -> None:
        self.status, self.score, self.end = "scored", score, end
        if self.optimum is not None:
            self.success = is_success(score, self.optimum)


def is_success(score: float, optimum: float) -> bool:
    return score >= SUCCESS_SHARE * optimum - 1e-9
