"""A tool's docstring, split into what the tool does and what each argument means."""

import inspect
import re
from collections.abc import Collection
from typing import NamedTuple

from docstring_parser import DocstringStyle, ParseError, parse

# docstring-parser drops the text that it doesn't know, such as a paragraph after `Args:`. So it is
# given only the sections on arguments, each under the one heading that it expects.
_HEADING = r"(?:Keyword |Other )?(?:Args|Arguments|Parameters|Params)"
_SECTIONS = {
    DocstringStyle.GOOGLE: (
        "Args:\n",
        rf"^{_HEADING}:[ \t]*\n(?P<entries>(?:[ \t]+.*\n?|\n)+)",
    ),
    DocstringStyle.NUMPYDOC: (
        "Parameters\n----------\n",
        rf"^{_HEADING}\n-{{3,}}[ \t]*\n(?P<entries>(?:(?!.+\n-{{3,}}).*\n?)+)",
    ),
    DocstringStyle.REST: (
        "",
        r"(?P<entries>(?:^:(?:param|type) .*\n?(?:[ \t]+.*\n?)*)+)",
    ),
}


class Docstring(NamedTuple):
    description: str
    notes: dict[str, str]
    """What it says of each argument, by name."""


def read_docstring(text: str, arguments: Collection[str]) -> Docstring:
    """Reads the styles of Google, NumPy and Sphinx.

    No text is lost: a section stays in the description unless each entry is about an argument.
    """
    text = inspect.cleandoc(text)
    notes: dict[str, str] = {}
    for style, (heading, pattern) in _SECTIONS.items():
        for section in list(re.finditer(pattern, text, re.MULTILINE | re.IGNORECASE)):
            entries = _entries(f"Summary.\n\n{heading}{section['entries']}", style)
            notes |= {name: note for name, note in entries if name in arguments and note}
            if entries and all(name in arguments and note for name, note in entries):
                text = text.replace(section[0], "", 1)
    return Docstring(text.strip(), notes)


def _entries(section: str, style: DocstringStyle) -> list[tuple[str, str]]:
    try:
        entries = parse(section, style).params
    except ParseError:
        return []
    return [
        (name.strip(" -*`"), " ".join((entry.description or "").split()))
        for entry in entries
        for name in entry.arg_name.split(",")
    ]
