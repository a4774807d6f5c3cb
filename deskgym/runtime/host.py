"""Which code a service has loaded, and which of it serves a call. None runs in its own process."""

import asyncio
import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import compress

import structlog

from deskgym.errors import SetupError, Unavailable
from deskgym.runtime.code import Code, Plugin
from deskgym.runtime.sources import (
    Source,
    installed_sources,
    name_taken,
    named_sources,
    no_scenarios,
)
from deskgym.runtime.workers.cores import usable_cores
from deskgym.runtime.workers.forker import EndedWhileLoading
from deskgym.settings import ServiceSettings

log = structlog.get_logger()

# Code that a reload has replaced stays for its open episodes: until it has had no call for this
# many seconds, or a source has this many such templates.
_OLD_CODE_SECONDS, _OLD_CODES = 3600, 8
# Seconds before files are loaded again that failed to load, or did not hold the wanted code.
_LOAD_AGAIN_AFTER = 15


@dataclass(eq=False)
class _Served:
    """A source, with the code that it has had."""

    source: Source
    current: Code | None = None
    """What new episodes get."""
    others: list[Code] = field(default_factory=list)
    is_wanted: bool = True
    """False once a reload has found that the source is gone."""
    failure: str = ""
    failed_at: float = 0.0
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    looked_for: dict[str, float] = field(default_factory=dict)

    def codes(self) -> list[Code]:
        return [*self.others, self.current] if self.current else self.others


