"""An agent loop for verl. docs/trainers.md shows its use.

verl's own tool loop would drop `items` from schemas, cut results short, and turn an outage into
a result for the model, which is then paid for half an episode.
"""

# mypy: disable-error-code="import-not-found, import-untyped, misc"

from collections.abc import Iterable
from typing import Any
from uuid import uuid4

from verl.experimental.agent_loop.agent_loop import AgentLoopBase, AgentLoopOutput
from verl.experimental.agent_loop.tool_parser import ToolParser
from verl.tools.schemas import OpenAIFunctionToolSchema
from verl.utils.profiler import simple_timer

from agent_client import Client, SetupError, Split
from agent_client.adapters import _instances
from agent_client.adapters._settings import Settings
from agent_client.prompts import Message
from agent_client.rollouts import AsyncRollout
from deskgym.model_servers.reasoning import said
from deskgym.schemas import arms

__all__ = ["DeskgymAgentLoop", "dataset_rows"]

# verl's parser for this format cuts a list or an object off at its first comma.
_READ_BY_US = ("gemma4",)


def dataset_rows(
    client: Client,
    scenarios: _instances.Mix,
    seeds: Iterable[int],
    *,
    split: Split = "train",
    system_prompt: str | None = None,
    name: str = "deskgym",
) -> list[dict[str, Any]]:
    """The rows for `data.train_files`. Each names an instance, which its whole group plays.

    Args:
        client: A sync client, which is asked for the scenarios.
        scenarios: Names or globs, or a mapping from them to weights. The scenarios that one glob
            matches share its weight, and all take turns in proportion.
        seeds: One for each row, such as `range(1000)`.
        split: "train" or "test".
        system_prompt: By default ours. With "", there is no system message.
        name: The agent loop's name in verl's configuration.

    Returns:
        A row for each seed, whose user's message is left for the episode to fill in.

    Raises:
        UnknownScenario: A name or glob matches nothing.
        InvalidRequest: There is no seed, or a seed or weight is wrong.
    """
    rows = _instances.rows(client, scenarios, seeds, split, system_prompt)
    return [row | {"agent_name": name} for row in rows]


