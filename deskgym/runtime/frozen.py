"""Makes an instance refuse changes, so that a call costs the same however large the instance is.

Its lists, dicts and sets are replaced by subclasses that raise. Its models and dataclasses stay as
they are, and their classes learn to raise for those objects alone. A copy of any part is ordinary.
"""

import dataclasses
import datetime
import decimal
import enum
import heapq
import pathlib
import uuid
from collections.abc import Callable
from functools import cache, cached_property, partial
from typing import Any, NoReturn

import yaml
from pydantic import BaseModel

from deskgym.authoring.environment import MOMENT
from deskgym.errors import EnvironmentFailed

_SCALARS = frozenset({str, int, float, bool, bytes, type(None)})
_IMMUTABLE = (
    *(str, int, float, bytes, frozenset, enum.Enum, decimal.Decimal, uuid.UUID, pathlib.PurePath),
    *(datetime.date, datetime.time, datetime.timedelta),
)
# The ids of the models and dataclasses that are frozen. A `Frozen` keeps each of them alive.
_frozen_ids: set[int] = set()


class InstanceChanged(EnvironmentFailed):
    def __init__(self, *_: object) -> None:
        super().__init__(
            "it changed `self.instance`, which episodes share: keep what changes in `self.state`,"
            " or change a copy"
        )


def _refuse(*_: object, **__: object) -> NoReturn:
    if moment := MOMENT.get():
        moment.changed_instance = True  # The call fails even if its code swallows the error.
    raise InstanceChanged


def _read_only(kind: type, changers: str) -> type:
    members: dict[str, Any] = dict.fromkeys(changers.split(), _refuse)
    members["__slots__"] = ()
    members["__repr__"] = lambda self: repr(kind(self))
    # What `copy`, `pickle` and `type(value)(...)` make is of the ordinary kind.
    members["__reduce_ex__"] = lambda self, _: (kind, (kind(self),))
    members["__new__"] = lambda _, *items, **named: kind(*items, **named)
    read_only = type(kind.__name__, (kind,), members)
    for dumper in (yaml.SafeDumper, yaml.Dumper):  # PyYAML goes by the exact type.
        dumper.add_representer(read_only, dumper.yaml_representers[kind])
    return read_only


_List = _read_only(
    list,
    "append extend insert pop remove clear sort reverse __setitem__ __delitem__ __iadd__ __imul__",
)
_Dict = _read_only(dict, "pop popitem clear update setdefault __setitem__ __delitem__ __ior__")
_Set = _read_only(
    set,
    "add discard remove pop clear update difference_update intersection_update"
    " symmetric_difference_update __ior__ __iand__ __isub__ __ixor__",
)
_READ_ONLY: dict[type, type] = {list: _List, dict: _Dict, set: _Set}


def _read_only_copy(container: Any) -> Any:
    kind: Any = type(container)
    copy = kind.__new__(_READ_ONLY[kind])
    kind.__init__(copy, container)
    return copy


def guard_heaps() -> None:
    """The functions of `heapq` change a list without asking it. For a template, before it loads."""

    def guarded(change: Callable[..., Any], heap: Any, /, *item: Any) -> Any:
        if type(heap) is _List:
            _refuse()
        return change(heap, *item)

    for name in ("heapify", "heappush", "heappop", "heappushpop", "heapreplace"):
        setattr(heapq, name, partial(guarded, getattr(heapq, name)))


class Frozen:
    """A value that was just read from JSON, so that nothing else refers to its parts."""

    def __init__(self, value: object) -> None:
        self.is_whole = True
        """False if it has a part that can't be frozen, such as a `deque` or an array."""
        self._objects: list[object] = []
        self.value = self._freeze(value)
        _frozen_ids.update(map(id, self._objects))

    def __del__(self, thaw: Callable[..., None] = _frozen_ids.difference_update) -> None:
        thaw(map(id, self._objects))

    def _freeze(self, value: Any) -> Any:
        kind: Any = type(value)
        if kind in _SCALARS:
            return value
        if kind is list:
            if not _SCALARS.issuperset(map(type, value)):
                value = map(self._freeze, value)
            frozen: list[Any] = list.__new__(_List)
            list.extend(frozen, value)
            return frozen
        if kind is dict:
            self._freeze_values(value)
            return _read_only_copy(value)
        if (fields := _guarded_fields(kind)) is not None:
            self._objects.append(value)
            for name in fields:
                part = getattr(value, name, None)
                if type(part) not in _SCALARS:
                    object.__setattr__(value, name, self._freeze(part))
            return value
        if kind is set:
            return _read_only_copy(value)
        if isinstance(value, tuple):
            return tuple.__new__(kind, [self._freeze(part) for part in value])
        if not isinstance(value, _IMMUTABLE):
            self.is_whole = False
        return value

    def _freeze_values(self, values: dict[Any, Any]) -> None:
        for key, part in values.items():
            if type(part) not in _SCALARS:
                values[key] = self._freeze(part)


@cache
def _guarded_fields(kind: type) -> tuple[str, ...] | None:
    """The fields of a model or dataclass that may hold more than a number or a text.

    From now on the class guards its frozen objects.
    """
    types: dict[str, object]
    if issubclass(kind, BaseModel):
        types = {name: field.annotation for name, field in kind.model_fields.items()}
        if kind.model_config.get("extra") == "allow":
            types["__pydantic_extra__"] = dict
    elif dataclasses.is_dataclass(kind):
        types = {field.name: field.type for field in dataclasses.fields(kind)}
    else:
        return None
    _guard(kind)
    return tuple(name for name, held in types.items() if held not in (str, int, float, bool))


def _guard(kind: Any) -> None:
    set_attribute, delete_attribute = kind.__setattr__, kind.__delattr__

    def guarded_set(self: object, name: str, value: object) -> None:
        # A private attribute that has no value yet may be filled, as a cache is.
        if id(self) in _frozen_ids and not (name[0] == "_" and getattr(self, name, None) is None):
            _refuse()
        set_attribute(self, name, value)

    def guarded_delete(self: object, name: str) -> None:
        if id(self) in _frozen_ids:
            _refuse()
        delete_attribute(self, name)

    kind.__setattr__, kind.__delattr__ = guarded_set, guarded_delete
    for base in kind.__mro__:
        for member in vars(base).values():
            if type(member) is cached_property:
                member.func = _with_read_only_result(member.func)


def _with_read_only_result(compute: Callable[[Any], Any]) -> Callable[[Any], Any]:
    """An index that an instance keeps of itself is shared too. An empty one is a cache to fill."""

    def guarded(self: object) -> Any:
        result = compute(self)
        is_shared = id(self) in _frozen_ids and type(result) in _READ_ONLY and len(result) > 0
        return _read_only_copy(result) if is_shared else result

    return guarded
