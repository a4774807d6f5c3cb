"""Tools as people write them: what a model is shown, and how its calls are read."""

import functools
import json
from collections import deque
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from typing import Annotated, Literal

import numpy
import pandas
import pytest
from pydantic import AliasChoices, AliasPath, BaseModel, ConfigDict, Field
from typing_extensions import TypedDict

from deskgym.authoring import Environment, LocalEpisode, Overlay, tool
from deskgym.authoring.definition import definition_of
from deskgym.errors import EnvironmentFailed, InvalidAction, InvalidRequest, SetupError
from deskgym.schemas import accepts, subschemas


class Base(Environment[int, None]):
    """Has no tools of its own."""

    name = "local/tools"

    @classmethod
    def generate(cls, seed, split, draws):
        return seed

    def start(self):
        return "Go."

    def grade(self):
        return 0


def shown(cls, name="use"):
    message = definition_of(cls).tools[name].message
    return message.description, json.loads(message.parameters)["properties"]


def taking(kind):
    class Taking(Base):
        @tool
        def use(self, value: kind) -> str:
            """Shows what it got."""
            return repr(value)

    return Taking


class Mail(Base):
    @tool(name="use", description="Searches all mail.")
    def search(self, query: str, limit: Annotated[int, Field(ge=1)] = 50) -> str:
        """Not shown.

        Args:
            query: Words to find.
            limit: How many at most.
        """
        return f"{query} {limit}"


def test_an_override_has_its_own_docstring_defaults_and_arguments():
    class Week(Mail):
        def search(self, query, limit=3, unread: bool = False):
            """Searches this week's mail.

            Args:
                limit: A few.
            """
            return f"{query} {limit} {unread}"

    assert shown(Week) == (
        "Searches this week's mail.",
        {
            "query": {"type": "string", "description": "Words to find."},
            "limit": {"type": "integer", "minimum": 1, "default": 3, "description": "A few."},
            "unread": {"type": "boolean", "default": False},
        },
    )
    assert LocalEpisode(Week).call("use", query="rent") == "rent 3 False"
    assert LocalEpisode(Mail).call("use", query="rent") == "rent 50"


def test_an_override_takes_over_what_it_does_not_say():
    class Bare(Mail):
        def search(self, query, limit):
            return super().search(query, limit)

    class Passing(Bare):
        def search(self, *args, **kwargs):
            return super().search(*args, **kwargs)

    class Narrow(Passing):
        def search(self, query):
            return query

    assert shown(Bare) == shown(Passing) == shown(Mail)
    assert LocalEpisode(Passing).call("use", query="rent") == "rent 50"
    assert shown(Narrow) == ("Searches all mail.", {"query": shown(Mail)[1]["query"]})


def test_an_override_must_fit_a_given_schema():
    class Given(Base):
        @tool(schema={"properties": {"query": {"type": "string"}}})
        def use(self, query=""):
            """Searches."""

    class Other(Given):
        def use(self, words=""): ...

    with pytest.raises(SetupError, match="'use' has parameters that don't fit its schema"):
        definition_of(Other)


def logged(method):
    @functools.wraps(method)
    def wrapper(*args, **kwargs):
        return method(*args, **kwargs)

    return wrapper


def careless(method):
    return lambda *args, **kwargs: method(*args, **kwargs)


@pytest.mark.parametrize("wrap", [classmethod, staticmethod, functools.cache, logged])
@pytest.mark.parametrize("is_above", [True, False])
def test_a_tool_may_have_another_decorator_above_or_below(wrap, is_above):
    def both(method):
        return wrap(tool(method)) if is_above else tool(wrap(method))

    def method(self, n: int) -> int:
        """Doubles."""
        return 2 * n

    def function(n: int) -> int:
        """Doubles."""
        return 2 * n

    class Wrapped(Base):
        use = both(function if wrap is staticmethod else method)

    assert shown(Wrapped) == ("Doubles.", {"n": {"type": "integer"}})
    assert LocalEpisode(Wrapped).call("use", n=4) == "8"


