"""Reads a run's folder."""

import hashlib
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import ValidationError
from pydantic_core import to_json

from deskgym.errors import SetupError, quoted
from deskgym.file_marks import RUN_MANIFEST
from deskgym_tools.evaluation.manifest import FORMAT_VERSION, Manifest
from deskgym_tools.evaluation.plan import Job
from deskgym_tools.evaluation.record import Record

MANIFEST = RUN_MANIFEST
EPISODES = "episodes.jsonl"
SUMMARY = "summary.json"
REPORT = "report.html"
EXPORTS = {
    "csv": "episodes.csv",
    "parquet": "episodes.parquet",
    "chat": "chat.jsonl",
    "chat-hf": "chat-hf.jsonl",
    "pairs": "pairs.jsonl",
    "pairs-hf": "pairs-hf.jsonl",
}
_IDS_SHOWN = 8
_BOM = b"\xef\xbb\xbf"


class Line(NamedTuple):
    """An episode, with its line's bytes and the place in the file where they start."""

    record: Record
    data: bytes
    offset: int


class Run:
    """A run as it stands on disk. It may be unfinished, or still growing."""

    def __init__(self, path: Path) -> None:
        self.path = path.parent if path.name in (MANIFEST, EPISODES) else path
        file = self.path / EPISODES
        # A growing run names a scenario in its manifest before the first line of it.
        self._size = file.stat().st_size if file.is_file() else 0
        fields, self.manifest = _read_manifest(self.path / MANIFEST)
        as_written = hashlib.sha256(to_json(fields)).hexdigest()[:16]
        self.fingerprint = self.manifest.fingerprint or as_written
        self.plan = self.manifest.plan

    def records(self) -> Iterator[Record]:
        """Its episodes, in the order in which they were saved.

        Raises:
            SetupError: A line is damaged.
        """
        return (line.record for line in self.lines())

    def lines(self) -> Iterator[Line]:
        """Those that it had when it was opened. A torn last one is no episode, and no error."""
        if not self._size:
            return
        file, offset = self.path / EPISODES, 0
        seen = bytearray(self.plan.size if self.plan else 0)
        with file.open("rb") as lines:
            for number, line in enumerate(lines, 1):
                start, offset = offset, offset + len(line)
                if start >= self._size:
                    return
                if line.isspace():
                    continue
                data = line.removeprefix(_BOM)
                try:
                    record = self._read(data)
                except ValidationError as error:
                    if not line.endswith(b"\n") or not lines.peek(1):
                        return
                    raise _damaged(file, number, _first_fault(error)) from None
                if why := self._misfit(record, seen):
                    raise _damaged(file, number, why)
                yield Line(record, data, offset - len(data))

    def record_at(self, offset: int) -> Record:
        """The episode whose line starts at this byte."""
        with (self.path / EPISODES).open("rb") as lines:
            lines.seek(offset)
            return self._read(lines.readline())

    def find(self, name: str) -> Record:
        """The one episode that has this id, or else this seed.

        Raises:
            SetupError: There is none, or several have the seed.
        """
        name = name.strip()
        with_seed: list[Record] = []
        count = 0
        for record in self.records():
            if record.id == name:
                return record
            if str(record.seed) == name:
                count += 1
                if count <= _IDS_SHOWN:
                    with_seed.append(record)
        if not count:
            raise SetupError(
                f"{self.path} has no episode with the id or seed {quoted(name)}:"
                f" `deskgym episodes {self.path}` lists those that it has"
            )
        if count > 1:
            ids = ", ".join(record.id for record in with_seed)
            raise SetupError(f"{count:,} episodes have the seed {name}: give an id, such as {ids}")
        return with_seed[0]

    def _read(self, data: bytes) -> Record:
        record = Record.model_validate_json(data)
        facts = self.manifest.scenarios.get(record.scenario)
        # A run that an earlier release began has lines that name its rules by their former hash.
        former = facts.former_rules_version if facts else None
        if self.plan and facts and former and record.rules_version == former:
            record.rules_version = facts.rules_version
        return record

    def _misfit(self, record: Record, seen: bytearray) -> str | None:
        stranger = "its episode is not in this run"
        if self.plan is None:
            return (
                None
                if record.episode_id and record.scenario in self.manifest.scenarios
                else stranger
            )
        try:
            index = self.plan.index(Job(record.scenario, record.seed, record.repeat))
        except ValueError:
            return stranger
        if seen[index]:
            return "its episode is on an earlier line too"
        seen[index] = True
        return None


def _read_manifest(file: Path) -> tuple[Any, Manifest]:
    if not file.is_file():
        raise SetupError(f"{file.parent} is no run's folder: it has no {MANIFEST}")
    try:
        fields = json.loads(file.read_bytes())
        if (version := fields["format_version"]) > FORMAT_VERSION:
            raise SetupError(
                f"{file} has format {version}, and this release reads up to {FORMAT_VERSION}:"
                " upgrade deskgym"
            )
        return fields, Manifest.saved(fields)
    except ValidationError as error:
        raise SetupError(f"{file} is damaged: {_first_fault(error)}") from None
    except (ValueError, KeyError, TypeError):
        raise SetupError(
            f"{file} is damaged: it is no JSON object with a format_version and scenarios"
        ) from None


def _first_fault(error: ValidationError) -> str:
    fault = error.errors()[0]
    return f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}".removeprefix(": ")


def _damaged(file: Path, number: int, why: str) -> SetupError:
    return SetupError(
        f"{file}, line {number}, is damaged ({why}): delete the line, and the command that wrote"
        " the run will add whatever is then missing"
    )
