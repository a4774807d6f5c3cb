"""Hosts an OpenEnv environment, calling it as OpenEnv's own server does."""

import inspect
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from copy import deepcopy
from functools import cached_property, partial
from typing import Any, ClassVar

from anyio.from_thread import BlockingPortal, start_blocking_portal
from openenv.core.env_server import Action, Environment, Observation
from openenv.core.env_server.mcp_types import (
    CallToolAction,
    CallToolObservation,
    ListToolsAction,
    ToolErrorType,
)

from deskgym.authoring import ToolError
from deskgym.authoring.arguments import ModelArguments
from deskgym.authoring.hosted import HostedTool, Survey
from deskgym.errors import EnvironmentFailed
from deskgym.hosting.content import as_content, as_json, mcp_parts, text_of
from deskgym.hosting.mcp_tools import listed_tool
from deskgym.hosting.rewards import RewardHost
from deskgym.hosting.surveying import maker_of, mistake, trial_run
from deskgym.images import Content, Image

AnyOpenEnv = Environment[Any, Any, Any]

# OpenEnv has no place for a limit of steps. These are the attributes that its authors keep one in.
_LIMITS = ("max_steps", "MAX_STEPS", "max_episode_steps")
# These errors are the machine's, so an agent is not shown them as the outcome of its call.
_BREAKDOWNS = (ToolErrorType.TIMEOUT, ToolErrorType.TRANSPORT_ERROR)


class _Session:
    """One object of the hosted class. If it has async methods, they share a loop in a thread."""

    def __init__(self, hosted: AnyOpenEnv) -> None:
        self._hosted: Any = hosted
        self._cleanup = ExitStack()
        self._cleanup.callback(hosted.close)

    def reset(self, keywords: Mapping[str, Any]) -> Any:
        """Gives the first observation. Keywords that `reset` does not take are left out."""
        is_async = self._overrides("reset_async")
        reset = self._hosted.reset_async if is_async else self._hosted.reset
        parameters = inspect.signature(reset).parameters
        takes_any = any(each.kind is each.VAR_KEYWORD for each in parameters.values())
        taken = {name: it for name, it in keywords.items() if takes_any or name in parameters}
        return self._portal.call(partial(reset, **taken)) if is_async else reset(**taken)

    def step(self, action: Action) -> Any:
        """Gives the observation."""
        if self._overrides("step_async"):
            return self._portal.call(self._hosted.step_async, action)
        return self._hosted.step(action)

    def close(self) -> None:
        """Ends the loop, and then closes the object."""
        self._cleanup.close()

    def _overrides(self, method: str) -> bool:
        return getattr(type(self._hosted), method) is not getattr(Environment, method)

    @cached_property
    def _portal(self) -> BlockingPortal:
        """It is started on first use, since a `start` that leaves no thread can be shared."""
        portal = self._cleanup.enter_context(start_blocking_portal())
        if _has_tools(self._hosted):  # Its tools may keep state for as long as this lasts.
            mcp_session = portal.wrap_async_context_manager(self._hosted.mcp_session())
            self._cleanup.enter_context(mcp_session)
        return portal