class Host:
    """What `--environments` names is loaded at the start. Installed sources wait until needed."""

    def __init__(self, service: str, settings: ServiceSettings, is_careful: bool = False) -> None:
        """A careful host makes checks after each call that are too dear for a service."""
        self._service, self._settings, self._is_careful = service, settings, is_careful
        self._served: dict[Source, _Served] = {}
        self._installed_packages: list[str] = []
        self._room_to_load = asyncio.Semaphore(usable_cores() + 1)
        self._ending: list[Code] = []
        self._listed_at = 0.0
        self.newest: dict[str, Plugin] = {}
        """The class that a new episode of each scenario gets, of the sources loaded so far."""
        self.loaded: dict[tuple[str, str], Plugin] = {}
        """Every class that can run now, by its name and its version with the code's hash."""

    async def start(self) -> None:
        """Raises `SetupError` for a mistake in the user's files."""
        self._find_sources()
        named = [each for each in self._served.values() if each.source.kind != "installed"]
        await asyncio.gather(*map(self._bring_up, named), return_exceptions=True)
        for served in named:
            if served.failure:
                raise SetupError(served.failure)
        useful = {
            each.source.label for each in named if each.current and each.current.has_scenarios
        }
        for served in named:
            if served.source.label not in useful:
                raise no_scenarios(served.source.label)

    async def reload(self) -> None:
        """Loads each source again. One that fails to load keeps the code that it had."""
        try:
            self._find_sources()
        except SetupError as error:
            log.error("can't reload the environments", error=str(error))
            return
        # An installed source that was never needed can still wait.
        due = [
            served
            for served in self._served.values()
            if served.source.kind != "installed" or served.current or served.failure
        ]
        clashes = await asyncio.gather(*map(self._reload, due))
        # A class that has moved to another file was in both, until its first one had reloaded.
        await asyncio.gather(*map(self._reload, compress(due, clashes)))
        log.info("reloaded", scenarios={it.name: it.rules_version for it in self.newest.values()})

    async def close(self) -> None:
        codes = [code for served in self._served.values() for code in served.codes()]
        await asyncio.gather(*(code.pool.close() for code in codes + self._ending))

    @property
    def failures(self) -> list[str]:
        return [served.failure for served in self._served.values() if served.failure]

    async def load_all(self) -> dict[str, Plugin]:
        """`newest`, once every source that can be loaded has been."""
        await self._bring_up_all(self._served.values())
        return self.newest

    async def plugins(self) -> list[Plugin]:
        """Every class of the user's own sources, or else of the installed ones."""
        if not self.loaded:
            await self.load_all()
        return list(dict.fromkeys(self.loaded.values()))

    async def find(self, name: str, version: int | None = None) -> Plugin | None:
        """The class of that name for a new episode: the newest, or else the one of that version."""
        await self._bring_up_all(self._sources_of(name))
        if (plugin := self._pick(name, version)) is None:
            await self._bring_up_all(it for it in self._served.values() if it.source.may_have(name))
            plugin = self._pick(name, version)
        return plugin

    async def find_code(self, name: str, rules_version: str) -> Plugin | None:
        """The class with that very hash.

        Another service may have reloaded before this one, so it is also looked for in the files
        as they are now. New episodes get such code only after a reload of our own.
        """
        key = name, rules_version
        await self.find(name)
        for served in self._sources_of(name) or self._find_sources_again():
            async with served.turn:
                asked_at = served.looked_for.get(rules_version)
                is_due = asked_at is None or time.monotonic() > asked_at + _LOAD_AGAIN_AFTER
                if is_due and served.is_wanted and not self._usable(key):
                    await self._look_for(served, key)
        return self._usable(key)

    def end_old_code(self) -> None:
        """Called every second."""
        now = time.monotonic()
        self._ending = [code for code in self._ending if not code.pool.is_closed]
        for served in self._served.values():
            for place, code in enumerate(reversed(served.others)):
                idle = now - code.pool.used_at
                is_unwanted = code.is_gone or place >= _OLD_CODES
                if idle > (1 if is_unwanted else _OLD_CODE_SECONDS):
                    served.others = [other for other in served.others if other is not code]
                    self._end(code)
                    self._index()

    # Loading

    def _find_sources(self) -> None:
        self._listed_at = time.monotonic()
        installed = installed_sources()
        wanted = [*installed, *named_sources(self._settings.environments or "")]
        packages = (each.target.replace(":", ".").partition(".")[0] for each in installed)
        self._installed_packages = list(packages)
        for source in wanted:
            self._served.setdefault(source, _Served(source))
        for source, served in self._served.items():
            served.is_wanted = source in wanted

    def _find_sources_again(self) -> list[_Served]:
        """For a name that no source has had: a folder may have gained a file."""
        if time.monotonic() < self._listed_at + 1:  # Callers retry, and this reads the disk.
            return []
        known = dict(self._served)
        try:
            self._find_sources()
        except SetupError:
            return []
        for source, served in known.items():  # Only a reload takes a source away.
            served.is_wanted |= served.current is not None or source.kind == "installed"
        return [each for each in self._served.values() if each.source.kind != "installed"]

    async def _bring_up_all(self, sources: Iterable[_Served]) -> None:
        if down := [served for served in sources if self._is_down(served)]:
            await asyncio.gather(*map(self._bring_up, down))

    def _is_down(self, served: _Served) -> bool:
        if served.current is not None:
            return served.current.is_gone and bool(served.current.plugins)
        has_just_failed = served.failure and time.monotonic() < served.failed_at + _LOAD_AGAIN_AFTER
        return served.is_wanted and not has_just_failed

    async def _bring_up(self, served: _Served) -> None:
        """Loads a source that has no code that can run."""
        async with served.turn:
            if self._is_down(served):
                code = await self._load(served)
                if code is None or not self._make_current(served, code):
                    self._make_current(served, None)

    async def _reload(self, served: _Served) -> bool:
        """True if its new code takes a name and version that another source has."""
        async with served.turn:
            served.looked_for.clear()
            if not served.is_wanted:
                self._make_current(served, None)
                return False
            try:
                code = await self._load(served)
            except Unavailable as error:
                log.error("can't reload an environment", error=str(error))
                return False
            if code is None:
                return False
            for old in served.codes():  # Code that was refused gets a fresh start, or an end.
                old.is_outdated |= any(plugin.refusal for plugin in old.plugins)
            return not self._make_current(served, code, keeps_refusals=False)

    async def _look_for(self, served: _Served, key: tuple[str, str]) -> None:
        failure = served.failure
        code = await self._load(served)
        served.failure, served.looked_for[key[1]] = failure, time.monotonic()
        if code and any((it.name, it.rules_version) == key for it in code.plugins):
            served.others.append(code)
            self._index()
        elif code:
            self._end(code)

    async def _load(self, served: _Served) -> Code | None:
        source = served.source
        try:
            async with self._room_to_load:
                code = await Code.load(
                    source,
                    self._installed_packages,
                    list(self._served),
                    self._service,
                    self._settings,
                    self._is_careful,
                )
        except SetupError as error:
            self._note_failure(served, error)
            if isinstance(error, EndedWhileLoading):  # It may well load the next time.
                served.failed_at = -_LOAD_AGAIN_AFTER
                raise Unavailable(f"{source.label}: {error}", "environment_unavailable") from None
            return None
        served.failure = ""
        if not code.plugins:  # a module that only others import
            code.pool.end()
        return code

    def _note_failure(self, served: _Served, error: SetupError) -> None:
        served.failure, served.failed_at = str(error), time.monotonic()
        if served.source.kind == "installed":
            served.failure = f"the installed environment {served.source.label} failed: {error}"
        if self.loaded or served.source.kind == "installed":  # At the start, it ends the service.
            log.error("can't load an environment", error=served.failure)

    def _make_current(
        self, served: _Served, code: Code | None, keeps_refusals: bool = True
    ) -> bool:
        """False if the code takes a name and version that another source has."""
        if code and (mistake := self._name_taken_by(code)):
            self._note_failure(served, mistake)
            self._end(code)
            return False
        same = [old for old in served.codes() if code and old.hash == code.hash]
        if code and (running := next((old for old in same if not old.is_gone), None)):
            self._end(code)  # Nothing has changed, and the old workers have instances at hand.
            code = running
        elif code and same and keeps_refusals:
            for new, old in zip(code.plugins, same[-1].plugins, strict=False):
                new.refuse(old.refusal)
        served.others = [old for old in served.codes() if old is not code]
        served.current = code
        self._index()
        return True

    def _name_taken_by(self, code: Code) -> SetupError | None:
        """Of two sources that clash, the later one in the list is named as the one at fault."""
        order = list(self._served)
        for new in code.plugins:
            for old in self._current_plugins():
                is_rival = (old.name, old.version) == (new.name, new.version)
                if is_rival and old.place != new.place and old.code.source != code.source:
                    first, second = sorted((old, new), key=lambda it: order.index(it.code.source))
                    return name_taken(new.name, new.version, second.place, first.place)
        return None

    def _end(self, code: Code) -> None:
        code.pool.end()
        self._ending.append(code)

    # Finding

    def _current_plugins(self) -> Iterator[Plugin]:
        for served in self._served.values():
            if served.current:
                yield from served.current.plugins

    def _index(self) -> None:
        # A class that several sources import is served by the one that it is written in.
        current: dict[tuple[str, int], Plugin] = {}
        for plugin in self._current_plugins():
            rival = current.get((plugin.name, plugin.version))
            if rival is None or plugin.is_own > rival.is_own:
                current[plugin.name, plugin.version] = plugin
        self.newest = {}
        for plugin in current.values():
            if plugin.version >= self.newest.get(plugin.name, plugin).version:
                self.newest[plugin.name] = plugin
        others = [code for served in self._served.values() for code in served.others]
        self.loaded = {}
        for plugin in [*(it for code in others for it in code.plugins), *current.values()]:
            if not plugin.code.is_gone:
                self.loaded.pop((plugin.name, plugin.rules_version), None)
                self.loaded[plugin.name, plugin.rules_version] = plugin
                self.loaded[plugin.name, plugin.former_rules_version] = plugin

    def _sources_of(self, name: str) -> list[_Served]:
        return [
            served
            for served in self._served.values()
            if any(plugin.name == name for code in served.codes() for plugin in code.plugins)
        ]

    def _pick(self, name: str, version: int | None) -> Plugin | None:
        if version is None:
            return self.newest.get(name)
        # Current code comes last in `loaded`.
        for plugin in reversed(self.loaded.values()):
            if (plugin.name, plugin.version) == (name, version) and not plugin.code.is_gone:
                return plugin
        return None

    def _usable(self, key: tuple[str, str]) -> Plugin | None:
        plugin = self.loaded.get(key)
        return plugin if plugin and not plugin.code.is_gone else None
