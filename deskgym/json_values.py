"""Values that pydantic can't write as JSON by itself, such as those of NumPy and pandas.

They are known by the names of their types, so that neither library has to be imported.
"""

from collections.abc import Collection, Mapping
from typing import Any


def plain(value: Any) -> Any:
    """The same value in Python's own types. Pass this function as `fallback` to `to_json`.

    Raises:
        TypeError: The value has no JSON form.
    """
    kinds = {(kind.__module__.partition(".")[0], kind.__name__) for kind in type(value).__mro__}
    if ("pandas", "DataFrame") in kinds:
        is_numbered = value.index.names == [None] and value.index.dtype.kind == "i"
        return _without_gaps(value.reset_index(drop=is_numbered)).to_dict("records")
    if ("pandas", "Series") in kinds:
        return _without_gaps(value).to_dict()
    if ("pandas", "NAType") in kinds:
        return None
    if ("numpy", "generic") in kinds or ("numpy", "ndarray") in kinds:
        is_time = value.dtype.kind in "mM"  # `tolist` would give a count of nanoseconds.
        return (value.astype(str) if is_time else value).tolist()
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Collection):
        return list(value)
    raise TypeError(f"a value of the type {type(value).__name__} has no JSON form")


def _without_gaps(table: Any) -> Any:
    """A table or a column of pandas, with None for each of its marks for a missing value."""
    return table.astype(object).where(table.notna(), None)