@pytest.mark.parametrize("hide", [careless, property, functools.cached_property])
@pytest.mark.parametrize("mark", [tool, tool(name="other")])
def test_a_tool_that_a_decorator_hides_is_named(hide, mark):
    class Hidden(Mail):
        @hide
        @mark
        def rate(self) -> float:
            """Gives the rate."""

    with pytest.raises(SetupError, match=r"test_tools.py:\d+: the tool `rate` is hidden"):
        definition_of(Hidden)


def test_a_tool_that_a_second_method_hides_is_named():
    class Twice(Mail):
        @tool
        def rate(self) -> float:
            """Gives the rate."""

        def rate(self): ...  # noqa: F811

    with pytest.raises(SetupError, match="the tool `rate` is hidden"):
        definition_of(Twice)


def test_only_the_types_of_arguments_have_to_exist():
    class Postponed(Base):
        class Floor(BaseModel):
            number: int

        @tool
        def list(self: "Unknown", floors: "list[Floor]") -> "Unknown[str]":  # noqa: F821
            """Lists rooms."""
            return [floor.number for floor in floors]

    class Missing(Base):
        @tool
        def use(self, floor: "Unknown") -> None:  # noqa: F821
            """Lists rooms."""

    assert LocalEpisode(Postponed).call("list", floors=[{"number": 2}]) == "[2]"
    with pytest.raises(SetupError, match=r"type of `floor`.*'Unknown'.*TYPE_CHECKING"):
        definition_of(Missing)


def test_an_alias_is_the_arguments_name():
    class Aliased(Base):
        @tool
        def use(
            self,
            kind: Annotated[str, Field(alias="class", description="A kind.")],
            sender: str = Field(alias="from"),
            inside: int = Field(7, validation_alias=AliasChoices("in", "within")),
        ) -> str:
            """Finds mail.

            Args:
                kind: Such as spam.
                from: Who sent it.
            """
            return f"{kind} {sender} {inside}"

    assert {name: part.get("description") for name, part in shown(Aliased)[1].items()} == {
        "class": "A kind. Such as spam.",
        "from": "Who sent it.",
        "in": None,
    }
    episode = LocalEpisode(Aliased)
    assert episode.call("use", **{"class": "a", "from": "b", "in": 1}) == "a b 1"
    with pytest.raises(InvalidAction, match="unknown argument 'sender': use class, from, in"):
        episode.call("use", sender="b")
    with pytest.raises(SetupError, match="a name, not a path"):
        definition_of(taking(Annotated[int, Field(validation_alias=AliasPath("a", 0))]))


def test_text_in_annotated_describes_the_argument():
    assert shown(taking(Annotated[int, "In pence."]))[1]["value"]["description"] == "In pence."


def documented(docstring, **options):
    def use(self, amount: int = 0, days: int = 0) -> None: ...

    use.__doc__ = docstring
    return type("Documented", (Base,), {"use": tool(**options)(use)})


@pytest.mark.parametrize(
    "section",
    [
        "Args:\n    amount: In pence: never\n        pounds.\n    days: Working days.",
        "Args:\n    amount (int) : In pence: never pounds.\n    days (int): Working days.",
        "Parameters: \n  - `amount` : In pence: never pounds.\n\n  - `days`:\n     Working days.",
        "Args:\n    amount: In pence: never pounds.\n\nKeyword Args:\n    days: Working days.",
        "Parameters\n---\namount : int\n    In pence: never pounds.\ndays\n    Working days.",
        ":param int amount: In pence: never\n    pounds.\n:param days: Working days.",
    ],
)
@pytest.mark.parametrize(
    "schema", [None, {"properties": {"amount": {"type": "integer"}, "days": {}}}]
)
def test_each_style_of_docstring_describes_the_arguments(section, schema):
    rest = "Returns\n-------\nA receipt."
    description, fields = shown(documented(f"Pays.\n\n{section}\n\n{rest}", schema=schema))
    assert description.split() == ["Pays.", *rest.split()]
    assert [part["description"] for part in fields.values()] == [
        "In pence: never pounds.",
        "Working days.",
    ]


