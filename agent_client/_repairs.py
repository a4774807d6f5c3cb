"""Undoes what model servers and their parsers do to a tool call. Each repair has a name."""

import re
from collections.abc import Collection, Mapping
from typing import Any, Literal

from pydantic_core import from_json

from deskgym.errors import InvalidAction
from deskgym.model_servers.loose_json import loosely
from deskgym.schemas import Schema, accepts, arms, has_type

Repair = Literal[
    "tool_name",
    "encoded_twice",
    "loose_json",
    "wrapped_arguments",
    "value_as_text",
    "text_as_number",
    "not_given",
    "call_in_text",
]

# As in `to=functions.look_up<|channel|>commentary`, `functions.look_up:0` and `look_up</arg_key>`.
_MARKED_NAME = re.compile(
    r"(?:\s|<[^<>=\s]*>|\[TOOL_CALLS\]|assistant|commentary|analysis|to=|<?function=|[\"'`])*+"
    r"(?:(?:functions?|tools?|default_api)[.:/]|call:)?([\w-]+)"
    r"(?::\d+|\(\))?(?:[\s\"'`>]*|\s*[<\[].*)",
    re.DOTALL,
)
_NULLS = ("none", "null", "nil")
_NOT_GIVEN = (*_NULLS, "", "n/a", "undefined", "not given", "not specified", "unspecified")
_LEFT_OUT = object()
_MAX_DEPTH = 32


class Mender:
    """Reads one call, and notes each repair that it makes. With `enabled` off it makes none."""

    def __init__(self, enabled: bool) -> None:
        self.repairs: list[Repair] = []
        self._enabled = enabled

    def name(self, given: str, known: Collection[str]) -> str:
        if given in known or not self._enabled or len(given) > 500:
            return given
        marked = _MARKED_NAME.fullmatch(given)
        for name in (re.split(r"[<\[]", given)[0].strip(), marked[1] if marked else ""):
            alike = [each for each in known if each.casefold() == name.casefold()]
            if name in known or len(alike) == 1:
                self.repairs.append("tool_name")
                return name if name in known else alike[0]
        return given

    def decoded(self, arguments: object) -> object:
        """What JSON text stands for. Raises `InvalidAction`."""
        if isinstance(arguments, str):
            arguments = self._parsed(arguments)
        for _ in range(2):
            if self._enabled and isinstance(arguments, str):
                inner = {} if not arguments.strip() else loosely(arguments)
                if isinstance(inner, dict | str):
                    self.repairs.append("encoded_twice")
                    arguments = inner
        return {} if arguments is None else arguments

    def fields(
        self,
        fields: Mapping[str, Any],
        tool: str,
        schema: Mapping[str, Any],
        not_free_text: Collection[str] = (),
    ) -> dict[str, Any]:
        """Changes only what the schema rejects, and "not given" in `not_free_text`."""
        given = dict(fields)
        if not self._enabled:
            return given
        given = self._unwrapped(given, tool, schema.get("properties", {}))
        for name in not_free_text:
            if _word(given.get(name)) in (*_NOT_GIVEN, f"no {name}"):
                self.repairs.append("not_given")
                del given[name]
        mended: dict[str, Any] = _within(given, schema, schema, self.repairs, 0)
        return mended

    def _parsed(self, text: str) -> object:
        try:
            return from_json(text.encode(errors="surrogatepass").strip() or b"{}")
        except ValueError as error:
            if self._enabled and isinstance(found := loosely(text), dict):
                self.repairs.append("loose_json")
                return found
            raise InvalidAction(f"arguments: not valid JSON ({error}): send one object") from None

    def _unwrapped(
        self, given: dict[str, Any], tool: str, known: Collection[str]
    ) -> dict[str, Any]:
        """The arguments, where the whole call was put in their place."""
        for key in ("arguments", "parameters"):
            others = [value for name, value in given.items() if name != key]
            if key in given and key not in known and others in ([], [tool]):
                inner = loosely(given[key]) if isinstance(given[key], str) else given[key]
                if isinstance(inner, Mapping) and all(name in known for name in inner):
                    self.repairs.append("wrapped_arguments")
                    return dict(inner)
        return given


def _word(value: object) -> str | None:
    return value.strip().casefold() if isinstance(value, str) and len(value) < 40 else None


def _mended(
    value: Any, schema: Schema, root: Schema, repairs: list[Repair], depth: int, optional: bool
) -> Any:
    options = arms(schema, root)
    if depth > _MAX_DEPTH or any("type" not in arm for arm in options):
        return value
    fitting = [arm for arm in options if has_type(value, arm["type"])]
    if isinstance(value, dict | list):
        for arm in fitting:
            made: list[Repair] = []
            mended = _within(value, arm, root, made, depth)
            if made and len(fitting) > 1 and accepts(schema, value, root):
                break
            if made and (len(fitting) == 1 or accepts(arm, mended, root)):
                repairs += made
                return mended
        return value
    guess = _guess(value, {arm["type"] for arm in options}, optional)
    if guess is None or (fitting and accepts(schema, value, root)):
        return value
    repair, meant = guess
    repairs.append(repair)
    is_nested = isinstance(meant, dict | list)
    return _mended(meant, schema, root, repairs, depth + 1, False) if is_nested else meant


def _guess(value: object, types: set[str], optional: bool) -> tuple[Repair, object] | None:
    """What a value stands for, if it is not meant as it is. Its other faults are the model's."""
    if value is None or _word(value) in _NOT_GIVEN:
        if "null" in types and (_word(value) in _NULLS or not optional):
            return "not_given", None
        return ("not_given", _LEFT_OUT) if optional else None
    if isinstance(value, str) and (others := types - {"string", "null"}):
        found = loosely(value)
        return ("value_as_text", found) if any(has_type(found, each) for each in others) else None
    if type(value) is int and "string" in types:
        return "text_as_number", str(value)
    return None


def _within(
    value: Any, arm: Mapping[str, Any], root: Schema, repairs: list[Repair], depth: int
) -> Any:
    """An object or a list with each of its parts mended."""
    if isinstance(value, list):
        first, rest = arm.get("prefixItems", []), arm.get("items", True)
        return [
            _mended(item, first[at] if at < len(first) else rest, root, repairs, depth + 1, False)
            for at, item in enumerate(value)
        ]
    fields, required = arm.get("properties", {}), arm.get("required", ())
    others = arm.get("additionalProperties", True) or True  # An unknown field is left to be named.
    mended = {}
    for name, given in value.items():
        optional = name in fields and name not in required
        field = _mended(given, fields.get(name, others), root, repairs, depth + 1, optional)
        if field is not _LEFT_OUT:
            mended[name] = field
    return mended
