"""Words the faults of a user's file: the file, the line, the field, and what would be right."""

import re
from collections.abc import Sequence
from difflib import get_close_matches
from pathlib import Path

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from deskgym.errors import quoted
from deskgym.user_files.documents import Document, Fault, Place
from deskgym.user_files.fields import fields_at

_MAX_SHOWN = 10
# A check across fields starts its message with the path of the one at fault.
_LEADING_PATH = re.compile(r"([a-z_]+(?:\[\d+\]|\.[a-z_]+)*): ")
_WANTED = {
    "model_type": "fields, each as `name: value`",
    "dict_type": "entries, each as `name: value` with no `- ` before it",
    "list_type": "a list, with `- ` before each entry or [ ] around them",
    "tuple_type": "a list, with `- ` before each entry or [ ] around them",
    "string_type": "text, in quotes if it starts with { or [ or has a colon in it",
    "int_type": "a whole number",
    "int_parsing": "a whole number, in digits alone",
    "float_type": "a number",
    "float_parsing": "a number such as 0.75",
    "bool_type": "true or false",
    "bool_parsing": "true or false",
}


def faults_in(error: ValidationError, model: type[BaseModel], document: Document) -> list[Fault]:
    """Those that a report shows. Wording one takes a while, and a file may have thousands."""
    faults = []
    for details in error.errors(include_url=False)[:_MAX_SHOWN]:
        place, text = details["loc"], _worded(details, model)
        if details["type"] == "value_error" and (path := _LEADING_PATH.match(text)):
            steps = re.findall(r"\w+", path[1])
            place += tuple(int(step) if step.isdigit() else step for step in steps)
            text = text[path.end() :]
        faults.append(Fault(text, place, document.line_of(place)))
    return faults


def report(path: Path, faults: Sequence[Fault], in_all: int = 0) -> str:
    """A line for each fault, in the form that editors and terminals turn into links."""
    name = str(path) if str(path).isprintable() else repr(str(path))
    lines = [
        ": ".join(filter(None, (f"{name}:{f.line}" if f.line else name, _path(f.place), str(f))))
        for f in faults
    ]
    if in_all > len(faults):
        lines.append(f"{name}: and {in_all - len(faults)} more")
    return "\n".join(lines)


def _path(place: Place) -> str:
    steps = (
        f".{step}"
        if isinstance(step, str) and re.fullmatch(r"\w{1,60}", step)
        else f"[{quoted(step)}]"
        for step in place
    )
    return "".join(steps).removeprefix(".")


def _worded(details: ErrorDetails, model: type[BaseModel]) -> str:
    kind, message = details["type"], details["msg"]
    if kind == "value_error":
        return message.removeprefix("Value error, ")
    if kind == "missing":
        return "missing or empty: it is required"
    if kind == "extra_forbidden":
        *parent, name = details["loc"]
        known = fields_at(model.model_json_schema(), tuple(parent))
        nearest = get_close_matches(str(name)[:60], known, 1)
        return f"unknown field: use {', '.join(nearest or known)}"
    if kind in _WANTED:
        return f"found {quoted(details['input'])}: use {_WANTED[kind]}"
    if kind in ("too_short", "too_long"):
        limit = details["ctx"]
        bound = (
            f"least {limit['min_length']}"
            if "min_length" in limit
            else f"most {limit['max_length']}"
        )
        return f"{len(details['input'])} entries: use at {bound}"
    return f"found {quoted(details['input'])}: it {message.partition(' ')[2]}"
