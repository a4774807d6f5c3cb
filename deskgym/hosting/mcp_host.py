"""Hosts an MCP server: one process of it for each episode."""

import asyncio
import os
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import closing
from functools import partial
from inspect import isawaitable
from types import MappingProxyType
from typing import Any

from deskgym.authoring import LiveEnvironment, ProcessDied, ToolError
from deskgym.authoring.environment import InstanceT, StateT
from deskgym.authoring.hosted import Survey, survey_of
from deskgym.errors import EnvironmentFailed
from deskgym.hosting.content import as_content, as_json, mcp_parts, text_of
from deskgym.hosting.mcp_server import McpServer
from deskgym.hosting.mcp_tools import listed_tool
from deskgym.hosting.server_code import modules_of, scripts_of
from deskgym.hosting.surveying import mistake, trial_run
from deskgym.images import Content, Image


class McpHost(LiveEnvironment[InstanceT, StateT]):
    """Serves the tools of an MCP server. Each episode has a server of its own, in its own folder.

    Write `generate`, `start` and `grade` as for any class. The server starts when `start` returns,
    or at its first `call`, so `start` may write files for it first.

    Example:
        class Notes(McpHost[Task, Findings]):
            '''Keep notes.'''

            name = "team/notes"
            command = [sys.executable, Path(__file__).with_name("notes_server.py")]
            deterministic = True

            async def on_end(self) -> None:
                self.state.notes = await self.call("list_notes")
    """

    command: Sequence[str | os.PathLike[str]]
    """The program and its arguments. A relative path is in the episode's folder."""
    variables: Mapping[str, str] = MappingProxyType({})
    """The server's environment variables, besides HOME, LOGNAME, PATH, SHELL, TERM and USER."""
    deterministic = False
    """Set it to True if the same calls give the same results, and reach nothing outside the folder.

    Only then can an episode be forked, or survive the loss of its server.
    """

    _server: McpServer | None = None
    _has_started = False

    def __init__(self) -> None:
        # On the object, so that it wraps only the outermost of the overrides that call each other.
        self.start = partial(self._start_with_server, self.start)  # type: ignore[method-assign]

    async def call(self, tool: str, /, **arguments: Any) -> str:
        """Calls one of the server's tools for the environment's own ends. It uses no step.

        Args:
            tool: Its name on the server. It needn't be one that the agent is offered.
            arguments: The tool's arguments.

        Returns:
            The result's text, without any images.

        Raises:
            ToolError: The tool gave an error.
            ProcessDied: The server has ended. Let this pass, and the runtime deals with it.
            EnvironmentFailed: The server could not be run or has printed junk, or this is `grade`.
        """
        return text_of(await self._call(tool, arguments))

    def on_close(self) -> Awaitable[None] | None:
        """Ends the server. An override must call this, with no `await`."""
        if self._server:
            self._server.close()
        return None

    async def _call(self, tool: str, arguments: dict[str, Any]) -> list[str | Image]:
        server = self._running_server()
        await asyncio.wrap_future(server.started)
        result = await asyncio.wrap_future(server.call_tool(tool, arguments))
        parts = mcp_parts(result["content"], result.get("structuredContent"))
        if result.get("isError"):
            raise ToolError(text_of(parts))
        return parts

    def _start_with_server(self, start: Callable[[], Any]) -> Any:
        """So that a server which can't start fails the reset, and no action is blamed for it."""

        async def finish(pending: Awaitable[Content]) -> Content:
            instructions = await pending
            await asyncio.wrap_future(self._running_server().started)
            return instructions

        self._has_started = True
        instructions = start()
        if isawaitable(instructions):
            return finish(instructions)
        self._running_server().started.result()
        return instructions

    def _running_server(self) -> McpServer:
        if not self._has_started:
            raise EnvironmentFailed(
                "the server can't be reached from `grade`: call it in `on_end` or `after_step`, and"
                " keep what it says in `self.state`"
            )
        if self._server is None:
            for script in survey_of(type(self)).files:
                script.open("rb").close()  # The runtime refuses this if the file has changed.
            self._server = McpServer([os.fspath(word) for word in self.command], self.variables)
        return self._server

    @classmethod
    def _deskgym_survey(cls) -> Survey:
        words = getattr(cls, "command", None)
        is_list = isinstance(words, list | tuple) and len(words) > 0
        if not (words and is_list and all(isinstance(it, str | os.PathLike) for it in words)):
            raise mistake(
                cls, 'needs `command` to be a list, such as [sys.executable, "/path/to/server.py"]'
            )
        command = list(map(os.fspath, words))
        with trial_run(cls), closing(McpServer(command, cls.variables)) as server:
            try:
                greeting, listing = _greeting_and_tools(server, cls.timeout)
            except (ProcessDied, EnvironmentFailed, TimeoutError) as fault:
                raise mistake(cls, f"can't list its tools: {cls._explained(fault)}") from None
        tools = [
            listed_tool(
                cls, it["name"], it.get("description"), it["inputSchema"], _caller_of(it["name"])
            )
            for it in listing
        ]
        facts = [as_json(greeting["serverInfo"]), *map(as_json, listing)]
        return Survey(tools, modules=modules_of(command), files=scripts_of(command), facts=facts)

    @classmethod
    def _explained(cls, fault: Exception) -> str:
        if isinstance(fault, TimeoutError):
            return f"the MCP server gave no answer within the class's timeout of {cls.timeout:g} s"
        last_words = fault.__notes__[0].rpartition("\n")[2][:300]
        if "No such file" in last_words:
            last_words += " (it runs in an empty folder, so give absolute paths)"
        return f"{fault}: {last_words}" if last_words else str(fault)


def _greeting_and_tools(
    server: McpServer, timeout: float
) -> tuple[dict[str, Any], list[dict[str, Any]]]:
    greeting = server.started.result(timeout)
    tools, cursors = [], {None}
    page = server.list_tools(None).result(timeout)
    while True:
        tools += page["tools"]
        cursor = page.get("nextCursor")
        if cursor in cursors:
            return greeting, tools
        cursors.add(cursor)
        page = server.list_tools(cursor).result(timeout)


def _caller_of(name: str) -> Callable[..., Awaitable[Content]]:
    async def call(host: McpHost[Any, Any], /, **arguments: Any) -> Content:
        return as_content(await host._call(name, arguments))

    return call
