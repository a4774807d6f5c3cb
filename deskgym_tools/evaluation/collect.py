"""`deskgym collect`: the episodes that were played on a stack, written to a run's folder."""

import asyncio
import sys
import time
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from agent_client import (
    AsyncClient,
    EpisodeDamaged,
    EpisodeNotFound,
    Overloaded,
    Played,
    Unavailable,
)
from deskgym_tools.evaluation.axes import covering
from deskgym_tools.evaluation.command import print_results, results_if_stopped, write_results
from deskgym_tools.evaluation.episode import OWN_LABEL
from deskgym_tools.evaluation.folder import Run
from deskgym_tools.evaluation.log_lines import one_line
from deskgym_tools.evaluation.manifest import Manifest, ScenarioFacts
from deskgym_tools.evaluation.played import record_of
from deskgym_tools.evaluation.progress import tell
from deskgym_tools.evaluation.record import Record
from deskgym_tools.evaluation.runner import together
from deskgym_tools.evaluation.selection import named
from deskgym_tools.evaluation.survey import note_refused_code
from deskgym_tools.evaluation.tables import counted
from deskgym_tools.evaluation.writer import RunWriter, writing

# Episodes with these labels are our own probes, or a person's play in the dashboard.
_NOT_AN_AGENTS = (OWN_LABEL, "dashboard")
_AT_ONCE = 16
_LABELS_SAMPLED = 50
_POLL_SECONDS = 1
# To replace a line means to copy the run, so `--follow` gives a player this long to close.
_CLOSE_SECONDS = 30
_PROGRESS_EVERY = 10_000
# Writing the report reads the whole run, so it gets no more than a tenth of the time.
_REPORT_SECONDS = 10
_REPORT_RATIO = 10


async def collect(
    connection: Mapping[str, Any], out: Path, labels: dict[str, str], follow: bool
) -> int:
    """Adds what the run lacks, and gives the exit code."""
    manifest = Manifest.new(settings=None, labels=labels, scenarios={}, has_optimum=False)
    async with AsyncClient(**connection) as client:
        await client.activity(0)  # With a wrong address or token, no folder is made.
        with writing(out, manifest) as writer:
            collector = _Collector(client, writer, waits_for_close=follow)
            with results_if_stopped(out, sys.stdout):
                try:
                    await (collector.follow() if follow else collector.catch_up())
                finally:
                    new, had = writer.held - writer.held_at_first, writer.held_at_first
                    tell(f"Collected {counted(new, 'episode')} into {out}, which had {had:,}.")
            if not (writer.held or writer.manifest.uncollected):
                tell(await _why_nothing(client, labels))
            summary = print_results(out, sys.stdout)
    return 0 if summary.finished and not summary.in_doubt else 1


