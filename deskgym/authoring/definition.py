"""An author's class, checked and made ready to run."""

import inspect
import re
from collections.abc import Callable
from difflib import get_close_matches
from functools import cache
from numbers import Integral, Real
from typing import Any, get_args, get_origin

from pydantic_core import PydanticSerializationError

from deskgym.authoring.environment import SUBCLASSES, Environment
from deskgym.authoring.live import LiveEnvironment
from deskgym.authoring.mistakes import Mistake, first_line
from deskgym.authoring.model import Model
from deskgym.authoring.stored import Stored
from deskgym.authoring.tool_search import tools_in
from deskgym.authoring.tools import Tool, place_of
from deskgym.authoring.workspace import Workspace
from deskgym.errors import InvalidRequest, quoted
from deskgym.limits import MAX_TIMEOUT, MAX_TOOL_STEPS, MAX_TOOLS

Class = type[Environment[Any, Any]]

_NAME = re.compile(r"(?=.{1,100}\Z)[A-Za-z0-9][\w.-]*(/[A-Za-z0-9][\w.-]*)*", re.ASCII)
_OUR_SUITES = ("classic", "gen", "custom")
# No tool's method may have these names. A member that is added later must not join them.
_MEMBERS = (
    *("name", "version", "max_steps", "timeout", "deterministic", "instance", "state"),
    *("generate", "size", "start", "tools", "after_step", "on_end", "grade", "solve"),
    *("end", "done", "draws", "history"),
)


def is_scenario(cls: object) -> bool:
    return (
        isinstance(cls, type)
        and cls in SUBCLASSES
        and hasattr(cls, "name")
        and ("name" in vars(cls) or "version" in vars(cls))
    )


def name_fault(name: object) -> str | None:
    if not (isinstance(name, str) and _NAME.fullmatch(name)):
        return "use one such as shop/refunds, of up to 100 ASCII letters, digits, _, -, . and /"
    if (suite := name.partition("/")[0].lower()) in _OUR_SUITES:
        return f"{suite}/ is kept for the typed families"
    return None


def empty_split(scenario: str, split: str) -> InvalidRequest:
    """The error for a reset in a split whose `size` is 0."""
    other = "test" if split == "train" else "train"
    return InvalidRequest(f"split: {scenario} has no {split} split: use {other}")


_stored = cache(Stored)