@pytest.mark.parametrize(
    "section",
    [
        "Args:\n    amount - in pence",
        "Args:\namount: in pence",
        "Args:\n    sum: in pence\n    days: working days",
        "Args:\n    Everything is in pence.\n    days: working days",
        "Args:\n    amount (as pounds:pence): in pence",
        "Args: amount is in pence",
        "Args:\n    days: working days\n\nAll sums are in pence.",
        "Parameters\n----------\namount : in pence",
        "Parameters\n----------\ndays\n    working days\n\nAll sums are in pence.",
        ":param amount in pence",
    ],
)
def test_no_word_of_a_docstring_is_lost(section):
    assert "in pence" in json.dumps(shown(documented(f"Pays.\n\n{section}")))


class Address(BaseModel):
    city: str
    express: bool = False
    weight: float = 0
    day: date | None = None
    forward: "Address | None" = None


@dataclass
class Box:
    address: Address
    fragile: bool = False


class Label(TypedDict, total=False):
    text: str


class Van(BaseModel):
    by: Literal["van"]
    doors: int = 2


class Bike(BaseModel):
    by: Literal["bike"]
    gears: int = 1


class Tolerant(BaseModel):
    model_config = ConfigDict(extra="ignore")


class Open(BaseModel):
    model_config = ConfigDict(extra="allow")


LEEDS = {"city": "Leeds"}


@pytest.mark.parametrize(
    ("kind", "value", "message"),
    [
        (Address, LEEDS | {"fast": 1}, "value: unknown field 'fast': use city, express"),
        (Address, {"town": "Leeds"}, "value: unknown field 'town'"),
        (Address | None, LEEDS | {"forward": LEEDS | {"x": 1}}, "value.forward: unknown field"),
        (list[Address], [LEEDS, LEEDS | {"x": 1}], "value.1: unknown field"),
        (dict[str, Address], {"a": LEEDS | {"x": 1}}, "value.a: unknown field"),
        (tuple[int, Address], [1, LEEDS | {"x": 1}], "value.1: unknown field"),
        (Box, {"address": LEEDS, "x": 1}, "value: unknown field"),
        (Box, {"address": LEEDS | {"x": 1}}, "value.address: unknown field"),
        (Label, {"txt": "a"}, "unknown field 'txt'"),
        (Van | Bike, {"by": "van", "gears": 3}, "unknown field 'gears': use by, doors"),
        (Annotated[Van | Bike, Field(discriminator="by")], {"by": "bike", "doors": 3}, "'doors'"),
        (Address, LEEDS | {"weight": "NaN"}, "value.weight: use a finite number"),
        (datetime, "20270414", "value: use a date and time such as 2025-01-31T09:30:00, not '2027"),
        (datetime, 20270414, "use a date and time"),
        (datetime | None, "2027", "use a date and time"),
        (datetime | int, "2027.5", "use a date and time"),
        (date, "86400", "use a date such as"),
        (time, 930, "use a time"),
        (timedelta, 30, "use a duration"),
        (set[date], ["2027-04-14", 0], "value.1: use a date"),
        (dict[datetime, int], {"20270414": 1}, "use a date and time"),
        (Address, LEEDS | {"day": 0}, "value.day: use a date"),
    ],
)
def test_what_would_be_misread_is_refused_and_uses_no_step(kind, value, message):
    episode = LocalEpisode(taking(kind))
    with pytest.raises(InvalidAction, match=message):
        episode.call("use", value=value)
    assert episode.history == []


