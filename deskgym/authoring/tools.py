"""A method as a tool: its schema, and the check of a call's arguments."""

import inspect
import json
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, TypeVar, get_type_hints, overload

from pydantic import BaseModel, ConfigDict, Field, ValidationError, create_model
from pydantic.json_schema import GenerateJsonSchema
from pydantic_core import to_json

from deskgym.actions import parsed_arguments
from deskgym.authoring.mistakes import Mistake, Place, first_line
from deskgym.errors import InvalidAction, quoted
from deskgym.v1 import tools_pb2 as pb

Method = TypeVar("Method", bound=Callable[..., Any])

# What OpenAI's and Anthropic's interfaces allow.
_NAME = re.compile(r"[A-Za-z0-9_-]{1,64}")
_ARGS_SECTION = re.compile(r"^(?:Args|Arguments):\n((?:[ \t]+.*\n?|\n)+)", re.MULTILINE)
_FAULTS_SHOWN = 4


@dataclass(frozen=True, eq=False)
class Marking:
    """What `@tool` was given."""

    method: Callable[..., Any]
    name: str | None
    description: str | None
    schema: Mapping[str, Any] | None
    reply: bool


@overload
def tool(method: Method, /) -> Method: ...
@overload
def tool(
    *,
    name: str | None = None,
    description: str | None = None,
    schema: Mapping[str, Any] | None = None,
    reply: bool = False,
) -> Callable[[Method], Method]: ...
def tool(
    method: Any = None,
    /,
    *,
    name: str | None = None,
    description: str | None = None,
    schema: Mapping[str, Any] | None = None,
    reply: bool = False,
) -> Any:
    """Makes a method a tool. Its docstring and annotations make the schema.

    Args:
        name: The tool's name, if not the method's.
        description: What it does, in place of the docstring.
        schema: A JSON Schema of the arguments, in place of the annotations.
        reply: A model's plain message is a call of this tool, whose one argument gets the text.
    """

    def mark(method: Any) -> Any:
        if not inspect.isfunction(method):
            raise TypeError("put @tool on a plain method, and give a name as @tool(name=...)")
        vars(method)["_deskgym_tool"] = Marking(method, name, description, schema, reply)
        return method

    return mark if method is None else mark(method)


def marking_of(member: object) -> Marking | None:
    return vars(member).get("_deskgym_tool") if inspect.isfunction(member) else None


def place_of(method: Callable[..., Any]) -> Place:
    code = inspect.unwrap(method).__code__
    return Place(code.co_filename, code.co_firstlineno)


