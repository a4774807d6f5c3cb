"""A service's side of users' environments. None of their code runs in its process."""

import json
import time
from typing import Any

import structlog

from deskgym.actions import FINISH
from deskgym.errors import DeskgymError, EnvironmentFailed, InvalidAction, SetupError, Unavailable
from deskgym.plugins import messages
from deskgym.plugins.messages import BEGIN, GRADE, SOLVE, Plugin
from deskgym.settings import ServiceSettings
from deskgym.v1.env_service_pb2 import Scenario
from deskgym.workers.pool import Failure, Pool

log = structlog.get_logger()

_CODE = {
    BEGIN: "`generate` or `start`",
    GRADE: "`grade`",
    SOLVE: "`solve`",
    FINISH.tool: "`on_end`",
}


class NeedsMore(Exception):
    """Run the job again with the instance, or else with the history."""

    def __init__(self, is_instance: bool) -> None:
        self.is_instance = is_instance


class Host:
    """What `--environments` names is loaded at the start. Installed ones wait until needed."""

    def __init__(self, service: str, settings: ServiceSettings, is_careful: bool = False) -> None:
        """A careful one makes checks after each call that are too dear for a service."""
        self._service = service
        self._has_sources = bool(settings.environments)
        self._pool = Pool(
            "deskgym.plugins",
            json.dumps([settings.environments or "", is_careful]),
            settings.environment_processes,
            settings.environment_memory_mb,
        )
        self._greeting: Any = None
        self._plugins: dict[tuple[str, int], Plugin] = {}
        self._newest: dict[str, tuple[Plugin, Scenario]] = {}
        self._logged_at: dict[tuple[str, str], float] = {}
        self.warnings: list[str] = []

    async def start(self) -> None:
        """Raises `SetupError` for a mistake in the user's files."""
        if self._has_sources:
            await self._pool.start()

    async def close(self) -> None:
        await self._pool.close()

    async def newest(self) -> dict[str, tuple[Plugin, Scenario]]:
        """The newest version of each scenario, by its name. The user's own come last."""
        if self._greeting is None or self._greeting is not self._pool.greeting:
            await self._load()
        return self._newest

    async def plugins(self) -> list[Plugin]:
        await self.newest()
        return list(self._plugins.values())

    async def find(self, name: str, version: int) -> Plugin:
        if self._greeting is None or self._greeting is not self._pool.greeting:
            await self._load()
        if plugin := self._plugins.get((name, version)):
            return plugin
        raise EnvironmentFailed(
            f"the {self._service} has no version {version} of {name}: add that class to"
            " --environments"
        )

    async def run(self, plugin: Plugin, job: str, size: int, deadline: float, *details: Any) -> Any:
        """`job` is a tool's name, or one of those in `messages`."""
        try:
            status, value = await self._pool.run(
                (plugin.name, plugin.version, job),
                (job, plugin.name, plugin.version, *details),
                size,
                plugin.timeout,
                deadline,
                job in plugin.waits,
            )
        except Failure as failure:
            raise self._failed(plugin, job, f" {failure}", failure.traceback) from None
        if status == messages.DONE:
            return value
        if status != messages.REFUSED:
            raise NeedsMore(status == messages.NEEDS_INSTANCE)
        reason, message, detail = value
        if reason == "environment_unavailable":
            raise Unavailable(f"{plugin.name}: {message or 'something is down'}", reason)
        if reason == "invalid_action" and job not in (BEGIN, GRADE, SOLVE):
            raise InvalidAction(message)
        raise self._failed(plugin, job, f" failed: {message}", detail)

    async def _load(self) -> None:
        try:
            await self._pool.start()
        except SetupError as error:
            log.error("can't load the environments", error=str(error))
            raise EnvironmentFailed(
                f"the {self._service} can't load its environments: see its log"
            ) from None
        if self._greeting is self._pool.greeting:
            return
        described, self.warnings = self._greeting = self._pool.greeting
        self._plugins = {(it.name, it.version): it for it in map(Plugin._make, described)}
        self._newest = {}
        for plugin in self._plugins.values():
            if (
                plugin.name not in self._newest
                or plugin.version > self._newest[plugin.name][0].version
            ):
                self._newest[plugin.name] = plugin, Scenario.FromString(plugin.listing)
        for warning in self.warnings:
            log.warning(warning)

    def _failed(self, plugin: Plugin, job: str, how: str, detail: str) -> DeskgymError:
        """The detail could hold an answer, so only the log and `deskgym check` get it."""
        code = _CODE.get(job) or f"the call of `{job}`"
        message = f"{plugin.name}: {code}{how}"
        # A policy that has found a crash repeats it thousands of times a second.
        if (now := time.monotonic()) > self._logged_at.get((plugin.name, job), -1) + 1:
            self._logged_at[plugin.name, job] = now
            log.error("environment failed", error=message, traceback=detail)
        error = EnvironmentFailed(message + f" (see the {self._service}'s log)" * bool(detail))
        error.add_note(detail)
        return error
