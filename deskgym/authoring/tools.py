"""A method as a tool: what a model is shown of it, and how a call and its result are read."""

import inspect
import re
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass
from typing import Any, TypeVar, overload

from pydantic_core import to_json

from deskgym.actions import parsed_arguments
from deskgym.authoring.arguments import Arguments, SchemaArguments, TypedArguments, WrongArguments
from deskgym.authoring.docstrings import read_docstring
from deskgym.authoring.mistakes import Mistake, Place, first_line
from deskgym.authoring.signatures import Member, Unfit, returns_nothing, typed_parameters
from deskgym.errors import InvalidAction, quoted
from deskgym.json_values import plain
from deskgym.schemas import subschemas
from deskgym.v1 import tools_pb2 as pb

Method = TypeVar("Method", bound=Callable[..., Any])

# What OpenAI's and Anthropic's interfaces allow.
_NAME = re.compile(r"[A-Za-z0-9_-]{1,64}")
_MARKING = "_deskgym_tool"
_MARKINGS_IN_BODY = "_deskgym_tools"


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

    Returns:
        The method itself, or a decorator if only options were given.

    Raises:
        TypeError: What it was put on is no function.
    """

    def mark(method: Any) -> Any:
        if not inspect.isfunction(inspect.unwrap(method)):
            raise TypeError("put @tool on a method, and give a name as @tool(name=...)")
        marking = vars(method)[_MARKING] = Marking(method, name, description, schema, reply)
        # The class keeps a list too, so that a tool which another decorator hides is missed.
        frame = sys._getframe(1)
        if frame.f_globals is globals() and frame.f_back:
            frame = frame.f_back
        if "__qualname__" in frame.f_locals:
            frame.f_locals.setdefault(_MARKINGS_IN_BODY, []).append(marking)
        return method

    return mark if method is None else mark(method)


def marking_of(member: object) -> Marking | None:
    """What `@tool` was given for a class's member, looking through decorators around it."""
    if isinstance(member, classmethod | staticmethod) and _MARKING not in vars(member):
        member = member.__func__
    marking = inspect.getattr_static(member, _MARKING, None)
    return marking if isinstance(marking, Marking) else None


def markings_in_body(cls: type) -> list[Marking]:
    """Every use of `@tool` in the class's own body, whatever became of the method."""
    return list(vars(cls).get(_MARKINGS_IN_BODY, ()))


def place_of(method: Callable[..., Any]) -> Place:
    """The file and line at which a method is written, looking through decorators around it."""
    code = inspect.unwrap(method).__code__
    return Place(code.co_filename, code.co_firstlineno)


class Tool:
    """A tool of a class, ready to be offered and called.

    Args:
        name: What a model calls it.
        attribute: The name of its method.
        place: Where a mistake in it is to be mended.
        arguments: Their schema, and how a call of them is read.
        description: What it does.
        notes: A description for each of some arguments.
        reply: Whether a model's plain message is a call of this tool.
        returns_nothing: Whether the method is annotated `-> None`.

    Raises:
        Unfit: The name is not allowed, or the arguments don't suit `reply`.
    """

    def __init__(
        self,
        name: str,
        attribute: str,
        place: Place,
        arguments: Arguments,
        description: str,
        notes: Mapping[str, str],
        reply: bool,
        returns_nothing: bool = False,
    ) -> None:
        if not (isinstance(name, str) and _NAME.fullmatch(name)):
            raise Unfit("needs a name of 1 to 64 ASCII letters, digits, _ and -")
        self.name, self.attribute, self.place = name, attribute, place
        self._arguments, self._returns_nothing = arguments, returns_nothing
        schema = _published(arguments.schema, notes)
        self.message = pb.Tool(
            name=name,
            description=description,
            parameters=to_json(schema).decode(),
            reply_argument=_reply_argument(schema) if reply else "",
        )

    def arguments(self, text: str) -> dict[str, Any]:
        """The method's arguments for a call's JSON.

        Raises:
            InvalidAction: They don't fit. The message is for the model.
        """
        text = text.strip() or "{}"
        try:
            return self._arguments.read(text, parsed_arguments(text))
        except WrongArguments as error:
            raise InvalidAction(f"{self.name}: {error}") from None

    def shown(self, value: object) -> str:
        """The text that a model reads for what the method returned.

        Raises:
            PydanticSerializationError: The value has no JSON form.
        """
        if isinstance(value, str):
            return value
        if value is None and self._returns_nothing:
            return "Done."
        return to_json(value, fallback=plain).decode()


