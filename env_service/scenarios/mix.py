"""How users' own situations are mixed with the built-in ones."""

from collections.abc import Sequence
from typing import Generic, NamedTuple, TypeVar

from deskgym.authoring import Draws

T = TypeVar("T")


class Mix(NamedTuple, Generic[T]):
    built_in: Sequence[T]
    own: Sequence[T]
    own_share: float | None
    """The chance of drawing one of `own`. With None, every situation has the same chance."""

    def pick(self, draws: Draws) -> T:
        if self.own_share is None or not self.own:
            return draws.pick([*self.built_in, *self.own])
        return draws.pick(self.own if draws.chance(self.own_share) else self.built_in)
