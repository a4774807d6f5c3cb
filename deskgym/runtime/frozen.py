"""Makes an instance refuse changes, so that a call costs the same however large the instance is.

Its lists, dicts and sets are replaced by subclasses that raise. Its models and dataclasses stay as
they are, and their classes learn to raise for those objects alone. A copy of any part is ordinary.

Code such as `type(answer) is type(expected)` can tell a subclass apart, and would grade wrongly.
Where that may be, the containers keep their types, and are compared with copies after each call.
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
from deskgym.runtime.watched import SCALARS, WatchedContainers

_IMMUTABLE = (
    *(str, int, float, bytes, frozenset, enum.Enum, decimal.Decimal, uuid.UUID, pathlib.PurePath),
    *(datetime.date, datetime.time, datetime.timedelta),
)
# The models and dataclasses that are frozen, by their ids. Each one's freezer keeps it alive.
_freezers: dict[int, "_Freezer"] = {}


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

    def __init__(self, value: object, keeps_types: bool) -> None:
        self._freezer = _Freezer(keeps_types)
        self.value = self._freezer.freeze(value)
        self.is_whole = self._freezer.is_whole
        """False if it has a part that can't be frozen, such as a `deque` or an array."""
        self.has_changed = self._freezer.containers.have_changed

    def __del__(self, thaw: Callable[[int], object] = _freezers.pop) -> None:
        for each in self._freezer.objects:
            thaw(id(each))


class _Freezer:
    def __init__(self, keeps_types: bool) -> None:
        self._keeps_types = keeps_types
        self.is_whole = True
        self.objects: list[object] = []
        self.containers = WatchedContainers()

    def freeze(self, value: Any) -> Any:
        kind: Any = type(value)
        if kind in SCALARS:
            return value
        if kind in _READ_ONLY:
            return self._freeze_container(kind, value)
        if (fields := _guarded_fields(kind)) is not None:
            if id(value) not in _freezers:
                self._freeze_object(value, fields)
            return value
        if isinstance(value, tuple):
            return tuple.__new__(kind, [self.freeze(part) for part in value])
        if not isinstance(value, _IMMUTABLE):
            self.is_whole = False
        return value

    def freeze_derived(self, value: object) -> Any:
        """An index that an instance keeps of itself is shared too. An empty one is a cache."""
        return self.freeze(value) if type(value) in _READ_ONLY and value else value

    def _freeze_container(self, kind: Any, parts: Any) -> Any:
        if kind is list and not SCALARS.issuperset(map(type, parts)):
            parts = [self.freeze(part) for part in parts]
        elif kind is dict and not SCALARS.issuperset(map(type, parts.values())):
            parts = {key: self.freeze(part) for key, part in parts.items()}
        if self._keeps_types:
            self.containers.watch(parts)
            return parts
        read_only = kind.__new__(_READ_ONLY[kind])
        kind.__init__(read_only, parts)
        return read_only

    def _freeze_object(self, value: Any, fields: tuple[str, ...]) -> None:
        self.objects.append(value)
        _freezers[id(value)] = self
        for name in fields:
            part = getattr(value, name, None)
            if name == "__pydantic_private__" and part:
                part.update({key: self.freeze_derived(each) for key, each in part.items()})
            elif type(part) not in SCALARS:
                object.__setattr__(value, name, self.freeze(part))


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
        if kind.__private_attributes__:
            types["__pydantic_private__"] = dict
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
        if id(self) in _freezers and not (name[0] == "_" and getattr(self, name, None) is None):
            _refuse()
        set_attribute(self, name, value)

    def guarded_delete(self: object, name: str) -> None:
        if id(self) in _freezers:
            _refuse()
        delete_attribute(self, name)

    kind.__setattr__, kind.__delattr__ = guarded_set, guarded_delete
    for base in kind.__mro__:
        for member in vars(base).values():
            if type(member) is cached_property:
                member.func = _with_frozen_result(member.func)


def _with_frozen_result(compute: Callable[[Any], Any]) -> Callable[[Any], Any]:
    def guarded(self: object) -> Any:
        freezer = _freezers.get(id(self))
        return freezer.freeze_derived(compute(self)) if freezer else compute(self)

    return guarded
