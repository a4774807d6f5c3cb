"""What is tried on one class, and what each outcome means."""

import json
import random
import re
import time
from collections.abc import AsyncIterator, Iterator
from functools import partial
from statistics import median
from typing import NamedTuple, TypeVar

from deskgym.schemas import draw
from deskgym.v1.env_service_pb2 import REFERENCE_NONE, REFERENCE_OPTIMUM
from deskgym_tools.checking.findings import LIVE_ADVICE, Failures, Finding, counted
from deskgym_tools.checking.odd_arguments import odd_arguments
from deskgym_tools.checking.player import STOP, Call, Player, Point
from deskgym_tools.checking.portability import inspect_losses, openai_refusals
from deskgym_tools.checking.replays import Answers, answers_at, first_answers, first_difference
from deskgym_tools.checking.scores import Scores
from deskgym_tools.checking.slip_trial import SlipTrial, chosen_slips

T = TypeVar("T")

_SEEDS = 12
# The steps of a random play: as a rule, and where it has to reach the end to show what that costs.
_RANDOM_STEPS, _RANDOM_STEPS_TO_END = 40, 1000
_TEST_ONLY = "for a benchmark with no train split, let `size` give 0 for train"
_ASK_ANEW = Answers()


class _Pace(NamedTuple):
    """A check takes no more seeds, slips or odd calls once it has run this long."""

    seconds: float
    at_least: int


_USUAL = _Pace(seconds=10, at_least=3)
# For a class that may start a server for each play, or pay a model for each step.
_BRISK = _Pace(seconds=2, at_least=1)


