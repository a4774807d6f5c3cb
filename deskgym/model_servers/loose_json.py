"""Reads JSON as models write it."""

import ast
import json
import re
import warnings

from pydantic_core import from_json

_FENCED = re.compile(r"```\w*\s(.*)```", re.DOTALL)
_FENCE = re.compile(r"\A```(?:json)?|```\Z")
_TRAILING_MARKS = re.compile(r"(?:\s|</?[\w|]+>)*+\Z")
_MAX_LITERAL = 100_000
_DECODER = json.JSONDecoder(strict=False)  # Models put real line breaks in their strings.


def unfenced(text: str) -> str:
    """The text without a Markdown fence that stands around all of it."""
    return _FENCE.sub("", text.strip())


def loosely(text: str) -> object:
    """The value that JSON or a Python literal stands for, or `...` if the text is neither."""
    text = text.strip()
    if fenced := _FENCED.fullmatch(text):
        text = fenced[1].strip()
    try:
        try:
            value, end = _DECODER.raw_decode(text)
            if not _TRAILING_MARKS.match(text, end):
                return ...
        except json.JSONDecodeError:
            if len(text) > _MAX_LITERAL or not text.startswith(("{", "[", "True", "False")):
                return ...
            with warnings.catch_warnings(action="ignore"):  # of odd escapes in its strings
                value = ast.literal_eval(text)
        return from_json(json.dumps(value, allow_nan=False, ensure_ascii=False).encode())
    except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        return ...