class Tool:
    """Raises `Mistake` if the method can't be a tool."""

    def __init__(self, marking: Marking, attribute: str) -> None:
        method = marking.method
        self.attribute = attribute
        self.name = attribute if marking.name is None else marking.name
        self.place = place_of(method)
        if not (isinstance(self.name, str) and _NAME.fullmatch(self.name)):
            raise self._mistake("needs a name of 1 to 64 ASCII letters, digits, _ and -")
        description, notes = _split_docstring(inspect.cleandoc(method.__doc__ or ""))
        description = marking.description or description
        if not description:
            raise self._mistake("has no docstring: a model learns from it what the tool does")
        self.returns_nothing = inspect.signature(method).return_annotation in (None, "None")
        self._model: type[BaseModel] | None = None
        try:
            if marking.schema is None:
                self._model = self._arguments_model(method, notes)
                schema = self._model.model_json_schema(schema_generator=_Untitled)
            else:
                schema = self._given_schema(method, marking.schema)
            schema.setdefault("properties", {})
            parameters = to_json(schema).decode()
        except Mistake:
            raise
        except Exception as error:
            raise self._mistake(f"has arguments with no JSON form: {first_line(error)}") from None
        self._names = list(schema["properties"])
        self.message = pb.Tool(
            name=self.name,
            description=description,
            parameters=parameters,
            reply_argument=self._reply_argument(schema) if marking.reply else "",
        )

    def arguments(self, text: str) -> dict[str, Any]:
        """The method's arguments. Raises `InvalidAction`, in words for the model."""
        text = text.strip() or "{}"
        given = parsed_arguments(text)
        if self._model is None:
            faults = [
                f"{'.'.join(map(str, fault.absolute_path)) or 'arguments'}: {fault.message[:200]}"
                for fault, _ in zip(
                    self._validator.iter_errors(given), range(_FAULTS_SHOWN), strict=False
                )
            ]
            if not faults:
                return given
        elif unknown := [name for name in given if name not in self._names]:
            known = f"use {', '.join(self._names)}" if self._names else "it takes none"
            faults = [f"unknown argument {quoted(unknown[0])}: {known}"]
        else:
            try:
                values = vars(self._model.model_validate_json(text)).values()
                return dict(zip(self._names, values, strict=True))
            except ValidationError as error:
                faults = [_fault(fault) for fault in error.errors()[:_FAULTS_SHOWN]]
        raise InvalidAction(f"{self.name}: {'; '.join(faults)}")

    def _mistake(self, text: str) -> Mistake:
        return Mistake.at(self.place, f"the tool {quoted(self.name)} {text}")

    def _arguments_model(self, method: Any, notes: dict[str, str]) -> type[BaseModel]:
        hints = get_type_hints(method, include_extras=True)
        parameters = list(inspect.signature(method).parameters.values())
        if not parameters:
            raise self._mistake("needs `self` as its first parameter")
        fields: dict[str, Any] = {}
        for number, parameter in enumerate(parameters[1:]):
            name, default = parameter.name, parameter.default
            if parameter.kind not in (parameter.POSITIONAL_OR_KEYWORD, parameter.KEYWORD_ONLY):
                raise self._mistake(f"needs a named parameter for {name}, or @tool(schema=...)")
            if name not in hints:
                raise self._mistake(f"needs a type for its argument, such as `{name}: str`")
            # By alias, since pydantic keeps some names for itself, such as `schema` and `_id`.
            noted = {"description": notes[name]} if name in notes else {}
            kind = Annotated[hints[name], Field(alias=name, **noted)]  # type: ignore[valid-type]
            fields[f"a{number}"] = kind, ... if default is parameter.empty else default
        config = ConfigDict(extra="forbid", allow_inf_nan=False)
        return create_model("Arguments", __config__=config, **fields)

    def _given_schema(self, method: Any, given: Mapping[str, Any]) -> dict[str, Any]:
        from jsonschema import SchemaError, validators
        from referencing import Registry

        schema: dict[str, Any] = {"type": "object"} | json.loads(to_json(given))
        kind = validators.validator_for(schema)
        try:
            kind.check_schema(schema)
        except SchemaError as error:
            raise self._mistake(f"has a wrong schema: {first_line(error)}") from None
        if schema["type"] != "object":
            raise self._mistake("needs a schema of type object")
        signature = inspect.signature(method)
        try:
            signature.bind(None, **dict.fromkeys(schema.get("required", ())))
            signature.bind(None, **dict.fromkeys(schema.get("properties", ())))
        except TypeError as error:
            raise self._mistake(f"has parameters that don't fit its schema: {error}") from None
        if not any(p.kind is p.VAR_KEYWORD for p in signature.parameters.values()):
            schema["additionalProperties"] = False
        # An empty registry, or a `$ref` would be fetched from the web.
        self._validator = kind(schema, registry=Registry())
        return schema

    def _reply_argument(self, schema: dict[str, Any]) -> str:
        needed = schema.get("required") or self._names
        if len(needed) != 1 or schema["properties"].get(needed[0], {}).get("type") != "string":
            raise self._mistake("gets a model's message, so it needs just one argument, a `str`")
        return str(needed[0])


# Subclasses share their tools.
tool_for = cache(Tool)


class _Untitled(GenerateJsonSchema):
    """Titles only repeat names, and cost tokens in every prompt."""

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def generate(self, *args: Any, **options: Any) -> dict[str, Any]:
        schema = super().generate(*args, **options)
        for part in (schema, *schema.get("$defs", {}).values()):
            part.pop("title", None)
        return schema


def _split_docstring(text: str) -> tuple[str, dict[str, str]]:
    """What the tool does, and what its `Args:` section says of each argument."""
    section = _ARGS_SECTION.search(text)
    if not section:
        return text, {}
    parts = re.split(r"^(\w+)(?: \(.*?\))?:", inspect.cleandoc("\n" + section[1]), flags=re.M)
    notes = {
        name: " ".join(note.split()) for name, note in zip(*[iter(parts[1:])] * 2, strict=True)
    }
    return (text[: section.start()] + text[section.end() :]).strip(), notes


def _fault(fault: Any) -> str:
    where = ".".join(str(part)[:40] for part in fault["loc"]) or "arguments"
    return f"{where}: {fault['msg'].removeprefix('Value error, ')[:200]}"