class DeskgymAgentLoop(AgentLoopBase):
    """Plays a row's episode, token in and token out. One with no reward raises."""

    def __init__(self, *args: Any, settings: Any = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if misplaced := sorted(kwargs.keys() & Settings.model_fields):
            raise SetupError(f"{', '.join(misplaced)}: put the loop's settings under `settings:`")
        self._settings = Settings(**(settings or {}))
        self._format = self.rollout_config.multi_turn.format
        self._parser = ToolParser.get_tool_parser(self._format, self.tokenizer)

    async def run(self, sampling_params: dict[str, Any], **row: Any) -> AgentLoopOutput:
        """Plays one row's episode.

        Args:
            sampling_params: For each of the model's turns.
            row: The columns that `dataset_rows` gave.

        Returns:
            The tokens, with a mask that leaves out all but the model's own, and the reward.

        Raises:
            DeskgymError: It has no reward, its prompt does not fit, or it has a picture.
        """
        info = row["extra_info"]
        labels = {"step": str(int(row["global_steps"]))} if "global_steps" in row else {}
        starting = self._settings.start(info["scenario"], info["seed"], info["split"], **labels)
        async with await starting as rollout:
            output = await self._play(rollout, row["raw_prompt"], sampling_params)
            outcome = await rollout.finish()
        output.reward_score = outcome.required_reward()
        output.extra_fields["reward_extra_info"] = outcome.counts
        return output

    async def _play(
        self, rollout: AsyncRollout, prompt: Any, sampling: dict[str, Any]
    ) -> AgentLoopOutput:
        rollout.require_text("the adapter for verl")
        messages, tools = _instances.filled_in(prompt, rollout.opening()[-1]), rollout.tools
        rollout.messages[:] = messages
        ids = await self.ct_build_initial_tokens(messages, tools=tools)
        if len(ids) >= self.rollout_config.prompt_length:  # verl has cut off its beginning.
            raise SetupError(
                f"the prompt of {rollout.episode.scenario} does not fit in {len(ids)} tokens:"
                " raise data.max_prompt_length"
            )
        room, max_turns = (
            self.rollout_config.response_length,
            self.rollout_config.multi_turn.max_assistant_turns,
        )
        if stops := self._parser.stop_token_ids:
            sampling = sampling | {
                "stop_token_ids": [*(sampling.get("stop_token_ids") or ()), *stops]
            }
        schemas = [_for_parser(each["function"]) for each in tools]
        request_id, turns = uuid4().hex, 0
        mask: list[int] = []
        logprobs: list[float] | None = None
        timings: dict[str, float] = {}
        extras: dict[str, Any] = {}
        while True:
            with simple_timer("generate_sequences", timings):
                made = await self.server_manager.generate(
                    request_id=request_id, prompt_ids=ids, sampling_params=dict(sampling)
                )
            turns += 1
            # These say which weights made the first turn, and which the last.
            extras = made.extra_fields | extras
            extras["max_global_steps"] = made.extra_fields.get("max_global_steps")
            logprobs = logprobs or ([] if made.log_probs else None)
            merged, mask, logprobs = await self.ct_merge_assistant_token(
                ids, made.token_ids, mask, logprobs, assistant_logprobs=made.log_probs or None
            )
            ids = merged.token_ids
            text = self.tokenizer.decode(made.token_ids)
            if len(mask) > room:  # What is cut from the tokens must not earn a reward.
                rollout.messages.append({"role": "assistant", "content": text})
                break
            with simple_timer("tool_calls", timings):
                answers = await self._answers(rollout, text, schemas)
            if rollout.done or turns == max_turns:
                break
            before = [*messages, _turn_before(answers)]
            messages = [*before, *answers]
            merged, longer_mask, longer_logprobs = await self.ct_merge_context_msg(
                before, messages, ids, mask, logprobs, tools=tools
            )
            if len(longer_mask) >= room:
                break
            ids, mask, logprobs = merged.token_ids, longer_mask, longer_logprobs
        start = len(ids) - len(mask)
        return AgentLoopOutput(
            prompt_ids=ids[:start],
            response_ids=ids[start:][:room],
            response_mask=mask[:room],
            response_logprobs=logprobs[:room] if logprobs else None,
            routed_experts=_first(made.routed_experts, start + room),
            num_turns=2 * turns,
            metrics=timings,
            extra_fields=extras,
        )

    async def _answers(self, rollout: AsyncRollout, text: str, schemas: list[Any]) -> list[Message]:
        """Takes the calls that verl's parser finds outside the reasoning.

        If it finds none, our reader looks too. So a broken call is refused, and not taken for a
        stop, and a model still plays if `multi_turn.format` was left at its default.
        """
        found = []
        if self._format not in _READ_BY_US:
            ids = self.tokenizer.encode(said(text), add_special_tokens=False)
            _, found = await self._parser.extract_tool_calls(ids, schemas)
        if not found:
            return await rollout.reply(text)
        calls = [{"name": call.name, "arguments": call.arguments} for call in found]
        answers = await rollout.reply({"content": text, "tool_calls": calls})
        for answer, call in zip(answers, found, strict=True):
            if call.tool_call_id:
                answer["tool_call_id"] = call.tool_call_id
        return answers


def _for_parser(function: dict[str, Any]) -> Any:
    """A parser reads a value by its one type. Any other stays text, and is read by our schema."""
    parameters, fields = function["parameters"], {}
    for name, field in parameters.get("properties", {}).items():
        types = {arm.get("type", "string") for arm in arms(field, parameters)} - {"null"}
        fields[name] = {"type": types.pop() if len(types) == 1 else "string"}
    plain = {"type": "object", "properties": fields, "required": parameters.get("required", [])}
    return OpenAIFunctionToolSchema(type="function", function=function | {"parameters": plain})


def _turn_before(answers: list[Message]) -> Message:
    """Stands for the model's turn, whose own tokens are kept.

    verl renders it only to find how the answers join on, and templates refuse their own marks.
    """
    calls = [
        {"type": "function", "function": {"name": answer["name"], "arguments": {}}}
        for answer in answers
        if answer["role"] == "tool"
    ]
    if calls:
        return {"role": "assistant", "content": "", "tool_calls": calls}
    return {"role": "assistant", "content": "..."}


def _first(rows: Any, count: int) -> Any:
    return None if rows is None else rows[:count]
