"""Changes on top of a large table that every episode shares."""

import copy
from collections.abc import Iterator, Mapping, MutableMapping
from typing import Any, TypeVar

from deskgym.authoring.environment import MOMENT

Key = TypeVar("Key")
Row = TypeVar("Row")


class Overlay(MutableMapping[Key, Row]):
    """A dict-like view of `shared`, which it never changes.

    Read and change its rows as those of a dict. The state then holds only the rows that differ.

        orders = Overlay(self.instance.orders, self.state.orders)
        orders["o17"].status = "refunded"

    Args:
        shared: The table that episodes share, in the instance or in a module.
        changes: A dict in the state, such as `dict[str, Row | None]`. A row is copied there when it
            is first touched, and stays only if it then changes. None stands for a deleted row, so
            setting a row to None raises `ValueError`.
    """

    def __init__(self, shared: Mapping[Key, Row], changes: dict[Key, Row | None]) -> None:
        self._shared = shared
        self._changes = changes

    def __getitem__(self, key: Key) -> Row:
        if key not in self._changes:
            original = self._shared[key]
            self._changes[key] = copy.deepcopy(original)
            if moment := MOMENT.get():
                moment.copied_rows.append((self._changes, key, original))
        if (row := self._changes[key]) is None:
            raise KeyError(key)
        return row

    def __setitem__(self, key: Key, row: Row) -> None:
        if row is None:
            raise ValueError("a row can't be None: use `del` to remove one")
        self._changes[key] = row

    def __delitem__(self, key: Key) -> None:
        if key not in self:
            raise KeyError(key)
        if key in self._shared:
            self._changes[key] = None
        else:
            del self._changes[key]

    def __contains__(self, key: Any) -> bool:
        return self._changes[key] is not None if key in self._changes else key in self._shared

    def __iter__(self) -> Iterator[Key]:
        yield from (key for key in self._shared if key in self)
        yield from [key for key in self._changes if key not in self._shared and key in self]

    def __len__(self) -> int:
        return len(self._shared) + sum(
            (row is not None) - (key in self._shared) for key, row in self._changes.items()
        )


def drop_unchanged(copied: list[tuple[Any, Any, Any]]) -> None:
    for changes, key, original in copied:
        if key in changes and changes[key] == original:
            del changes[key]
    copied.clear()
