"""A chat completion, as loosely as servers write one."""

from typing import Any

from pydantic import BaseModel, Field


class Function(BaseModel, extra="allow"):
    name: str | None = None
    arguments: Any = None


class MadeCall(BaseModel, extra="allow"):
    id: str | None = Field(None, coerce_numbers_to_str=True)
    function: Function = Function()


class ChatMessage(BaseModel, extra="allow"):
    """A choice's message, with that choice's `finish_reason`."""

    content: str | list[dict[str, Any] | str] | None = None
    tool_calls: list[MadeCall] | None = None
    refusal: str | None = None
    finish_reason: str | None = None


class Usage(BaseModel):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None


class Choice(BaseModel):
    message: ChatMessage
    finish_reason: str | None = None


class Completion(BaseModel):
    choices: list[Choice] = Field(min_length=1)
    usage: Usage | None = None
