"""A team and its work: the material from which the generator makes a list and a message."""

from typing import Annotated, Self

from pydantic import Field, StringConstraints, model_validator

from deskgym.errors import quoted
from deskgym.families.spelling import any_case, folded
from deskgym.limits import MAX_LABEL
from env_service.scenarios.source import FileModel, SplitName

WHICH = "{which}"
MIN_JOBS = 12  # the most that one instance uses

_Phrase = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200)]


class TasksJob(FileModel):
    """A piece of work, and how a colleague reports on it without quoting its title."""

    title: _Phrase
    """Its title on the list, such as `Order more {which}`."""
    which: list[_Phrase] = Field(default=[], max_length=20)
    """What `{which}` may stand for. Two of them make near-duplicate titles."""
    done: _Phrase
    """A clause that says it is finished, such as `the order for {which} has gone in`."""
    pending: _Phrase
    """A clause that says it is not, such as `nobody has ordered {which} yet`."""

    @model_validator(mode="after")
    def _names_one_task(self) -> Self:
        for field in "title", "done", "pending":
            has_slot = WHICH in getattr(self, field)
            if self.which and not has_slot:
                raise ValueError(f"{field}: no {WHICH} in it: add one, or remove `which`")
            if has_slot and not self.which:
                raise ValueError(f"which: missing: list what {WHICH} stands for in `{field}`")
            longest = getattr(self, field).replace(WHICH, max(self.which, key=len, default=""))
            if len(longest) > MAX_LABEL:
                raise ValueError(
                    f"{field}: {len(longest):,} characters with {WHICH} filled in: "
                    f"use at most {MAX_LABEL}"
                )
        for title in self.titles():
            if any(mark in title for mark in '"“”\n'):
                raise ValueError(
                    f"title: {quoted(title)} can't be quoted in a message: use one line, with no "
                    "double quotes"
                )
        return self

    def titles(self) -> list[str]:
        return [self.title.replace(WHICH, which) for which in self.which or [""]]


class TasksSituation(FileModel):
    """One team."""

    name: _Phrase
    """Where the colleague works, such as `Larkfield Dental`."""
    split: Annotated[SplitName, any_case(SplitName)] = "train"
    """The pool that it joins."""
    roles: list[_Phrase] = Field(min_length=1, max_length=20)
    """Job titles for the colleague who writes."""
    asides: list[_Phrase] = Field(default=[], max_length=20)
    """Sentences of small talk that ask for nothing."""
    jobs: list[TasksJob] = Field(min_length=MIN_JOBS, max_length=200)
    """The team's work. No report on one job may fit another."""

    @model_validator(mode="after")
    def _titles_differ(self) -> Self:
        seen = set()
        for i, job in enumerate(self.jobs):
            for title in job.titles():
                if folded(title) in seen:
                    raise ValueError(f"jobs[{i}].title: {quoted(title)} is used twice: change one")
                seen.add(folded(title))
        return self
