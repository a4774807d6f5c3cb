"""What the catalog asks of a family: a file format and a generator."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from typing import Annotated, Any, ClassVar, Literal, NamedTuple, Protocol, Self

from pydantic import BaseModel, ConfigDict, Field

from deskgym.authoring import Draws
from deskgym.families.spelling import any_case
from deskgym.limits import MAX_STEPS
from deskgym.v1.episode_pb2 import Instance

SplitName = Literal["train", "test"]
_RulesName = Literal["classic", "gen"]


class FileModel(BaseModel):
    """A part of a file that people write."""

    model_config = ConfigDict(
        extra="forbid",
        frozen=True,
        allow_inf_nan=False,
        coerce_numbers_to_str=True,
        use_attribute_docstrings=True,
        defer_build=True,
    )


class ScenarioFile(FileModel):
    """One fixed scenario. Each family adds `family` and its content."""

    format_version: Literal[1] = 1
    """The version of this file format."""
    description: str = ""
    """One line for `deskgym scenarios`."""
    rules: Annotated[_RulesName, any_case(_RulesName)] = "classic"
    """`gen` hides the answers, and pays the change in the score."""
    max_steps: int = Field(ge=1, le=MAX_STEPS)
    """The steps after which an episode is truncated."""

    @abstractmethod
    def to_instance(self) -> Instance: ...

    @classmethod
    @abstractmethod
    def from_instance(cls, instance: Instance, description: str) -> Self: ...


class SituationsFile(FileModel):
    """Material for a family's generator. Each family adds `family` and `situations`."""

    format_version: Literal[1] = 1
    """The version of this file format."""


class Kind(NamedTuple):
    """One of a family's generated scenarios."""

    description: str
    max_steps: int


class Generator(Protocol):
    """Makes a family's `gen/*` instances. It reads its data files when it is first asked."""

    kinds: ClassVar[Mapping[str, Kind]]  # by the end of the scenario's name, such as `easy`

    def __init__(self, added: Sequence[Any] = (), own_share: float | None = None) -> None:
        """`added` holds users' situations, each as the family's `SituationsFile`, and `own_share`
        says how much of an instance they make."""

    def generate(self, kind: str, split: SplitName, draws: Draws) -> Instance: ...
