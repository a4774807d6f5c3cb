"""A Gymnasium action space as the one argument of a tool."""

from contextlib import suppress
from typing import Any

import numpy as np
from gymnasium import spaces

from deskgym.authoring.arguments import SchemaArguments, WrongArguments
from deskgym.authoring.signatures import Unfit
from deskgym.hosting.content import as_json

_ARRAYS = spaces.Box | spaces.MultiDiscrete | spaces.MultiBinary


class SpaceArguments(SchemaArguments):
    """The argument `action`, which a call gives as JSON and the method gets as the space's value.

    Raises:
        Unfit: The space has no JSON form here.
    """

    def __init__(self, space: spaces.Space[Any]) -> None:
        super().__init__(_object_of({"action": _schema_of(space)}))
        self._space = space

    def read(self, text: str, given: dict[str, Any]) -> dict[str, Any]:
        """The method's arguments for a call. Raises `WrongArguments` if they don't fit."""
        return {"action": _value_in(self._space, super().read(text, given)["action"])}


def _schema_of(space: spaces.Space[Any]) -> dict[str, Any]:
    if isinstance(space, spaces.Discrete):
        first = int(space.start)
        return {"type": "integer", "minimum": first, "maximum": first + int(space.n) - 1}
    if isinstance(space, _ARRAYS):
        return _array_schema(space)
    if isinstance(space, spaces.Text):  # Few authors mean its default charset, which has no space.
        return {"type": "string", "minLength": space.min_length, "maxLength": space.max_length}
    if isinstance(space, spaces.Tuple):
        parts = [_schema_of(part) for part in space.spaces]
        return {"type": "array", "prefixItems": parts} | _length(len(parts))
    if isinstance(space, spaces.Dict):
        return _object_of({name: _schema_of(part) for name, part in space.spaces.items()})
    raise Unfit(
        f"can't take an action of a {type(space).__name__} space: use Discrete, Box, MultiDiscrete,"
        " MultiBinary, Text, Tuple or Dict, or write your own tool `act`"
    )


def _object_of(fields: dict[str, Any]) -> dict[str, Any]:
    closed = {"required": list(fields), "additionalProperties": False}
    return {"type": "object", "properties": fields} | closed


def _length(length: int) -> dict[str, Any]:
    return {"minItems": length, "maxItems": length}


def _bounds(space: _ARRAYS) -> tuple[Any, Any]:
    """The lowest and the highest value of each element."""
    if isinstance(space, spaces.Box):
        return space.low, space.high
    if isinstance(space, spaces.MultiDiscrete):
        return space.start, space.start + space.nvec - 1
    return np.zeros(space.shape, int), np.ones(space.shape, int)


def _array_schema(space: _ARRAYS) -> dict[str, Any]:
    low, high = _bounds(space)
    is_real = np.dtype(space.dtype).kind == "f"
    schema: dict[str, Any] = {"type": "number" if is_real else "integer"}
    for keyword, bound, looser in (("minimum", low.min(), min), ("maximum", high.max(), max)):
        if np.isfinite(bound):
            # As a float32, the bound 0.4 is 0.4000000059. Both spellings have to be allowed.
            schema[keyword] = looser(float(bound), float(str(bound))) if is_real else int(bound)
    for length in reversed(space.shape):
        schema = {"type": "array", "items": schema} | _length(length)
    if low.min() != low.max() or high.min() != high.max():
        schema["description"] = _range_text(space)
    return schema


def _range_text(space: _ARRAYS) -> str:
    low, high = _bounds(space)
    return f"From {as_json(low)} to {as_json(high)}, element by element."


def _value_in(space: spaces.Space[Any], given: Any) -> Any:
    """`given` fits the space's schema."""
    if isinstance(space, spaces.Discrete):
        return int(given)
    if isinstance(space, spaces.Tuple):
        return tuple(_value_in(part, it) for part, it in zip(space.spaces, given, strict=True))
    if isinstance(space, spaces.Dict):
        return {name: _value_in(part, given[name]) for name, part in space.spaces.items()}
    if isinstance(space, _ARRAYS):
        return _array_in(space, given)
    return given


def _array_in(space: _ARRAYS, given: Any) -> Any:
    with suppress(OverflowError, FloatingPointError), np.errstate(over="raise"):
        array = np.array(given, dtype=space.dtype)
        if space.contains(array):
            return array
    raise WrongArguments(f"action: out of range. {_range_text(space)}")
