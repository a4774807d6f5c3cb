"""A program's calls to its model, and the transcript that they make."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import takewhile
from typing import Any

from pydantic import ValidationError

from deskgym.model_servers.dialects import REASONING_FIELDS
from deskgym_tools.agents.llm.completion import Usage
from deskgym_tools.agents.player import Transcript

Fields = dict[str, Any]

# A request is compared with this many earlier ones, for a program with several conversations.
_COMPARED = 8


@dataclass(frozen=True)
class ModelCall:
    """One request of a program's, and what the model answered."""

    request: Fields
    """The body as the server got it: of a chat completion, or of the Responses API."""
    reply: Fields
    """A chat message, with its `finish_reason`, its `usage` and all else that its choice held.

    If the server rejected the request, it has `error` and no more.
    """

    @property
    def prompt_token_ids(self) -> list[int] | None:
        """The prompt as the model saw it, if the server gave that."""
        return self.reply.get("prompt_token_ids")

    @property
    def token_ids(self) -> list[int] | None:
        """The tokens that the model wrote, if the server gave them."""
        return self.reply.get("token_ids")

    @property
    def logprobs(self) -> list[float] | None:
        """The log-probability of each token that the model wrote, if the server gave them."""
        tokens = (self.reply.get("logprobs") or {}).get("content")
        return [token["logprob"] for token in tokens] if tokens else None


class Recording:
    """The calls of one episode, in the order in which they were answered."""

    calls: list[ModelCall]
    saved_requests: list[Fields]
    """Each call's request without what an earlier one had. docs/harnesses.md has the format."""

    def __init__(self) -> None:
        self.calls, self.saved_requests = [], []

    def add(self, request: Fields, reply: Fields) -> None:
        """Keeps a call. The messages that it repeats take no more memory."""
        name, messages = _conversation_field(request), _conversation(request)
        saved: Fields = {"body": request}
        recent = range(len(self.calls))[-_COMPARED:]
        kept, earlier = max(((self._shared(at, request), at) for at in recent), default=(0, 0))
        if kept:
            before = self.calls[earlier].request
            changed = {key: value for key, value in request.items() if value != before[key]}
            saved = {"after": earlier, "kept": kept, "body": changed | {name: messages[kept:]}}
            request = before | changed | {name: before[name][:kept] + messages[kept:]}
        self.calls.append(ModelCall(request, reply))
        self.saved_requests.append(saved)

    @property
    def main_call(self) -> ModelCall | None:
        """The end of the longest conversation that has tools. Others make titles or summaries."""

        def weight(call: ModelCall) -> tuple[bool, int]:
            return bool(call.request.get("tools")), len(_conversation(call.request))

        return max(reversed(self.calls), key=weight, default=None)

    def messages(self) -> list[Fields]:
        """The main conversation, as chat messages."""
        if self.main_call is None:
            return []
        messages, reply = _as_chat(self.main_call.request), self.main_call.reply
        said = ("role", "content", "tool_calls", *REASONING_FIELDS)
        if "error" not in reply:
            messages.append({name: reply[name] for name in said if name in reply})
        return messages

    def write_into(self, transcript: Transcript) -> None:
        """Gives the transcript the main conversation, every reply and the counts of tokens."""
        transcript.messages = self.messages()
        transcript.replies = [call.reply for call in self.calls]
        totals = list(_token_totals(transcript.replies))
        transcript.input_tokens = _sum([taken_in for taken_in, _ in totals])
        transcript.output_tokens = _sum([given_out for _, given_out in totals])

    def _shared(self, earlier: int, request: Fields) -> int:
        """How many first messages two requests share, if they have the same fields."""
        before = self.calls[earlier].request
        if before.keys() != request.keys():
            return 0
        pairs = zip(_conversation(before), _conversation(request), strict=False)
        return sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], pairs))


def _conversation_field(request: Fields) -> str:
    return "messages" if "messages" in request else "input"


def _conversation(request: Fields) -> list[Any]:
    """Empty if the request holds no list, as when its input is one text."""
    messages = request.get(_conversation_field(request))
    return messages if isinstance(messages, list) else []


def _as_chat(request: Fields) -> list[Fields]:
    messages: list[Fields] = []
    for role, name in (("system", "instructions"), ("user", "input")):
        if isinstance(request.get(name), str):
            messages.append({"role": role, "content": request[name]})
    for item in _conversation(request):
        match item:
            case {"type": "function_call", "call_id": call_id, "name": name, "arguments": given}:
                if not messages or messages[-1]["role"] != "assistant":
                    messages.append({"role": "assistant", "content": ""})
                function = {"name": name, "arguments": given}
                call = {"id": call_id, "type": "function", "function": function}
                earlier = messages[-1].get("tool_calls") or []
                messages[-1] = messages[-1] | {"tool_calls": [*earlier, call]}
            case {"type": "function_call_output", "call_id": call_id, "output": output}:
                messages.append({"role": "tool", "tool_call_id": call_id, "content": output})
            case {"role": str()}:
                messages.append(item)
    return messages


def _token_totals(replies: Sequence[Fields]) -> Iterator[tuple[int | None, int | None]]:
    for reply in replies:
        with suppress(ValidationError):
            yield Usage.model_validate(reply.get("usage")).totals()


def _sum(counts: Sequence[int | None]) -> int | None:
    known = [count for count in counts if count is not None]
    return sum(known) if known else None
