"""A chat completion, as loosely as servers write one."""

from typing import Any

from pydantic import AliasChoices, BaseModel, Field


def _named(*kinds: str) -> AliasChoices:
    return AliasChoices(*(f"{kind}_tokens" for kind in kinds))


class Function(BaseModel, extra="allow"):
    """The tool that a call names, and its arguments as they came."""

    name: str | None = None
    arguments: Any = None


class MadeCall(BaseModel, extra="allow"):
    """One of a message's `tool_calls`."""

    id: str | None = Field(None, coerce_numbers_to_str=True)
    function: Function = Function()


class ChatMessage(BaseModel, extra="allow"):
    """A choice's message, with that choice's `finish_reason`."""

    content: str | list[dict[str, Any] | str] | None = None
    tool_calls: list[MadeCall] | None = None
    refusal: str | None = None
    finish_reason: str | None = None


class TokenDetails(BaseModel):
    """The parts of a count of tokens that some servers give apart."""

    cached_tokens: int | None = None
    reasoning_tokens: int | None = None


class Usage(BaseModel):
    """By the names of chat completions, or of the Responses API."""

    prompt_tokens: int | None = Field(None, validation_alias=_named("prompt", "input"))
    completion_tokens: int | None = Field(None, validation_alias=_named("completion", "output"))
    total_tokens: int | None = None
    prompt_tokens_details: TokenDetails | None = None
    completion_tokens_details: TokenDetails | None = None

    @property
    def cached_tokens(self) -> int:
        """The prompt's tokens that came from the server's cache, or 0."""
        return (self.prompt_tokens_details and self.prompt_tokens_details.cached_tokens) or 0

    def totals(self) -> tuple[int | None, int | None]:
        """All the tokens in and out. Some servers count the reasoning, or the cached, apart."""
        taken_in, given_out = self.prompt_tokens, self.completion_tokens
        details = self.completion_tokens_details
        reasoning = (details and details.reasoning_tokens) or 0
        if taken_in is None or given_out is None:
            return taken_in, given_out
        apart = (self.total_tokens or 0) - taken_in - given_out
        if apart <= 0:
            return taken_in, given_out + reasoning if reasoning > given_out else given_out
        if apart - self.cached_tokens in (0, reasoning):
            return taken_in + self.cached_tokens, given_out + apart - self.cached_tokens
        return taken_in, given_out + apart


class Choice(BaseModel):
    """One of a completion's replies."""

    message: ChatMessage
    finish_reason: str | None = None


class Completion(BaseModel):
    """The body of a server's answer."""

    choices: list[Choice] = Field(min_length=1)
    usage: Usage | None = None
    provider: Any = None
    """Who answered, if the server is a router."""
