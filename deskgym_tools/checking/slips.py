"""A reference play with one slip in it: a call left out, or an argument made wrong.

A slip that still gets full marks is harmless, or else a hole in the reward. Nothing here plays an
episode, so `deskgym check` and an environment's own checks can each play the slips their own way.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date, timedelta
from typing import Any, NamedTuple

from deskgym.authoring import ToolCall
from deskgym.schemas import Schema, accepts, arms

# Gives wrong values for one argument of a call.
WrongValues = Callable[[ToolCall, str], Iterable[Any]]

_WRONG_TEXT = "something else"


class Slip(NamedTuple):
    """One change to a play."""

    position: int
    """Which of the play's calls it changes, from 0."""
    right: ToolCall
    argument: str | None = None
    """The argument that is made wrong. None if the call is left out."""
    value: Any = None

    @property
    def call(self) -> ToolCall | None:
        """What is called in place of the right call."""
        if self.argument is None:
            return None
        arguments = self.right.arguments | {self.argument: self.value}
        return ToolCall(tool=self.right.tool, arguments=arguments)

    def applied(self, calls: Sequence[ToolCall], filler: ToolCall | None = None) -> list[ToolCall]:
        """The play with this slip. `filler` stands in for a call left out, to take up its time."""
        call = self.call or filler
        return [*calls[: self.position], *([call] if call else []), *calls[self.position + 1 :]]

    def __str__(self) -> str:
        if self.argument is None:
            return f"step {self.position + 1} ({self.right.tool}) is left out"
        right = self.right.arguments[self.argument]
        return (
            f"step {self.position + 1} ({self.right.tool}) has {self.argument}={self.value!r:.80},"
            f" not {right!r:.80}"
        )


def slips_of(calls: Sequence[ToolCall], wrong_values: WrongValues) -> Iterator[Slip]:
    """For each call in turn: the call left out, and then each wrong value of each argument."""
    for position, call in enumerate(calls):
        if call.is_finish:
            continue
        yield Slip(position, call)
        for name, right in call.arguments.items():
            for value in wrong_values(call, name):
                if value != right:
                    yield Slip(position, call, name, value)


def by_schema(schemas: dict[str, Any], known: Sequence[ToolCall]) -> WrongValues:
    """Wrong values for any environment: near the right one, and allowed by the tool's schema.

    Args:
        schemas: The schema of each tool, by name.
        known: Calls of this play and of others. A name or an id is swapped for one of theirs.
    """

    def wrong_values(call: ToolCall, name: str) -> Iterator[Any]:
        root = schemas[call.tool]
        schema = root["properties"].get(name, True)
        others = [
            it.arguments[name] for it in known if it.tool == call.tool and name in it.arguments
        ]
        for value in _near(call.arguments[name], schema, root, others):
            if accepts(schema, value, root):
                yield value

    return wrong_values


def _near(value: Any, schema: Schema, root: Schema, others: list[Any]) -> list[Any]:
    options = arms(schema, root)
    if choices := [choice for arm in options for choice in arm.get("enum", ())]:
        return [choice for choice in choices if choice != value][:3]
    swapped = [other for other in others if other != value][:1]
    if isinstance(value, bool):
        return [not value]
    if isinstance(value, int | float):
        return [value + 1, value - 1, value * 10]
    if isinstance(value, str):
        if any(arm.get("format") == "date" for arm in options):
            return [(date.fromisoformat(value[:10]) + timedelta(1)).isoformat()]
        return [*swapped, _WRONG_TEXT]
    if isinstance(value, list) and value:
        items = next((arm["items"] for arm in options if "items" in arm), True)
        known = [item for other in others if isinstance(other, list) for item in other]
        wrong = _near(value[0], items, root, [item for item in known if item not in value])[:1]
        return [value[:-1], *([it, *value[1:]] for it in wrong), *([*value, it] for it in wrong)]
    if isinstance(value, dict):
        fields = {name: it for arm in options for name, it in arm.get("properties", {}).items()}
        return [
            value | {name: wrong}
            for name, part in value.items()
            for wrong in _near(part, fields.get(name, True), root, [])[:1]
        ]
    return swapped
