"""Notices a change to lists, dicts and sets, by comparing each with a shallow copy."""

from collections import deque
from typing import Any

CONTAINERS = (dict, list, set, deque, bytearray)
SCALARS = frozenset({str, int, float, bool, bytes, type(None)})


class WatchedContainers:
    """One `==` compares them all. It is quick, since unchanged parts are the very same objects."""

    def __init__(self) -> None:
        self._containers: list[Any] = []
        self._copies: list[Any] = []

    def watch(self, container: Any) -> None:
        kind: Any = type(container)
        if kind not in CONTAINERS:
            kind = next(base for base in CONTAINERS if isinstance(container, base))
        self._containers.append(container)
        self._copies.append(kind(container))

    def have_changed(self) -> bool:
        try:
            return self._containers != self._copies
        except Exception:  # An array has taken some part's place, and its `==` has no one answer.
            return True
