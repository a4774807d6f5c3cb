"""Undoes what model servers and their parsers do to a tool call. Each repair has a name."""

import ast
import json
import re
import warnings
from collections.abc import Collection, Mapping
from typing import Any, Literal

from pydantic_core import from_json

from deskgym.errors import InvalidAction
from deskgym.schemas import Schema, accepts, arms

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
_FENCED = re.compile(r"```\w*\s(.*)```", re.DOTALL)
_TRAILING_MARKS = re.compile(r"(?:\s|</?[\w|]+>)*+\Z")
_NULLS = ("none", "null", "nil")
_NOT_GIVEN = (*_NULLS, "", "n/a", "undefined", "not given", "not specified", "unspecified")
_LEFT_OUT = object()
_MAX_DEPTH = 32
_MAX_LITERAL = 100_000
_DECODER = json.JSONDecoder(strict=False)  # Models put real line breaks in their strings.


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


def loosely(text: str) -> object:
    """The value that JSON or a Python literal stands for, or `...` if the text is neither."""
    text = text.strip()
    if fenced := _FENCED.fullmatch(text):
        text = fenced[1].strip()
    try:
        try:
            value, end = _DECODER.raw_decode(text)
            if not _TRAILING_MARKS.match(text, end):
                return ...
        except json.JSONDecodeError:
            if len(text) > _MAX_LITERAL or not text.startswith(("{", "[", "True", "False")):
                return ...
            with warnings.catch_warnings(action="ignore"):  # of odd escapes in its strings
                value = ast.literal_eval(text)
        return from_json(json.dumps(value, allow_nan=False, ensure_ascii=False).encode())
    except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        return ...


def _word(value: object) -> str | None:
    return value.strip().casefold() if isinstance(value, str) and len(value) < 40 else None


def _mended(
    value: Any, schema: Schema, root: Schema, repairs: list[Repair], depth: int, optional: bool
) -> Any:
    options = arms(schema, root)
    types = {arm.get("type") for arm in options}
    if None in types or depth > _MAX_DEPTH:
        return value
    guesses: list[tuple[Repair, Any]] = []
    if isinstance(value, dict | list):
        kind = "object" if isinstance(value, dict) else "array"
        fitting = [arm for arm in options if arm["type"] == kind]
        for arm in fitting:
            made: list[Repair] = []
            mended = _within(value, arm, root, made, depth)
            if made and len(fitting) > 1 and accepts(schema, value, root):
                break
            if made and (len(fitting) == 1 or accepts(arm, mended, root)):
                repairs += made
                return mended
    elif value is None or _word(value) in _NOT_GIVEN:
        if "null" in types and (_word(value) in _NULLS or not optional):
            guesses.append(("not_given", None))
        if optional:
            guesses.append(("not_given", _LEFT_OUT))
    elif isinstance(value, str) and types - {"string", "null"}:
        if (found := loosely(value)) is not ... and not isinstance(found, str):
            guesses.append(("value_as_text", found))
    elif type(value) is int and "string" in types:
        guesses.append(("text_as_number", str(value)))
    if guesses and not accepts(schema, value, root):
        for repair, guess in guesses:
            made = [repair]
            if isinstance(guess, dict | list):
                guess = _mended(guess, schema, root, made, depth + 1, False)
            if guess is _LEFT_OUT or _of_a_type(guess, types):
                repairs += made
                return guess
    return value


def _of_a_type(value: object, types: Collection[object]) -> bool:
    """Whatever else is wrong with it is then the model's mistake, and is named as such."""
    return accepts({"type": list(types)}, value)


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
