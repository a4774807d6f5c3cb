"""One running MCP server, spoken to over stdio by the `mcp` package's client, version 1 or 2."""

import asyncio
import logging
import os
import tempfile
import threading
from collections.abc import Mapping, Sequence
from concurrent.futures import Future, InvalidStateError
from contextlib import suppress
from typing import Any

import anyio
import mcp
from mcp import ClientSession, StdioServerParameters, stdio_client
from mcp.types import PaginatedRequestParams
from pydantic import BaseModel, ValidationError

from deskgym.authoring import ProcessDied, ToolError
from deskgym.errors import EnvironmentFailed

_ERROR_REPLY: Any = getattr(mcp, "MCPError", None) or mcp.McpError
_LOG_BYTES_SHOWN = 2000

# The client would log a traceback for each line of junk, which is reported here once.
logging.getLogger("mcp.client.stdio").addFilter(lambda it: "to parse" not in str(it.msg))


class McpServer:
    """Starts a server in the current folder.

    The client runs in a thread of its own, so that code which is not async can start it, and so
    that its task groups never cancel an author's code. Each method gives a future, which fails with
    `ProcessDied` once the server has ended, and with `EnvironmentFailed` if it could not be run or
    has printed junk. What the server wrote is in that error's note, since it could hold an answer.

    Args:
        command: The program and its arguments.
        variables: Environment variables, beyond the few that the client passes on, such as PATH.
    """

    def __init__(self, command: Sequence[str], variables: Mapping[str, str]) -> None:
        self._parameters = StdioServerParameters(
            command=command[0],
            args=list(command[1:]),
            env={"TMPDIR": os.getcwd(), "PYTHONHASHSEED": "0", **variables},
            cwd=os.getcwd(),
            encoding_error_handler="replace",
        )
        self._log = tempfile.TemporaryFile("w+")  # noqa: SIM115
        self._loop = asyncio.new_event_loop()
        self._is_closing = asyncio.Event()
        self._fault: Exception | None = None
        self.started: Future[dict[str, Any]] = Future()
        """Gives the server's answer to `initialize`."""
        self._unanswered: set[Future[Any]] = {self.started}
        self._thread = threading.Thread(target=self._run_loop, name="mcp client", daemon=True)
        self._thread.start()

    def list_tools(self, cursor: str | None) -> Future[dict[str, Any]]:
        """One page of the server's tools, as it is on the wire. `started` must be done."""
        return self._request("list_tools", params=PaginatedRequestParams(cursor=cursor))

    def call_tool(self, name: str, arguments: dict[str, Any]) -> Future[dict[str, Any]]:
        """A tool's result as it is on the wire, or `ToolError` if the server refuses the call."""
        return self._request("call_tool", name=name, arguments=arguments)

    def close(self) -> None:
        """Ends the server: by closing its input, and by signals if it stays for two seconds."""
        if not self._loop.is_closed():
            self._loop.call_soon_threadsafe(self._is_closing.set)
            self._thread.join()

    def _request(self, method: str, **arguments: Any) -> Future[dict[str, Any]]:
        answer: Future[dict[str, Any]] = Future()
        asyncio.run_coroutine_threadsafe(self._ask(answer, method, arguments), self._loop)
        return answer

    # The rest runs in the client's thread.

    def _run_loop(self) -> None:
        with self._log, asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve())

    async def _serve(self) -> None:
        try:
            await self._hold_session()
        except OSError as error:
            program = self._parameters.command
            self._break(
                EnvironmentFailed(f"the MCP server {program} can't be run: {error.strerror}")
            )
        except Exception:  # The client's own tasks fail when they write to a server that has gone.
            self._break(ProcessDied("the MCP server ended"))
        await self._is_closing.wait()

    async def _hold_session(self) -> None:
        checked: Any
        to_session, checked = anyio.create_memory_object_stream[Any]()
        async with (
            stdio_client(self._parameters, self._log) as (from_server, to_server),
            ClientSession(checked, to_server) as self._session,
            anyio.create_task_group() as tasks,
        ):
            tasks.start_soon(self._pass_on, from_server, to_session)
            tasks.start_soon(self._ask, self.started, "initialize", {})
            await self._is_closing.wait()
            tasks.cancel_scope.cancel()

    async def _pass_on(self, from_server: Any, to_session: Any) -> None:
        """The session would skip junk, and can't tell a death from an error that a server sends."""
        async for message in from_server:
            if not isinstance(message, Exception):
                await to_session.send(message)
            elif junk := _unparsed_line(message).strip():
                printed = EnvironmentFailed("the MCP server printed something that is not MCP")
                self._break(printed, junk[:_LOG_BYTES_SHOWN])
        self._break(ProcessDied("the MCP server ended"))

    async def _ask(self, answer: Future[Any], method: str, arguments: dict[str, Any]) -> None:
        if self._fault:
            _settle(answer, self._fault)
            return
        self._unanswered.add(answer)
        try:
            result: BaseModel = await getattr(self._session, method)(**arguments)
            _settle(answer, result.model_dump(mode="json", by_alias=True, exclude_none=True))
        except (anyio.BrokenResourceError, anyio.ClosedResourceError):
            self._break(ProcessDied("the MCP server ended"))
        except Exception as error:
            if isinstance(error, _ERROR_REPLY) and str(error) == "Connection closed":
                self._break(ProcessDied("the MCP server ended"))
            elif isinstance(error, _ERROR_REPLY) and method == "call_tool":
                _settle(answer, ToolError(str(error)))
            else:
                wrong = EnvironmentFailed(f"the MCP server gave a wrong answer to `{method}`")
                self._break(wrong, " ".join(str(error).split())[:_LOG_BYTES_SHOWN])
        self._unanswered.discard(answer)

    def _break(self, fault: Exception, detail: str = "") -> None:
        """Fails every request from now on with the first fault."""
        if self._fault is None:
            self._fault = fault
            fault.add_note(detail or self._end_of_log())
        while self._unanswered:
            _settle(self._unanswered.pop(), self._fault)

    def _end_of_log(self) -> str:
        log = self._log.fileno()
        start = max(0, os.fstat(log).st_size - _LOG_BYTES_SHOWN)
        return os.pread(log, _LOG_BYTES_SHOWN, start).decode(errors="replace").strip()


def _settle(answer: Future[Any], outcome: object) -> None:
    with suppress(InvalidStateError):  # A fault has come first, or the caller has given up.
        if isinstance(outcome, Exception):
            answer.set_exception(outcome)
        else:
            answer.set_result(outcome)


def _unparsed_line(error: Exception) -> str:
    return str(error.errors()[0]["input"] if isinstance(error, ValidationError) else error)
