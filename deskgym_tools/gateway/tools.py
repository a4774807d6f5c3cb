"""An episode as tools, for MCP and for OpenEnv's tool actions."""

from dataclasses import dataclass
from typing import Any

from agent_client import DeskgymError, Step
from agent_client.crashes import CALL_FAILED, is_crash
from agent_client.tools import OfFamily, Repair, acall_tool, tool_definitions, tools_of
from deskgym_tools.gateway import outages
from deskgym_tools.gateway.callers import Episode
from deskgym_tools.gateway.inputs import Fields


@dataclass(frozen=True)
class Outcome:
    """What a call led to. `text` is for the model, and never holds the reward."""

    text: str
    is_error: bool = False
    step: Step[Any] | None = None
    repairs: tuple[Repair, ...] = ()
    crash: str | None = None
    """The error's reason, if the call crashed the environment."""

    def as_result(self) -> Fields:
        return {"content": [{"type": "text", "text": self.text}], "isError": self.is_error}


def observer(scenario: OfFamily) -> str:
    """The name of our own tool, which gives way to the environment's."""
    taken = {tool.name for tool in tools_of(scenario)}
    name = "observe"
    while name in taken:
        name += "_task"
    return name


def offered(scenario: OfFamily) -> list[Fields]:
    looking = {
        "name": observer(scenario),
        "description": "Read the task, its rules and how things stand. It uses no step.",
        "inputSchema": {"type": "object", "properties": {}},
        "annotations": {"readOnlyHint": True},
    }
    functions = (tool["function"] for tool in tool_definitions(scenario))
    return [looking] + [
        {"name": f["name"], "description": f["description"], "inputSchema": f["parameters"]}
        for f in functions
    ]


async def call(episode: Episode, name: str, arguments: Any, repair: bool) -> Outcome:
    if name == observer(episode):
        return Outcome(episode.observation.to_text())
    try:
        with outages.noted(episode.id):
            result = await acall_tool(episode, name, arguments, repair=repair)
    except DeskgymError as error:
        if not is_crash(error):
            raise
        # A protocol error would end many an agent's run, and so spare it a low score.
        return Outcome(f"Error: {CALL_FAILED}. No step was used.", True, crash=error.reason)
    is_error = result.step is None or getattr(result.step.observation, "is_error", False)
    return Outcome(result.text, is_error, result.step, result.repairs)