def marked_tool(marking: Marking, attribute: str, members: Sequence[Member]) -> Tool:
    """The tool that a method marked with `@tool` makes.

    Args:
        marking: What `@tool` was given.
        attribute: The method's name.
        members: The marked method, and then each that overrides it.

    Raises:
        Mistake: The method can't be a tool.
    """
    name = attribute if marking.name is None else marking.name
    last = inspect.unwrap(members[-1].method)
    place = place_of(last if inspect.isfunction(last) else marking.method)
    with as_mistake(name, place):
        arguments = _arguments_of(marking, members)
        description, notes = _described(marking, members, arguments.shown_names)
        is_silent = returns_nothing(members)
        return Tool(name, attribute, place, arguments, description, notes, marking.reply, is_silent)


@contextmanager
def as_mistake(name: object, place: Place) -> Iterator[None]:
    """Turns an `Unfit` in its block into a `Mistake` that names the tool and its place."""
    try:
        yield
    except Unfit as error:
        raise Mistake.at(place, f"the tool {quoted(name)} {error}") from None


def allowed_name(name: str) -> str:
    """The nearest name that models' servers allow, for a hosted tool such as `files.read`."""
    return re.sub(r"[^A-Za-z0-9_-]", "_", name)[:64]


def _arguments_of(marking: Marking, members: Sequence[Member]) -> TypedArguments | SchemaArguments:
    try:
        if marking.schema is None:
            return TypedArguments(typed_parameters(members))
        return SchemaArguments(marking.schema, members[-1].signature)
    except Unfit:
        raise
    except Exception as error:
        raise Unfit(f"has arguments with no JSON form: {first_line(error)}") from None


def _described(
    marking: Marking, members: Sequence[Member], shown_names: Mapping[str, str]
) -> tuple[str, dict[str, str]]:
    """What the tool does, and a note for each argument. The last member to say a thing counts."""
    description = ""
    notes: dict[str, str] = {}
    names = {*shown_names.values(), *shown_names}
    names.update(name for member in members for name in member.signature.parameters)
    seen: set[object] = set()
    for member in members:
        method = inspect.unwrap(member.method)
        if not inspect.isfunction(method) or method in seen:
            continue
        docstring = read_docstring(member.method.__doc__ or "", names)
        given = None if seen else marking.description
        description = given or docstring.description or description
        notes |= {shown_names.get(name, name): note for name, note in docstring.notes.items()}
        seen.add(method)
    if not description:
        raise Unfit("has no docstring: a model learns from it what the tool does")
    return description, notes


def _published(checked: dict[str, Any], notes: Mapping[str, str]) -> dict[str, Any]:
    """The schema that calls are checked against, with what only a model or its server needs."""
    schema = deepcopy(checked)
    properties = schema["properties"]
    for name, part in properties.items():
        if name in notes and isinstance(part, dict):
            texts = dict.fromkeys(filter(None, [part.get("description"), notes[name]]))
            properties[name] = dict(sorted((part | {"description": " ".join(texts)}).items()))
    for part in subschemas(schema):
        kinds = part.get("type")
        is_array = "array" in kinds if isinstance(kinds, list) else kinds == "array"
        if is_array and "items" not in part:  # OpenAI refuses such an array.
            part["items"] = _any_item(part)
    return schema


def _any_item(array: dict[str, Any]) -> dict[str, Any]:
    """An `items` that allows no less than the array's schema does without one."""
    first_items = array.get("prefixItems", [])
    if not first_items or array.get("maxItems") != len(first_items):
        return {}
    distinct = [it for number, it in enumerate(first_items) if it not in first_items[:number]]
    return deepcopy(distinct[0] if len(distinct) == 1 else {"anyOf": distinct})


def _reply_argument(schema: dict[str, Any]) -> str:
    needed = schema.get("required") or list(schema["properties"])
    if len(needed) != 1 or schema["properties"].get(needed[0], {}).get("type") != "string":
        raise Unfit("gets a model's message, so it needs just one argument, a `str`")
    return str(needed[0])
