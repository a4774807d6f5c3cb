"""`--reply-format schema`: what OpenAI's strict mode takes, and how its replies are read."""

import copy
import json
import random
from datetime import date
from typing import Annotated, Any, Literal

import pytest
from pydantic import BaseModel, Field

from agent_client import Tool
from agent_client.prompts import request_fields
from agent_client.replies import read_reply
from agent_client.tools import as_tool_call
from deskgym.schemas import accepts, draw
from tests.tool_schemas import KINDS

KEYWORDS = {
    *("type", "enum", "anyOf", "description", "format", "properties", "required", "items"),
    *("additionalProperties", "minItems", "maxItems", "minimum", "maximum", "multipleOf"),
    *("exclusiveMinimum", "exclusiveMaximum"),
}


class Node(BaseModel):
    children: list["Node"] = []


class Cat(BaseModel):
    kind: Literal["cat"]
    lives: int = 9


class Dog(BaseModel):
    kind: Literal["dog"]
    lives: int | None = 1


class Odd(BaseModel):
    counts: dict[str, int] = {}
    anything: Any = 1
    pair: tuple[int, str] = (1, "a")
    tags: set[str] = set()
    tree: Node | None = None
    pet: Annotated[Cat | Dog, Field(discriminator="kind")] | None = None
    day: date | None = None
    code: str = Field("A", pattern="^[A-Z]$", max_length=1)


ODD = (Tool(name="odd", description="Odd.", parameters=Odd.model_json_schema()),)
NOTHING = dict.fromkeys(Odd.model_fields)


def schema_of(source):
    wanted = request_fields(source, "schema")["response_format"]["json_schema"]
    assert wanted["strict"] is True
    return wanted["schema"]


def parts(schema):
    yield schema
    inner = [*schema.get("properties", {}).values(), *schema.get("anyOf", ())]
    for each in [*inner, schema["items"]] if "items" in schema else inner:
        yield from parts(each)


def test_every_schema_is_one_that_strict_mode_takes(client):
    strict = pytest.importorskip("openai.lib._pydantic")._ensure_strict_json_schema
    for source in [*client.scenarios(), KINDS, ODD]:
        schema = schema_of(source)
        assert schema["type"] == "object"
        for part in parts(schema):
            assert part.keys() <= KEYWORDS
            assert ("type" in part) != ("anyOf" in part)
            assert not part.get("additionalProperties")
        by_the_sdk = copy.deepcopy(schema)
        assert strict(by_the_sdk, path=(), root=by_the_sdk) == schema


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ({}, {}),
        ({"counts": '{"a": 1}', "pair": '[2, "b"]'}, {"counts": {"a": 1}, "pair": [2, "b"]}),
        ({"anything": "[1]", "tags": ["a"]}, {"anything": [1], "tags": ["a"]}),
        ({"anything": "plain words"}, {"anything": "plain words"}),
        ({"tree": {"children": ['{"children": []}']}}, {"tree": {"children": [{"children": []}]}}),
        ({"pet": {"kind": "cat", "lives": None}}, {"pet": {"kind": "cat"}}),
        ({"pet": {"kind": "dog", "lives": None}}, {"pet": {"kind": "dog", "lives": None}}),
    ],
)
def test_a_strict_reply_is_read_as_it_was_meant_with_no_repair(written, meant):
    reply = {"function": {"name": "odd", "arguments": NOTHING | written}}
    assert accepts(schema_of(ODD), reply)
    (call,) = read_reply(ODD, json.dumps(reply), form="schema", repair=False).calls
    assert call.action.arguments == {"tree": None, "pet": None, "day": None} | meant


def test_whatever_the_schema_allows_is_a_call_or_a_stop():
    schema, rng, tools = schema_of(KINDS), random.Random(0), {tool.name: tool for tool in KINDS}
    named = set()
    for _ in range(100):
        reply = read_reply(KINDS, json.dumps(draw(schema, rng)), form="schema", repair=False)
        assert reply.error is None
        for call in (as_tool_call(each.action) for each in reply.calls):
            assert accepts(tools[call.tool].parameters, call.arguments)
            named.add(call.tool)
    assert named == set(tools)
