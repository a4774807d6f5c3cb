"""The task `deskgym/play`, which `inspect eval` finds by entry point. See docs/trainers.md."""

# mypy: disable-error-code="import-not-found, untyped-decorator"

from collections.abc import Callable
from typing import Any, TypeVar

import anyio
from inspect_ai import Task, task
from inspect_ai.dataset import Sample
from inspect_ai.model import (
    ChatMessageSystem,
    ChatMessageTool,
    ChatMessageUser,
    ContentImage,
    ContentReasoning,
    ContentText,
    ModelOutput,
    get_model,
)
from inspect_ai.scorer import Score, Scorer, Target, grouped, mean, scorer, stderr
from inspect_ai.solver import Generate, Solver, TaskState, solver
from inspect_ai.tool import ToolInfo
from inspect_ai.util import LimitExceededError, sample_limits

from agent_client import Client, SetupError, Split
from agent_client._wire import checked_split, whole
from agent_client.adapters._instances import weights
from agent_client.adapters._settings import Settings
from agent_client.prompts import SYSTEM_PROMPT, Message
from agent_client.rollouts import AsyncRollout, Outcome
from deskgym.model_servers.content import is_image
from deskgym.model_servers.dialects import Response

__all__ = ["play"]

Named = TypeVar("Named", bound=Callable[..., Any])

_KEY = "deskgym"
_CLOCK_SLACK = 0.1  # A limit's timer may start a moment before its count of seconds does.
_MESSAGES = {"system": ChatMessageSystem, "user": ChatMessageUser, "tool": ChatMessageTool}


def _of_deskgym(function: Named) -> Named:
    """Inspect names a task after its module's package, which must be the entry point's name."""
    function.__module__ = "deskgym"
    return function


@task
@_of_deskgym
def play(
    scenarios: str | list[str] = "office/level-1",
    seeds: int = 20,
    split: Split = "test",
    system_prompt: str = SYSTEM_PROMPT,
    **settings: Any,
) -> Task:
    """A task whose samples are episodes, each scored by its reward.

    Args:
        scenarios: Names or globs.
        seeds: How many instances of each scenario, counted from seed 0.
        split: "train" or "test".
        system_prompt: With "", there is no system message.
        settings: Such as `address`, `labels` and `reward`.

    Raises:
        UnknownScenario: A name or glob matches nothing.
    """
    checked, split = Settings(**settings), checked_split(split)
    samples = [
        Sample(
            scenario.description,
            id=f"{scenario.name}:{seed}",
            metadata={"scenario": scenario.name, "seed": seed, "split": split},
        )
        for scenario, _ in weights(checked.client(Client), scenarios)
        for seed in range(whole("seeds", seeds))
        if seed < (scenario.sizes.get(split, seeds) if scenario.seeded else 1)
    ]
    return Task(samples, solver=episode(system_prompt, **settings), scorer=[reward(), counts()])


@solver
@_of_deskgym
def episode(system_prompt: str, **settings: Any) -> Solver:
    """The solver, which plays a sample's episode to its end with Inspect's model."""
    checked = Settings(**settings)

    async def solve(state: TaskState, generate: Generate) -> TaskState:
        row = state.metadata
        rollout = await checked.start(row["scenario"], row["seed"], row["split"])
        error = None
        try:
            await _converse(rollout, state, system_prompt)
        except BaseException as raised:  # A sample that meets one of Inspect's limits is scored.
            error = None if _is_limit(raised) else raised
            raise
        finally:
            with anyio.CancelScope(shield=True):
                try:
                    if error is None:
                        state.store.set(_KEY, _logged(await rollout.finish()))
                finally:
                    await rollout.close(error)
        return state

    return solve


def _is_limit(error: BaseException) -> bool:
    """The limits on time cancel a sample, but so does the end of an evaluation that has failed."""
    if not isinstance(error, anyio.get_cancelled_exc_class()):
        return isinstance(error, LimitExceededError)
    limits = sample_limits()
    left = [limits.time.remaining, limits.working.remaining]
    return any(seconds is not None and seconds <= _CLOCK_SLACK for seconds in left)


