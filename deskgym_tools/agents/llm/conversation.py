"""A model's conversation over one episode."""

import json
import re
from collections import deque
from itertools import repeat
from typing import Any

from agent_client import Action, Observation, ToolCall, prompts
from agent_client.replies import Reply, read_reply
from agent_client.tools import Call
from deskgym.images import Content
from deskgym.model_servers.content import content_of, joined
from deskgym.model_servers.dialects import REASONING_FIELDS
from deskgym.model_servers.responses import OUTPUT_ITEMS
from deskgym_tools.agents.llm.completion import ChatMessage, MadeCall
from deskgym_tools.agents.llm.server import UNREADABLE, Answer, ModelServer
from deskgym_tools.agents.llm.settings import ModelSettings
from deskgym_tools.agents.player import Outage, Player, Transcript, Unparsed
from deskgym_tools.agents.protocol import Turn

_TRUNCATED = (
    "the server counted fewer tokens in a conversation that had grown, so it is cutting prompts"
    " short, as Ollama does past its context length: serve a longer context"
)


class ModelPlayer(Player):
    """It hands out a reply's calls one by one, and asks again when all have their results."""

    transcript: Transcript

    def __init__(self, server: ModelServer, settings: ModelSettings) -> None:
        self._server = server
        self._settings = settings
        self._seen: Observation | None = None
        self._fields: dict[str, Any] = {}
        self._how_to_answer = ""
        self._waiting: deque[tuple[Call, MadeCall | None]] = deque()
        self._reply: prompts.Message = {}
        self._any_taken = False
        self._calls_made = 0
        self._prompt_tokens = 0
        self._provider: object = None
        # By a message's place. A model goes on from its reasoning after a call's result.
        self._reasoning: dict[int, dict[str, Any]] = {}
        self.transcript = Transcript()

    async def act(self, observation: Observation, turn: Turn) -> Action | None:
        """Tells the model what its last call led to, and gives its next one, or None if it stops.

        Raises:
            Unparsed: Its reply holds no action.
            ContextOverflow: The conversation no longer fits.
            Outage: Its server gave no answer.
        """
        if self._seen is None:
            self._open(observation)
        elif turn.refusal is None:
            self._any_taken = True
            self._tell(observation.to_parts(since=self._seen))
        self._seen = observation
        if not self._waiting:
            await self._ask(observation)
        return self._next_call() if self._waiting else None

    def refused(self, reason: str) -> bool:
        """One reply is one try, however many of its calls fail."""
        message = self._tell(f"Error: {reason}. No step was used. {self._how_to_answer}")
        if message["role"] == "tool":
            message["weight"] = 0
        if not self._any_taken and not self._waiting:
            self._reply["weight"] = 0
        return not self._waiting

    def _open(self, observation: Observation) -> None:
        reply_format, system_prompt = self._settings.reply_format, self._settings.system_prompt
        task = observation.to_parts()
        self.transcript.messages += prompts.opening(observation, task, reply_format, system_prompt)
        self._fields = prompts.request_fields(observation, reply_format)
        self._how_to_answer = prompts.how_to_answer(observation, reply_format)

    def _tell(self, result: Content) -> prompts.Message:
        """Results of calls that were written as text share a message, so that roles alternate."""
        messages = self.transcript.messages
        if messages[-1]["role"] == "user":
            messages[-1]["content"] = joined(messages[-1]["content"], content_of(result))
        else:
            messages.append(prompts.answer_to(self._reply, result, -1))
        return messages[-1]

    async def _ask(self, observation: Observation) -> None:
        messages = self.transcript.messages
        shown = [
            {name: each[name] for name in each if name != "weight"} | self._reasoning.get(at, {})
            for at, each in enumerate(messages)
        ]
        answer = await self._server.ask(self._fields | {"messages": shown})
        reply = self._read(observation, answer.message)
        self._note(answer, reply)
        self._any_taken = False
        self._reply = {"role": "assistant", "content": reply.text}
        messages.append(self._reply)
        if reply.error or (reply.calls and not any(call.action for call in reply.calls)):
            self._reply |= {"content": _as_text(answer.message, reply), "weight": 0}
            raise Unparsed(reply.error or reply.calls[0].error)
        made = answer.message.tool_calls
        self._waiting.extend(zip(reply.calls, made or repeat(None), strict=False))
        carried = {OUTPUT_ITEMS, *REASONING_FIELDS} if made else {OUTPUT_ITEMS}
        reasoning = answer.message.model_dump(include=carried, exclude_none=True)
        self._reasoning[len(messages) - 1] = reasoning

    def _read(self, observation: Observation, message: ChatMessage) -> Reply:
        if message.finish_reason == UNREADABLE:
            return Reply("", error="the reply holds no action that the server could read")
        form = self._settings.reply_format
        reply = read_reply(observation, message, form=form, repair=self._settings.repair)
        if form != "tools" and reply.source == "message" and not reply.calls:
            return Reply(reply.text, error="the reply holds no action")
        return reply

    def _next_call(self) -> Action:
        """The conversation holds only calls that were tried, or the model would count on others."""
        call, made = self._waiting.popleft()
        if made:
            self._calls_made += 1
            calls = self._reply.setdefault("tool_calls", [])
            is_new = made.id and all(made.id != each["id"] for each in calls)
            call_id = made.id if made.id and is_new else prompts.call_id(self._calls_made)
            shown = call.action or _stand_in(made)
            calls += prompts.calling([(call_id, shown)])["tool_calls"]
            # Some servers sign a call, as Gemini does its reasoning, and want the signature back.
            calls[-1] |= made.model_dump(include={"extra_content"})
        if call.action is None:
            raise Unparsed(call.error)
        return call.action

    def _note(self, answer: Answer, reply: Reply) -> None:
        transcript = self.transcript
        transcript.replies.append(
            answer.message.model_dump(exclude={OUTPUT_ITEMS}, exclude_none=True)
        )
        for repair in (*answer.changes, *reply.repairs):
            transcript.repairs[repair] = transcript.repairs.get(repair, 0) + 1
        taken_in, given_out = answer.usage.totals()
        if given_out is not None:
            transcript.output_tokens = (transcript.output_tokens or 0) + given_out
        if taken_in is not None:
            transcript.input_tokens = (transcript.input_tokens or 0) + taken_in
            self._check_nothing_was_cut(answer, taken_in)

    def _check_nothing_was_cut(self, answer: Answer, tokens: int) -> None:
        """A model that saw only a part of its task must not be scored on it."""
        # Templates drop old reasoning, and a router's providers each count in their own way.
        is_comparable = answer.provider == self._provider and not any(self._reasoning.values())
        # A count of 0 is no count, and one with cached tokens may leave those out.
        if is_comparable and 0 < tokens + answer.usage.cached_tokens < self._prompt_tokens:
            raise Outage("model_rejected", _TRUNCATED)
        self._provider, self._prompt_tokens = answer.provider, tokens


# Servers reject a history with a broken call. So a reply with no other goes back as text, and
# beside good calls a broken one goes back with no arguments.
def _as_text(message: ChatMessage, reply: Reply) -> str:
    calls = [json.dumps(call.function.model_dump()) for call in message.tool_calls or ()]
    return "\n".join(filter(None, [reply.text, message.refusal, *calls])) or "(no answer)"


def _stand_in(made: MadeCall) -> ToolCall:
    return ToolCall(tool=re.sub(r"[^A-Za-z0-9_-]", "_", made.function.name or "_")[:64])
