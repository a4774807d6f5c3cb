"""Which episodes a run is made of."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, chain
from pathlib import Path
from typing import NamedTuple

from deskgym.errors import SetupError, quoted

MAX_EPISODES = 100_000_000
_MAX_SEED = 2**64 - 1
_SEEDS = re.compile(r"([0-9]{1,20})(?:\s*[-–]\s*([0-9]{1,20}))?")


class Job(NamedTuple):
    """One episode to play."""

    scenario: str
    seed: int
    repeat: int


class Seeds:
    """A set of seeds, such as `0-99,250`. Order and overlaps make no difference."""

    def __init__(self, text: str) -> None:
        parts = [part.strip() for part in text.split(",") if part.strip()] or [text]
        self._ranges: list[range] = []
        for first, last in sorted(map(_bounds, parts)):
            if self._ranges and first <= self._ranges[-1].stop:
                joined = self._ranges.pop()
                first, last = joined.start, max(last, joined.stop - 1)
            self._ranges.append(range(first, last + 1))
        self._before = [0, *accumulate(each.stop - each.start for each in self._ranges)]
        self.count = self._before[-1]

    def __iter__(self) -> Iterator[int]:
        return chain.from_iterable(self._ranges)

    def __str__(self) -> str:
        return ",".join(f"{r[0]}-{r[-1]}" if r[0] < r[-1] else str(r[0]) for r in self._ranges)

    def repeat_within(self, size: int) -> bool:
        """Whether two of them pick the same instance of a data set of this size."""
        if self.count > size or self._ranges[-1][-1] - self._ranges[0][0] < size:
            return self.count > size
        return len({seed % size for seed in self}) < self.count

    def index(self, seed: int) -> int:
        """Raises `ValueError` if the seed is not among them."""
        at = bisect_right(self._ranges, seed, key=lambda each: each.start) - 1
        return self._before[at] + self._ranges[at].index(seed)


def read_seeds(flag: str) -> Seeds:
    """The seeds that `--seeds` names: its own text or, after an `@`, those of a file.

    Each line of the file holds what the flag could. A `#` starts a comment.
    """
    if not flag.startswith("@"):
        return Seeds(flag)
    file = Path(flag[1:]).expanduser()
    try:
        lines = file.read_text("utf-8-sig").splitlines()
    except OSError as error:
        raise SetupError(f"--seeds: can't read {file}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise SetupError(f"--seeds: {file} is not UTF-8 text: save it as that") from None
    parts = []
    for number, line in enumerate(lines, 1):
        if text := line.partition("#")[0].strip():
            try:
                parts.append(str(Seeds(text)))
            except SetupError as error:
                raise SetupError(f"{file}, line {number}: {error}") from None
    if not parts:
        raise SetupError(f"--seeds: {file} holds no seed")
    return Seeds(",".join(parts))


def _bounds(part: str) -> tuple[int, int]:
    if match := _SEEDS.fullmatch(part):
        first, last = int(match[1]), int(match[2] or match[1])
        if first <= last <= _MAX_SEED:
            return first, last
    raise SetupError(
        f"--seeds: {quoted(part)} is no seed or rising range: use whole numbers below 2^64,"
        " such as 7, 0-99 or 0-9,20-29"
    )


class Plan:
    """Every scenario on every seed, `repeats` times."""

    def __init__(self, scenarios: Sequence[str], seeds: Seeds, repeats: int) -> None:
        self._scenarios = {name: number for number, name in enumerate(scenarios)}
        self._seeds = seeds
        self._repeats = repeats
        self.per_scenario = seeds.count * repeats
        self.size = len(scenarios) * self.per_scenario
        if self.size > MAX_EPISODES:
            raise SetupError(f"a run holds at most {MAX_EPISODES:,} episodes, not {self.size:,}")

    def __iter__(self) -> Iterator[Job]:
        # Seed by seed, so that a run that is cut short has covered its scenarios evenly.
        for seed in self._seeds:
            for scenario in self._scenarios:
                for repeat in range(self._repeats):
                    yield Job(scenario, seed, repeat)

    def index(self, job: Job) -> int:
        """Raises `ValueError` if the job is not in the plan."""
        if job.scenario not in self._scenarios:
            raise ValueError(job.scenario)
        row = self._seeds.index(job.seed) * len(self._scenarios) + self._scenarios[job.scenario]
        return row * self._repeats + range(self._repeats).index(job.repeat)
