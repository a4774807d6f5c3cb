"""What is tried on one class, and what each outcome means."""

import json
import random
import re
import time
from collections.abc import AsyncIterator, Awaitable, Iterator
from functools import partial
from statistics import mean, median
from typing import Literal, NamedTuple, TypeVar

from deskgym.errors import EnvironmentFailed, EpisodeLost, InvalidAction, Unavailable
from deskgym.schemas import draw
from deskgym.v1.env_service_pb2 import REFERENCE_NONE, REFERENCE_OPTIMUM
from deskgym_tools.checking.odd_arguments import odd_arguments
from deskgym_tools.checking.player import STOP, Call, Player, Point
from deskgym_tools.checking.portability import inspect_losses, openai_refusals
from deskgym_tools.checking.slip_trial import SlipTrial, chosen_slips

T = TypeVar("T")

_SEEDS = 12
_RANDOM_STEPS = 40
# A check takes fewer seeds, or fewer odd calls, once it has run this long.
_SECONDS = 10
_LUCKY = 0.3
_TEST_ONLY = "for a benchmark with no train split, let `size` give 0 for train"


class Finding(NamedTuple):
    level: Literal["ok", "note", "problem"]
    text: str
    detail: str = ""


class Checks:
    """`first` and `second` have their workers from different processes."""

    def __init__(self, first: Player, second: Player) -> None:
        self._first, self._second, self._scenario = first, second, first.scenario
        self._rng = random.Random(0)
        self._starts: list[Point] = []
        self._best: dict[int, Point] = {}
        # For each seed, every point of `solve`'s play, from its start to its end.
        self._best_paths: dict[int, list[Point]] = {}
        self._plays: list[Point] = []
        # For each tool, a point at which `solve` called it, and with what.
        self._examples: dict[str, tuple[Point, Call]] = {}
        self._failures: dict[tuple[str, str], Finding] = {}
        self._failed_calls = 0
        self._hanging: set[str] = set()

    async def run(self) -> AsyncIterator[Finding]:
        checks = (
            *(self._instances, self._schemas, self._solve, self._slips),
            *(self._idle, self._random, self._odd, self._replays),
        )
        for check in checks:
            known, failed = len(self._failures), self._failed_calls
            findings = [finding async for finding in check()]
            if self._failed_calls > failed:  # Even a crash that was named before is not "ok".
                findings = [finding for finding in findings if finding.level != "ok"]
            for finding in list(self._failures.values())[known:] + findings:
                yield finding
            if not self._starts:
                return

    async def _instances(self) -> AsyncIterator[Finding]:
        scenario, tests, changing = self._scenario, [], []
        has_train = scenario.train_size or not scenario.HasField("train_size")
        has_test = scenario.test_size or not scenario.HasField("test_size")
        split = "train" if has_train else "test"
        size = self._first.sizes[split]
        for seed in _timed(list(range(min(_SEEDS, size or _SEEDS)))):
            if start := await self._tried(self._first.begin(seed, split), f"seed {seed}"):
                self._starts.append(start)
                again = await self._tried(self._second.begin(seed, split), f"seed {seed}")
                if again and self._starts_differ(start, again):
                    changing.append(seed)
            if has_train and has_test:
                where = f"seed {seed} of the test split"
                if test := await self._tried(self._first.begin(seed, "test"), where):
                    tests.append(test.made.data)
        train = [start.made.data for start in self._starts]
        if changing:
            yield Finding(
                "problem",
                f"seed {changing[0]} gives another instance in another process: in `generate` and"
                " `start`, take all that varies from the draws",
            )
        elif len(train) > 1 and len({start.hash for start in self._starts}) == 1:
            yield Finding(
                "problem",
                f"all {len(train)} seeds give the same instance: use `draws` in `generate`, or"
                " say so with a `size` of 1",
            )
        elif train and train == tests and size != 1:
            yield Finding(
                "problem",
                "the test split equals train: use `split` or `draws` in `generate`, or"
                f" {_TEST_ONLY}",
            )
        elif tests and not train:
            yield Finding("note", f"only the test split gives instances: {_TEST_ONLY}")
        elif (shared := set(train) & set(tests)) and size:
            yield Finding("note", f"{len(shared)} of the test split's instances are in train too")
        elif train:
            other = "the test split has others" if tests else f"it has only a {split} split"
            yield Finding(
                "ok",
                f"{len(train)} seeds give {len(set(train))} instances, the same in a second"
                f" process, and {other}",
            )

    async def _schemas(self) -> AsyncIterator[Finding]:
        for tool in self._scenario.tools:
            schema = json.loads(tool.parameters)
            for cause in openai_refusals(schema):
                yield Finding("problem", f"OpenAI would refuse `{tool.name}`, for {cause}")
            for loss in dict.fromkeys(inspect_losses(schema)):
                yield Finding("note", f"in `{tool.name}`, Inspect would empty the schema of {loss}")

    async def _solve(self) -> AsyncIterator[Finding]:
        if self._scenario.reference == REFERENCE_NONE:
            yield Finding("note", "it has no `solve`, so results will have no optimum")
            return
        for start in _timed(self._starts):
            point: Point | None = start
            where, path = f"seed {start.seed}", [start]
            for call in (
                await self._tried(self._first.solution(start.seed, start.split), where) or ()
            ):
                if point and not point.done:
                    self._examples.setdefault(call[0], (point, call))
                    point = await self._step(self._first, point, call)
                    path += [point] if point else []
            if point and point.past:
                self._best[start.seed], self._best_paths[start.seed] = point, path
                self._plays.append(point)
        if not self._best:
            return
        worst = min(self._best.values(), key=lambda point: point.score)
        if worst.score == 1:
            yield Finding("ok", f"`solve` scores 1 on {len(self._best)} seeds")
        else:
            level: Literal["note", "problem"] = "note" if worst.score else "problem"
            yield Finding(level, f"`solve` scores only {worst.score:.3g} on seed {worst.seed}")

    async def _slips(self) -> AsyncIterator[Finding]:
        trial = SlipTrial(partial(self._step, self._first))
        paths = [path for path in self._best_paths.values() if path[-1].score > 0]
        for slip, path in _timed(chosen_slips(paths)):
            if not self._hanging:
                await trial.play(slip, path)
        if lines := trial.unpunished():
            text = "`solve` keeps its marks with these slips: make sure that each is harmless"
            yield Finding("note", text, "\n".join(lines))
        elif trial.count:
            yield Finding(
                "ok",
                f"`solve` loses marks in all {trial.count} plays with a call left out or an"
                " argument made wrong",
            )

    async def _idle(self) -> AsyncIterator[Finding]:
        idle = [await self._step(self._first, start, STOP) for start in _timed(self._starts)]
        if paid := [point for point in idle if point and point.score > 0]:
            yield Finding(
                "problem",
                f"doing nothing scores {paid[0].score:.3g} on seed {paid[0].seed}, and pays on"
                f" {len(paid)} of {len(idle)} seeds: a policy will learn to stop at once",
            )
        else:
            yield Finding("ok", "doing nothing scores 0")

    async def _random(self) -> AsyncIterator[Finding]:
        ends = []
        for point in _timed(self._starts):
            schemas = point.schemas
            for _ in range(_RANDOM_STEPS):
                if point.done or not (tools := sorted(schemas.keys() - self._hanging)):
                    break
                tool = self._rng.choice(tools)
                call = tool, json.dumps(draw(schemas[tool], self._rng, _words(point)))
                point = await self._step(self._first, point, call) or point
            if not point.done:
                point = await self._step(self._first, point, STOP) or point
            ends.append(point)
        self._plays += ends
        beaten = [p for p in ends if p.seed in self._best and p.score > self._best[p.seed].score]
        if beaten and self._scenario.reference == REFERENCE_OPTIMUM:
            yield Finding(
                "problem",
                f"a random agent beats `solve` on seed {beaten[0].seed}: mend one of them, or set"
                " `optimal = False`",
            )
        score = mean(point.score for point in ends)
        text = f"random agents score {score:.2f} over {len(ends)} episodes"
        yield Finding("note", f"{text}: luck pays well") if score > _LUCKY else Finding("ok", text)

    async def _odd(self) -> AsyncIterator[Finding]:
        offered = {
            tool: (start, schema)
            for start in self._starts
            for tool, schema in start.schemas.items()
        }
        count = 0
        for tool, (point, schema) in offered.items():
            usual = draw(schema, self._rng, _words(point))
            if tool in self._examples:
                point, (_, arguments) = self._examples[tool]
                usual = json.loads(arguments)
            for odd in _timed(list(odd_arguments(schema, usual)), 3 * _SECONDS / len(offered)):
                if tool not in self._hanging:
                    await self._step(self._first, point, (tool, json.dumps(odd)))
                    count += 1
        yield Finding("ok", f"{count} calls with odd arguments, to {len(offered)} tools: no crash")

    async def _replays(self) -> AsyncIterator[Finding]:
        """In another order too, so that what one episode leaves in a global shows in the next."""
        steps, resets, unlike = [], [], []
        for played in _timed(self._plays[::-1]):
            began, where = time.perf_counter(), f"seed {played.seed}"
            point = await self._tried(self._second.begin(played.seed, played.split), where)
            resets.append(time.perf_counter() - began)
            for call in played.calls:
                if point and not point.done:
                    began = time.perf_counter()
                    point = await self._step(self._second, point, call)
                    steps.append(time.perf_counter() - began)
            if point and point.hash == played.hash and (step := _first_difference(point, played)):
                unlike.append(f"step {step} of seed {played.seed} ({played.past[step - 1].tool})")
        if self._scenario.nondeterministic:
            yield Finding("note", "replays are not compared, since `deterministic` is False")
        elif unlike:
            yield Finding(
                "problem",
                f"{unlike[0]} goes otherwise in a second process: keep all that changes in"
                " `self.state` and use `self.draws`, or set `deterministic = False`",
            )
        else:
            yield Finding("ok", f"{len(resets)} episodes go the same in a second process")
        if steps:
            instance = max(len(point.made.data.encode()) for point in self._starts)
            state = max(len(point.state) for point in self._plays)
            yield Finding(
                "note",
                f"a step with its grade takes {1000 * median(steps):.2f} ms, and a reset"
                f" {1000 * median(resets):.2f} ms; an instance has up to {instance:,} bytes, and a"
                f" state {state:,}",
            )

    def _starts_differ(self, first: Point, second: Point) -> bool:
        if self._scenario.nondeterministic:  # Its `start` may ask a model, but not `generate`.
            return first.made.data != second.made.data
        return first.hash != second.hash

    async def _step(self, player: Player, point: Point, call: Call) -> Point | None:
        tool, arguments = call
        shown = arguments if len(arguments) <= 160 else arguments[:157] + "..."
        where = f"step {len(point.past) + 1} of seed {point.seed}: {tool} {shown}"
        return await self._tried(player.step(point, call), where, tool)

    async def _tried(self, work: Awaitable[T], where: str, tool: str = "") -> T | None:
        """Keeps one failure for each place in the author's code."""
        try:
            return await work
        except InvalidAction:
            return None
        except Unavailable as error:
            self._hanging.add(tool)
            self._failures.setdefault(
                (tool, ""), Finding("note", f"an outage, at {where}: {error}")
            )
        except (EnvironmentFailed, EpisodeLost) as error:
            detail = "\n".join(getattr(error, "__notes__", ()))
            text = re.sub(r"^\S+ | \(see the .*", "", str(error))
            if "timeout" in text:
                self._hanging.add(tool)
            place = "".join(re.findall(r'File ".*", line \d+', detail)[-1:])
            cause = re.sub(r"\d{3,}", "", text.rpartition("`")[2] if place else text)
            self._failures.setdefault(
                (cause, place), Finding("problem", f"{text}, at {where}", detail)
            )
        self._failed_calls += 1
        return None


def _timed(items: list[T], seconds: float = _SECONDS) -> Iterator[T]:
    """At least three of them, and then more until the time is up."""
    deadline = time.monotonic() + seconds
    for number, item in enumerate(items):
        if number >= 3 and time.monotonic() > deadline:
            return
        yield item


def _words(point: Point) -> list[str]:
    """What an agent has seen, where it would find its arguments."""
    seen = " ".join(
        [point.made.instructions[:5000], *(step.result[:2000] for step in point.past[-3:])]
    )
    return re.findall(r"[\w@:.-]*\w", seen)


def _first_difference(replayed: Point, played: Point) -> int:
    """The number of the first step that differs, or 0."""
    pairs = zip(replayed.past, played.past, replayed.scores, played.scores, strict=False)
    for number, (step, first_step, score, first_score) in enumerate(pairs, 1):
        if (step, score) != (first_step, first_score):
            return number
    return 0 if replayed.state == played.state else len(replayed.past)