async def _converse(rollout: AsyncRollout, state: TaskState, system_prompt: str) -> None:
    state.messages = [_message(each) for each in rollout.opening(system_prompt=system_prompt)]
    opening = len(state.messages)
    tools = [ToolInfo(**each["function"]) for each in rollout.tools]
    while not rollout.done:
        try:
            output = await get_model().generate(state.messages, tools)
        except RuntimeError as error:  # Inspect knows only some servers' words for these.
            status = getattr(error, "status_code", None)
            kind = status and Response(status, getattr(error, "provider_message", "")).kind
            if kind == "bad_output" or (kind == "overflow" and len(state.messages) > opening):
                return
            raise
        if output.stop_reason == "model_length":
            if len(state.messages) == opening:
                raise SetupError(f"the first prompt does not fit the model: {output.completion}")
            return
        state.output = output
        state.messages.append(output.message)
        cut = {"max_tokens": "length", "content_filter": "content_filter"}.get(output.stop_reason)
        answers = await rollout.reply(_as_openai(output), finish_reason=cut)
        names = {call.id: call.function for call in output.message.tool_calls or ()}
        for answer in answers:
            named = {"function": names[answer["tool_call_id"]]} if answer["role"] == "tool" else {}
            state.messages.append(_message(answer | named))


def _message(message: Message) -> Any:
    if isinstance(message["content"], list):
        message = message | {"content": [_part(each) for each in message["content"]]}
    return _MESSAGES[message["role"]](**message)


def _part(part: dict[str, Any]) -> Any:
    if is_image(part):
        return ContentImage(image=part["image_url"]["url"])
    return ContentText(text=part["text"])


def _as_openai(output: ModelOutput) -> Message:
    # Where Inspect can't parse the arguments it leaves none, which many tools would accept.
    calls = [
        {"id": each.id, "name": each.function, "arguments": each.parse_error or each.arguments}
        for each in output.message.tool_calls or ()
    ]
    parts = [] if isinstance(output.message.content, str) else output.message.content
    thoughts = [part for part in parts if isinstance(part, ContentReasoning)]
    reasoning = "\n\n".join(
        (part.summary or "") if part.redacted else part.reasoning for part in thoughts
    )
    return {"content": output.message.text, "reasoning": reasoning or None, "tool_calls": calls}


def _logged(outcome: Outcome) -> dict[str, Any]:
    last = outcome.steps[-1] if outcome.steps else None
    failure = outcome.crashes[-1] if outcome.forfeited else outcome.error
    return {
        "reward": outcome.reward,
        "reason": failure and failure.reason,
        "explanation": str(failure or (last.feedback if last else "")),
        "counts": outcome.counts,
        "metadata": {
            "episode_id": outcome.episode_id,
            "score": outcome.score,
            "success": False if outcome.forfeited else last and last.success,
        },
    }


@scorer(metrics=[mean(), stderr(), grouped(mean(), "scenario", all=False)])
@_of_deskgym
def reward() -> Scorer:
    """The scorer that gives an episode's reward, or leaves it unscored after an outage."""

    async def score(state: TaskState, target: Target) -> Score:
        logged = state.store.get(_KEY)
        if logged is None:
            return Score.unscored(explanation="the episode was not played to an end")
        told = {name: logged[name] for name in ("reason", "explanation", "metadata")}
        if logged["reward"] is None:
            return Score.unscored(**told)
        return Score(value=logged["reward"], **told)

    return score


@scorer(metrics={"*": [mean()]})
@_of_deskgym
def counts() -> Scorer:
    """The scorer that gives an episode's refusals, repairs, outages and crashes."""

    async def score(state: TaskState, target: Target) -> Score | None:
        logged = state.store.get(_KEY)
        return logged and Score(value=logged["counts"])

    return score
