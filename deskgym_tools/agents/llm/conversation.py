"""A model's conversation over one episode."""

import json

from agent_client import Action, Observation
from deskgym_tools.agents.llm import prompts
from deskgym_tools.agents.llm.replies import Reply, action_in
from deskgym_tools.agents.llm.server import Answer, ModelServer
from deskgym_tools.agents.llm.settings import ModelSettings
from deskgym_tools.agents.player import Player, Transcript, Unparsed
from deskgym_tools.agents.protocol import Turn


class ModelPlayer(Player):
    transcript: Transcript

    def __init__(self, server: ModelServer, settings: ModelSettings, family: str) -> None:
        self._server = server
        self._settings = settings
        self._family = family
        self._seen: Observation | None = None
        self.transcript = Transcript()

    async def act(self, observation: Observation, turn: Turn) -> Action:
        messages = self.transcript.messages
        messages += self._news(observation, turn)
        self._seen = observation
        answer = await self._server.ask(
            [{name: each[name] for name in each if name != "weight"} for each in messages],
            prompts.request_fields(self._family, self._settings.reply_format),
        )
        self._note(answer)
        try:
            action = action_in(answer.reply, self._family)
        except Unparsed:
            messages.append({"role": "assistant", "content": _as_text(answer.reply), "weight": 0})
            raise
        messages.append(self._accepted(answer.reply, action, observation.step + 1))
        return action

    def _news(self, observation: Observation, turn: Turn) -> list[prompts.Message]:
        family, reply_format = self._family, self._settings.reply_format
        if self._seen is None:
            system_prompt = self._settings.system_prompt
            return prompts.opening(family, reply_format, system_prompt, observation.to_text())
        last = self.transcript.messages[-1]
        if turn.refusal is None:
            return [prompts.answer_to(last, observation.to_text(since=self._seen))]
        last["weight"] = 0  # It may have parsed here, and been refused by the service.
        request = prompts.how_to_answer(family, reply_format)
        return [prompts.answer_to(last, f"Error: {turn.refusal}. No step was used. {request}")]

    def _accepted(self, reply: Reply, action: Action, step: int) -> prompts.Message:
        """Only the call that was taken, so that the model does not think the others were."""
        if not reply.tool_calls:
            return {"role": "assistant", "content": reply.text}
        call = reply.tool_calls[0]
        arguments = action.model_dump_json(exclude_unset=True)
        message = prompts.tool_call(
            call.id or prompts.call_id(step), self._family, arguments, reply.text
        )
        # Some servers sign a call, as Gemini does its reasoning, and want the signature back.
        message["tool_calls"][0] |= call.model_dump(include={"extra_content"})
        return message

    def _note(self, answer: Answer) -> None:
        transcript = self.transcript
        transcript.replies.append(answer.reply.model_dump(exclude_none=True))
        if answer.input_tokens is not None:
            transcript.input_tokens = (transcript.input_tokens or 0) + answer.input_tokens
        if answer.output_tokens is not None:
            transcript.output_tokens = (transcript.output_tokens or 0) + answer.output_tokens


def _as_text(reply: Reply) -> str:
    """A refused call goes back as text, since servers reject a history with a broken one."""
    calls = [json.dumps(call.function.model_dump()) for call in reply.tool_calls or ()]
    return "\n".join(filter(None, [reply.text, reply.refusal, *calls])) or "(no answer)"
