"""`deskgym collect`: the episodes that were played on a stack, written to a run's folder."""

import asyncio
import sys
import time
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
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
from deskgym_tools.evaluation.command import print_results, results_if_stopped, write_results
from deskgym_tools.evaluation.episode import OWN_LABEL
from deskgym_tools.evaluation.folder import Run
from deskgym_tools.evaluation.log_lines import one_line
from deskgym_tools.evaluation.manifest import Manifest, ScenarioFacts
from deskgym_tools.evaluation.progress import tell
from deskgym_tools.evaluation.record import End, Fault, Record, end_of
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
_PROGRESS_EVERY = 10_000
# Writing the report reads the whole run, so it gets no more than a tenth of the time.
_REPORT_SECONDS = 10
_REPORT_RATIO = 10


async def collect(
    connection: Mapping[str, Any], out: Path, labels: dict[str, str], follow: bool
) -> int:
    manifest = Manifest.new(settings=None, labels=labels, scenarios={}, has_optimum=False)
    async with AsyncClient(**connection) as client:
        await client.activity(0)  # With a wrong address or token, no folder is made.
        with writing(out, manifest) as writer:
            collector = _Collector(client, writer)
            with results_if_stopped(out, sys.stdout):
                try:
                    await (collector.follow() if follow else collector.catch_up())
                finally:
                    collector.tell_counts()
            if not (writer.held or collector.counts["gone"]):
                tell(await _why_nothing(client, labels))
            summary = print_results(out, sys.stdout)
    return 1 if collector.counts["damaged"] or summary.in_doubt else 0


class _Collector:
    """Each command lists the store from its start, so no saved cursor can outrun the lines."""

    def __init__(self, client: AsyncClient, writer: RunWriter) -> None:
        self._client = client
        self._writer = writer
        self._cursor = ""
        self._unwanted = [key for key in _NOT_AN_AGENTS if key not in writer.manifest.labels]
        self._adding_a_scenario = asyncio.Lock()
        self.counts: Counter[str] = Counter()

    async def catch_up(self) -> None:
        while True:
            page = await self._client.list_played(self._cursor, labels=self._writer.manifest.labels)
            ids = filter(self._writer.lacks, dict.fromkeys(page.episode_ids))
            await together(self._take(ids) for _ in range(_AT_ONCE))
            self._cursor = page.cursor
            if not page.has_more:
                await note_refused_code(self._client, self._writer)
                return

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
            state = self._writer.held, self._writer.manifest
            if reported != state and (began := time.monotonic()) >= due:
                write_results(Run(self._writer.path))
                reported, now = state, time.monotonic()
                due = now + max(_REPORT_SECONDS, _REPORT_RATIO * (now - began))
            await asyncio.sleep(_POLL_SECONDS)

    async def _take(self, ids: Iterator[str]) -> None:
        for episode_id in ids:
            try:
                played = await self._client.played(episode_id)
            except EpisodeNotFound:
                self.counts["gone"] += 1
            except EpisodeDamaged as error:
                self.counts["damaged"] += 1
                tell(f"Left out {episode_id}: {error}")
            else:
                if played.labels.keys().isdisjoint(self._unwanted):
                    await self._keep(played)

    async def _keep(self, played: Played[Any, Any]) -> None:
        async with self._adding_a_scenario:
            if played.scenario not in self._writer.manifest.scenarios:
                listed = {each.name: each for each in await self._client.scenarios()}
                facts = ScenarioFacts.of(listed.get(played.scenario), played)
                self._writer.add_scenario(played.scenario, facts)
        self._writer.add(_record(played))
        self.counts["new"] += 1
        if self.counts["new"] % _PROGRESS_EVERY == 0:
            tell(f"{self.counts['new']:,} episodes so far")

    def tell_counts(self) -> None:
        new, had = self.counts["new"], self._writer.held_at_first
        tell(f"Collected {counted(new, 'episode')} into {self._writer.path}, which had {had:,}.")
        if gone := self.counts["gone"]:
            tell(f"{counted(gone, 'episode')} had gone before it was read: raise --keep-closed.")


async def _why_nothing(client: AsyncClient, labels: Mapping[str, str]) -> str:
    """For a run that is still empty. If other episodes were played, the labels are the cause."""
    page = await client.list_played()
    if not (labels and page.episode_ids):
        return "A stack keeps closed episodes only if it was started with --keep-closed SECONDS."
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


def _record(played: Played[Any, Any]) -> Record:
    record = Record(
        **played.model_dump(include={"scenario", "seed", "split", "forked_from", "forked_at"}),
        repeat=0,
        episode_id=played.id,
        labels=dict(sorted(played.labels.items())),
    )
    record.note_versions(played)
    seen, last = played.history.first_observation, None
    record.begin(seen)
    end: End | None = None
    for action, step in zip(played.history.actions, played.history.steps, strict=True):
        record.add_step(action, seen, step, last)
        seen, last, end = step.observation, step, end_of(action, step)
    if end is None and record.is_graded_whole:
        record.fault = Fault(cause="unfinished", message="it was closed before its last grade")
    else:
        record.settle(last, end or "closed")
    return record
