"""Notices a change to module-level or class-level data that was there at import."""

import dataclasses
import enum
import inspect
import itertools
import os
import random
import sys
import zlib
from collections import defaultdict, deque
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import suppress
from functools import cache, cached_property, partial
from types import FunctionType, ModuleType
from typing import Any

from pydantic import BaseModel

from deskgym.runtime.watched import CONTAINERS, SCALARS, WatchedContainers

_GONE = object()
_CachedFunction: Any = type(cache(len))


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
        self._fillable: list[tuple[str, Callable[[], bool]]] = []  # each with its test
        self._cached_functions: list[tuple[str, Any]] = []
        self._environment = _environment().copy()
        self._add_new_modules()

    def changed(self) -> str | None:
        """The name of a variable that has changed, such as `shop.STOCK`."""
        for variable in self._variables:
            if variable.has_changed():
                return variable.name
        if len(sys.modules) != len(self._module_names):
            self._add_new_modules()
        return None

    def filled(self) -> list[str]:
        """The variables that were None or empty, and no longer are."""
        return [name for name, is_filled in self._fillable if is_filled()]

    def carried_over(self) -> list[str]:
        """All that earlier calls have been allowed to leave for later ones."""
        caches = [name for name, it in self._cached_functions if it.cache_info().currsize]
        environment = ["os.environ"] if _environment() != self._environment else []
        return self.filled() + caches + environment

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
            if _is_bookkeeping(owner, name) or name in self._reseeded:
                continue
            if isinstance(value, classmethod | staticmethod):
                self._add_function(value.__func__, f"{prefix}.{name}")
            elif isinstance(value, FunctionType | _CachedFunction):
                self._add_function(value, f"{prefix}.{name}")
            elif isinstance(value, type):
                is_ours = value.__module__ in self._own_names and not issubclass(value, enum.Enum)
                if is_ours and self._is_first_sight(value):
                    self._add_variables(value, value.__qualname__)
            elif not isinstance(value, ModuleType) and not _is_descriptor(value):
                self._add_variable(vars(owner), name, f"{prefix}.{name}")

    def _add_function(self, function: Any, name: str) -> None:
        """Its calls share its cache, and the default values of its arguments."""
        is_ours = getattr(function, "__module__", None) in self._own_names
        if not (is_ours and self._is_first_sight(function)):
            return
        if isinstance(function, _CachedFunction):
            self._cached_functions.append((name, function))
        with suppress(ValueError, TypeError):  # It wraps something that has no signature.
            for argument, parameter in inspect.signature(function).parameters.items():
                if isinstance(
                    parameter.default, CONTAINERS
                ):  # It may be a memo, even if not empty.
                    (default := WatchedContainers()).watch(parameter.default)
                    self._fillable.append((f"{name}({argument}=...)", default.have_changed))

    def _add_variable(self, namespace: Mapping[str, object], key: str, name: str) -> None:
        if _may_be_filled(namespace[key]):
            self._fillable.append((name, lambda: not _may_be_filled(namespace.get(key))))
        else:
            variable = _Variable(namespace, key, name)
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
                unseen += self._record_attributes(variable, value)

    def _record_attributes(self, variable: "_Variable", value: object) -> list[object]:
        """Watches those of an object's attributes that hold its data, and gives their values."""
        names = []
        for name in _attributes(value):
            if _is_cache(value, name):
                place = f"{variable.name}.{name}"
                self._fillable.append((place, partial(_has_filled, value, name)))
            elif name not in self._reseeded:
                names.append(name)
        variable.watch_through(value, _attribute_reader(names))
        return [getattr(value, name) for name in names]


class _Variable:
    def __init__(self, namespace: Mapping[str, object], key: str, name: str) -> None:
        self.name, self.value = name, namespace[key]
        self._namespace, self._key = namespace, key
        self.containers = WatchedContainers()
        self._others: list[tuple[object, Callable[[Any], object], object]] = []

    def watch_through(self, value: object, state_of: Callable[[Any], object]) -> None:
        self._others.append((value, state_of, state_of(value)))

    def has_changed(self) -> bool:
        try:
            return (
                [self._namespace.get(self._key, _GONE)] != [self.value]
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
    """The names of those that an object has, without the values of its cached properties."""
    if isinstance(value, enum.Enum | type):
        return
    kind = type(value)
    slots = [name for base in kind.__mro__ for name in vars(base).get("__slots__", ())]
    for name in (*getattr(value, "__dict__", ()), *slots):
        is_computed = isinstance(getattr(kind, name, None), cached_property)
        if hasattr(value, name) and not is_computed and not name.startswith("__"):
            yield name


def _is_cache(value: object, name: str) -> bool:
    part = getattr(value, name)
    may_be_cache = name.startswith("_") or (not _is_record(value) and isinstance(part, dict | None))
    return may_be_cache and _may_be_filled(part)


def _has_filled(value: object, name: str) -> bool:
    return not _may_be_filled(getattr(value, name, None))


def _environment() -> Any:
    """What `os.environ` holds, with no time spent on decoding it."""
    return vars(os.environ)["_data"]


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
