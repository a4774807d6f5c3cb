"""Finds a class's tools: its own, those that it inherits, and those that it overrides."""

import inspect
from functools import cache

from deskgym.authoring.mistakes import Mistake
from deskgym.authoring.signatures import Member
from deskgym.authoring.tools import Marking, Tool, marking_of, markings_in_body, place_of

# Subclasses share their tools.
_tool_for = cache(Tool)


def tools_in(cls: type) -> list[Tool]:
    """An override stays a tool without being marked again, and None takes a tool away.

    Raises:
        Mistake: A marked method can't be a tool, or is hidden.
    """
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
