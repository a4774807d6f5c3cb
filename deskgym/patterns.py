"""Random text that a regular expression matches, for strings in a schema that have a `pattern`."""

import random
import re
import string
from re import _parser  # type: ignore[attr-defined]  # The only way to a pattern's parts.
from typing import Any

_ALPHABET = string.ascii_letters + string.digits + " .,:-_@/+"
_CATEGORIES = {"DIGIT": r"\d", "WORD": r"\w", "SPACE": r"\s"}


def matching(pattern: str, rng: random.Random) -> str:
    """Lookarounds and references to groups are passed over, so check the result."""
    return _text(_parser.parse(pattern), rng)


def _text(parts: Any, rng: random.Random) -> str:
    return "".join(_part(kind, value, rng) for kind, value in parts)


def _part(kind: Any, value: Any, rng: random.Random) -> str:
    match kind.name:
        case "LITERAL":
            return chr(value)
        case "BRANCH":
            return _text(rng.choice(value[1]), rng)
        case "SUBPATTERN":
            return _text(value[-1], rng)
        case "MAX_REPEAT" | "MIN_REPEAT":
            least, most, parts = value
            count = rng.randint(least, min(most, least + 4))
            return "".join(_text(parts, rng) for _ in range(count))
        case "IN":
            named = [_members(*member) for member in value if member[0].name != "NEGATE"]
            if value[0][0].name == "NEGATE":
                named = ["".join(c for c in _ALPHABET if not any(c in each for each in named))]
            return rng.choice(rng.choice(named) or "?")
        case "ANY" | "NOT_LITERAL":
            return rng.choice([c for c in string.ascii_lowercase if ord(c) != value])
    return ""


def _members(kind: Any, value: Any) -> str:
    if kind.name == "CATEGORY":
        escape = _CATEGORIES[value.name.rpartition("_")[2]]
        return "".join(re.findall(escape.upper() if "NOT" in value.name else escape, _ALPHABET))
    first, last = value if kind.name == "RANGE" else (value, value)
    return "".join(map(chr, range(first, min(last, first + 255) + 1)))
