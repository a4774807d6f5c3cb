"""Spaces that hold exactly what the environments give and take.

Gymnasium's `Text` needs a fixed set of characters, and its `Dict` has no optional keys. Either
would refuse real observations and actions.
"""

from typing import Any

import numpy as np
from gymnasium import Space

from agent_client import Action, Family, InvalidAction
from agent_client._wire import checked_action
from agent_client.tools import Arguments, tool_action, tool_definitions

ActionLike = Action | Arguments

_LETTERS = list("abcdefghijklmnopqrstuvwxyz")
_SAMPLED_EMAILS = 10


class AnyText(Space[str]):
    """Every string."""

    @property
    def is_np_flattenable(self) -> bool:
        return False

    def sample(self, mask: None = None, probability: None = None) -> str:
        return _word(self.np_random)

    def contains(self, x: Any) -> bool:
        return isinstance(x, str)

    def __repr__(self) -> str:
        return "AnyText()"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, AnyText)


class ActionSpace(Space[ActionLike]):
    """Every well-formed action of a family: typed, as a dict, or as JSON text."""

    def __init__(self, family: Family) -> None:
        super().__init__()
        self.family = family
        self._tool = tool_definitions(family)[0]["function"]

    @property
    def is_np_flattenable(self) -> bool:
        return False

    def sample(self, mask: None = None, probability: None = None) -> dict[str, Any]:
        """A well-formed action. It knows no observation, so it may name what isn't there."""
        if mask is not None or probability is not None:
            raise ValueError("an ActionSpace takes no mask or probability")
        action: dict[str, Any] = _sample(self._tool["parameters"], self.np_random)
        if "email_id" in action:
            action["email_id"] = f"e{self.np_random.integers(_SAMPLED_EMAILS) + 1}"
        return action

    def contains(self, x: Any) -> bool:
        try:
            self.parse(x)
        except InvalidAction:
            return False
        return True

    def parse(self, action: ActionLike) -> Action:
        """The typed action. Raises `InvalidAction`, with the reason, if it is not in the space."""
        if isinstance(action, Action):
            return checked_action(self.family, action)
        return tool_action(self.family, self._tool["name"], action)

    def __repr__(self) -> str:
        return f"ActionSpace({self.family!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ActionSpace) and other.family == self.family


def _sample(schema: dict[str, Any], rng: np.random.Generator) -> Any:
    if "enum" in schema:
        return str(rng.choice(schema["enum"]))
    if "items" in schema:
        return [_sample(schema["items"], rng) for _ in range(rng.integers(3))]
    if "properties" in schema:
        return {name: _sample(field, rng) for name, field in schema["properties"].items()}
    return _word(rng)


def _word(rng: np.random.Generator) -> str:
    return "".join(rng.choice(_LETTERS, size=rng.integers(1, 9)))