@pytest.mark.parametrize(
    ("kind", "value", "read"),
    [
        (Van | Bike, {"by": "bike", "gears": 3}, Bike(by="bike", gears=3)),
        (Address, LEEDS | {"weight": "2.5", "day": None}, Address(city="Leeds", weight=2.5)),
        (Tolerant, {"x": 1}, Tolerant()),
        (Open, {"x": 1}, Open(x=1)),
        (Address | dict, {"x": 1}, {"x": 1}),
        (datetime, "2027-04-14", datetime(2027, 4, 14)),
        (datetime | int, 20270414, 20270414),
        (date | str, "2027", "2027"),
        (timedelta, "PT30M", timedelta(minutes=30)),
        (tuple[int, str], [3, "a"], (3, "a")),
    ],
)
def test_what_is_clear_is_read(kind, value, read):
    assert LocalEpisode(taking(kind)).call("use", value=value) == repr(read)


@pytest.mark.parametrize(
    ("kind", "fits", "unfit"),
    [
        (tuple[int, int], [3, 9], [3, "a"]),
        (tuple[int, str] | None, [3, "a"], ["a", 3]),
        (list[tuple[tuple[int, int], str]], [[[1, 2], "a"]], [[[1], "a"]]),
        (tuple[()], [], [1]),
    ],
)
def test_every_array_has_items_and_allows_what_it_did(kind, fits, unfit):
    schema = shown(taking(kind))[1]["value"]
    assert all("items" in part for part in subschemas(schema) if part.get("type") == "array")
    assert (accepts(schema, fits), accepts(schema, unfit)) == (True, False)


def test_an_array_of_a_given_schema_has_items_too():
    given = documented("Pays.", schema={"properties": {"days": {"type": ["array", "null"]}}})
    assert shown(given)[1]["days"]["items"] == {}


def returning(value):
    class Returning(Base):
        @tool
        def use(self):
            """Gives the value."""
            return value

    return LocalEpisode(Returning).call("use")


CLAIMS = pandas.DataFrame({"who": ["a", "b", "a"], "cents": [120, 305, 5]})
GAPS = pandas.DataFrame({"day": pandas.to_datetime(["2027-04-14", None]), "n": [None, 1.5]})


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ({"cents": CLAIMS["cents"].sum()}, {"cents": 430}),
        ([numpy.True_, numpy.float32(0.5), numpy.str_("a"), pandas.NA], [True, 0.5, "a", None]),
        ({numpy.int64(1): numpy.eye(2, dtype=int)}, {"1": [[1, 0], [0, 1]]}),
        (numpy.datetime64("2027-04-14T09:30", "ns"), "2027-04-14T09:30:00.000000000"),
        (CLAIMS[CLAIMS.cents > 200], [{"who": "b", "cents": 305}]),
        (CLAIMS.groupby("who").sum(), [{"who": "a", "cents": 125}, {"who": "b", "cents": 305}]),
        (CLAIMS.iloc[0], {"who": "a", "cents": 120}),
        (CLAIMS["who"].unique(), ["a", "b"]),
        (GAPS, [{"day": "2027-04-14T00:00:00", "n": None}, {"day": None, "n": 1.5}]),
        ([{"a": 1}.keys(), range(2), deque([1])], [["a"], [0, 1], [1]]),
        (Overlay({"a": 1}, {"b": 2}), {"a": 1, "b": 2}),
    ],
    ids=lambda value: type(value).__name__,
)
def test_values_of_numpy_and_pandas_are_shown_as_json(value, expected):
    assert json.loads(returning(value)) == expected


def test_a_result_with_no_json_form_fails_and_names_its_type():
    with pytest.raises(EnvironmentFailed, match="the type object has no JSON form"):
        returning({"a": object()})


def test_a_benchmark_may_have_only_a_test_split():
    class Benchmark(Mail):
        @classmethod
        def size(cls, split):
            return numpy.int64(3) if split == "test" else 0

    class Empty(Mail):
        size = classmethod(lambda cls, split: 0)

    assert LocalEpisode(Benchmark, 4, "test").instance == 1
    with pytest.raises(InvalidRequest, match="has no train split: use test"):
        LocalEpisode(Benchmark)
    with pytest.raises(SetupError, match="0 for both splits"):
        definition_of(Empty)
