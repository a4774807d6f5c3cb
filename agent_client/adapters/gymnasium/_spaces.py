"""Spaces that hold exactly what the environments give and take.

Gymnasium's `Text` needs a fixed set of characters, and its `Dict` has no optional keys. Either
would refuse real observations and actions.
"""

import random
from dataclasses import replace
from typing import Any

from gymnasium import Space
from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match

from agent_client import Action, Family, InvalidAction, Scenario
from agent_client._repairs import Mender
from agent_client.families import checked_action
from agent_client.tools import Arguments, Call, as_tool_call, read_call, tools_of
from deskgym.schemas import draw

ActionLike = Action | Arguments

_LETTERS = list("abcdefghijklmnopqrstuvwxyz")
_SAMPLED_EMAILS = 10


class AnyText(Space[str]):
    """Every string."""

    @property
    def is_np_flattenable(self) -> bool:
        """False, since a text has no fixed size."""
        return False

    def sample(self, mask: None = None, probability: None = None) -> str:
        """A few random letters. `mask` and `probability` are not used."""
        return "".join(self.np_random.choice(_LETTERS, size=self.np_random.integers(1, 9)))

    def contains(self, x: Any) -> bool:
        """Whether `x` is a string."""
        return isinstance(x, str)

    def __repr__(self) -> str:
        return "AnyText()"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, AnyText)


class ActionSpace(Space[ActionLike]):
    """Every well-formed action of a scenario or a typed family: typed, as a dict, or as JSON text.

    In the `tools` family an action is `{"tool": ..., "arguments": {...}}`.
    """

    def __init__(self, family: Family | Scenario, *, repair: bool = True) -> None:
        super().__init__()
        self.family = family if isinstance(family, str) else family.family
        self._tools, self._repair = tools_of(family), repair

    @property
    def is_np_flattenable(self) -> bool:
        """False, since an action has no fixed size."""
        return False

    def sample(self, mask: None = None, probability: None = None) -> dict[str, Any]:
        """A well-formed action. It knows no observation, so it may name what isn't there."""
        if mask is not None or probability is not None:
            raise ValueError("an ActionSpace takes no mask or probability")
        rng = random.Random(int(self.np_random.integers(2**63)))
        tool = rng.choice(self._tools)
        if self.family == "tools":
            return {"tool": tool.name, "arguments": draw(tool.parameters, rng)}
        # Which fields a typed action needs depends on its others, so it gets them all.
        action: dict[str, Any] = draw(
            tool.parameters | {"required": list(tool.parameters["properties"])}, rng
        )
        if "email_id" in action:
            action["email_id"] = f"e{rng.randint(1, _SAMPLED_EMAILS)}"
        return action

    def contains(self, x: Any) -> bool:
        """Whether `parse` takes `x`."""
        try:
            self.parse(x)
        except InvalidAction:
            return False
        return True

    def parse(self, action: ActionLike) -> Action:
        """The typed action. Raises `InvalidAction`, with the reason, if it is not in the space."""
        return self._read(action).accepted()

    def _read(self, action: ActionLike) -> Call:
        """As `parse`, with the repairs that it took."""
        if self.family == "tools":
            return self._tool_call(action)
        if isinstance(action, Action):
            return Call(checked_action(self.family, action))
        call = read_call(self.family, self._tools[0].name, action, repair=self._repair)
        call.accepted()
        return call

    def _tool_call(self, action: ActionLike) -> Call:
        """The service would check its arguments too, but only after the rest of a batch."""
        mender = Mender(self._repair)
        given = mender.decoded(action) if isinstance(action, str) else action
        sent = as_tool_call(checked_action("tools", given))
        call = read_call(self._tools, sent.tool, sent.arguments, repair=self._repair)
        read = as_tool_call(call.accepted())
        schema = next(tool.parameters for tool in self._tools if tool.name == read.tool)
        if fault := best_match(Draft202012Validator(schema).iter_errors(read.arguments)):
            raise InvalidAction(f"{read.tool}: {fault.json_path}: {fault.message[:500]}")
        return replace(call, repairs=(*mender.repairs, *call.repairs))

    def __repr__(self) -> str:
        return f"ActionSpace({self.family!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ActionSpace) and other._tools == self._tools
