"""A scenario's actions as tools, for any framework that calls them.

Each family has one tool, whose parameters are the fields of its action. Reset and fork are never
tools, since a model could use them to learn the answers.
"""

import inspect
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from pydantic_core import from_json

from agent_client._async import AsyncEpisode
from agent_client._families import ACTIONS, BUILT_IN
from agent_client._sync import Episode
from agent_client._wire import checked_action
from agent_client.models.base import Action, Observation
from agent_client.models.results import Scenario, Step
from deskgym.errors import EpisodeOver, InvalidAction, InvalidRequest, quoted

__all__ = ["ToolResult", "acall_tool", "call_tool", "tool_action", "tool_definitions"]

Arguments = str | Mapping[str, Any] | None
OfFamily = str | Scenario | Episode[Any, Any] | AsyncEpisode[Any, Any]

_TOOL_NAMES = {"inbox": "handle_email", "tasks": "use_task_list", "life": "respond"}
_FAMILIES = BUILT_IN | {family: family for family in ACTIONS}


@dataclass(frozen=True)
class ToolResult:
    """What a tool call led to."""

    text: str
    """For the model: what changed, or what was wrong with its call. It never holds the reward."""
    action: Action | None = None
    """The action taken. None if the call was refused."""
    step: Step[Any] | None = None
    """The step taken. None if the call was refused, which uses no step."""


def tool_definitions(scenario: OfFamily) -> list[dict[str, Any]]:
    """OpenAI-style definitions, ready for `tools=`.

    `scenario` is an episode, a `Scenario`, a family's name or a built-in scenario's name.
    """
    family = _family(scenario)
    schema = ACTIONS[family].model_json_schema()
    parameters = _plain(schema, schema.get("$defs", {}))
    function = {
        "name": _TOOL_NAMES[family],
        "description": parameters.pop("description"),
        "parameters": parameters,
    }
    return [{"type": "function", "function": function}]


def tool_action(scenario: OfFamily, name: str, arguments: Arguments) -> Action:
    """The action that a call stands for. Raises `InvalidAction`, in words meant for the model.

    `arguments` is JSON text or a mapping. A null counts as left out.
    """
    family = _family(scenario)
    if str(name).strip().casefold() != _TOOL_NAMES[family]:
        raise InvalidAction(f"unknown tool {quoted(name)}: use {_TOOL_NAMES[family]}")
    fields: object = {} if arguments is None else arguments
    if isinstance(fields, str):
        try:
            fields = from_json(fields.encode(errors="surrogatepass").strip() or b"{}")
        except ValueError as error:
            raise InvalidAction(f"arguments: not valid JSON ({error}): send one object") from None
    if not isinstance(fields, Mapping):
        known = ", ".join(ACTIONS[family].model_fields)
        raise InvalidAction(f"arguments: use an object with {known}, not {quoted(fields)}")
    given = {field: value for field, value in fields.items() if value is not None}
    return checked_action(family, given)


def call_tool(episode: Episode[Any, Any], name: str, arguments: Arguments) -> ToolResult:
    """Takes the step that a call stands for.

    A model's mistake comes back as a result. Any other error, such as an outage, is raised.
    """
    before = episode.observation
    try:
        action = tool_action(episode, name, arguments)
        return _taken(before, action, episode.step(action))
    except (InvalidAction, EpisodeOver) as error:
        return _refused(error)


async def acall_tool(
    episode: AsyncEpisode[Any, Any], name: str, arguments: Arguments
) -> ToolResult:
    """`call_tool` for an `AsyncEpisode`."""
    before = episode.observation
    try:
        action = tool_action(episode, name, arguments)
        return _taken(before, action, await episode.step(action))
    except (InvalidAction, EpisodeOver) as error:
        return _refused(error)


def _taken(before: Observation, action: Action, step: Step[Any]) -> ToolResult:
    return ToolResult(step.observation.to_text(since=before), action, step)


def _refused(error: InvalidAction | EpisodeOver) -> ToolResult:
    if isinstance(error, EpisodeOver):  # its own message holds the episode's id
        return ToolResult("Error: the episode is over. Make no more tool calls.")
    return ToolResult(f"Error: {error}. No step was used.")


def _family(scenario: OfFamily) -> str:
    if not isinstance(scenario, str):
        return scenario.family
    if family := _FAMILIES.get(scenario.strip().lower()):
        return family
    raise InvalidRequest(
        f"{quoted(scenario)} is no family or built-in scenario: use inbox, tasks or life, or"
        " pass an episode or an entry of client.scenarios()"
    )


def _plain(schema: dict[str, Any], definitions: dict[str, Any]) -> dict[str, Any]:
    """The part of JSON Schema that every chat template and model server understands.

    Size limits are left to the error messages: servers that compile a schema into a grammar
    unroll them.
    """
    if "$ref" in schema:
        schema = definitions[schema["$ref"].rpartition("/")[2]] | schema
    if "anyOf" in schema:  # a field that may be None, and so may be left out
        schema = schema["anyOf"][0] | schema
    kept = ("type", "enum", "default", "required")
    plain = {key: schema[key] for key in kept if schema.get(key) is not None}
    if "description" in schema:
        plain["description"] = inspect.cleandoc(schema["description"]).replace("\n", " ")
    if "items" in schema:
        plain["items"] = _plain(schema["items"], definitions)
    if "properties" in schema:
        fields = schema["properties"].items()
        plain["properties"] = {name: _plain(field, definitions) for name, field in fields}
        plain["additionalProperties"] = False
    return plain
