"""A run's episodes as CSV, and as conversations for fine-tuning."""

import csv
import json
from collections.abc import Iterable, Iterator
from typing import Any, TextIO

from agent_client import _prompts as prompts
from agent_client._prompts import ReplyFormat
from agent_client._wire import checked_action
from agent_client.tools import tool_definitions
from deskgym_tools.evaluation.log_lines import action_text
from deskgym_tools.evaluation.record import Record

_PLAIN = (
    *("scenario", "seed", "repeat", "split", "status", "score", "optimum", "success", "end"),
    *("instance_hash", "rules_version", "grader"),
)
_DERIVED = ("steps", "refusals", "input_tokens", "output_tokens", "fault", "rewards", "actions")
_MAX_CELL = 32_000  # A spreadsheet's cell holds 32,767 characters.
_MAX_EXACT = 10**15  # A spreadsheet rounds a longer number.


def write_csv(records: Iterable[Record], components: list[str], file: TextIO) -> int:
    """A row for each episode, with a column for the total of each of these components."""
    file.write("\ufeff")  # Without it, Excel does not read UTF-8.
    table = csv.writer(file)
    table.writerow([*_PLAIN, *_DERIVED, *(f"component_{name}" for name in components)])
    count = 0
    for record in records:
        transcript, totals = record.transcript, record.component_totals()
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
        ]
        table.writerow(map(_cell, row))
        count += 1
    return count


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


def write_chats(records: Iterable[Record], reply_format: ReplyFormat, file: TextIO) -> int:
    """A conversation for each scored episode that took a step, without the refused replies."""
    count = 0
    for record in records:
        if record.status == "scored" and record.actions and record.family:
            if record.transcript:
                messages = _accepted(record.transcript.messages, len(record.actions))
            else:
                messages = _as_if_by_a_model(record, record.family)
            chat: dict[str, Any] = {"messages": list(messages)}
            if reply_format == "tools":
                chat["tools"] = tool_definitions(record.family)
            file.write(json.dumps(chat) + "\n")
            count += 1
    return count


def _accepted(messages: list[prompts.Message], steps: int) -> Iterator[prompts.Message]:
    remaining = iter(messages)
    for message in remaining:
        if message.get("weight") == 0:
            next(remaining, None)  # the error that answered it
            continue
        yield message
        steps -= message["role"] == "assistant"
        if not steps:
            return


def _as_if_by_a_model(record: Record, family: str) -> Iterator[prompts.Message]:
    yield from prompts.opening(family, record.observations[0])
    for step, action in enumerate(record.actions, 1):
        call = prompts.demonstration(family, step, checked_action(family, action))
        yield call
        if step < len(record.actions):
            yield prompts.answer_to(call, record.observations[step])
