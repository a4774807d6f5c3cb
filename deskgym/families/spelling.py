"""Enumerated values and titles as people and models type them."""

import re
import unicodedata
from typing import Any, get_args

from pydantic import BeforeValidator

from deskgym.errors import quoted

# What keyboards, word processors and models put in place of ' " and -.
_KEYBOARD = str.maketrans(
    dict.fromkeys("‘’‚‛‹›′ʼʹ`´＇｀", "'")
    | dict.fromkeys("“”„‟«»″ʺ", '"')
    | dict.fromkeys("‐‑‒–—―−﹘", "-")
)
# Soft hyphens, zero-width and direction marks, and the selectors of an emoji's style.
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\ufeff]")
_DASH = re.compile(" ?-[- ]*")


def folded(text: str) -> str:
    """The form in which titles are compared: one for all ways of typing the same text."""
    if not text.isascii():
        text = unicodedata.normalize("NFKD", _INVISIBLE.sub("", text).translate(_KEYBOARD))
    text = " ".join(text.casefold().split()).replace("`", "'").replace("''", '"')
    return _DASH.sub("-", text) if "-" in text else text


def any_case(literal: Any) -> BeforeValidator:
    """Accepts a `Literal`'s values in any letter case, with spaces around them."""
    *others, last = values = get_args(literal)
    by_folded = {value.casefold(): value for value in values}

    def read(value: object) -> object:
        if isinstance(value, str) and (known := by_folded.get(value.strip().casefold())):
            return known
        raise ValueError(f"unknown value {quoted(value)}: use {', '.join(others)} or {last}")

    return BeforeValidator(read)
