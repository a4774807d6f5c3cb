"""An instance or a state as JSON, which must give back what was put in."""

import dataclasses
import math
from collections import deque
from collections.abc import Mapping
from enum import Enum
from typing import Any

from pydantic import BaseModel, TypeAdapter, ValidationError
from pydantic_core import PydanticSerializationError, to_json

from deskgym.authoring.exactness import exactness_test
from deskgym.json_values import plain


class Stored:
    """A type whose values are kept as JSON. `load` reads what `dump` wrote."""

    def __init__(self, kind: Any) -> None:
        self.kind = kind
        adapter: TypeAdapter[Any] = TypeAdapter(kind)
        adapter.json_schema()  # fails for a type that can't be read from JSON
        self.load = adapter.validator.validate_json
        self._to_json = adapter.serializer.to_json
        self._to_python = adapter.serializer.to_python
        self._is_exact = exactness_test(adapter.core_schema)

    def dump(self, value: object) -> bytes:
        """The value's JSON.

        Raises:
            PydanticSerializationError: A part of the value is not of its field's type, or would
                come back from JSON as something else. The message names that part.
        """
        try:
            data = self._to_json(value, by_alias=True, round_trip=True, warnings="error")
            if self._is_exact is None or self._is_exact(value) or self.load(data) == value:
                return data
        except (PydanticSerializationError, ValueError, TypeError, AttributeError):
            pass  # The careful way below keeps the value, or says what is wrong with it.
        # A model writes infinity and NaN as null, and can't write NumPy's numbers.
        parts = self._to_python(value, by_alias=True, round_trip=True, warnings="error")
        data = to_json(parts, inf_nan_mode="constants", fallback=plain)
        self.verify(value, data)
        return data

    def dump_and_load(self, value: object) -> tuple[bytes, Any]:
        """What `dump` gives, and what `load` makes of that. It raises as `dump` does."""
        try:
            data = self._to_json(value, by_alias=True, round_trip=True, warnings="error")
            if (loaded := self.load(data)) == value:
                return data, loaded
        except (PydanticSerializationError, ValueError, TypeError, AttributeError):
            pass  # as in `dump`
        self.verify(value, data := self.dump(value))
        return data, self.load(data)

    def verify(self, value: object, data: bytes) -> None:
        """Raises `PydanticSerializationError` unless `load(data)` gives the value again."""
        try:
            fault = _difference(value, self.load(data), "")
        except ValidationError as error:
            first = error.errors()[0]
            fault = f"{'.'.join(map(str, first['loc'])) or 'it'} can't be read back: {first['msg']}"
        if fault:
            raise PydanticSerializationError(fault)


def _difference(before: Any, after: Any, path: str) -> str | None:
    """Names the first part that differs, as in `seats[0]`."""
    parts, parts_after = _parts(before), _parts(after)
    if parts is None or parts_after is None:
        if _are_equal(before, after):
            return None
    elif _have_one_shape(before, after) and parts.keys() == parts_after.keys():
        for (form, key), part in parts.items():
            if found := _difference(part, parts_after[form, key], path + form.format(key)):
                return found
        return None
    return (
        f"{path.removeprefix('.') or 'it'} is {before!r:.200}, and would come back from JSON as"
        f" {after!r:.200}: give it an exact type"
    )


def _are_equal(before: Any, after: Any) -> bool:
    if getattr(before, "shape", None) == ():  # One of NumPy's numbers.
        before = before.item()
    if isinstance(before, float) and isinstance(after, float) and math.isnan(before):
        return math.isnan(after)
    has_no_equality = not any("__eq__" in vars(kind) for kind in type(before).__mro__[:-1])
    if has_no_equality and type(before) is type(after) and not isinstance(before, Enum):
        return True  # Such as a lock in a private attribute, which can't be compared.
    return (before == after) is True  # An array's `==` gives another array.


def _have_one_shape(before: object, after: object) -> bool:
    containers = (dict, list, tuple)
    return type(before) is type(after) or any(
        isinstance(before, kind) and isinstance(after, kind) for kind in containers
    )


def _parts(value: Any) -> dict[tuple[str, Any], Any] | None:
    """A container's parts, each under its key and the way to write that, such as `[{!r}]`."""
    if isinstance(value, BaseModel):
        fields = {name: getattr(value, name) for name in type(value).model_fields}
        fields |= (value.model_extra or {}) | (value.__pydantic_private__ or {})
        return {(".{}", name): part for name, part in fields.items()}
    if dataclasses.is_dataclass(value):
        return {(".{}", it.name): getattr(value, it.name, None) for it in dataclasses.fields(value)}
    if isinstance(value, Mapping):
        return {("[{!r}]", key): part for key, part in value.items()}
    if isinstance(value, list | tuple | deque):
        return {("[{}]", number): part for number, part in enumerate(value)}
    return None
