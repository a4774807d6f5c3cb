"""What the models of every family share."""

from abc import abstractmethod
from typing import Annotated, Any, Self, get_args

from pydantic import BaseModel, BeforeValidator, ConfigDict, StringConstraints

from deskgym.errors import quoted
from deskgym.limits import MAX_LABEL, MAX_TEXT

# A length limit also makes pydantic refuse a lone surrogate, which protobuf could not send.
Label = Annotated[str, StringConstraints(max_length=MAX_LABEL)]
Text = Annotated[str, StringConstraints(max_length=MAX_TEXT)]


def any_case(literal: Any) -> BeforeValidator:
    """Accepts a `Literal`'s values in any letter case, with spaces around them."""
    *others, last = values = get_args(literal)
    by_folded = {value.casefold(): value for value in values}

    def read(value: object) -> object:
        if isinstance(value, str) and (known := by_folded.get(value.strip().casefold())):
            return known
        raise ValueError(f"unknown value {quoted(value)}: use {', '.join(others)} or {last}")

    return BeforeValidator(read)


class Model(BaseModel):
    """A value that never changes, so observations can share their parts."""

    model_config = ConfigDict(frozen=True, use_attribute_docstrings=True, defer_build=True)


class Action(Model):
    """What an agent does in one step."""

    model_config = ConfigDict(extra="forbid")

    @abstractmethod
    def _to_wire(self) -> Any:
        """The family's message, such as `InboxAction`."""

    @classmethod
    @abstractmethod
    def _from_wire(cls, message: Any) -> Self: ...


class Observation(Model):
    """All that an agent sees."""

    instructions: str
    """The task and its rules, enough for a model that has seen nothing else."""
    message: str
    """What the last action did."""
    step: int
    """The steps taken so far."""
    max_steps: int
    """The steps after which the episode is truncated."""
    done: bool
    """Whether the episode has ended."""

    @abstractmethod
    def to_text(self, since: Self | None = None) -> str:
        """Compact text for a prompt: everything, or only what changed since an earlier one."""

    def __str__(self) -> str:
        return self.to_text()

    @classmethod
    @abstractmethod
    def _from_wire(cls, message: Any) -> Self: ...
