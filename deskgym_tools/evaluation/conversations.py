"""A run's episodes as conversations for fine-tuning, alone or in preference pairs."""

import json
from typing import Any, TextIO

from agent_client import _prompts as prompts
from agent_client._wire import checked_action
from agent_client.tools import OfFamily, message_action, tool_definitions
from deskgym_tools.evaluation.folder import Run
from deskgym_tools.evaluation.record import Record
from deskgym_tools.evaluation.scratch import scratch_table

# Each instance's plays, from the best down beside those from the worst up.
_PAIRS = """
    SELECT best.instance, best.offset, worst.offset FROM ranked best JOIN ranked worst
    ON best.instance = worst.instance AND best.from_top = worst.from_bottom
    WHERE best.score > worst.score + 1e-9 AND best.may_win ORDER BY best.instance, best.from_top
"""
_RANKED = """
    CREATE TABLE ranked AS SELECT *,
        row_number() OVER (PARTITION BY instance ORDER BY score DESC, play) AS from_top,
        row_number() OVER (PARTITION BY instance ORDER BY score, play DESC) AS from_bottom
    FROM plays
"""


def write_chats(run: Run, only_successful: bool, file: TextIO) -> int:
    """A conversation for each scored episode that took a step, without the refused replies."""
    count = 0
    for record in run.records():
        if _has_conversation(record) and (record.success or not only_successful):
            chat = {"messages": _messages(record), **_about(record, run), "score": record.score}
            file.write(json.dumps(chat) + "\n")
            count += 1
    return count


def write_pairs(run: Run, only_successful: bool, file: TextIO) -> int:
    """Pairs an instance's best play with its worst, and so on inwards while their scores differ."""
    plays = (
        (
            repr((r.scenario, r.instance_hash, r.rules_version, r.grader)),
            r.episode_id or f"{r.seed:020} {r.repeat:05}",
            *(r.score, bool(r.success) or not only_successful, offset),
        )
        for r, _, offset in run.lines()
        if _has_conversation(r)
    )
    count = 0
    with scratch_table("plays (instance, play, score, may_win, offset)") as scratch:
        scratch.executemany("INSERT INTO plays VALUES (?, ?, ?, ?, ?)", plays)
        scratch.execute(_RANKED)
        for _, *offsets in scratch.execute(_PAIRS):
            chosen, rejected = map(run.record_at, offsets)
            (prompt, better), (_, worse) = (_split(_messages(r)) for r in (chosen, rejected))
            if better != worse:
                pair = {"prompt": prompt, "chosen": better, "rejected": worse}
                scores = {"score_chosen": chosen.score, "score_rejected": rejected.score}
                file.write(json.dumps(pair | _about(chosen, run) | scores) + "\n")
                count += 1
    return count


def _has_conversation(record: Record) -> bool:
    """Whether it is scored, and the agent did something that a model can be taught to do."""
    if record.status != "scored" or not record.actions:
        return False
    return bool(record.chosen_actions) or _can_stop(record)


def _offer(record: Record) -> OfFamily:
    return str(record.family) if record.tools is None else record.tools


def _can_stop(record: Record) -> bool:
    """With a reply tool, every message is a call. And an episode that was cut off chose no end."""
    return record.end == "stopped" and message_action(_offer(record), "") is None


def _about(record: Record, run: Run) -> dict[str, Any]:
    about: dict[str, Any] = {}
    if run.manifest.llm is None or run.manifest.llm.reply_format == "tools":
        about["tools"] = tool_definitions(_offer(record))
    about |= {"scenario": record.scenario, "seed": record.seed, "split": record.split}
    return about | ({"labels": record.labels} if record.episode_id else {})


def _messages(record: Record) -> list[prompts.Message]:
    actions = record.actions if _can_stop(record) else record.chosen_actions
    if record.transcript:
        return record.transcript.accepted(len(actions))
    offer = _offer(record)
    messages = prompts.opening(offer, record.observations[0])
    for step, action in enumerate(actions, 1):
        if step > 1:
            messages.append(prompts.answer_to(messages[-1], record.observations[step - 1]))
        typed = checked_action(str(record.family), action)
        messages.append(prompts.demonstration(offer, step, typed))
    return messages


def _split(messages: list[prompts.Message]) -> tuple[list[prompts.Message], list[prompts.Message]]:
    """The opening, and all from the first reply on."""
    first = [message["role"] for message in messages].index("assistant")
    return messages[:first], messages[first:]
