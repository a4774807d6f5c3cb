"""Adds to a run's folder, so that a crash at any point loses nothing."""

import hashlib
import json
import os
import re
import sqlite3
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from itertools import count
from pathlib import Path
from typing import Any, BinaryIO, Protocol

from deskgym.errors import SetupError, quoted
from deskgym_tools.evaluation.folder import EPISODES, MANIFEST, REPORT, SUMMARY, Run
from deskgym_tools.evaluation.manifest import (
    Difference,
    Manifest,
    ScenarioFacts,
    differences,
    is_source_change,
)
from deskgym_tools.evaluation.plan import Job, Plan
from deskgym_tools.evaluation.record import Record
from deskgym_tools.evaluation.saved_images import save_images
from deskgym_tools.evaluation.scratch import scratch_table
from deskgym_tools.evaluation.selection import in_counting_order
from deskgym_tools.evaluation.whole_files import cannot_write, replacing, write_whole

_DIFFERENCES_SHOWN = 6


class _Keys(Protocol):
    """A set of `Record.key`s."""

    def add(self, key: Any) -> None: ...

    def __contains__(self, key: Any) -> bool: ...


class _Jobs:
    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._marks = bytearray(plan.size)

    def add(self, key: Job) -> None:
        self._marks[self._plan.index(key)] = True

    def __contains__(self, key: Job) -> bool:
        return bool(self._marks[self._plan.index(key)])


class _Ids:
    def __init__(self, scratch: sqlite3.Connection) -> None:
        self._scratch = scratch

    def add(self, key: str) -> None:
        self._scratch.execute("INSERT OR IGNORE INTO ids VALUES (?)", (key,))

    def __contains__(self, key: str) -> bool:
        return bool(self._scratch.execute("SELECT 1 FROM ids WHERE id = ?", (key,)).fetchone())


class RunWriter:
    """Adds the episodes that a run still lacks. Its lines are the only record of what it has."""

    def __init__(self, run: Run, keys: _Keys) -> None:
        self.path, self.manifest = run.path, run.manifest
        self.held = 0
        """How many episodes the run has."""
        self.open_ids: set[str] = set()
        """Those of them that were collected before they were closed."""
        self._fingerprint = run.fingerprint
        self._keys = keys
        self._failure: SetupError | None = None
        _keep_settled(run, self._hold)
        self.held_at_first = self.held
        self._file = self._opened()

    def lacks(self, key: Job | str) -> bool:
        """Whether the run has no line yet for the episode with this `Record.key`."""
        return key not in self._keys

    def add(self, record: Record) -> None:
        """Appends an episode's line, after the pictures that it names.

        Raises:
            SetupError: A file can't be written.
        """
        if self._failure:  # A line after a torn one would make that damage.
            raise self._failure
        save_images(self.path, record.unsaved_images)
        rest = record.line()
        try:
            while rest:
                rest = rest[self._file.write(rest) :]
        except OSError as error:
            self._failure = cannot_write(self.path / EPISODES, error)
            raise self._failure from None
        self._hold(record)

    def replace(self, records: Mapping[str, Record]) -> None:
        """Puts these, which are given by id, in the place of their lines. It copies the file."""
        if not records:
            return
        for record in records.values():
            save_images(self.path, record.unsaved_images)
        self._file.close()
        try:
            with replacing(self.path / EPISODES) as copy:
                for old, data, _ in Run(self.path).lines():
                    copy.write(records[old.id].line() if old.id in records else data)
        finally:
            self._file = self._opened()
        self.open_ids -= records.keys()

    def close(self) -> None:
        """Waits until the lines are on the disk, and closes the file."""
        with self._file:
            os.fsync(self._file.fileno())

    def _opened(self) -> BinaryIO:
        return (self.path / EPISODES).open("ab", buffering=0)

    def _hold(self, record: Record) -> None:
        self._keys.add(record.key)
        self.held += 1
        if record.is_open:
            self.open_ids.add(record.id)

    def set_scenario(self, name: str, facts: ScenarioFacts) -> None:
        """Adds a scenario to the manifest, or replaces what it says of one."""
        scenarios = self.manifest.scenarios | {name: facts}
        scenarios = {each: scenarios[each] for each in sorted(scenarios, key=in_counting_order)}
        self.amend(scenarios=scenarios)

    def amend(self, **changes: object) -> None:
        """Gives fields of the manifest these values, and writes it if that changes it."""
        amended = self.manifest.model_copy(update=changes)
        if amended != self.manifest:
            self.manifest = amended.model_copy(update={"fingerprint": self._fingerprint})
            _write_manifest(self.path, self.manifest)

    def resume_as(self, manifest: Manifest) -> None:
        """Takes on today's format and names for rules, which the lines to come will have."""
        scenarios = dict(self.manifest.scenarios)
        for name, now in manifest.scenarios.items():
            rules = now.model_dump(include={"rules_version", "former_rules_version"})
            scenarios[name] = scenarios.get(name, now).model_copy(update=rules)
        self.amend(format_version=manifest.format_version, scenarios=scenarios)