class Definition:
    """Raises `Mistake` if the class can't be played."""

    def __init__(self, cls: Class) -> None:
        self.cls = cls
        self.place = SUBCLASSES[cls]
        self.tools = self._tools()
        self._check_attributes()
        self._check_methods()
        self.name, self.version = cls.name, cls.version
        own = (vars(base).get("__doc__") for base in cls.__mro__ if base in SUBCLASSES)
        docstring = next(filter(None, own), None)
        if not docstring:
            raise self._mistake("has no docstring: its first line describes the scenario")
        self.description = " ".join(inspect.cleandoc(docstring).partition("\n\n")[0].split())
        self.instance, self.state = self._types()
        self.first_state = self._first_state()
        self.sizes = self._sizes()
        self.has_solve = self.overrides("solve")
        self.score_range = self._score_range()
        self.is_live = issubclass(cls, LiveEnvironment)
        members = (inspect.getattr_static(cls, name, None) for name in dir(cls))
        self.roles = sorted({member.role for member in members if isinstance(member, Model)})
        self.workspace_attribute, self.workspace = self._workspace()
        acting = ["start", "after_step", "on_end", "solve"]
        acting += [tool.attribute for tool in self.tools.values()]
        if self.is_live:
            acting.append("on_close")
        self.acts_async = self.is_async(*acting)
        self.waits = self.acts_async or self.is_async("grade")

    def size(self, split: str) -> int | None:
        """How many instances the split has, or None if they have no end.

        Raises:
            InvalidRequest: It has none, as in a benchmark with only a test split.
        """
        if self.sizes[split] == 0:
            raise empty_split(self.name, split)
        return self.sizes[split]

    def overrides(self, method: str) -> bool:
        ours = inspect.getattr_static(Environment, method)
        return inspect.getattr_static(self.cls, method) is not ours

    def is_async(self, *methods: str) -> bool:
        functions = [getattr(self.cls, method) for method in methods]
        return any(
            inspect.iscoroutinefunction(function) or inspect.isasyncgenfunction(function)
            for function in (*functions, *map(inspect.unwrap, functions))
        )

    def _mistake(self, text: str) -> Mistake:
        return Mistake.at(self.place, f"{self.cls.__name__} {text}")

    def _check_attributes(self) -> None:
        cls = self.cls
        name = getattr(cls, "name", None)
        if fault := name_fault(name):
            raise self._mistake(f"has the name {quoted(name)}: {fault}")
        for attribute, kinds, most in (
            ("version", (int,), 2**31 - 1),
            ("max_steps", (int,), MAX_TOOL_STEPS),
            ("timeout", (int, float), MAX_TIMEOUT),
        ):
            value = getattr(cls, attribute)
            if not (type(value) in kinds and 0 < value <= most):
                number = "number of seconds" if float in kinds else "whole number"
                raise self._mistake(
                    f"has {attribute} = {quoted(value)}: use a {number} above 0, up to {most:.0f}"
                )

    def _score_range(self) -> tuple[float, float]:
        given = self.cls.score_range
        if callable(given):  # a tool or a method of the class's own
            return 0.0, 1.0
        is_pair = isinstance(given, tuple | list) and len(given) == 2
        if not (is_pair and all(isinstance(end, Real) for end in given) and given[0] < given[1]):
            raise self._mistake(
                f"has score_range = {quoted(given)}: use (low, high), such as (-1, 1) or"
                " (0, math.inf)"
            )
        return float(given[0]), float(given[1])

    def _workspace(self) -> tuple[str, Workspace | None]:
        """The class's `Workspace`, under whatever name it has."""
        members = {name: inspect.getattr_static(self.cls, name, None) for name in dir(self.cls)}
        names = [name for name, member in members.items() if isinstance(member, Workspace)]
        if not names:
            return "", None
        if len(names) > 1:
            raise self._mistake(f"has a Workspace as both `{names[0]}` and `{names[1]}`: keep one")
        if self.is_live:
            raise self._mistake(
                "is a LiveEnvironment with a Workspace: extend Environment to keep the state in"
                " files, or drop the Workspace and use the episode's own working directory"
            )
        return names[0], members[names[0]]

    def _check_methods(self) -> None:
        for method in ("generate", "start", "grade"):
            if not self.overrides(method):
                near = get_close_matches(method, set(dir(self.cls)) - set(_MEMBERS), 1, 0.75)
                hint = "".join(f" (is `{name}` a slip for it?)" for name in near)
                raise self._mistake(f"needs a `{method}` method{hint}")
        for method, count in (("generate", 3), ("size", 1)):
            function = getattr(self.cls, method)
            try:
                inspect.signature(function).bind(*[None] * count)
            except TypeError:
                shape = inspect.signature(getattr(Environment, method)).parameters
                raise Mistake.at(
                    place_of(function),
                    f"write `{method}` as a @classmethod that takes (cls, {', '.join(shape)})",
                ) from None
        for method in ("generate", "size", "tools"):
            if not callable(getattr(self.cls, method)) or self.is_async(method):
                raise self._mistake(f"needs `{method}` to be a method that is not async")
        for member in ("end", "done", "draws", "history"):
            if self.overrides(member):
                raise self._mistake(f"hides `Environment.{member}`: give yours another name")

    def _tools(self) -> dict[str, Tool]:
        tools: dict[str, Tool] = {}
        for tool in tools_in(self.cls):
            is_live_member = tool.attribute == "on_close" and issubclass(self.cls, LiveEnvironment)
            if tool.attribute in _MEMBERS or is_live_member:
                raise Mistake.at(
                    tool.place,
                    f"`{tool.attribute}` is a member of Environment: rename the method, and mark"
                    f' it @tool(name="{tool.attribute}")',
                )
            if tools.setdefault(tool.name, tool) is not tool:
                raise Mistake.at(
                    tool.place, f"{tools[tool.name].place} has a tool named {tool.name} already"
                )
        if not 0 < len(tools) <= MAX_TOOLS:
            raise self._mistake(f"has {len(tools)} methods marked @tool: use 1 to {MAX_TOOLS}")
        replies = [tool for tool in tools.values() if tool.message.reply_argument]
        if len(replies) > 1:
            raise Mistake.at(replies[1].place, f"{replies[0].name} has reply=True already")
        return tools

    def _types(self) -> tuple[Stored, Stored]:
        kinds = _type_arguments(self.cls)
        if not kinds or any(type(kind).__name__ == "TypeVar" for kind in kinds):
            raise self._mistake("must name its types, as in Environment[MyInstance, MyState]")
        stored = []
        for role, kind in zip(("instance", "state"), kinds, strict=True):
            try:
                stored.append(_stored(kind))
            except Exception as error:
                cause = first_line(error).partition(" Set `arbitrary")[0]
                raise self._mistake(f"can't store its {role} as JSON: {cause}") from None
        return stored[0], stored[1]

    def _first_state(self) -> bytes:
        kind = self.state.kind
        try:
            first = None if kind is None else (get_origin(kind) or kind)()
        except Exception:
            name = getattr(kind, "__name__", kind)
            raise self._mistake(
                f"has a state that can't start as {name}(): give each field a default"
            ) from None
        try:
            data = self.state.dump(first)
            self.state.load(data)
        except (PydanticSerializationError, ValueError) as error:
            cause = " ".join(str(error).split())[:300]
            raise self._mistake(f"can't store its state as JSON: {cause}") from None
        return data

    def _sizes(self) -> dict[str, int | None]:
        sizes: dict[str, int | None] = {}
        for split in ("train", "test"):
            size = self.cls.size(split)
            is_whole = isinstance(size, Integral) and not isinstance(size, bool)
            if size is not None and not (is_whole and 0 <= size < 2**64):
                raise self._mistake(f"has size({split!r}) = {quoted(size)}: use a whole number")
            sizes[split] = None if size is None else int(size)
        if sizes == {"train": 0, "test": 0}:
            raise self._mistake("has a `size` of 0 for both splits: one of them needs instances")
        return sizes


definition_of: Callable[[Any], Definition] = cache(Definition)


def _type_arguments(cls: type) -> tuple[Any, ...]:
    """What the class gives `Environment[...]`, through any generic classes in between."""
    for base in vars(cls).get("__orig_bases__", cls.__bases__):
        origin, given = get_origin(base) or base, get_args(base)
        if origin is Environment and given:
            return given
        is_ours = isinstance(origin, type) and issubclass(origin, Environment)
        if is_ours and (inherited := _type_arguments(origin)):
            bound = dict(zip(getattr(origin, "__parameters__", ()), given, strict=False))
            return tuple(bound.get(kind, kind) for kind in inherited)
    return ()
