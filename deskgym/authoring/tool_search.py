"""Finds a class's tools: its own, those that it inherits or overrides, and those that it hosts."""

import inspect
from functools import cache

from deskgym.authoring.environment import SUBCLASSES
from deskgym.authoring.hosted import HostedTool, survey_of
from deskgym.authoring.mistakes import Mistake
from deskgym.authoring.signatures import Member
from deskgym.authoring.tools import (
    Marking,
    Tool,
    as_mistake,
    marked_tool,
    marking_of,
    markings_in_body,
    place_of,
)

# Subclasses share their tools.
_tool_for = cache(marked_tool)


def tools_in(cls: type) -> list[Tool]:
    """All the tools of a class.

    An override stays a tool without being marked again, and None takes a tool away. A marked method
    takes the place of a hosted tool of the same name.

    Raises:
        Mistake: A marked method can't be a tool, or is hidden, or the hosted code can't be started.
    """
    marked = _marked_tools(cls)
    taken = {tool.name for tool in marked}
    hosted = [each for each in survey_of(cls).tools if each.name not in taken]
    return [*(_hosted_tool(cls, each) for each in hosted), *marked]


def _hosted_tool(cls: type, hosted: HostedTool) -> Tool:
    """The runtime calls a tool as a method, so this gives the class one."""
    name, attribute, place = hosted.name, f"_deskgym_hosted_{hosted.name}", SUBCLASSES[cls]
    setattr(cls, attribute, hosted.method)
    with as_mistake(name, place):
        return Tool(name, attribute, place, hosted.arguments, hosted.description, {}, hosted.reply)


def _marked_tools(cls: type) -> list[Tool]:
    found: dict[str, tuple[Marking, list[Member]]] = {}
    for base in reversed(cls.__mro__):
        _check_none_is_hidden(base)
        for attribute, method in vars(base).items():
            if marking := marking_of(method):
                found[attribute] = marking, [Member(base, method)]
            elif attribute in found and callable(getattr(base, attribute)):
                found[attribute][1].append(Member(base, method))
    return [
        _tool_for(marking, attribute, tuple(members))
        for attribute, (marking, members) in found.items()
        if callable(getattr(cls, attribute))
    ]


def _check_none_is_hidden(cls: type) -> None:
    visible = {marking_of(member) for member in vars(cls).values()}
    for marking in markings_in_body(cls):
        name = inspect.unwrap(marking.method).__name__
        is_taken_away = vars(cls).get(name) is None
        if marking not in visible and not is_taken_away:
            raise Mistake.at(
                place_of(marking.method),
                f"the tool `{name}` is hidden, by a second `{name}` in its class or by a decorator"
                " above @tool: a decorator must give a method, and use `functools.wraps`",
            )
