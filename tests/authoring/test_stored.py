"""An instance or a state comes back from JSON as it was, or storing it is an error."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from enum import Enum
from typing import Annotated, Any, Literal, NamedTuple

import numpy
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, SecretStr, TypeAdapter
from pydantic_core import PydanticSerializationError
from typing_extensions import TypedDict

from deskgym.authoring import Environment, LocalEpisode, tool
from deskgym.authoring.exactness import exactness_test
from deskgym.authoring.stored import Stored
from deskgym.errors import EnvironmentFailed


class Loose(BaseModel):
    best: float | None = None
    notes: dict = {}


class Animal(BaseModel):
    kind: Literal["animal"] = "animal"


class Dog(Animal):
    tricks: int = 0


class Plant(BaseModel):
    kind: Literal["plant"] = "plant"


class Private(BaseModel):
    _seen: int = 0


class Excluded(BaseModel):
    seen: int = Field(0, exclude=True)


class Renamed(BaseModel):
    seen: int = Field(0, serialization_alias="looked")


class Stripped(BaseModel):
    model_config = ConfigDict(str_strip_whitespace=True)
    text: str = ""


class Tree(BaseModel):
    value: Any = None
    children: list["Tree"] = []


class Row(TypedDict):
    id: int


class Pair(NamedTuple):
    name: str
    value: Any


@dataclass(eq=False)
class Unequal:
    value: Any


@dataclass
class Counted:
    count: int = 0

    def __post_init__(self):
        self.count += 1


@dataclass
class Derived:
    count: int = field(default=0, init=False)


class Colour(Enum):
    RED = "red"


def changed(record, **values):
    for name, value in values.items():
        setattr(record, name, value)
    return record


@pytest.mark.parametrize(
    ("kind", "value", "message"),
    [
        (Loose, Loose(notes={1: 5}), "notes is {1: 5}, and would come back from JSON as {'1': 5}"),
        (Loose, Loose(notes={"a": [0, (1, 2)]}), "notes['a'][1] is (1, 2)"),
        (dict[str, Any], {"seen": {1}}, "['seen'] is {1}"),
        (list, [date(2027, 4, 14)], "[0] is datetime.date"),
        (Any, Colour.RED, "it is <Colour.RED"),
        (dict, {"a": Plant()}, "['a'] is Plant("),
        (dict, {"a": numpy.array([1])}, "['a'] is array([1])"),
        (dict, {"a": numpy.array([1, 2])}, "['a'] is array([1, 2])"),
        (dict[int | str, int], {1: 2}, "as {'1': 2}"),
        (dict[tuple[int, int], int], {(1, 2): 3}, "can't be read back"),
        (str | date, date(2027, 4, 14), "as '2027-04-14'"),
        (Sequence[int], (1,), "as [1]"),
        (tuple[int, Any], (1, (2,)), "[1] is (2,)"),
        (list[Animal], [Dog(tricks=2)], "[0] is Dog("),
        (Annotated[Animal | Plant, Field(discriminator="kind")], Dog(), "it is Dog("),
        (Private, changed(Private(), _seen=1), "_seen is 1"),
        (Excluded, Excluded(seen=1), "seen is 1"),
        (Renamed, Renamed(seen=1), "seen is 1"),
        (Stripped, changed(Stripped(), text=" a"), "text is ' a'"),
        (Tree, Tree(children=[Tree(value=(1,))]), "children[0].value is (1,)"),
        (Row, {"id": 1, "more": 2}, "as {'id': 1}"),
        (Pair, Pair("a", (1,)), "[1] is (1,)"),
        (Unequal, Unequal((1,)), "value is (1,)"),
        (Counted, Counted(), "count is 1"),
        (Derived, changed(Derived(), count=2), "count is 2"),
        (SecretStr, SecretStr("a"), "it is SecretStr"),
        (Annotated[int, AfterValidator(lambda cents: cents * 100)], 1, "as 100"),
    ],
)
def test_what_json_would_alter_is_an_error_that_names_the_field(kind, value, message):
    with pytest.raises(PydanticSerializationError, match=re.escape(message)):
        Stored(kind).dump(value)


@pytest.mark.parametrize(
    ("kind", "value"),
    [
        (Loose, Loose(best=math.inf, notes={"low": [-math.inf]})),
        (list[Loose], [Loose(best=math.nan)]),
        (dict[int, float], {1: math.inf}),
        (dict, {"a": [1, 2.5, None, {"b": True}]}),
        (dict[Colour, set[date]], {Colour.RED: {date(2027, 4, 14)}}),
        (Tree, Tree(children=[Tree(value=1)])),
        (Unequal, Unequal(1)),
        (Private, Private()),
        (list[Animal], [Animal()]),
    ],
)
def test_the_rest_is_kept(kind, value):
    stored = Stored(kind)
    assert repr(stored.load(stored.dump(value))) == repr(value)


def test_numpy_numbers_are_kept_as_plain_ones():
    stored = Stored(dict)
    value = {"n": numpy.int64(3), "is": numpy.True_, "gap": numpy.float32("nan")}
    assert repr(stored.load(stored.dump(value))) == "{'n': 3, 'is': True, 'gap': nan}"


def test_a_state_of_exact_types_is_never_looked_at():
    class Exact(BaseModel):
        count: int = Field(0, ge=0, alias="n")
        plants: dict[int, list[Plant | None]] = {}
        seen: set[tuple[str, date, Colour]] = set()

    assert exactness_test(TypeAdapter(Exact).core_schema) is None


SCALARS = st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text()
VALUES = st.recursive(
    SCALARS | st.dates(),
    lambda inner: st.lists(inner) | st.tuples(inner) | st.dictionaries(SCALARS, inner),
    max_leaves=5,
)
KINDS = [
    Any,
    int | str | list[str],
    list,
    dict,
    dict[str, Any],
    int | float | str | list[int | str] | None,
    list[float],
]


@given(st.sampled_from([Stored(kind) for kind in KINDS]), VALUES)
def test_whatever_is_stored_comes_back_equal(stored, value):
    try:
        loaded = stored.load(stored.dump(value))
    except (PydanticSerializationError, ValueError):
        return
    assert loaded == value


class Seats(Environment[dict, Loose]):
    """Notes a seat."""

    name = "local/seats"

    @classmethod
    def generate(cls, seed, split, draws):
        return {"seat": (4, 2) if seed else 4}

    def start(self):
        return "Go."

    def grade(self):
        return 0

    @tool
    def note(self, row: int) -> None:
        """Notes a row."""
        self.state.best = math.inf
        if row:
            self.state.notes[row] = 5


def test_an_episode_keeps_infinity_and_fails_on_what_would_change():
    episode = LocalEpisode(Seats)
    episode.call("note", row=0)
    with pytest.raises(EnvironmentFailed, match="the state can't be stored as JSON"):
        episode.call("note", row=1)
    assert episode.state == Loose(best=math.inf)
    with pytest.raises(EnvironmentFailed, match=r"(?s)the instance can't.*\['seat'\] is \(4, 2\)"):
        LocalEpisode(Seats, 1)
