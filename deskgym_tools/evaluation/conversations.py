"""A run's episodes as conversations for fine-tuning, alone or in preference pairs."""

import hashlib
import json
from collections.abc import Iterator
from itertools import takewhile
from typing import Any

from agent_client import Image, prompts
from agent_client.prompts import Message
from agent_client.tools import message_action, tool_definitions
from deskgym_tools.evaluation.folder import Run
from deskgym_tools.evaluation.record import Record
from deskgym_tools.evaluation.saved_images import (
    FOLDER,
    image_urls,
    is_image_file,
    read_image,
    take_out_images,
)
from deskgym_tools.evaluation.scratch import scratch_table

Example = dict[str, Any]

# The columns that hold messages, each with the column that lists its pictures for Hugging Face.
_IMAGE_COLUMNS = {
    "messages": "images",
    "prompt": "images",
    "chosen": "images_chosen",
    "rejected": "images_rejected",
}
# Each task's plays, from the best down beside those from the worst up.
_PAIRS = """
    SELECT best.offset, worst.offset FROM ranked best JOIN ranked worst
    ON best.task = worst.task AND best.from_top = worst.from_bottom
    WHERE best.score > worst.score + 1e-9 AND best.may_win ORDER BY best.task, best.from_top
"""
_RANKED = """
    CREATE TABLE ranked AS SELECT *,
        row_number() OVER (PARTITION BY task ORDER BY score DESC, play) AS from_top,
        row_number() OVER (PARTITION BY task ORDER BY score, play DESC) AS from_bottom
    FROM plays
"""


def chats(run: Run, only_successful: bool) -> Iterator[Example]:
    """A conversation for each scored episode that took a step, without the refused replies."""
    for record in run.records():
        if _has_conversation(record, run) and (record.success or not only_successful):
            yield {"messages": _messages(record, run), **_about(record, run), "score": record.score}


def pairs(run: Run, only_successful: bool, one_turn: bool) -> Iterator[Example]:
    """Pairs a task's best play with its worst, and so on inwards while their scores differ."""
    plays = (
        (
            _setting(record, run),
            record.episode_id or f"{record.seed:020} {record.repeat:05}",
            record.score,
            bool(record.success) or not only_successful,
            offset,
        )
        for record, _, offset in run.lines()
        if _has_conversation(record, run)
    )
    with scratch_table("plays (task, play, score, may_win, offset)") as scratch:
        scratch.executemany("INSERT INTO plays VALUES (?, ?, ?, ?, ?)", plays)
        scratch.execute(_RANKED)
        for offsets in scratch.execute(_PAIRS):
            chosen, rejected = map(run.record_at, offsets)
            if pair := _pair(_messages(chosen, run), _messages(rejected, run), one_turn):
                scores = {"score_chosen": chosen.score, "score_rejected": rejected.score}
                yield pair | _about(chosen, run) | scores


def for_chat_templates(example: Example, run: Run) -> Example:
    """The example as Hugging Face's chat templates take it, in place of OpenAI's form.

    If the run has pictures, every `content` is a list of parts, as a processor demands. A picture's
    part only marks its place, and another column has the path of its file.
    """
    converted = dict(example)
    has_images = (run.path / FOLDER).is_dir()
    for name, image_column in _IMAGE_COLUMNS.items():
        if name not in example:
            continue
        messages = list(_with_objects(example[name]))
        if has_images:
            take_out_images(messages)
            files = (picture["url"] for picture in image_urls(messages))
            converted[image_column] = [str(run.path.resolve() / file) for file in files]
            messages = [each | {"content": _marked_parts(each["content"])} for each in messages]
        converted[name] = messages
    return converted


def _marked_parts(content: str | list[dict[str, Any]] | None) -> list[dict[str, Any]]:
    if not isinstance(content, list):
        return [{"type": "text", "text": content or ""}]
    return [{"type": "image"} if part["type"] == "image_url" else part for part in content]


