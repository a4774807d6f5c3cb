"""An episode as tools, for MCP and for OpenEnv's tool actions."""

from base64 import b64encode
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from agent_client import DeskgymError, Image, Observation, Step
from agent_client.crashes import CALL_FAILED
from agent_client.tools import OfFamily, Repair, acall_tool, tool_definitions, tools_of
from deskgym_tools.gateway import outages
from deskgym_tools.gateway.callers import Episode
from deskgym_tools.gateway.inputs import Fields


@dataclass(frozen=True)
class Outcome:
    """What a call led to."""

    content: str | Sequence[str | Image]
    """For the model: a text, or texts and pictures. It never holds the reward."""
    is_error: bool = False
    step: Step[Any] | None = None
    repairs: tuple[Repair, ...] = ()
    crash: str | None = None
    """The error's reason, if the call crashed the environment."""

    def as_result(self) -> Fields:
        """As the result of MCP's `tools/call`."""
        return {"content": content_blocks(self._parts), "isError": self.is_error}

    def after(self, text: str) -> "Outcome":
        """The same, with this text before its content."""
        first, *rest = self._parts
        start = [text + first] if isinstance(first, str) else [text, first]
        return replace(self, content=[*start, *rest])

    @property
    def _parts(self) -> Sequence[str | Image]:
        return [self.content] if isinstance(self.content, str) else self.content


def content_blocks(parts: Sequence[str | Image]) -> list[Fields]:
    """Texts and pictures as MCP writes them."""
    return [
        {"type": "text", "text": part}
        if isinstance(part, str)
        else {"type": "image", "data": b64encode(part.data).decode(), "mimeType": part.media_type}
        for part in parts
    ]


def showing(observation: Observation, since: Observation | None = None) -> Outcome:
    """The task and how things stand or, since an earlier observation, what a step changed."""
    is_error = since is not None and getattr(observation, "is_error", False)
    return Outcome(observation.to_parts(since), is_error)


def observer(scenario: OfFamily) -> str:
    """The name of our own tool, which gives way to the environment's."""
    taken = {tool.name for tool in tools_of(scenario)}
    name = "observe"
    while name in taken:
        name += "_task"
    return name


def offered(scenario: OfFamily) -> list[Fields]:
    """Our own tool and then the scenario's, as MCP lists them."""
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
    """Takes a model's call. Its mistake or crash is an outcome, and any other error is raised."""
    if name == observer(episode):
        return showing(episode.observation)
    before = episode.observation
    try:
        with outages.noted(episode.id):
            result = await acall_tool(episode, name, arguments, repair=repair)
    except DeskgymError as error:
        crash = outages.crash_behind(episode.id, error)
        if crash is None:
            raise
        # A protocol error would end many an agent's run, and so spare it a low score.
        return Outcome(f"Error: {CALL_FAILED}. No step was used.", True, crash=crash.reason)
    if result.step is None:
        return Outcome(result.text, True, repairs=result.repairs)
    shown = showing(result.step.observation, since=before)
    return Outcome(shown.content, shown.is_error, result.step, result.repairs)
