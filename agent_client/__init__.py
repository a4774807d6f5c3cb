"""Deskgym's typed client. docs/client.md says what is public."""

from agent_client._async import AsyncClient, AsyncEpisode
from agent_client._local import local_stack
from agent_client._sync import Client, Episode
from agent_client.families import AnyAction, AnyObservation
from agent_client.models.base import Action, Observation
from agent_client.models.inbox import (
    InboxAction,
    InboxCalendarEntry,
    InboxEmail,
    InboxGoal,
    InboxObservation,
)
from agent_client.models.life import (
    DomainState,
    LifeAction,
    LifeObservation,
    PendingTask,
    ScheduledTask,
    TimeBlock,
    Win,
)
from agent_client.models.results import (
    Activity,
    EpisodeSummary,
    Family,
    History,
    ModelAnswer,
    Played,
    PlayedPage,
    Scenario,
    Solution,
    Split,
    Step,
)
from agent_client.models.tasks import Task, TasksAction, TasksObservation
from agent_client.models.tools import Tool, ToolObservation
from agent_client.scores import ScoreRange
from deskgym.actions import ToolCall
from deskgym.errors import (
    DeskgymError,
    EnvironmentFailed,
    EpisodeDamaged,
    EpisodeLost,
    EpisodeNotFound,
    EpisodeOver,
    InvalidAction,
    InvalidRequest,
    NotAllowed,
    Overloaded,
    SetupError,
    StepConflict,
    Unavailable,
    UnknownScenario,
)
from deskgym.images import Image, PlacedImage
from deskgym.rpc.tls import Tls

__all__ = [
    "Action",
    "Activity",
    "AnyAction",
    "AnyObservation",
    "AsyncClient",
    "AsyncEpisode",
    "Client",
    "DeskgymError",
    "DomainState",
    "EnvironmentFailed",
    "Episode",
    "EpisodeDamaged",
    "EpisodeLost",
    "EpisodeNotFound",
    "EpisodeOver",
    "EpisodeSummary",
    "Family",
    "History",
    "Image",
    "InboxAction",
    "InboxCalendarEntry",
    "InboxEmail",
    "InboxGoal",
    "InboxObservation",
    "InvalidAction",
    "InvalidRequest",
    "LifeAction",
    "LifeObservation",
    "ModelAnswer",
    "NotAllowed",
    "Observation",
    "Overloaded",
    "PendingTask",
    "PlacedImage",
    "Played",
    "PlayedPage",
    "Scenario",
    "ScheduledTask",
    "ScoreRange",
    "SetupError",
    "Solution",
    "Split",
    "Step",
    "StepConflict",
    "Task",
    "TasksAction",
    "TasksObservation",
    "TimeBlock",
    "Tls",
    "Tool",
    "ToolCall",
    "ToolObservation",
    "Unavailable",
    "UnknownScenario",
    "Win",
    "local_stack",
]