def _with_objects(messages: list[Message]) -> Iterator[Message]:
    """A call's arguments become an object, and a result names the tool that gave it."""
    names: dict[str, str] = {}
    for message in messages:
        if message["role"] == "tool":
            yield message | {"name": names[message["tool_call_id"]]}
        elif "tool_calls" in message:
            calls = []
            for call in message["tool_calls"]:
                name = names[call["id"]] = call["function"]["name"]
                function = {"name": name, "arguments": json.loads(call["function"]["arguments"])}
                calls.append({"id": call["id"], "type": "function", "function": function})
            yield message | {"tool_calls": calls}
        else:
            yield message


def _setting(record: Record, run: Run) -> str:
    """What two plays must share to make a pair: the task, the rules, and the tools on offer."""
    tools = hashlib.sha256(repr([tool.name for tool in record.tools or ()]).encode()).hexdigest()
    task = run.manifest.task_of(record)
    return repr((record.scenario, task, record.rules_version, record.grader, tools))


def _pair(better: list[Message], worse: list[Message], one_turn: bool) -> Example | None:
    """Splits two conversations into a prompt and two endings. None if they teach nothing."""
    shared = 0
    for ours, theirs in zip(better, worse, strict=False):
        if _said(ours) != _said(theirs):
            break
        shared += 1
    if shared == len(better) == len(worse):
        return None
    if one_turn:
        chosen, rejected = better[shared : shared + 1], worse[shared : shared + 1]
        if [message["role"] for message in chosen + rejected] != ["assistant"] * 2:
            return None
        return {"prompt": better[:shared], "chosen": chosen, "rejected": rejected}
    # Where a task opens in several ways, each side keeps the opening that it answered.
    prompt = list(takewhile(lambda message: message["role"] != "assistant", better[:shared]))
    return {"prompt": prompt, "chosen": better[len(prompt) :], "rejected": worse[len(prompt) :]}


def _said(message: Message) -> object:
    """A message without the ids of its calls, which a server makes up anew each time."""
    calls = [call["function"] for call in message.get("tool_calls", ())]
    return message["role"], message["content"], calls


def _has_conversation(record: Record, run: Run) -> bool:
    """Whether its score holds, and the agent did something that a model can be taught to do."""
    if record.status != "scored" or not record.actions:
        return False
    if run.manifest.refusal_of(record.scenario, record.rules_version):
        return False
    return bool(record.chosen_actions) or _can_stop(record)


def _can_stop(record: Record) -> bool:
    """With a reply tool, every message is a call. And an episode that was cut off chose no end."""
    return record.end == "stopped" and message_action(record.offer(), "") is None


def _about(record: Record, run: Run) -> dict[str, Any]:
    about: dict[str, Any] = {}
    if run.manifest.llm is None or run.manifest.llm.reply_format == "tools":
        about["tools"] = tool_definitions(record.offer())
    about |= {"scenario": record.scenario, "seed": record.seed, "split": record.split}
    if record.fields:
        about["fields"] = record.field_texts()
    return about | ({"labels": record.labels} if record.episode_id else {})


def _messages(record: Record, run: Run) -> list[Message]:
    """In the form in which a model's server is sent them, with each picture as a data URL."""
    steps = len(record.actions if _can_stop(record) else record.chosen_actions)
    if record.transcript and not record.program:  # A program has its own tools and prompts.
        messages = record.transcript.accepted(steps)
        for picture in image_urls(messages):
            if is_image_file(picture["url"]):
                picture["url"] = read_image(run.path, picture["url"]).data_url
        return prompts.for_chat_api(messages)
    offer = record.offer()
    messages = prompts.opening(offer, _shown(record, 0, run))
    for step, call in enumerate(record.calls(record)[:steps], 1):
        if step > 1:
            messages.append(prompts.answer_to(messages[-1], _shown(record, step - 1, run)))
        messages.append(prompts.demonstration(offer, step, call))
    return prompts.for_chat_api(messages)


def _shown(record: Record, step: int, run: Run) -> list[str | Image]:
    parts = record.shown(step)
    return [part if isinstance(part, str) else read_image(run.path, part.file) for part in parts]
