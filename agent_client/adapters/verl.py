"""An agent loop for verl. docs/trainers.md shows its use.

verl's own tool loop would drop `items` from schemas, cut results short, and turn an outage into
a result for the model, which is then paid for half an episode.
"""

# mypy: disable-error-code="import-not-found, import-untyped, misc"

from collections.abc import Iterable
from typing import Any
from uuid import uuid4

from verl.experimental.agent_loop.agent_loop import AgentLoopBase, AgentLoopOutput
from verl.utils.profiler import simple_timer

from agent_client import Client, SetupError, Split
from agent_client.adapters import _instances
from agent_client.adapters._settings import Settings
from agent_client.rollouts import AsyncRollout

__all__ = ["DeskgymAgentLoop", "dataset_rows"]


def dataset_rows(
    client: Client,
    scenarios: _instances.Mix,
    seeds: Iterable[int],
    *,
    split: Split = "train",
    system_prompt: str | None = None,
    name: str = "deskgym",
) -> list[dict[str, Any]]:
    """A row for each seed, for `data.train_files`. `name` is the agent loop's."""
    rows = _instances.rows(client, scenarios, seeds, split, system_prompt)
    return [row | {"agent_name": name} for row in rows]


class DeskgymAgentLoop(AgentLoopBase):
    """Plays a row's episode, token in and token out. One with no reward raises."""

    def __init__(self, *args: Any, settings: Any = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if misplaced := sorted(kwargs.keys() & Settings.model_fields):
            raise SetupError(f"{', '.join(misplaced)}: put the loop's settings under `settings:`")
        self._settings = Settings(**(settings or {}))

    async def run(self, sampling_params: dict[str, Any], **row: Any) -> AgentLoopOutput:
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
        messages, tools = _instances.filled_in(prompt, rollout.opening()[-1]), rollout.tools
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
            if len(mask) > room:  # What is cut from the tokens must not earn a reward.
                break
            text = self.tokenizer.decode(made.token_ids)
            with simple_timer("tool_calls", timings):
                answers = await rollout.reply(text)
            if rollout.done or turns == max_turns:
                break
            before = [*messages, {"role": "assistant", "content": text}]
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


def _first(rows: Any, count: int) -> Any:
    return None if rows is None else rows[:count]
