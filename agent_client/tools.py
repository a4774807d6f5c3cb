"""A scenario's actions as tools, for any framework that calls them.

An environment of the `tools` family brings its own. A typed family has one, whose parameters are
the fields of its action. Reset, fork and `episode.finish()` are never tools.
"""

import inspect
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from agent_client._async import AsyncEpisode
from agent_client._families import ACTIONS, BUILT_IN, OBSERVATIONS
from agent_client._repairs import Mender, Repair
from agent_client._sync import Episode
from agent_client._wire import checked_action
from agent_client.models.base import Action, Observation
from agent_client.models.results import Scenario, Step
from agent_client.models.tools import Tool, ToolObservation
from deskgym.actions import ToolCall
from deskgym.errors import EpisodeOver, InvalidAction, InvalidRequest, quoted
from deskgym.schemas import arms, inlined

__all__ = [
    "Call",
    "Repair",
    "ToolResult",
    "acall_tool",
    "as_tool_call",
    "atake_call",
    "call_tool",
    "message_action",
    "read_call",
    "take_call",
    "tool_action",
    "tool_definitions",
    "tools_of",
]

Arguments = str | Mapping[str, Any] | None
OfFamily = (
    str | Scenario | Episode[Any, Any] | AsyncEpisode[Any, Any] | Observation | Sequence[Tool]
)

_TOOL_NAMES = {"inbox": "handle_email", "tasks": "use_task_list", "life": "respond"}
_FAMILIES = BUILT_IN | {family: family for family in _TOOL_NAMES}
# The one string of a typed action in which "None" can only mean that there is none.
_NOT_FREE_TEXT = ("deadline",)
_TOOLS_SHOWN = 40
_BOUNDS = {
    "minLength": "At least {} characters.",
    "maxLength": "At most {} characters.",
    "minItems": "At least {} items.",
    "maxItems": "At most {} items.",
}
_MAX_UNROLLED = 256


@dataclass(frozen=True)
class Call:
    """A model's tool call, as it was read."""

    action: Action | None
    """What it stands for. None if it is refused."""
    error: str | None = None
    """Why it is refused, in words for the model."""
    repairs: tuple[Repair, ...] = ()
    """What had to be put right to read it."""
    id: str | None = None
    """The server's id for the call, if it came in a reply that has one."""


@dataclass(frozen=True)
class ToolResult:
    """What a tool call led to."""

    text: str
    """For the model: what changed, or what was wrong with its call. It never holds the reward."""
    action: Action | None = None
    """The action taken. None if the call was refused."""
    step: Step[Any] | None = None
    """The step taken. None if the call was refused, which uses no step."""
    repairs: tuple[Repair, ...] = ()
    """What had to be put right to read the call."""


def tools_of(scenario: OfFamily) -> tuple[Tool, ...]:
    """What a model may call. An episode may offer fewer tools than its `Scenario` lists.

    `scenario` is an episode, an observation, a `Scenario`, some `Tool`s, or the name of a typed
    family or of one of its built-in scenarios.
    """
    return _offer(scenario)[1]


def tool_definitions(scenario: OfFamily) -> list[dict[str, Any]]:
    """OpenAI-style definitions of `tools_of(scenario)`, ready for `tools=`."""
    return [
        {
            "type": "function",
            "function": {
                "name": tool.name,
                "description": tool.description,
                "parameters": inlined(tool.parameters, _compilable),
            },
        }
        for tool in tools_of(scenario)
    ]


def read_call(scenario: OfFamily, name: str, arguments: Arguments, *, repair: bool = True) -> Call:
    """Reads a call without taking it. `arguments` is JSON text or a mapping.

    The arguments of the `tools` family are checked when the step is taken. In the others, a null
    counts as left out.
    """
    family, tools = _offer(scenario)
    mender = Mender(repair)
    try:
        return Call(_action(family, tools, str(name), arguments, mender), None, (*mender.repairs,))
    except InvalidAction as error:
        return Call(None, str(error), (*mender.repairs,))


def tool_action(
    scenario: OfFamily, name: str, arguments: Arguments, *, repair: bool = True
) -> Action:
    """The action that a call stands for. Raises `InvalidAction`, in words meant for the model."""
    return _accepted(read_call(scenario, name, arguments, repair=repair))


def message_action(scenario: OfFamily, text: str) -> ToolCall | None:
    """A plain message as a call of the reply tool. None if there is no such tool."""
    for tool in tools_of(scenario):
        if tool.reply_argument:
            sendable = text.encode(errors="replace").decode()
            return ToolCall(tool=tool.name, arguments={tool.reply_argument: sendable})
    return None


def as_tool_call(action: Action) -> ToolCall:
    """The call that stands for an action of any family."""
    if isinstance(action, ToolCall):
        return action
    name = next(_TOOL_NAMES[each] for each in _TOOL_NAMES if isinstance(action, ACTIONS[each]))
    arguments = action.model_dump(mode="json", exclude_unset=True, exclude_none=True)
    return ToolCall(tool=name, arguments=arguments)


def call_tool(
    episode: Episode[Any, Any], name: str, arguments: Arguments, *, repair: bool = True
) -> ToolResult:
    """Takes the step that a call stands for.

    A model's mistake comes back as a result. Any other error, such as an outage or
    `EnvironmentFailed`, is raised.
    """
    return take_call(episode, read_call(episode, name, arguments, repair=repair))