class _Collector:
    """Each command lists the store from its start, so no saved cursor can outrun the lines."""

    def __init__(self, client: AsyncClient, writer: RunWriter, waits_for_close: bool) -> None:
        self._client = client
        self._writer = writer
        self._waits_for_close = waits_for_close
        self._cursor = ""
        self._keep_closed = 0.0
        self._unwanted = [key for key in _NOT_AN_AGENTS if key not in writer.manifest.labels]
        self._adding_a_scenario = asyncio.Lock()
        # Episodes that have ended but are still open, each with the time to stop waiting for it.
        self._awaited: dict[str, float] = {}
        # Episodes that were written while open, as they are now that they have been closed.
        self._closed_since: dict[str, Record] = {}
        # Episodes that were listed, and were gone or damaged when they were read.
        self._unread: set[str] = set()
        self._lost_told = 0

    async def catch_up(self) -> None:
        total, has_more = None, False
        while total is None or has_more:
            page = await self._client.list_played(
                self._cursor,
                labels=self._writer.manifest.labels,
                without=self._unwanted,
                with_total=not has_more,  # Only the last page's is used.
            )
            self._keep_closed = page.keep_closed
            await self._take_all(page.episode_ids)
            self._cursor, total, has_more = page.cursor, page.total, page.has_more
        now = time.monotonic()
        await self._take_all([each for each, due in self._awaited.items() if due <= now])
        self._writer.replace(self._closed_since)
        self._closed_since.clear()
        self._note_lost(total)
        await note_refused_code(self._client, self._writer)

    async def follow(self) -> None:
        tell(f"Collecting into {self._writer.path} until Ctrl-C.")
        reported, due, is_down = None, 0.0, False
        while True:
            try:
                await self.catch_up()
                is_down = False
            except (Unavailable, Overloaded) as error:
                if not is_down:
                    tell(f"Waiting for the stack: {error}")
                is_down = True
            state = self._writer.held, len(self._writer.open_ids), self._writer.manifest
            if reported != state and (began := time.monotonic()) >= due:
                write_results(Run(self._writer.path))
                reported, now = state, time.monotonic()
                due = now + max(_REPORT_SECONDS, _REPORT_RATIO * (now - began))
            await asyncio.sleep(_POLL_SECONDS)

    async def _take_all(self, episode_ids: list[str]) -> None:
        writer = self._writer
        unique = dict.fromkeys(episode_ids)
        wanted = (each for each in unique if writer.lacks(each) or each in writer.open_ids)

        async def take() -> None:
            for episode_id in wanted:
                await self._take(episode_id)

        await together(take() for _ in range(_AT_ONCE))

    async def _take(self, episode_id: str) -> None:
        try:
            played = await self._client.played(episode_id)
        except (EpisodeNotFound, EpisodeDamaged) as error:
            self._awaited.pop(episode_id, None)
            if self._writer.lacks(episode_id):
                self._unread.add(episode_id)
                if isinstance(error, EpisodeDamaged):
                    tell(f"Left out {episode_id}: {error}")
            return
        if not self._writer.lacks(episode_id):
            if played.is_closed:
                self._closed_since[episode_id] = record_of(played)
        elif not self._is_awaited(played):
            await self._keep(played)
            self._awaited.pop(episode_id, None)

    def _is_awaited(self, played: Played[Any, Any]) -> bool:
        """A close brings the player's error and record, and lists the episode a second time."""
        if played.is_closed or not (self._waits_for_close and self._keep_closed):
            return False
        now = time.monotonic()
        return now < self._awaited.setdefault(played.id, now + _CLOSE_SECONDS)

    async def _keep(self, played: Played[Any, Any]) -> None:
        record = record_of(played)
        async with self._adding_a_scenario:
            facts = self._writer.manifest.scenarios.get(played.scenario)
            if facts is None:
                listed = {each.name: each for each in await self._client.scenarios()}
                facts = ScenarioFacts.of(listed.get(played.scenario), played)
                self._writer.set_scenario(played.scenario, facts)
            elif (wider := covering([facts.score_range, record.score_range])) != facts.score_range:
                facts = facts.model_copy(update={"score_range": wider})
                self._writer.set_scenario(played.scenario, facts)
        self._writer.add(record)
        self._unread.discard(played.id)
        if (new := self._writer.held - self._writer.held_at_first) % _PROGRESS_EVERY == 0:
            tell(f"{new:,} episodes so far")

    def _note_lost(self, total: int) -> None:
        """`total` is how many episodes the stack says were ever played."""
        lost = total - self._writer.held - len(self._awaited)
        if lost < 0:  # The run holds episodes of another store, so what was lost there still is.
            lost = self._writer.manifest.uncollected
        lost = max(lost, len(self._unread))
        self._writer.amend(uncollected=lost)
        if lost and not self._lost_told:
            tell(f"Could not get {counted(lost, 'episode')}. {_keeping(self._keep_closed)}")
        self._lost_told = lost


def _keeping(seconds: float) -> str:
    if not seconds:
        return "This stack keeps no closed episodes: start it with --keep-closed SECONDS."
    return f"This stack keeps closed ones for {seconds:g} s: raise --keep-closed, or use --follow."


async def _why_nothing(client: AsyncClient, labels: Mapping[str, str]) -> str:
    """For a run that is still empty. If other episodes were played, the labels are the cause."""
    page = await client.list_played(without=[OWN_LABEL], with_total=True)
    if not (labels and (page.total or page.episode_ids)):
        advice = "" if page.keep_closed else f" {_keeping(0)}"
        return f"No agent's episode has ended or been closed on this stack yet.{advice}"
    seen: set[tuple[str, str]] = set()
    for episode_id in page.episode_ids[:_LABELS_SAMPLED]:
        with suppress(EpisodeNotFound, EpisodeDamaged):
            seen.update((await client.played(episode_id, stop=0)).labels.items())
    alike = [pair for pair in seen if pair[0] in labels] or seen
    others = f" Others have {named(_as_flags(alike))}." if alike else ""
    wanted = " and ".join(_as_flags(labels.items()))
    return one_line(f"No episode that was played has the label {wanted}.{others}")


def _as_flags(labels: Iterable[tuple[str, str]]) -> list[str]:
    return sorted(f"{key}={value}" for key, value in labels)
