"""Which episode an HTTP request means if it names none.

A caller is known by its cookie, or else by its connection. A request with neither, as from `curl`,
gets the latest episode, but only while nothing shows that the episode is another caller's.
"""

import secrets
from typing import Annotated

from fastapi import Depends, Request, Response

from agent_client import EpisodeNotFound, InvalidRequest
from deskgym_tools.gateway.callers import Admitted, Caller, Episode
from deskgym_tools.gateway.settings import Settings
from deskgym_tools.gateway.started import CONNECTION, Connection, Started

COOKIE = "deskgym_caller"

_PROXY_HEADERS = ("forwarded", "x-forwarded-for", "x-real-ip")
_SEND_THE_ID = "episode_id: missing: send the one that the reset gave"


class CurrentEpisodes:
    """One request's view of the current episode at each base URL."""

    def __init__(self, request: Request, response: Response, caller: Caller) -> None:
        settings: Settings = request.app.state.settings
        is_proxied = any(name in request.headers for name in _PROXY_HEADERS)
        is_local = settings.listen.is_local and not is_proxied and not caller.has_token
        self.caller = caller
        self._needs_id = settings.require_id or not (is_local or settings.one_user)
        self._response = response
        self._cookie = request.cookies.get(COOKIE)
        # One user may spread requests over a pool of connections, or come through a proxy.
        self._connection: Connection | None = None
        if not settings.one_user:
            self._connection = request.scope["state"][CONNECTION]

    def last_scenario(self, base: str) -> str | None:
        """What this caller's last reset played, as far as that is known."""
        started = self._own(base)
        if started is None and not self._cookie:
            started = self.caller.recall(f"any {base}")
        return started.scenario if started else None

    def begin(self, base: str, episode: Episode, is_named: bool) -> None:
        """Notes a reset. An episode that was given its id never becomes the current one."""
        started = Started(None if is_named else episode.id, episode.scenario)
        self.caller.remember(f"any {base}", started)
        if self._needs_id:
            return
        cookie = self._cookie or secrets.token_urlsafe(16)
        self.caller.remember(f"cookie {cookie} {base}", started)
        if self._cookie:
            return
        self._response.set_cookie(COOKIE, cookie, httponly=True, samesite="strict")
        if self._connection:
            self._connection.started[base] = started
        if not is_named:
            self.caller.remember(f"latest {base}", started)

    def id(self, base: str) -> str | None:
        """The current episode's id, or None if this caller has none."""
        if self._needs_id:
            return None
        latest = self.caller.recall(f"latest {base}")
        if own := self._own(base):
            self._claim(own, latest)
            return own.id
        if self._cookie or latest is None or not latest.is_anyones:
            return None
        return latest.id

    async def find(self, base: str, episode_id: str | None) -> Episode:
        """The episode with this id, or else the current one."""
        if episode_id := episode_id or self.id(base):
            return await self.caller.client.episode(episode_id)
        await self.caller.check()  # A wrong token or an outage is the better explanation.
        if self._needs_id or self._own(base):
            raise InvalidRequest(_SEND_THE_ID)
        raise EpisodeNotFound(
            f"this caller has no current episode: call {base}/reset, or send an episode_id"
        )

    def _own(self, base: str) -> Started | None:
        if self._cookie:
            return self.caller.recall(f"cookie {self._cookie} {base}")
        return self._connection.started.get(base) if self._connection else None

    def _claim(self, own: Started, latest: Started | None) -> None:
        """The caller that started an episode has come back for it, so no other may have it."""
        if self._cookie:
            own.is_private = True
            return
        own.holder = self._connection
        if own.id and latest and latest is not own:
            # Two callers without cookies are playing. After a reconnection, they look the same.
            latest.is_private = True


async def _current(request: Request, response: Response, caller: Admitted) -> CurrentEpisodes:
    return CurrentEpisodes(request, response, caller)


Current = Annotated[CurrentEpisodes, Depends(_current)]
