"""Finds tool calls that stand in a reply's text, as they do when no server has parsed them."""

import json
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

# What chat templates put around a call. A reply that holds one was meant as a call.
CALL_MARK = re.compile(
    r"<\|?tool_call|<function=|\[TOOL_CALLS\]|<\|python_tag\|>|to=functions\.|tool▁call▁begin"
    r"|<\w+:tool_call>|<｜DSML｜|<invoke name=|<function_calls>"
)
# How a call in bare JSON begins, even if it breaks off later.
CALL_START = re.compile(r'"(?:name|tool)":\s*"([\w-]+)",\s*"(?:arguments|parameters)"')
# A name that stands before its JSON: gpt-oss, Mistral, Llama, Kimi, DeepSeek.
_NAME_BEFORE = re.compile(
    r"(?:to=functions\.|\[TOOL_CALLS\]|<function=|<\|tool_call_begin\|>\s*functions\."
    r"|tool▁sep｜>|tool▁call▁begin｜>(?!function<))([\w-]+)[^{}]{0,100}\Z"
)
# Arguments in tags: Qwen3-Coder and Seed, GLM, MiniMax and DeepSeek V4. The last is Gemma's.
_TAGGED = re.compile(
    r"<function=([\w-]+)>\s*(?=<parameter=|</function>)"
    r"|<tool_call>\s*([\w-]+)\s*(?=<arg_key>|</tool_call>)"
    r'|<(?:｜DSML｜ ?)?invoke name="([\w-]+)">'
    r"|<\|tool_call>call:(?P<gemma>[\w-]+)(?=\{)"
)
_TAGGED_ARGUMENT = re.compile(
    r"\s*(?:<parameter=([^<>]+)>|<arg_key>([^<>]+)</arg_key>\s*<arg_value>"
    r'|<(?:｜DSML｜ ?)?parameter name="([^"<>]+)"(?: string="\w+")?>)'
    r"\n?(?P<value>.*?)\n?</(?:(?:｜DSML｜ ?)?parameter|arg_value)>",
    re.DOTALL,
)
_TAGGED_END = re.compile(r"\s*</(function|tool_call|(?:｜DSML｜ ?)?invoke)>")
# Gemma writes JSON with a quote mark of its own, no escapes, and keys that have no quotes.
_GEMMA_TEXT = re.compile(r'<\|"\|>(.*?)<\|"\|>|(?<=[{,])\s*([\w-]+)(?=:)', re.DOTALL)
_GEMMA_END = "<tool_call|>"
_MAX_CALLS = 200
_OBJECT_START = re.compile(r'\{\s*["}]')
_DECODER = json.JSONDecoder(strict=False)  # Models put real line breaks in their strings.


class WrittenCall(NamedTuple):
    name: str | None
    """None for a JSON object that names no tool."""
    arguments: Any
    fault: str | None = None


_BROKEN = WrittenCall(None, None, "the tool call is broken")


def written_calls(text: str) -> list[WrittenCall]:
    """Each call or other JSON object, fenced or not, and what is wrong with each broken one."""
    return list(islice(_each_call(text), _MAX_CALLS))


def _each_call(text: str) -> Iterator[WrittenCall]:
    at = 0
    while True:
        start, tagged = _OBJECT_START.search(text, at), _TAGGED.search(text, at)
        if tagged and not (start and start.start() < tagged.start()):
            call, at = (_gemma if tagged["gemma"] else _tagged)(text, tagged)
            yield call
            continue
        if not start:
            return
        named = _NAME_BEFORE.search(text, max(at, start.start() - 200), start.start())
        try:
            found, at = _DECODER.raw_decode(text, start.start())
            yield WrittenCall(named[1], found) if named else _call(found)
        except json.JSONDecodeError as error:
            at = max(error.pos, start.end())
            yield WrittenCall(None, None, f"the JSON is broken ({error.msg})")
        except (ValueError, RecursionError):
            at = len(text)
            yield WrittenCall(None, None, "the JSON is too deep, or a number in it too long")


def _call(found: dict[str, Any]) -> WrittenCall:
    call = found["function"] if isinstance(found.get("function"), dict) else found
    name = call.get("name", call.get("tool"))
    others = call.keys() - {"name", "tool", "type", "id"}
    for key in ("arguments", "parameters"):
        if isinstance(name, str) and (key in others or not others):
            return WrittenCall(name, call.get(key))
    return WrittenCall(None, found)


def _tagged(text: str, start: re.Match[str]) -> tuple[WrittenCall, int]:
    """Every value is text here. The schema then tells which stand for something else."""
    arguments, at = {}, start.end()
    while argument := _TAGGED_ARGUMENT.match(text, at):
        arguments[argument[1] or argument[2] or argument[3]] = argument["value"]
        at = argument.end()
    if not _TAGGED_END.match(text, at):
        return _BROKEN, len(text)
    return WrittenCall(start[1] or start[2] or start[3], arguments), at


def _gemma(text: str, start: re.Match[str]) -> tuple[WrittenCall, int]:
    end = text.find(_GEMMA_END, start.end())
    if end < 0:  # A server leaves out the token at which it stopped.
        end = len(text)
    written = text[start.end() : end]
    as_json = _GEMMA_TEXT.sub(lambda found: json.dumps(found[2] or found[1]), written)
    try:
        return WrittenCall(start["gemma"], _DECODER.decode(as_json)), end
    except (ValueError, RecursionError):
        return _BROKEN, len(text)
