"""What every request passes first: is it for us, did another site send it, is there room."""

import asyncio
import ipaddress
import re

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from agent_client import DeskgymError, NotAllowed, Overloaded, SetupError, Unavailable
from deskgym.errors import quoted
from deskgym_tools.gateway.faults import error_response
from deskgym_tools.gateway.settings import Settings

MAX_OPEN = 8192
MAX_HELD_BYTES = 128 * 1024 * 1024

_SMALL_BODY = 16 * 1024
_AUTHORITY = re.compile(r"(?:\[([0-9a-f:.]+)\]|([\w.-]+))(?::[0-9]+)?")
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self';"
    " base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'; frame-ancestors "
)
# Any site may link to the dashboard, since opening it changes nothing.
PAGES = ("/", "/web", "/web/")


def host_name(authority: str) -> str:
    """The name in a Host header, without its port. Empty if there is none."""
    match = _AUTHORITY.fullmatch(authority.strip().lower())
    return (match[1] or match[2]).rstrip(".") if match else ""


def _names(setting: str) -> set[str]:
    names = set()
    for entry in filter(None, map(str.strip, setting.split(","))):
        name = entry if entry == "*" else host_name(entry.rpartition("://")[2].rstrip("/"))
        if not name:
            raise SetupError(f"--http-hosts: {quoted(entry)} is not a name such as gym.example.com")
        names.add(name)
    return names


class Guard:
    """An ASGI app that refuses or passes on each request, and adds the security headers."""

    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app = app
        self._hosts = _names(f"localhost,{settings.hosts},{settings.space_host}")
        self._open = self._held_bytes = 0
        framers = "https://huggingface.co" if settings.space_host else "'none'"
        self._headers = [
            (b"content-security-policy", (_POLICY + framers).encode()),
            (b"x-content-type-options", b"nosniff"),
            (b"referrer-policy", b"same-origin"),
            (b"cache-control", b"no-store"),
        ]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        has_answered, received = False, 0

        async def receive_within_limit() -> Message:
            nonlocal received
            message = await receive()
            received += (size := len(message.get("body", b"")))
            self._held_bytes += size
            if received > _SMALL_BODY and self._held_bytes > MAX_HELD_BYTES:
                raise Overloaded("the gateway holds too many large requests", retry_after=1)
            return message

        async def send_with_headers(message: Message) -> None:
            nonlocal has_answered
            has_answered = True
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *self._headers]
            await send(message)

        if refusal := self._refusal(scope):
            await error_response(refusal)(scope, receive, send_with_headers)
            return
        self._open += 1
        try:
            await self._app(scope, receive_within_limit, send_with_headers)
        except asyncio.CancelledError:  # The time for draining is over.
            if not has_answered:
                stopping = error_response(Unavailable("the gateway is stopping"))
                await stopping(scope, receive, send_with_headers)
        finally:
            self._open -= 1
            self._held_bytes -= received

    def _refusal(self, scope: Scope) -> DeskgymError | None:
        headers = Headers(scope=scope)
        if not self._is_ours(name := host_name(headers.get("host", ""))):
            return NotAllowed(
                f"this gateway does not answer to the name {quoted(name)}: add it to --http-hosts",
                "unknown_host",
            )
        if scope["path"] not in PAGES and self._is_from_another_site(headers):
            return NotAllowed("another site's page may not use this gateway", "cross_site")
        # Over plain HTTP beyond localhost, a browser says nothing about who asked for an image.
        if (
            scope.get("method") == "GET"
            and scope["path"].rstrip("/").endswith("/reset")
            and headers.get("user-agent", "").startswith("Mozilla/")
            and "sec-fetch-site" not in headers
        ):
            return NotAllowed("this GET could come from another site: use POST", "cross_site")
        if self._open >= MAX_OPEN:
            return Overloaded(
                f"the gateway has {MAX_OPEN} requests and WebSockets open already", retry_after=1
            )
        return None

    def _is_ours(self, name: str) -> bool:
        """Another site can point a name of its own at us (DNS rebinding), but not a number."""
        try:
            ipaddress.ip_address(name)
        except ValueError:
            return name in self._hosts or "*" in self._hosts
        return True

    def _is_from_another_site(self, headers: Headers) -> bool:
        if site := headers.get("sec-fetch-site"):
            return site not in ("same-origin", "none")
        if (origin := headers.get("origin")) is None:
            return False
        return origin.partition("://")[2].lower() != headers.get("host", "").lower()
