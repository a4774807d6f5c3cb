"""Tells what a model says from what it only thought. Agents' replies and verdicts both need it."""

import re
from collections.abc import Mapping

_SAID = ("text", "output_text")
_TAGS = "think|thinking|thought|reasoning|seed:think"
_START = re.compile(
    rf"<({_TAGS})>|\[THINK\]|◁think▷|<\|channel\|>analysis|<\|channel>thought"
    r"|<\|begin_of_thought\|>|<\|START_THINKING\|>",
    re.IGNORECASE,
)
# A chat template may open the block itself, so that the reply holds its end alone. In gpt-oss's
# format the reasoning ends where the answer or a tool call begins.
_END = re.compile(
    rf"</({_TAGS})>|\[/THINK\]|◁/think▷|<channel\|>|<\|end_of_thought\|>|<\|END_THINKING\|>"
    r"|<\|channel\|>final[^\n]{0,40}?<\|message\|>|<\|end\|>(?=\s*<\|start\|>)",
    re.IGNORECASE,
)
_END_OF_TURN = re.compile(
    r"(<\|(im_end|eot_id|eom_id|endoftext|end|return|user|observation)\|>|<end_of_turn>|<turn\|>"
    r"|\[e~\[|<｜end▁of▁sentence｜>|<seed:eos>)\s*\Z"
)


def said(content: object) -> str:
    """The text of a message's `content`, a string or a list of parts, without its reasoning.

    Reasoning that was cut off before its end is left out too.
    """
    text = _joined(content)
    if ends := list(_END.finditer(text)):
        text = text[ends[-1].end() :]
    if start := _START.search(text):
        text = text[: start.start()]
    return _END_OF_TURN.sub("", text).strip()


def _joined(content: object) -> str:
    if not isinstance(content, list | tuple):
        return content if isinstance(content, str) else ""
    parts = (
        part.get("text")
        if isinstance(part, Mapping) and part.get("type", "text") in _SAID
        else part
        for part in content
    )
    return "".join(part for part in parts if isinstance(part, str))
