"""Notices a change to module-level or class-level data that was there at import."""

import dataclasses
import enum
import itertools
import random
import sys
import zlib
from collections import defaultdict, deque
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from functools import cached_property
from types import FunctionType, ModuleType
from typing import Any

from pydantic import BaseModel

from deskgym.runtime.watched import CONTAINERS, SCALARS, WatchedContainers

_GONE = object()


class SharedData:
    """The variables of an author's modules and of their classes, as they were when first seen.

    A name that was None or empty then is a cache or a connection, and may be filled.
    """

    def __init__(self, is_own: Callable[[ModuleType], bool], reseeded: Collection[str]) -> None:
        """A generator under one of the names in `reseeded` starts afresh where it is used."""
        self._is_own, self._reseeded = is_own, reseeded
        self._module_names: set[str] = set()
        self._own_names: set[str] = set()
        self._seen: dict[int, object] = {}
        self._variables: list[_Variable] = []
        self._add_new_modules()

    def changed(self) -> str | None:
        """The name of a variable that has changed, such as `shop.STOCK`."""
        for variable in self._variables:
            if variable.has_changed():
                return variable.name
        if len(sys.modules) != len(self._module_names):
            self._add_new_modules()
        return None

    def _add_new_modules(self) -> None:
        modules = dict(sys.modules)
        new = [modules[name] for name in sorted(modules.keys() - self._module_names)]
        self._module_names = set(modules)
        own = [module for module in new if isinstance(module, ModuleType) and self._is_own(module)]
        self._own_names.update(module.__name__ for module in own)
        for module in own:
            self._add_variables(module, module.__name__)

    def _add_variables(self, owner: ModuleType | type, prefix: str) -> None:
        for name, value in list(vars(owner).items()):
            if _is_bookkeeping(owner, name) or _may_be_filled(value) or name in self._reseeded:
                continue
            if isinstance(value, type):
                is_ours = value.__module__ in self._own_names and not issubclass(value, enum.Enum)
                if is_ours and self._is_first_sight(value):
                    self._add_variables(value, value.__qualname__)
            elif not isinstance(value, ModuleType | FunctionType) and not _is_descriptor(value):
                variable = _Variable(owner, name, f"{prefix}.{name}", value)
                self._record_parts(variable)
                self._variables.append(variable)

    def _is_first_sight(self, value: object) -> bool:
        is_new = id(value) not in self._seen
        self._seen[id(value)] = value
        return is_new

    def _record_parts(self, variable: "_Variable") -> None:
        unseen = [variable.value]
        while unseen:
            value = unseen.pop()
            if type(value) in SCALARS or not self._is_first_sight(value):
                continue
            if isinstance(value, defaultdict):
                variable.watch_through(value, _filled_entries)
            elif isinstance(value, CONTAINERS):
                variable.containers.watch(value)
            if isinstance(value, dict):
                unseen += value.values()
            elif isinstance(value, list | tuple | deque):
                unseen += value
            elif state_of := _state_reader(value):
                with suppress(Exception):  # It holds nothing, like a connection that is closed.
                    variable.watch_through(value, state_of)
            elif _is_record(value) or type(value).__module__ in self._own_names:
                names = [name for name in _attributes(value) if name not in self._reseeded]
                variable.watch_through(value, _attribute_reader(names))
                unseen += [getattr(value, name) for name in names]


class _Variable:
    def __init__(self, owner: object, attribute: str, name: str, value: object) -> None:
        self.name, self.value = name, value
        self._namespace, self._attribute = vars(owner), attribute
        self.containers = WatchedContainers()
        self._others: list[tuple[object, Callable[[Any], object], object]] = []

    def watch_through(self, value: object, state_of: Callable[[Any], object]) -> None:
        self._others.append((value, state_of, state_of(value)))

    def has_changed(self) -> bool:
        try:
            return (
                [self._namespace.get(self._attribute, _GONE)] != [self.value]
                or self.containers.have_changed()
                or any(state_of(value) != state for value, state_of, state in self._others)
            )
        except Exception:  # An array has taken some part's place, and its `==` has no one answer.
            return True


def _is_bookkeeping(owner: object, name: str) -> bool:
    """Names that Python, `abc`, `typing` and pydantic keep in a module or class."""
    if name.startswith("model_"):
        return isinstance(owner, type) and issubclass(owner, BaseModel)
    return name.startswith(("__", "_abc_", "_is_protocol"))


def _filled_entries(table: dict[object, Any]) -> object:
    """A `defaultdict` gains an empty entry when it is merely read."""
    return {key: value for key, value in table.items() if not _is_default(value)}


def _is_default(value: object) -> bool:
    return value == 0 if isinstance(value, int | float) else _may_be_filled(value)


def _may_be_filled(value: object) -> bool:
    return value is None or (isinstance(value, Collection) and _is_empty(value))


def _is_empty(collection: Collection[object]) -> bool:
    try:
        return len(collection) == 0
    except TypeError:  # an array with no dimensions
        return False


def _is_descriptor(value: object) -> bool:
    return hasattr(type(value), "__get__")


def _is_record(value: object) -> bool:
    is_dataclass = dataclasses.is_dataclass(value) and not isinstance(value, type)
    return is_dataclass or isinstance(value, BaseModel) or type(value).__name__ == "SimpleNamespace"


def _attributes(value: object) -> Iterator[str]:
    """Those that hold an object's data, without its caches."""
    if isinstance(value, enum.Enum | type):
        return
    kind = type(value)
    slots = [name for base in kind.__mro__ for name in vars(base).get("__slots__", ())]
    for name in (*getattr(value, "__dict__", ()), *slots):
        part = getattr(value, name, _GONE)
        may_be_cache = name.startswith("_") or (
            not _is_record(value) and isinstance(part, dict | None)
        )
        is_cache = isinstance(getattr(kind, name, None), cached_property) or (
            may_be_cache and _may_be_filled(part)
        )
        if part is not _GONE and not is_cache and not name.startswith("__"):
            yield name


def _attribute_reader(names: list[str]) -> Callable[[Any], object]:
    return lambda value: [getattr(value, name, _GONE) for name in names]


def _state_reader(value: object) -> Callable[[Any], object] | None:
    """What gives the state of a library's object that holds data, and not only a connection."""
    if type(value) is random.Random:
        return random.Random.getstate
    if isinstance(value, itertools.count):
        return repr
    library, kind = type(value).__module__.partition(".")[0], type(value).__name__
    if library == "numpy" and kind == "ndarray":
        return lambda array: (array.shape, zlib.crc32(array.tobytes()))
    if library == "numpy" and kind == "Generator":
        return lambda generator: str(generator.bit_generator.state)
    if library == "numpy" and kind == "RandomState":
        return lambda generator: (generator.get_state()[1].tobytes(), generator.get_state()[2:])
    if library == "pandas" and kind in ("DataFrame", "Series"):
        return _table_state
    if library == "sqlite3" and kind == "Connection":
        return lambda connection: connection.total_changes
    return None


def _table_state(table: Any) -> object:
    hash_rows = sys.modules["pandas"].util.hash_pandas_object
    try:
        rows = hash_rows(table)
    except TypeError:  # A cell holds a list or a dict.
        rows = hash_rows(table.astype(str))
    return zlib.crc32(rows.to_numpy().tobytes()), list(getattr(table, "columns", ()))