class Checks:
    """The checks of one class.

    Args:
        first: Plays the class.
        second: Plays it too, with workers from another process.
    """

    def __init__(self, first: Player, second: Player) -> None:
        self._first, self._second, self._scenario = first, second, first.scenario
        self._pace = _BRISK if self._scenario.is_live or self._scenario.models else _USUAL
        self._scores = Scores(*first.plugin.score_range)
        self._failures = Failures()
        self._rng = random.Random(0)
        self._starts: list[Point] = []
        self._best: dict[int, Point] = {}
        # For each seed, every point of `solve`'s play, from its start to its end.
        self._best_paths: dict[int, list[Point]] = {}
        self._idle_ends: dict[int, Point] = {}
        self._plays: list[Point] = []
        # For each tool, a point at which `solve` called it, and with what.
        self._examples: dict[str, tuple[Point, Call]] = {}

    async def run(self) -> AsyncIterator[Finding]:
        """Runs the checks in turn, and gives each finding as soon as it is known."""
        if obstacle := self._obstacle():
            yield Finding("problem", obstacle)
            return
        checks = (
            *(self._instances, self._schemas, self._solve, self._slips),
            *(self._idle, self._random, self._odd, self._replays, self._caches),
        )
        for check in checks:
            known, failed = len(self._failures.findings), self._failures.count
            findings = [finding async for finding in check()]
            if self._failures.count > failed:  # Even a crash that was named before is not "ok".
                findings = [finding for finding in findings if finding.level != "ok"]
            for finding in self._failures.findings[known:] + findings:
                yield finding
            if not self._starts:
                return

    def _obstacle(self) -> str:
        """Why the class can't be played on this machine at all, if it can't."""
        unbound = sorted(role for role, model in self._scenario.models.items() if not model)
        if unbound:
            bindings = ",".join(f"{role}=MODEL@URL" for role in unbound)
            return f"it can't be played without its models: set DESKGYM_MODELS={bindings}"
        return self._scenario.refused

    async def _instances(self) -> AsyncIterator[Finding]:
        scenario, tests, changing = self._scenario, [], []
        has_train = scenario.train_size or not scenario.HasField("train_size")
        has_test = scenario.test_size or not scenario.HasField("test_size")
        split = "train" if has_train else "test"
        size = self._first.sizes[split]
        seeds = list(range(min(_SEEDS, size or _SEEDS)))
        for seed in _timed(seeds, self._pace.seconds, max(2, self._pace.at_least)):
            if start := await self._failures.tried(self._first.begin(seed, split), f"seed {seed}"):
                self._starts.append(start)
                again = await self._begin_again(start)
                if again and self._starts_differ(start, again):
                    changing.append(seed)
            if has_train and has_test:
                where = f"seed {seed} of the test split"
                if test := await self._failures.tried(self._first.begin(seed, "test"), where):
                    tests.append(test.made.data)
        train = [start.made.data for start in self._starts]
        if changing:
            yield Finding(
                "problem",
                f"seed {changing[0]} gives another instance in another process: in `generate` and"
                " `start`, take all that varies from the draws",
            )
        elif len(train) > 1 and len(set(map(self._identity_of, self._starts))) == 1:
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
        for start in self._timed(self._starts):
            point: Point | None = start
            where, path = f"seed {start.seed}", [start]
            solved = await self._failures.tried(self._first.solve(start), where)
            for call in solved.calls if solved else ():
                if point and not point.done:
                    self._examples.setdefault(call[0], (point, call))
                    point = await self._step(self._first, point, call)
                    path += [point] if point else []
            if point and point.past:
                self._best[start.seed], self._best_paths[start.seed] = point, path
                self._plays.append(point)
        if self._best:
            yield self._scores.of_solve(self._best)

    async def _slips(self) -> AsyncIterator[Finding]:
        trial = SlipTrial(partial(self._step, self._first))
        paths = [path for path in self._best_paths.values() if self._scores.has_marks(path[-1])]
        slips = chosen_slips(paths, sees_changes=not self._scenario.is_live)
        for slip, path in _timed(slips, self._pace.seconds, _USUAL.at_least):
            if not self._failures.hanging:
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
        for start in self._timed(self._starts):
            if end := await self._step(self._first, start, STOP):
                self._idle_ends[start.seed] = end
        for finding in self._scores.of_idling(self._idle_ends):
            yield finding

    async def _random(self) -> AsyncIterator[Finding]:
        ends = [await self._random_play(start) for start in self._timed(self._starts)]
        self._plays += ends
        beaten = [p for p in ends if p.seed in self._best and p.score > self._best[p.seed].score]
        if beaten and self._scenario.reference == REFERENCE_OPTIMUM:
            yield Finding(
                "problem",
                f"a random agent beats `solve` on seed {beaten[0].seed}: mend one of them, or set"
                " `optimal = False`",
            )
        yield self._scores.of_luck(ends, self._best)
        if self._scores.can_be_negative:
            for finding in self._scores.of_stopping(self._idle_ends, self._best, ends):
                yield finding

    async def _random_play(self, point: Point) -> Point:
        schemas = point.schemas
        steps = _RANDOM_STEPS_TO_END if self._scores.can_be_negative else _RANDOM_STEPS
        for _ in _timed(list(range(steps)), _USUAL.seconds, _USUAL.at_least):
            tools = sorted(schemas.keys() - self._failures.hanging)
            if point.done or not tools:
                break
            tool = self._rng.choice(tools)
            call = tool, json.dumps(draw(schemas[tool], self._rng, _words(point)))
            point = await self._step(self._first, point, call) or point
        if not point.done:
            point = await self._step(self._first, point, STOP) or point
        return point

    async def _odd(self) -> AsyncIterator[Finding]:
        offered = {
            tool: (start, schema)
            for start in self._starts
            for tool, schema in start.schemas.items()
        }
        count, seconds = 0, 3 * self._pace.seconds / len(offered)
        # To go back in a live episode takes a new process, so its calls follow one another.
        latest: Point | None = None
        for tool, (point, schema) in offered.items():
            usual = draw(schema, self._rng, _words(point))
            if tool in self._examples:
                point, (_, arguments) = self._examples[tool]
                usual, latest = json.loads(arguments), None
            for odd in _timed(list(odd_arguments(schema, usual)), seconds, self._pace.at_least):
                if tool in self._failures.hanging:
                    break
                can_go_on = self._scenario.is_live and latest and not latest.done
                before = latest if latest and can_go_on and tool in latest.offered else point
                latest = await self._step(self._first, before, (tool, json.dumps(odd))) or before
                count += 1
        tools = counted(len(offered), "tool")
        yield Finding("ok", f"{count} calls with odd arguments, to {tools}: no crash")

    async def _replays(self) -> AsyncIterator[Finding]:
        """In another order too, so that what one episode leaves in a global shows in the next."""
        steps, resets, is_compared = [], [], self._scenario.can_replay
        for played in self._timed(self._plays[::-1]):
            began = time.perf_counter()
            point = await self._begin_again(played)
            resets.append(time.perf_counter() - began)
            if not point or (is_compared and self._starts_differ(point, played)):
                continue
            for index, call in enumerate(played.calls):
                answers = answers_at(played, index) if is_compared else _ASK_ANEW
                began = time.perf_counter()
                after = None if point.done else await self._step(self._second, point, call, answers)
                if after is None:
                    break
                point = after
                steps.append(time.perf_counter() - began)
            if is_compared and (step := first_difference(point, played)):
                self._failures.keep_difference(self._went_otherwise(played, step))
        if is_compared:
            stored = ", with the models' stored answers" if self._scenario.models else ""
            episodes_go = "1 episode goes" if len(resets) == 1 else f"{len(resets)} episodes go"
            yield Finding("ok", f"{episodes_go} the same in a second process{stored}")
        else:
            yield Finding("note", "replays are not compared, since `deterministic` is False")
        if steps:
            instance = max(len(point.made.data.encode()) for point in self._starts)
            state = max(len(point.state) for point in self._plays)
            yield Finding(
                "note",
                f"a step with its grade takes {1000 * median(steps):.2f} ms, and a reset"
                f" {1000 * median(resets):.2f} ms; an instance has up to {instance:,} bytes, and a"
                f" state {state:,}",
            )

    async def _caches(self) -> AsyncIterator[Finding]:
        if names := ", ".join(f"`{name}`" for name in sorted(self._first.filled)):
            yield Finding(
                "note",
                f"calls fill {names}: keep only a cache or a connection there, since other episodes"
                " see it and the grader doesn't",
            )

    def _went_otherwise(self, played: Point, step: int) -> str:
        advice = (
            "keep all that changes in `self.state` and use `self.draws`, or set"
            " `deterministic = False`"
        )
        return (
            f"step {step} of seed {played.seed} ({played.past[step - 1].tool}) goes otherwise in a"
            f" second process: {LIVE_ADVICE if self._scenario.is_live else advice}"
        )

    async def _begin_again(self, played: Point) -> Point | None:
        answers = first_answers(played) if self._scenario.can_replay else None
        again = self._second.begin(played.seed, played.split, answers)
        return await self._failures.tried(again, f"seed {played.seed}")

    def _starts_differ(self, first: Point, second: Point) -> bool:
        if not self._scenario.can_replay:  # Its `start` may read a clock, but not `generate`.
            return first.made.data != second.made.data
        return first.hash != second.hash

    def _identity_of(self, start: Point) -> str:
        """What tells instances apart. A model's words differ even where the task doesn't."""
        return start.made.data if start.made.answers else start.hash

    async def _step(
        self, player: Player, point: Point, call: Call, answers: Answers = _ASK_ANEW
    ) -> Point | None:
        tool, arguments = call
        shown = arguments if len(arguments) <= 160 else arguments[:157] + "..."
        where = f"step {len(point.past) + 1} of seed {point.seed}: {tool} {shown}"
        return await self._failures.tried(player.step(point, call, *answers), where, tool)

    def _timed(self, items: list[T]) -> Iterator[T]:
        return _timed(items, *self._pace)


def _timed(items: list[T], seconds: float, at_least: int) -> Iterator[T]:
    """The first few of the items, and then more until the time is up."""
    deadline = time.monotonic() + seconds
    for number, item in enumerate(items):
        if number >= at_least and time.monotonic() > deadline:
            return
        yield item


def _words(point: Point) -> list[str]:
    """What an agent has seen, where it would find its arguments."""
    seen = " ".join(
        [point.made.instructions[:5000], *(step.result[:2000] for step in point.past[-3:])]
    )
    return re.findall(r"[\w@:.-]*\w", seen)
