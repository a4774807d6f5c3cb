"""What resets and steps mean, and how they are answered, at the root."""

from typing import Any, Literal

from pydantic import BaseModel, TypeAdapter, create_model

from agent_client import (
    InboxAction,
    InboxObservation,
    InvalidAction,
    LifeAction,
    LifeObservation,
    Observation,
    Step,
    TasksAction,
    TasksObservation,
    ToolCall,
    ToolObservation,
)
from deskgym.actions import FINISH
from deskgym_tools.gateway import episodes, tools
from deskgym_tools.gateway.callers import Caller, Episode
from deskgym_tools.gateway.episodes import Start, explanation
from deskgym_tools.gateway.inputs import Fields, checked, given

# OpenEnv's tool client takes any observation with `tools` for the answer to `list_tools`.
_kept: dict[str, Any] = {
    name: (field.annotation, field)
    for name, field in ToolObservation.model_fields.items()
    if name != "tools"
}
_ToolObservation = create_model("ToolObservation", **_kept)


class _CallTool(BaseModel):
    """OpenEnv's `CallToolAction`."""

    type: Literal["call_tool"]
    tool_name: str
    arguments: Any = None
    repair: bool = True


class Dialect:
    """Every scenario, with the rewards that gRPC gives."""

    base = ""
    name = "deskgym"
    description = "Desk work for AI agents: an executive's inbox, a task list, a person's week."
    scenario: str | None = None
    """The only one that it plays, if there is one."""
    action_model: Any = InboxAction | TasksAction | LifeAction | ToolCall
    observation_model: Any = (
        InboxObservation | TasksObservation | LifeObservation | _ToolObservation
    )

    async def describe(self, caller: Caller) -> str:
        """The description for `/metadata`."""
        return self.description

    async def action_schema(self, caller: Caller) -> Fields:
        """The JSON Schema of an action, for `/schema`."""
        return TypeAdapter(self.action_model).json_schema()

    def start(self, fields: Fields, previous: str | None) -> Start:
        """The episode that a reset asks for, after one of the scenario `previous`."""
        return checked(Start, fields)

    def opening(self, episode: Episode) -> Fields:
        """The result of the reset that started this episode."""
        about: Fields = {"scenario": episode.scenario, "seed": episode.seed, "split": episode.split}
        about["score_range"] = episode.score_range.as_json()
        if isinstance(episode.observation, ToolObservation):
            about |= episode.observation.model_dump(include={"tools"})
        return self.result(episode, self.shown(episode.observation), None, about)

    async def state(self, episode: Episode) -> Fields:
        """The answer to `/state`."""
        return (await episodes.state(episode)).model_dump()

    async def step(self, episode: Episode, action: Fields, index: int | None = None) -> Fields:
        """Takes an action, as step `index` if given. It raises what `episode.step` does."""
        # Every action class of OpenEnv has a `metadata` field, which its clients send along.
        action = given(action | {"metadata": None})
        if action.get("tool") == FINISH.tool:
            raise InvalidAction(f"unknown tool '{FINISH.tool}'")
        await episodes.rewind(episode, index)
        match action.get("type"):
            case "list_tools":
                return self.result(episode, {"tools": tools.offered(episode)}, None, {})
            case "call_tool":
                return await self._call_tool(episode, checked(_CallTool, action))
        before = episode.observation
        if action != {"type": "finish_episode"}:
            step = await episodes.step(episode, action)
        elif finishing := await episode.finish():
            step = finishing
        else:
            score = {"score": await episode.score()}
            return self.result(episode, self.shown(before, before), None, score)
        shown = self.shown(step.observation, before)
        return self.result(episode, shown, self.reward(step), explanation(step))

    def reward(self, step: Step[Any]) -> float:
        """What a result gives as the step's reward."""
        return step.reward

    def shown(self, seen: Observation, before: Observation | None = None) -> Fields:
        """An observation as a result has it. `before` is the one that its step started from."""
        return seen.model_dump(exclude={"done", "tools"})

    def result(
        self, episode: Episode, shown: Fields, reward: float | None, about: Fields
    ) -> Fields:
        """As in OpenEnv, `done` stands beside the observation, and `metadata` in and beside it."""
        metadata = {"episode_id": episode.id} | about
        return {
            "observation": shown | {"metadata": metadata},
            "reward": reward,
            "done": episode.done,
            "metadata": metadata,
        }

    async def _call_tool(self, episode: Episode, call: _CallTool) -> Fields:
        outcome = await tools.call(episode, call.tool_name, call.arguments, call.repair)
        step, error = outcome.step, None
        if outcome.is_error and not step:
            kind = "execution_error" if outcome.crash else "invalid_args"
            error = {"error_type": kind, "message": outcome.content}
        shown = {"tool_name": call.tool_name, "result": outcome.as_result(), "error": error}
        about = explanation(step) if step else {}
        if outcome.crash:
            about["crash"] = outcome.crash
        if outcome.repairs:
            about["repairs"] = outcome.repairs
        return self.result(episode, shown, self.reward(step) if step else None, about)
