"""All that the author of an environment needs. docs/environments.md is the guide."""

from deskgym.actions import ToolCall
from deskgym.authoring._draws import Draws
from deskgym.authoring._environment import Environment, Exchange, Outage, Score, ToolError
from deskgym.authoring._local import LocalEpisode
from deskgym.authoring._overlay import Overlay
from deskgym.authoring._tools import tool

__all__ = [
    "Draws",
    "Environment",
    "Exchange",
    "LocalEpisode",
    "Outage",
    "Overlay",
    "Score",
    "ToolCall",
    "ToolError",
    "tool",
]
