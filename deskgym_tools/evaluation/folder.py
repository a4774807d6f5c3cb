"""A run's folder: reading it, and adding to it so that a crash at any point loses nothing."""

import fcntl
import hashlib
import json
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import BinaryIO

from pydantic import ValidationError

from deskgym.errors import SetupError, quoted
from deskgym_tools.evaluation.manifest import FORMAT_VERSION, Manifest, differences
from deskgym_tools.evaluation.plan import Job
from deskgym_tools.evaluation.record import Record
from deskgym_tools.evaluation.whole_files import replacing, write_whole

MANIFEST = "run.json"
EPISODES = "episodes.jsonl"
SUMMARY = "summary.json"
_BOM = b"\xef\xbb\xbf"
_DIFFERENCES_SHOWN = 6


class Run:
    """A run as it stands on disk. It may be unfinished, or still growing."""

    def __init__(self, path: Path) -> None:
        self.path = path.parent if path.name in (MANIFEST, EPISODES) else path
        self.manifest = _read_manifest(self.path / MANIFEST)
        self.plan = self.manifest.plan

    @property
    def fingerprint(self) -> str:
        return hashlib.sha256(self.manifest.model_dump_json().encode()).hexdigest()[:16]

    def records(self) -> Iterator[Record]:
        return (record for record, _ in self.lines())

    def lines(self) -> Iterator[tuple[Record, bytes]]:
        """Each episode with its line. A torn last line is no episode; other damage is an error."""
        file = self.path / EPISODES
        if not file.exists():
            return
        seen = bytearray(self.plan.size)
        with file.open("rb") as lines:
            for number, line in enumerate(lines, 1):
                if line.isspace():
                    continue
                try:
                    record = Record.model_validate_json(line.removeprefix(_BOM))
                    index = self.plan.index(record.job)
                except ValidationError as error:
                    if not line.endswith(b"\n") or not lines.peek(1):
                        return
                    raise _damaged(file, number, _first_fault(error)) from None
                except ValueError:
                    raise _damaged(file, number, "its episode is not in this run") from None
                if seen[index]:
                    raise _damaged(file, number, "its episode is on an earlier line too")
                seen[index] = True
                yield record, line


class RunWriter:
    """Adds the episodes that a run still lacks."""

    def __init__(self, run: Run, file: BinaryIO, scored: bytearray) -> None:
        self.run = run
        self._file = file
        self._scored = scored
        self.already_scored = scored.count(True)

    def lacks(self, job: Job) -> bool:
        return not self._scored[self.run.plan.index(job)]

    def add(self, record: Record) -> None:
        self._file.write(record.model_dump_json().encode() + b"\n")
        self._file.flush()


@contextmanager
def writing(path: Path, manifest: Manifest) -> Iterator[RunWriter]:
    """Starts the run, or resumes it if the folder holds one with the same settings."""
    if path.is_file():
        raise SetupError(f"--out: {path} is a file: name a folder")
    path.mkdir(parents=True, exist_ok=True)
    with _locked(path):
        if not _holds_episodes(path, manifest):
            write_whole(path / MANIFEST, manifest.model_dump_json(indent=2) + "\n")
        run = Run(path)
        scored = _keep_scored(run)
        (path / SUMMARY).unlink(missing_ok=True)
        with (path / EPISODES).open("ab") as file:
            yield RunWriter(run, file, scored)
            os.fsync(file.fileno())


def default_path(manifest: Manifest) -> Path:
    """Under `runs/`: the unfinished run with these settings if there is one, or a new folder."""
    settings = manifest.model_dump_json(exclude={"started", "deskgym_version"})
    player = re.sub(r"[^\w.-]+", "-", manifest.settings.player).strip(".-")[-60:]
    name = f"{player}-{hashlib.sha256(settings.encode()).hexdigest()[:8]}"
    paths = (Path("runs", name if n == 1 else f"{name}-{n}") for n in count(1))
    return next(path for path in paths if not _is_finished(path))


def _is_finished(path: Path) -> bool:
    summary = path / SUMMARY
    return summary.exists() and bool(json.loads(summary.read_bytes())["finished"])


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    with (path / ".lock").open("w") as lock:
        try:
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
    if changed := [
        f"{name} was {quoted(was)} and is now {quoted(now)}"
        for name, was, now in differences(run.manifest, manifest)
    ]:
        raise SetupError(
            f"{path} holds a run with other settings, so use another --out:"
            f" {'; '.join(changed[:_DIFFERENCES_SHOWN])}"
        )
    return True


def _keep_scored(run: Run) -> bytearray:
    """Drops unscored episodes and a torn line, and marks the episodes that are left."""
    scored = bytearray(run.plan.size)
    with replacing(run.path / EPISODES) as kept:
        for record, line in run.lines():
            if record.status == "scored":
                scored[run.plan.index(record.job)] = True
                kept.write(line.removeprefix(_BOM).rstrip() + b"\n")
    return scored


def _read_manifest(file: Path) -> Manifest:
    if not file.is_file():
        raise SetupError(f"{file.parent} is no run's folder: it has no {MANIFEST}")
    try:
        fields = json.loads(file.read_bytes())
        if (version := fields["format_version"]) > FORMAT_VERSION:
            raise SetupError(
                f"{file} has format {version}, and this release reads up to {FORMAT_VERSION}:"
                " upgrade deskgym"
            )
        return Manifest.model_validate(fields)
    except ValidationError as error:
        raise SetupError(f"{file} is damaged: {_first_fault(error)}") from None
    except (ValueError, KeyError, TypeError):
        raise SetupError(f"{file} is damaged: it is no JSON object with a format_version") from None


def _first_fault(error: ValidationError) -> str:
    fault = error.errors()[0]
    return f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}".removeprefix(": ")


def _damaged(file: Path, number: int, why: str) -> SetupError:
    return SetupError(
        f"{file}, line {number}, is damaged ({why}): delete the line, and a resume will play"
        " whatever is then missing"
    )
