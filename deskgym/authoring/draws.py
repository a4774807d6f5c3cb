"""Random draws that are the same in every process, Python version and platform."""

import hmac
import random
from collections.abc import Iterable, Sequence
from typing import Self, TypeVar

T = TypeVar("T")


def draws_key(*name: str | int, secret: str = "") -> bytes:
    """All that it takes to make a name's draws. It doesn't give the secret away."""
    return hmac.digest(secret.encode(), "\0".join(map(str, name)).encode(), "sha256")


def instance_key(name: str, seed: int, split: str, size: int | None, secret: str) -> bytes:
    return draws_key(name, split, seed % size if size else seed, secret=secret)


def step_key(key: bytes, step: int) -> bytes:
    """`start` is step 0."""
    return key + step.to_bytes(4)


class Draws:
    """A stream of draws, named by its parts. Neighbouring names give unrelated streams.

    `generate` is given one, and a step has one as `self.draws`. The draws are the same in every
    process and version of Python, since they are built on `random()`, which Python keeps stable.

    Args:
        name: Any texts and numbers, as in `Draws("prices", 7)`. Equal names give equal streams.
        secret: Changes the stream, so that only someone who has the secret can make it.
    """

    def __init__(self, *name: str | int, secret: str = "") -> None:
        self._start(draws_key(*name, secret=secret))

    @classmethod
    def _from_key(cls, key: bytes) -> Self:
        draws = cls.__new__(cls)
        draws._start(key)
        return draws

    def _start(self, key: bytes) -> None:
        self.random = random.Random(int.from_bytes(key)).random
        """A number from 0 up to, but not including, 1."""

    def chance(self, probability: float) -> bool:
        """Gives True with this `probability`, from 0 to 1."""
        return self.random() < probability

    def between(self, low: int, high: int) -> int:
        """A whole number from `low` to `high`, both included."""
        return low + int(self.random() * (high - low + 1))

    def pick(self, items: Sequence[T]) -> T:
        """One of the `items`, each as likely as the others.

        Raises:
            IndexError: There are no items.
        """
        return items[int(self.random() * len(items))]

    def sample(self, items: Iterable[T], count: int) -> list[T]:
        """Draws some of the items, none of them twice.

        Args:
            items: What to draw from. Sort a set first, since its order differs between processes.
            count: How many to draw.

        Returns:
            A new list, in a random order.

        Raises:
            ValueError: There are fewer items than `count`.
        """
        pool, draw = list(items), self.random
        if count > (size := len(pool)):
            raise ValueError(f"can't draw {count} of {size} items")
        for i in range(count):
            j = i + int(draw() * (size - i))
            pool[i], pool[j] = pool[j], pool[i]
        return pool[:count]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        """A new list of all the `items`, in a random order."""
        return self.sample(items, len(items))
