"""All that the author of an environment needs. docs/environments.md is the guide."""

from deskgym.actions import ToolCall
from deskgym.authoring.draws import Draws
from deskgym.authoring.environment import Environment, Exchange, Outage, Score, ToolError
from deskgym.authoring.live import LiveEnvironment, ProcessDied
from deskgym.authoring.local import LocalEpisode
from deskgym.authoring.model import Model, ModelRefused
from deskgym.authoring.overlay import Overlay
from deskgym.authoring.tools import tool
from deskgym.authoring.workspace import CommandResult, Workspace
from deskgym.images import Image
from deskgym.user_files.reading import read_data_file

__all__ = [
    "CommandResult",
    "Draws",
    "Environment",
    "Exchange",
    "Image",
    "LiveEnvironment",
    "LocalEpisode",
    "Model",
    "ModelRefused",
    "Outage",
    "Overlay",
    "ProcessDied",
    "Score",
    "ToolCall",
    "ToolError",
    "Workspace",
    "read_data_file",
    "tool",
]
