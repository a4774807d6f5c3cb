"""`OPENAI_BASE_URL`: passes a program's calls on to the model's server, and records them.

A program may make anything of an error, so whose fault an error is gets decided here.
"""

import asyncio
import json
import random
import time
from functools import cache, partial

import httpx
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from deskgym.errors import InvalidRequest, SetupError
from deskgym.model_servers import dialects
from deskgym.model_servers.proxies import Route
from deskgym.model_servers.responses import CHAT_PATH, RESPONSES_PATH
from deskgym_tools.agents.llm.settings import ModelAccess
from deskgym_tools.agents.player import Outage
from deskgym_tools.gateway.inputs import Fields, body
from deskgym_tools.programs.recording import Recording
from deskgym_tools.programs.replies import Failed, read_json, streamed_reply, whole_reply
from deskgym_tools.programs.settings import ProgramSettings

MAX_CALLS = 2000
MAX_REQUEST_BYTES = 64 * 1024 * 1024
_MAX_BACKOFF = 20.0
_ADVICE = "check --base-url, which often ends in /v1, --model and the key"

# Reading the authorities' certificates takes longer than all else that an episode needs.
_ssl_context = cache(httpx.create_ssl_context)


class _Transient(Exception):
    """A failure that may pass, and that the program has seen nothing of."""

    def __init__(self, message: str, retry_after: float = 0) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class Relay:
    """Serves the program of one episode."""

    recording: Recording
    failure: asyncio.Future[Outage | SetupError]
    """Gives what went wrong with the model's server, as soon as that has spoilt the episode."""
    seconds_lost: float
    """The time spent on tries that failed, which must not come out of the program's own."""

    def __init__(
        self, base_url: str, settings: ProgramSettings, access: ModelAccess, recording: Recording
    ) -> None:
        self._base_url = base_url
        self._settings = settings
        self._access = access
        self._route = Route(base_url)
        self._http = httpx.AsyncClient(
            headers={"Authorization": f"Bearer {access.api_key}"},
            timeout=access.request_seconds,
            **{"verify": _ssl_context(), **self._route.options},
        )
        # Each call in flight, and whether it began while it could still change the score.
        self._in_flight: dict[asyncio.Task[None], bool] = {}
        self._is_play_over = self._is_program_gone = False
        self.recording = recording
        self.failure = asyncio.Future()
        self.seconds_lost = 0.0

    def routes(self) -> dict[str, ASGIApp]:
        """What the program may ask for. A server's other routes may load weights or stop it."""
        passed_on = {
            f"/v1{path}": partial(self._serve, path) for path in (CHAT_PATH, RESPONSES_PATH)
        }
        return {**passed_on, "/v1/models": self._list_models}

    def end_play(self) -> None:
        """From now on, no new call can change the score, and so none can spoil the episode."""
        self._is_play_over = True

    async def settle(self) -> None:
        """Once the program is gone, waits to see whether the server answers what was asked in play.

        A program that gave up on a server that hangs looks like one that has finished.
        """
        self._is_program_gone = True
        if in_play := [task for task, counts in self._in_flight.items() if counts]:
            await asyncio.wait(in_play)

    async def close(self) -> None:
        """Drops the calls in flight."""
        for task in self._in_flight:
            task.cancel()
        await self._http.aclose()

    async def _list_models(self, scope: Scope, receive: Receive, send: Send) -> None:
        names = [self._settings.model] if self._settings.model else []
        models = [{"id": name, "object": "model", "created": 0, "owned_by": ""} for name in names]
        await JSONResponse({"object": "list", "data": models})(scope, receive, send)

    async def _serve(self, path: str, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope, receive)
        try:
            fields = await self._fields_of(request)
        except InvalidRequest as error:
            await _error(str(error), 400)(scope, receive, send)
            return
        task = asyncio.create_task(self._pass_on(path, fields, request, send))
        self._in_flight[task] = not self._is_play_over
        task.add_done_callback(self._in_flight.pop)
        await asyncio.wait([task])
        if task.cancelled():
            await request.receive()  # The server logs an app that leaves before its caller.
        else:
            task.result()

    async def _fields_of(self, request: Request) -> Fields:
        data = await body(request, MAX_REQUEST_BYTES)
        if len(self.recording.calls) + len(self._in_flight) >= MAX_CALLS:
            raise InvalidRequest(f"an episode may make at most {MAX_CALLS:,} calls to the model")
        try:
            fields: Fields = {**read_json(data), **self._settings.extra_body}
        except (ValueError, TypeError, RecursionError):
            raise InvalidRequest("POST one JSON object") from None
        return fields | {"model": self._settings.model} if self._settings.model else fields

    async def _pass_on(self, path: str, fields: Fields, request: Request, send: Send) -> None:
        """Tries until the program has an answer, or the episode is spoilt."""
        give_up_at, backoff, failed = None, 0.25, None
        while True:
            began = time.monotonic()
            try:
                await self._try(path, fields, request, send, failed)
                return
            except _Transient as error:
                failed = error
            give_up_at = give_up_at or time.monotonic() + self._access.retry_seconds
            left = give_up_at - time.monotonic()
            if left <= 0 or self._is_program_gone or await request.is_disconnected():
                self._spoil(Outage("model_unavailable", str(failed)))
                await _error(str(failed), 503)(request.scope, request.receive, send)
                return
            pause = min(left, max(failed.retry_after, random.uniform(backoff / 2, backoff)))
            self.seconds_lost += time.monotonic() - began + pause
            await asyncio.sleep(pause)
            backoff = min(_MAX_BACKOFF, 2 * backoff)

    async def _try(
        self, path: str, fields: Fields, request: Request, send: Send, failed: _Transient | None
    ) -> None:
        url, headers = self._base_url + path, {"Content-Type": "application/json"}
        try:
            async with self._http.stream(
                "POST", url, content=json.dumps(fields), headers=headers
            ) as upstream:
                media_type = upstream.headers.get("content-type", "application/json")
                is_stream = upstream.is_success and media_type.startswith("text/event-stream")
                if not is_stream:
                    await upstream.aread()
                if failed and await request.is_disconnected():  # The answer came too late.
                    self._spoil(Outage("model_unavailable", str(failed)))
                if is_stream:
                    await self._pass_stream(fields, upstream, send)
                    return
        except httpx.RequestError as error:
            raise _Transient(self._unreachable(error)) from None
        content = upstream.content
        try:
            self.recording.add(fields, whole_reply(upstream.status_code, content))
        except Failed as error:
            if error.response.kind == "passing":
                asked = dialects.Response(upstream.status_code, upstream.text, upstream.headers)
                raise _Transient(self._told(error.response), asked.retry_after()) from None
            self._note_failure(fields, error.response)
            if len(self._access.api_key) > len("none"):  # Servers quote a wrong key.
                content = content.replace(self._access.api_key.encode(), b"[key]")
        answer = Response(content, upstream.status_code, {"Content-Type": media_type})
        await answer(request.scope, request.receive, send)

    async def _pass_stream(self, fields: Fields, upstream: httpx.Response, send: Send) -> None:
        """What the program has read can't be taken back, so a stream is not tried again."""
        headers = [(b"content-type", b"text/event-stream")]
        await send({"type": "http.response.start", "status": 200, "headers": headers})
        stream, is_abandoned = bytearray(), False
        try:
            async for chunk in upstream.aiter_bytes():
                stream += chunk
                is_abandoned = self._is_program_gone
                if is_abandoned:  # The server is writing, and that is all there was to learn.
                    break
                await send({"type": "http.response.body", "body": chunk, "more_body": True})
            self.recording.add(fields, streamed_reply(bytes(stream), is_abandoned))
        except httpx.RequestError as error:
            self._spoil(Outage("model_unavailable", self._unreachable(error)))
        except Failed as error:
            self._note_failure(fields, error.response)
        await send({"type": "http.response.body"})

    def _note_failure(self, fields: Fields, response: dialects.Response) -> None:
        told = self._told(response)
        if response.kind == "passing":
            self._spoil(Outage("model_unavailable", told))
        elif response.kind == "setup" or (response.kind == "rejected" and response.status == 403):
            self._spoil(SetupError(f"{told}: {_ADVICE}"))
        else:  # The program, or what its model wrote, may have caused it.
            self.recording.add(fields, {"error": told, "error_kind": response.kind})

    def _spoil(self, failure: Outage | SetupError) -> None:
        task = asyncio.current_task()
        if task and self._in_flight[task] and not self.failure.done():
            self.failure.set_result(failure)

    def _unreachable(self, error: httpx.RequestError) -> str:
        if isinstance(error, httpx.TimeoutException):
            seconds = self._access.request_seconds
            return f"no reply{self._route.note} within {seconds:g} s (--model-timeout)"
        return f"can't reach {self._base_url}{self._route.note}: {error!r}"

    def _told(self, failure: dialects.Response) -> str:
        return f"the model's server{self._route.note} answered {failure.told(self._access.api_key)}"


def _error(message: str, status: int) -> Response:
    return JSONResponse({"error": {"message": message}}, status)
