"""A run's episodes as CSV."""

import codecs
import csv
import json
from typing import BinaryIO

from deskgym_tools.evaluation.folder import Run
from deskgym_tools.evaluation.log_lines import action_text

_PLAIN = (
    *("scenario", "seed", "repeat", "split", "status", "score", "optimum", "success", "end"),
    *("instance_hash", "rules_version", "grader"),
)
_DERIVED = ("steps", "refusals", "input_tokens", "output_tokens", "fault", "rewards", "actions")
_MAX_CELL = 32_000  # A spreadsheet's cell holds 32,767 characters.
_MAX_EXACT = 10**15  # A spreadsheet rounds a longer number.


def write_csv(run: Run, only_successful: bool, file: BinaryIO) -> int:
    """A row for each episode, with a column for each component's total, label and field."""
    components, labels, fields, has_crashes = _survey(run)
    extras = [] if run.plan else ["episode_id"]
    extras += ["repairs"] if run.manifest.llm else []
    extras += ["crashes"] if has_crashes else []
    table = csv.writer(codecs.getwriter("utf-8-sig")(file))  # Excel needs the BOM.
    named = [*(f"component_{name}" for name in components), *(f"label_{key}" for key in labels)]
    named += [f"field_{name}" for name in fields]
    table.writerow([*_PLAIN, *_DERIVED, *named, *extras])
    count = 0
    for record in run.records():
        if only_successful and not record.success:
            continue
        transcript, totals = record.transcript, record.component_totals()
        extra = {
            "episode_id": record.episode_id,
            "crashes": len(record.crashes),
            "repairs": transcript and sum(transcript.repairs.values()),
        }
        row = [
            *(getattr(record, name) for name in _PLAIN),
            len(record.rewards),
            len(record.refusals),
            transcript and transcript.input_tokens,
            transcript and transcript.output_tokens,
            record.fault and f"{record.fault.cause}: {record.fault.message}",
            json.dumps(record.rewards),
            " | ".join(map(action_text, record.actions)),
            *(None if record.score is None else totals.get(name, 0.0) for name in components),
            *map(record.labels.get, labels),
            *map(record.field_texts().get, fields),
            *map(extra.get, extras),
        ]
        table.writerow(map(_cell, row))
        count += 1
    return count


def _survey(run: Run) -> tuple[list[str], list[str], list[str], bool]:
    """The names of the components, the labels and the fields, and whether any call crashed."""
    has_crashes = False
    components: set[str] = set()
    labels: set[str] = set()
    fields: set[str] = set()
    for record in run.records():
        fields.update(record.fields)
        components.update(*record.components)
        labels.update(record.labels)
        has_crashes |= bool(record.crashes)
    return sorted(components), sorted(labels), sorted(fields), has_crashes


def _cell(value: object) -> object:
    """A leading apostrophe keeps a spreadsheet from taking text for a formula."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int) and value >= _MAX_EXACT:
        return f"'{value}"
    if not isinstance(value, str):
        return value
    is_formula = value.lstrip().startswith(("=", "+", "-", "@"))
    return ("'" * is_formula + value)[:_MAX_CELL]