class OpenEnvHost(RewardHost):
    """Serves an OpenEnv environment: with the tool `act`, or with an `MCPEnvironment`'s own tools.

    The class's docstring and the first observation are the agent's instructions.

    Example:
        class Guess(OpenEnvHost):
            '''Guess a number.'''

            name = "team/guess"
            environment = GuessEnvironment
            action = GuessAction
    """

    environment: ClassVar[Callable[[], AnyOpenEnv]]
    """Makes the environment: its class, or any function with no arguments."""
    action: ClassVar[type[Action] | None] = None
    """The action's class, whose fields are the arguments of `act`. An MCPEnvironment needs none."""
    reply: ClassVar[bool] = False
    """For an action with one text field: whether a model's plain message is the action."""

    hosted: AnyOpenEnv
    """The episode's environment, from `start` on."""

    def start(self) -> Content:
        """Makes and resets the environment, and gives the docstring and the first observation."""
        self.hosted = type(self).environment()
        self._session = _Session(self.hosted)
        keywords = {"seed": self.instance.seed} | deepcopy(self.instance.options)
        return self._instructions(self.show(self._session.reset(keywords)))

    def act(self, action: Action) -> Content:
        """Steps the environment and pays its reward.

        Args:
            action: An object of the class's `action`, or a `CallToolAction`.

        Returns:
            What `show` makes of the observation.

        Raises:
            ToolError: An MCP tool gave an error. Its reward is paid all the same.
            EnvironmentFailed: An MCP tool timed out, or could not be reached.
        """
        observation = self._session.step(action)
        error = observation.error if isinstance(observation, CallToolObservation) else None
        if error and error.error_type in _BREAKDOWNS:
            raise EnvironmentFailed(f"the hosted tool broke down: {error.error_type.value}")
        self.pay(observation.reward, terminated=observation.done)
        if error:
            raise ToolError(text_of([error.message, *_other_fields(observation)]))
        return self.show(observation)

    def show(self, observation: Observation) -> Content:
        """What the agent gets for an observation. Override it to hide a field, or to use words.

        Args:
            observation: What the hosted `reset` or `step` gave.

        Returns:
            The JSON that OpenEnv's server sends, with `metadata` but without the reward. For a call
            of an MCP tool, its text and images, and then any other fields that are filled.
        """
        if not isinstance(observation, CallToolObservation):
            return as_json(observation.model_dump(exclude={"reward", "done"}))
        return as_content([*_result_parts(observation.result), *_other_fields(observation)])

    def on_close(self) -> None:
        """Closes the environment."""
        if hasattr(self, "_session"):
            self._session.close()

    @classmethod
    def _deskgym_survey(cls) -> Survey:
        make = maker_of(cls, "the class that you give to `create_app`")
        with trial_run(cls):
            hosted = make()
            if not isinstance(hosted, Environment):
                kind = type(hosted).__name__
                raise mistake(cls, f"needs `environment` to make an OpenEnv one, not a {kind}")
            session = _Session(hosted)
            try:
                tools = cls._listed_tools(session) if _has_tools(hosted) else []
            finally:
                session.close()
        if not tools or cls.action not in (None, Action, CallToolAction):
            tools.append(cls._act_tool())
        limits = (getattr(hosted, name, None) for name in _LIMITS)
        return Survey(
            tools,
            max_steps=next((it for it in limits if type(it) is int and it > 0), None),
            modules=["openenv", type(hosted).__module__],
        )

    @classmethod
    def _act_tool(cls) -> HostedTool:
        action = cls.action
        if not (isinstance(action, type) and issubclass(action, Action)):
            raise mistake(cls, "needs `action` to be the environment's subclass of `Action`")
        description = inspect.cleandoc(action.__doc__ or "Takes an action, and shows what follows.")
        has_own_metadata = "metadata" in inspect.get_annotations(action)
        arguments = ModelArguments(action, hidden=[] if has_own_metadata else ["metadata"])
        return HostedTool("act", description, arguments, cls.act, cls.reply)

    @classmethod
    def _listed_tools(cls, session: _Session) -> list[HostedTool]:
        session.reset({"seed": 0})
        listing = session.step(ListToolsAction())
        if "error" in listing.metadata:
            raise mistake(cls, f"can't list its environment's tools: {listing.metadata['error']}")
        return [
            listed_tool(cls, it.name, it.description, it.input_schema, _caller_of(it.name))
            for it in listing.tools
        ]


def _has_tools(hosted: AnyOpenEnv) -> bool:
    """Not `isinstance`: `MCPEnvironment` needs a package that a plain environment doesn't."""
    return callable(getattr(hosted, "mcp_session", None))


def _caller_of(name: str) -> Callable[..., Content]:
    def call(host: OpenEnvHost, /, **arguments: Any) -> Content:
        return host.act(CallToolAction(tool_name=name, arguments=arguments))

    return call


def _result_parts(result: Any) -> list[str | Image]:
    if not hasattr(result, "structured_content"):  # An override has put its own value there.
        return [result if isinstance(result, str) else as_json(result)]
    blocks = [it.model_dump(mode="json", by_alias=True, exclude_none=True) for it in result.content]
    return mcp_parts(blocks, result.structured_content)


def _other_fields(observation: CallToolObservation) -> list[str]:
    """The JSON of a tool call's metadata, and of a subclass's fields, if it has any."""
    fields = observation.model_dump(exclude={"reward", "done", "tool_name", "result", "error"})
    if not fields["metadata"]:
        del fields["metadata"]
    return [as_json(fields)] if fields else []
