"""`/env/SCENARIO`: for trainers that put the schema and each observation into a prompt."""

from pydantic import BaseModel

from agent_client import InvalidRequest, Observation, PlacedImage
from agent_client.tools import tool_definitions
from deskgym.errors import quoted
from deskgym.images import text_and_images
from deskgym_tools.gateway import episodes
from deskgym_tools.gateway.callers import Caller, Episode
from deskgym_tools.gateway.episodes import Start
from deskgym_tools.gateway.inputs import Fields
from deskgym_tools.gateway.openenv.dialect import Dialect


class TextObservation(BaseModel, use_attribute_docstrings=True):
    """What the agent reads."""

    text: str
    """After a reset, the task and how things stand. After a step, what changed."""
    images: list[PlacedImage] = []
    """The pictures, each with its place in the text. It is left out if there are none."""


class OneScenario(Dialect):
    """Its observations hold nothing of rewards."""

    observation_model = TextObservation
    scenario: str

    def __init__(self, scenario: str) -> None:
        self.scenario = scenario
        self.base = f"/env/{scenario}"

    async def describe(self, caller: Caller) -> str:
        """The scenario's own description. Raises `UnknownScenario`."""
        return (await episodes.scenario(caller, self.scenario)).description

    async def action_schema(self, caller: Caller) -> Fields:
        """The schema of this scenario's actions alone. Raises `UnknownScenario`."""
        scenario = await episodes.scenario(caller, self.scenario)
        functions = [tool["function"] for tool in tool_definitions(scenario)]
        if scenario.family == "tools":
            return {"type": "object", "anyOf": [_call_of(function) for function in functions]}
        return {"description": functions[0]["description"], **functions[0]["parameters"]}

    def start(self, fields: Fields, previous: str | None) -> Start:
        """An episode of this scenario. Raises `InvalidRequest` if the fields name another."""
        if (other := fields.get("scenario", self.scenario)) != self.scenario:
            raise InvalidRequest(f"scenario: this URL plays {self.scenario}, not {quoted(other)}")
        return super().start(fields | {"scenario": self.scenario}, previous)

    async def state(self, episode: Episode) -> Fields:
        """The state, with the task and how things stand as its observation."""
        await episode.refresh()
        return await super().state(episode) | {"observation": self.shown(episode.observation)}

    def shown(self, seen: Observation, before: Observation | None = None) -> Fields:
        """A `TextObservation`: the whole task, or what changed since `before`."""
        text, images = text_and_images(seen.to_parts(since=before))
        if not images:
            return {"text": text}
        placed = [PlacedImage.model_validate(image, from_attributes=True) for image in images]
        return TextObservation(text=text, images=placed).model_dump()

    def result(
        self, episode: Episode, shown: Fields, reward: float | None, about: Fields
    ) -> Fields:
        """A result whose observation has no `metadata`, which would show the score."""
        return super().result(episode, shown, reward, about) | {"observation": shown}


def _call_of(function: Fields) -> Fields:
    arguments = function["parameters"]
    if "$defs" in arguments:  # Its references then start from it, and not from the whole schema.
        arguments = {"$id": f"urn:deskgym:{function['name']}"} | arguments
    return {
        "description": function["description"],
        "properties": {"tool": {"const": function["name"]}, "arguments": arguments},
        "required": ["tool", "arguments"] if arguments.get("required") else ["tool"],
    }
