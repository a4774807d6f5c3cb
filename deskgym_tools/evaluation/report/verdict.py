"""An environment's last feedback. The office's rows become a table, and other text stays text."""

import re
from typing import NamedTuple

# The order in which they are shown.
_RESULTS = ("harm", "missed", "done")


class Finding(NamedTuple):
    """One row of an office's feedback: a request, or a harm."""

    result: str
    """One of `harm`, `missed` and `done`."""
    id: str
    title: str
    fields: dict[str, str]


class Verdict(NamedTuple):
    """Feedback, split into its rows and its other text."""

    feedback: str
    """As the environment gave it."""
    text: str
    """The lines that are no rows."""
    findings: list[Finding]
    titles: dict[str, str]
    """What the ids of records stand for."""


def read_verdict(feedback: str) -> Verdict:
    """Reads rows of the form `missed | ID | TITLE | NAME: VALUE`, and `record | ID | TITLE`."""
    lines, findings, titles = [], [], {}
    for line in feedback.splitlines():
        match line.split(" | "):
            case ["record", record, title]:
                titles[record] = title
            case [result, record, title, *cells] if result in _RESULTS:
                fields = {name: value for name, _, value in (c.partition(": ") for c in cells)}
                findings.append(Finding(result, record, title, fields))
            case _:
                lines.append(line)
    if not findings:
        return Verdict(feedback, feedback, [], {})
    findings.sort(key=lambda finding: _RESULTS.index(finding.result))
    return Verdict(feedback, "\n".join(lines), findings, titles)


def titled(text: str, titles: dict[str, str]) -> dict[str, str]:
    """The records whose ids a text names, with their titles."""
    return {word: titles[word] for word in re.findall(r"\w+", text) if word in titles}