@contextmanager
def writing(path: Path, manifest: Manifest) -> Iterator[RunWriter]:
    """Starts the run, or resumes it if the folder holds one with the same settings."""
    path.mkdir(parents=True, exist_ok=True)
    with _locked(path), ExitStack() as cleanup:
        if not _holds_episodes(path, manifest):
            _write_manifest(path, manifest)
        run = Run(path)
        keys: _Keys = (
            _Jobs(run.plan)
            if run.plan
            else _Ids(cleanup.enter_context(scratch_table("ids (id PRIMARY KEY) WITHOUT ROWID")))
        )
        writer = cleanup.enter_context(closing(RunWriter(run, keys)))
        for name in SUMMARY, REPORT:
            (path / name).unlink(missing_ok=True)
        writer.resume_as(manifest)
        yield writer


def default_path(manifest: Manifest) -> Path:
    """Under `runs/`: the unfinished run with these settings if there is one, or a new folder."""
    player = re.sub(r"[^\w.-]+", "-", manifest.player).strip(".-")[-60:]
    for path in sorted(Path("runs").glob(f"{player}-*")):
        if re.fullmatch(r"-[0-9a-f]{8}(-\d+)?", path.name[len(player) :]) and _awaits(
            path, manifest
        ):
            return path
    settings = manifest.model_dump_json(exclude={"started", "deskgym_version"})
    name = f"{player}-{hashlib.sha256(settings.encode()).hexdigest()[:8]}"
    paths = (Path("runs", name if n == 1 else f"{name}-{n}") for n in count(1))
    return next(path for path in paths if not _is_finished(path))


def _awaits(path: Path, manifest: Manifest) -> bool:
    try:
        return not (_is_finished(path) or any(differences(Run(path).manifest, manifest)))
    except (SetupError, ValueError, KeyError):  # Another run's damage is no matter here.
        return False


def _is_finished(path: Path) -> bool:
    summary = path / SUMMARY
    return summary.exists() and bool(json.loads(summary.read_bytes())["finished"])


def _write_manifest(path: Path, manifest: Manifest) -> None:
    write_whole(path / MANIFEST, manifest.model_dump_json(indent=2) + "\n")


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    with (path / ".lock").open("w") as lock:
        try:
            if sys.platform == "win32":
                import msvcrt

                msvcrt.locking(lock.fileno(), msvcrt.LK_NBLCK, 1)
            else:
                import fcntl

                # Unlike flock, this lock is not handed down to a child that outlives us.
                fcntl.lockf(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except (BlockingIOError, PermissionError):
            raise SetupError(f"another command is writing to {path}") from None
        yield


def _holds_episodes(path: Path, manifest: Manifest) -> bool:
    """Whether there is a run to resume. Raises if it has other settings.

    A run that played nothing, as after a wrong model name, has nothing to mix with the new one.
    """
    if not (path / MANIFEST).exists() and not (path / EPISODES).exists():
        return False
    run = Run(path)
    if next(run.records(), None) is None:
        return False
    # An agent may finish a run that was graded again.
    free = "rescored_from" if manifest.plan and not manifest.rescored_from else None
    changed = [each for each in differences(run.manifest, manifest) if each.name != free]
    is_mended_agent = [each.name for each in changed] == ["agent_hash"]
    if is_mended_agent and all(record.status == "unscored" for record in run.records()):
        return False
    if changed:
        raise SetupError(_refusal(path, changed))
    return True


def _refusal(path: Path, changed: list[Difference]) -> str:
    each = [f"{name} was {quoted(was)} and is now {quoted(now)}" for name, was, now in changed]
    text = (
        f"{path} holds a run with other settings, so use another --out:"
        f" {'; '.join(each[:_DIFFERENCES_SHOWN])}"
    )
    rules = [(was, now) for name, was, now in changed if name.startswith("rules_version")]
    if any(is_source_change(*versions) for versions in rules):
        text += ". What follows a + is a hash of the scenario's files, so they were changed"
    if any(each.name == "agent_hash" for each in changed):
        text += ". The agent's code was edited, and a run must not mix the scores of two agents"
    if len(rules) == len(changed):
        text += f". To keep what was played, `deskgym rescore {path}` and resume the new folder"
        text += ". If the stack still has the old code, ask for it with --scenario NAME@VERSION"
    return text


def _keep_settled(run: Run, hold: Callable[[Record], None]) -> None:
    """Drops a torn line and the episodes to play again, and calls `hold` with each other one."""

    def is_settled(record: Record) -> bool:
        # To play a forfeited episode again would give a crash a second chance.
        return record.status == "scored" or record.end == "forfeited" or run.manifest.is_collected

    clean_bytes = 0
    is_clean = True
    for record, data, offset in run.lines():
        if is_settled(record):
            hold(record)
        is_clean &= is_settled(record) and offset == clean_bytes and data.endswith(b"\n")
        clean_bytes += len(data)
    file = run.path / EPISODES
    if is_clean and file.exists():  # This takes no room, and the disk may be nearly full.
        if file.stat().st_size > clean_bytes:
            os.truncate(file, clean_bytes)
        return
    with replacing(file) as kept:
        kept.writelines(data.rstrip() + b"\n" for each, data, _ in run.lines() if is_settled(each))
