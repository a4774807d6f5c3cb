"""Builds a model from fields that need no check, since protobuf has already typed them.

An observation has dozens of parts. `model_construct` is slower than validating them, so this sets
the same four slots that it does, and nothing else.
"""

from typing import Any, TypeVar

from pydantic import BaseModel

M = TypeVar("M", bound=BaseModel)

_new = object.__new__
_set_fields, _set_names, _set_extra, _set_private = (
    vars(BaseModel)[slot].__set__
    for slot in (
        "__dict__",
        "__pydantic_fields_set__",
        "__pydantic_extra__",
        "__pydantic_private__",
    )
)
_names: dict[type[BaseModel], set[str]] = {}  # shared, since a frozen model never adds to it


def trusted(kind: type[M], fields: dict[str, Any]) -> M:
    """`fields` must hold every field, in order, and becomes the model's own."""
    model = _new(kind)
    _set_fields(model, fields)
    _set_names(model, _names.get(kind) or _first_use(kind))
    _set_extra(model, None)
    _set_private(model, None)
    return model


def _first_use(kind: type[BaseModel]) -> set[str]:
    kind.model_rebuild()  # Its serializer is otherwise built by its first validation.
    return _names.setdefault(kind, set(kind.model_fields))
