"""What the models of every family share."""

from abc import abstractmethod
from typing import Annotated, Any, Self

from pydantic import StringConstraints

from deskgym.actions import Action as Action
from deskgym.actions import Model as Model
from deskgym.families.spelling import any_case as any_case
from deskgym.images import Image
from deskgym.limits import MAX_LABEL, MAX_TEXT

# A length limit also makes pydantic refuse a lone surrogate, which protobuf could not send.
Label = Annotated[str, StringConstraints(max_length=MAX_LABEL)]
Text = Annotated[str, StringConstraints(max_length=MAX_TEXT)]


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
        """Compact text for a prompt. It leaves pictures out, and `to_parts` has them.

        Args:
            since: An earlier observation of the same episode, to get only what changed since.
        """

    def to_parts(self, since: Self | None = None) -> list[str | Image]:
        """What `to_text` gives, with any pictures in their places.

        Args:
            since: An earlier observation of the same episode, to get only what changed since.

        Returns:
            Texts and `Image`s in order. Without a picture, it is just the one text.
        """
        return [self.to_text(since)]

    def __str__(self) -> str:
        return self.to_text()

    @classmethod
    @abstractmethod
    def _from_wire(cls, message: Any) -> Self: ...
