import datetime
import enum
import json
import random
import uuid
from typing import Annotated, Any, Literal

import pytest
from pydantic import BaseModel, Field, TypeAdapter

from deskgym.schemas import accepts, arms, draw, inlined


class Colour(enum.Enum):
    RED = "red"
    BLUE = 2


class Tree(BaseModel):
    default: int  # a field with the name of a keyword
    colour: Colour
    children: list["Tree"]
    twin: "Tree | None"


class Cat(BaseModel):
    kind: Literal["cat"]
    lives: int = Field(gt=0, lt=10)


class Dog(BaseModel):
    kind: Literal["dog"]
    colour: Colour = Colour.RED


TYPES = [
    Tree,
    Annotated[Cat | Dog, Field(discriminator="kind")],
    int | str | list[bool] | None,
    tuple[int, Cat, datetime.date],
    Annotated[set[Literal[1, 2, 3]], Field(min_length=3)],
    Annotated[dict[Colour | Literal["x"], float], Field(max_length=0)],
    dict[Literal["a", "b"], list[Dog]],
    Annotated[float, Field(gt=0.001, lt=0.002)],
    Annotated[int, Field(lt=-500, multiple_of=7)],
    Annotated[str, Field(min_length=30, max_length=31)],
    Annotated[str, Field(pattern=r"^(?:[01]\d|2[0-3]):[0-5]\d [^a-z\s]+\.\w{2,}$")],
    datetime.datetime | datetime.time | datetime.timedelta | uuid.UUID,
    Any,
]


@pytest.mark.parametrize("kind", TYPES, ids=range(len(TYPES)))
def test_drawn_values_are_valid_by_pydantic_and_follow_the_seed(kind):
    adapter = TypeAdapter(kind)
    for schema in (adapter.json_schema(), inlined(adapter.json_schema())):
        for seed in range(15):
            value = draw(schema, random.Random(seed))
            adapter.validate_json(json.dumps(value))
            assert value == draw(schema, random.Random(seed))


def test_every_arm_of_a_union_is_kept_and_drawn():
    schema = TypeAdapter(int | float | bool | list[str] | None).json_schema()
    names = ["integer", "number", "boolean", "array", "null"]
    assert [arm["type"] for arm in arms(schema)] == names
    assert [arm["type"] for arm in arms({"type": names})] == names
    drawn = {type(draw(schema, random.Random(seed))) for seed in range(50)}
    assert drawn == {int, float, bool, list, type(None)}


def test_free_text_comes_from_the_words_given():
    rng = random.Random(0)
    assert draw({"type": "string"}, rng, ["o12"]) == "o12"
    assert draw({"type": "string", "pattern": r"^o\d+$"}, rng, ["the", "o12"]) == "o12"


def test_only_recursive_references_stay():
    assert "$" not in json.dumps(inlined(TypeAdapter(TYPES[1]).json_schema()))
    schema = inlined(Tree.model_json_schema())
    assert schema["properties"]["colour"]["enum"] == ["red", 2]
    leaf = {"default": 1, "colour": 2, "children": [], "twin": None}
    assert accepts(schema["properties"]["children"], [leaf], schema)
    assert not accepts(schema, leaf | {"twin": leaf | {"default": "1"}})


def test_definitions_that_double_forty_times_stay_small():
    parts = {f"d{n}": {"prefixItems": [{"$ref": f"#/$defs/d{n + 1}"}] * 2} for n in range(40)}
    schema = {"$ref": "#/$defs/d0", "$defs": parts | {"d40": {"type": "null"}}}
    assert len(json.dumps(inlined(schema))) < 200_000


def test_a_reference_to_another_document_accepts_nothing():
    assert not accepts({"$ref": "urn:elsewhere"}, 1)
