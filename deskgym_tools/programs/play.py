"""A program at play in one episode: its calls one by one, its clock, and how it ends."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from typing import Any

from starlette.types import ASGIApp

from deskgym_tools.agents.player import ContextOverflow, CutShort, Outage, ProgramRun
from deskgym_tools.gateway import tools
from deskgym_tools.gateway.callers import Episode
from deskgym_tools.programs.access import require_tokens, variables_without
from deskgym_tools.programs.command import command_words
from deskgym_tools.programs.loopback import serving
from deskgym_tools.programs.process import Process, started
from deskgym_tools.programs.program import Program
from deskgym_tools.programs.recording import Recording
from deskgym_tools.programs.relay import Relay
from deskgym_tools.programs.tool_server import ToolServer, WaitingCall

MAX_IDLE_CALLS = 50
# After the last step a program may have a last word with its model, and save its own logs.
CLOSING_SECONDS = 10.0


class Play:
    """Hands out the program's calls. Whoever takes one then gives its result to `answer`."""

    def __init__(
        self,
        episode: Episode,
        time_limit: float,
        process: Process,
        server: ToolServer,
        relay: Relay | None,
    ) -> None:
        self._episode = episode
        self._process = process
        self._server = server
        self._relay = relay
        self._deadline = time.monotonic() + time_limit
        self._call: WaitingCall | None = None
        self._called_at = 0.0
        self._before = episode.observation
        self._idle_calls = 0

    async def next_call(self) -> WaitingCall | None:
        """The program's next call, or None if it has ended well.

        Raises:
            CutShort: It failed, ran out of time, or made too many calls that took no step.
            ContextOverflow: It ended on a conversation that its model could not hold.
            Outage: The model's server failed.
            SetupError: The model's server refuses every request.
        """
        if self._idle_calls >= MAX_IDLE_CALLS:
            raise CutShort("unparsed")
        coming = asyncio.create_task(self._server.calls.get())
        try:
            await self._wait_for(coming)
        finally:
            coming.cancel()
        self._raise_model_failure()
        if coming.done():
            self._call, self._called_at = coming.result(), time.monotonic()
            self._before = self._episode.observation
            return self._call
        if not self._process.exited.done():
            raise CutShort("timed_out")
        if self._relay and _main_reply(self._relay.recording).get("error_kind") == "overflow":
            raise ContextOverflow
        if self._process.exited.result() != 0:
            raise CutShort("program_failed")
        return None

    def answer(self, refusal: str | None = None) -> None:
        """Tells the program what its last call changed, or else the text of why it took no step."""
        if self._call is None:
            return
        if refusal is None:
            outcome = tools.showing(self._episode.observation, since=self._before)
            self._idle_calls = 0
            self._deadline += time.monotonic() - self._called_at  # A slow stack is not its fault.
        else:
            outcome = tools.Outcome(refusal, is_error=True)
            self._idle_calls += 1
        self._call.answer.set_result(outcome)
        self._call = None

    async def wind_up(self, run: ProgramRun) -> None:
        """Ends the program, and raises as `next_call` does if the model's server has failed it."""
        self._server.close()
        if self._relay:
            self._relay.end_play()
        if self._episode.done:
            await asyncio.wait([self._process.exited], timeout=CLOSING_SECONDS)
        if self._process.exited.done():
            run.exit_code = self._process.exited.result()
        await self._process.stop()
        if self._relay:
            await self._relay.settle()
            self._raise_model_failure()
            self._raise_if_never_begun(self._relay.recording)
        self._raise_if_broken(run.exit_code)

    async def _wait_for(self, coming: asyncio.Future[WaitingCall]) -> None:
        """Waits until a call comes, the program ends, its time is up or its model fails."""
        events: list[asyncio.Future[Any]] = [coming, self._process.exited]
        if self._relay:
            events.append(self._relay.failure)
        while not any(event.done() for event in events):
            lost = self._relay.seconds_lost if self._relay else 0
            left = self._deadline + lost - time.monotonic()
            if left <= 0:
                return
            await asyncio.wait(events, timeout=left, return_when=asyncio.FIRST_COMPLETED)

    def _raise_model_failure(self) -> None:
        if self._relay and self._relay.failure.done():
            raise self._relay.failure.result()

    def _raise_if_never_begun(self, recording: Recording) -> None:
        """If the server rejected the opening request, the model had no part in the episode."""
        reply = _main_reply(recording)
        has_spoken = any(message["role"] == "assistant" for message in recording.messages())
        is_rejected = "error" in reply and reply["error_kind"] != "bad_output"
        if is_rejected and not has_spoken and self._episode.steps_taken == 0:
            raise Outage("model_rejected", reply["error"])

    def _raise_if_broken(self, exit_code: int | None) -> None:
        """A program that fails before it asks for anything, as after a typo, has not played."""
        has_begun = self._server.was_reached or (self._relay and self._relay.recording.calls)
        if exit_code and not has_begun:
            last_line = self._process.output.strip().rpartition("\n")[2]
            message = f"the program exited with code {exit_code} before any call: {last_line}"
            raise Outage("program_broken", message)


def _main_reply(recording: Recording) -> dict[str, Any]:
    return recording.main_call.reply if recording.main_call else {}


@asynccontextmanager
async def playing(
    program: Program, episode: Episode, run: ProgramRun, recording: Recording
) -> AsyncIterator[Play]:
    """Runs the program on an episode for the length of a block, and fills `run` and `recording`.

    Raises:
        Outage: On leaving the block, if the model's server failed the program, or the program
            failed before any call.
        SetupError: The stack asks for no token, the program can't be started, or the model's server
            refuses every request.
    """
    settings, access = program.settings, program.access
    await require_tokens(episode.address, episode.tls)
    words = command_words(settings.command, program.folder)
    server, relay = ToolServer(episode), None
    routes: dict[str, ASGIApp] = {"/mcp": server}
    if settings.base_url and access:
        relay = Relay(settings.base_url, settings, access, recording)
        routes |= relay.routes()
    async with AsyncExitStack() as cleanup:
        url = await cleanup.enter_async_context(serving(routes))
        cleanup.callback(server.close)
        if relay:
            cleanup.push_async_callback(relay.close)
        variables, task = _variables(program, episode, url), episode.observation.to_text()
        process = await cleanup.enter_async_context(started(words, variables, task))
        try:
            play = Play(episode, settings.time_limit, process, server, relay)
            yield play
            await play.wind_up(run)
        finally:
            run.output, run.requests = process.output, recording.saved_requests


def _variables(program: Program, episode: Episode, url: str) -> dict[str, str]:
    access = program.access
    key = access.api_key if access and access.api_key != "none" else None
    variables = variables_without([episode.token, key]) | {"DESKGYM_MCP_URL": f"{url}/mcp"}
    if access:
        variables |= dict.fromkeys(("OPENAI_BASE_URL", "API_BASE_URL"), f"{url}/v1")
        variables["OPENAI_API_KEY"] = "none"
    if program.settings.model:
        variables["MODEL_NAME"] = program.settings.model
    # No proxy could reach this machine's loopback.
    exempt = variables.get("no_proxy") or variables.get("NO_PROXY") or "localhost"
    if exempt.strip() != "*":
        variables |= dict.fromkeys(("no_proxy", "NO_PROXY"), f"{exempt},127.0.0.1")
    return variables