async def acall_tool(
    episode: AsyncEpisode[Any, Any], name: str, arguments: Arguments, *, repair: bool = True
) -> ToolResult:
    """`call_tool` for an `AsyncEpisode`."""
    return await atake_call(episode, read_call(episode, name, arguments, repair=repair))


def take_call(episode: Episode[Any, Any], call: Call) -> ToolResult:
    """`call_tool` for a call that has been read."""
    before = episode.observation
    try:
        return _taken(before, call, episode.step(_accepted(call)))
    except (InvalidAction, EpisodeOver) as error:
        return _refused(call, error)


async def atake_call(episode: AsyncEpisode[Any, Any], call: Call) -> ToolResult:
    """`take_call` for an `AsyncEpisode`."""
    before = episode.observation
    try:
        return _taken(before, call, await episode.step(_accepted(call)))
    except (InvalidAction, EpisodeOver) as error:
        return _refused(call, error)


def _accepted(call: Call) -> Action:
    if call.action is None:
        raise InvalidAction(call.error or "")
    return call.action


def _taken(before: Observation, call: Call, step: Step[Any]) -> ToolResult:
    return ToolResult(step.observation.to_text(since=before), call.action, step, call.repairs)


def _refused(call: Call, error: InvalidAction | EpisodeOver) -> ToolResult:
    text = f"Error: {error}. No step was used."
    if isinstance(error, EpisodeOver):  # its own message holds the episode's id
        text = "Error: the episode is over. Make no more tool calls."
    return ToolResult(text, repairs=call.repairs)


def _action(
    family: str, tools: Sequence[Tool], name: str, arguments: object, mender: Mender
) -> Action:
    by_name = {tool.name: tool for tool in tools}
    if (tool := by_name.get(mender.name(name, by_name))) is None:
        more = " and so on" * (len(tools) > _TOOLS_SHOWN)
        known = ", ".join(list(by_name)[:_TOOLS_SHOWN])
        raise InvalidAction(f"unknown tool {quoted(name)}: use {known}{more}")
    fields = mender.decoded(arguments)
    if not isinstance(fields, Mapping):
        known = ", ".join(tool.parameters.get("properties", ())) or "no fields"
        raise InvalidAction(f"arguments: use an object with {known}, not {quoted(fields)}")
    if family == "tools":
        fields = mender.fields(fields, tool.name, tool.parameters)
        return checked_action(family, {"tool": tool.name, "arguments": fields})
    given = {field: value for field, value in fields.items() if value is not None}
    not_free_text = [field for field in _NOT_FREE_TEXT if field in tool.parameters["properties"]]
    return checked_action(family, mender.fields(given, tool.name, tool.parameters, not_free_text))


def _offer(scenario: OfFamily) -> tuple[str, tuple[Tool, ...]]:
    """The family and its tools."""
    if isinstance(scenario, Episode | AsyncEpisode):
        scenario = scenario.observation
    if isinstance(scenario, ToolObservation):
        return "tools", scenario.tools
    if isinstance(scenario, Observation):
        family = next(name for name, kind in OBSERVATIONS.items() if isinstance(scenario, kind))
    elif isinstance(scenario, Scenario):
        if (family := scenario.family) == "tools":
            return family, scenario.tools
    elif not isinstance(scenario, str):
        return "tools", tuple(scenario)
    elif not (family := _FAMILIES.get(scenario.strip().lower(), "")):
        raise InvalidRequest(
            f"the name {quoted(scenario)} tells no tools: pass an episode or an entry of"
            " client.scenarios(), or use inbox, tasks or life"
        )
    return family, (_typed_tool(family),)


def _compilable(part: dict[str, Any]) -> dict[str, Any]:
    """Puts patterns and large bounds in words. The service still holds a call to them.

    llama.cpp compiles all tools into one grammar, and fails on a single `\\d` or long repetition.
    """
    notes = [
        note.format(part.pop(bound))
        for bound, note in _BOUNDS.items()
        if part.get(bound, 0) > _MAX_UNROLLED
    ]
    if "pattern" in part:
        notes.append(f"Pattern: {part.pop('pattern')}")
    if notes:
        part["description"] = " ".join([part.get("description", ""), *notes]).strip()
    return part


@cache
def _typed_tool(family: str) -> Tool:
    parameters = _plain(inlined(ACTIONS[family].model_json_schema()))
    description = parameters.pop("description")
    return Tool(name=_TOOL_NAMES[family], description=description, parameters=parameters)


def _plain(schema: dict[str, Any]) -> dict[str, Any]:
    """The part of JSON Schema that every chat template and model server understands.

    Size limits are left to the error messages: servers that compile a schema into a grammar
    unroll them.
    """
    (schema,) = (arm for arm in arms(schema) if arm["type"] != "null")  # Null means left out.
    kept = ("type", "enum", "default", "required")
    plain = {key: schema[key] for key in kept if schema.get(key) is not None}
    if "description" in schema:
        plain["description"] = inspect.cleandoc(schema["description"]).replace("\n", " ")
    if "items" in schema:
        plain["items"] = _plain(schema["items"])
    if "properties" in schema:
        plain["properties"] = {name: _plain(field) for name, field in schema["properties"].items()}
        plain["additionalProperties"] = False
    return plain
