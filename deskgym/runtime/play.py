"""Calls an author's methods in the order that an episode needs, and holds them to the rules.

`start`, `step`, `grade` and `solve` are coroutines that wait only where the author's code does.
For a class with no `async` method, `run_now` finishes them without an event loop.
"""

import math
from collections.abc import (
    AsyncGenerator,
    AsyncIterator,
    Collection,
    Coroutine,
    Iterable,
    Sequence,
)
from contextlib import aclosing, nullcontext
from functools import cached_property, lru_cache
from typing import Any, NamedTuple, TypeVar

from msgspec import Struct
from pydantic_core import PydanticSerializationError

from deskgym.actions import FINISH, ToolCall, parsed_arguments, unknown_tool
from deskgym.authoring.definition import Definition
from deskgym.authoring.draws import Draws, step_key
from deskgym.authoring.environment import (
    AskedOtherwise,
    Environment,
    Exchange,
    HistoryNotSent,
    Moment,
    Score,
    ToolError,
)
from deskgym.authoring.overlay import drop_unchanged
from deskgym.errors import EnvironmentFailed, EpisodeLost, InvalidAction, quoted
from deskgym.images import has_image
from deskgym.limits import (
    MAX_BRIEFING_BYTES,
    MAX_COMPONENTS,
    MAX_FIELDS_BYTES,
    MAX_RESULT_BYTES,
    MAX_STATE_BYTES,
    MAX_TOOL_INSTANCE_BYTES,
    SMALL_BYTES,
)
from deskgym.runtime.frozen import Frozen, InstanceChanged
from deskgym.runtime.jobs import Grade, Graded, Past, Played, Solved
from deskgym.runtime.outputs import (
    answers_of,
    as_json,
    as_number,
    check_size,
    checked_text,
    dumped,
    failure,
    loaded,
    sendable,
    shown_result,
    with_images,
)
from deskgym.runtime.pieces import Piece
from deskgym.runtime.seeding import GENERATING, begin_call, callers_draws_kept
from deskgym.v1 import tools_pb2 as pb
from deskgym.v1.episode_pb2 import Instance
from deskgym.v1.log_pb2 import Effect

T = TypeVar("T")
AnyEnvironment = Environment[Any, Any]

# How many parsed states a `Problem` keeps for the calls that follow.
_STATES_KEPT_READ = 64
# An instance with at most this much JSON is quick to compare, so its containers keep their types.
_QUICK_TO_COMPARE = 16 * 1024


class Care(NamedTuple):
    """How instances are guarded."""

    checks_all: bool = False
    """Each call is checked in ways that are too slow for a service."""
    keeps_types: bool = True
    """The code may test for the exact types `list` and `dict`, so no subclass may stand in."""


class Problem:
    """An instance, parsed and frozen, with the class that plays it."""

    def __init__(self, definition: Definition, data: bytes, care: Care) -> None:
        self.definition, self.is_careful = definition, care.checks_all
        # Plain containers are only compared after each call. That is too late for `async` calls,
        # which take turns and would see each other's changes.
        can_be_compared = len(data) <= _QUICK_TO_COMPARE and not definition.waits
        keeps_types = care.keeps_types or can_be_compared
        self.frozen = Frozen(loaded("instance", definition.instance.load, data), keeps_types)
        self.instance = self.frozen.value
        is_compared = self.is_careful or not self.frozen.is_whole
        self.original = definition.instance.dump(self.instance) if is_compared else None
        self.is_graded_at_end = is_graded_at_end(definition.cls)
        # The states that `dump_and_read_back` has parsed, each after its JSON. One is used only
        # once, by a next call, which changes it. The rollouts of a group may have equal states.
        self._read_states: list[tuple[bytes, Any]] = []

    def enter(self, state: bytes, moment: Moment) -> AnyEnvironment:
        """Makes the author's object for one call, from the state's JSON."""
        cls = self.definition.cls
        env = cls.__new__(cls)
        env.instance = self.instance
        for place, (data, parsed) in enumerate(self._read_states):
            if data == state:
                del self._read_states[place]
                env.state = parsed
                break
        else:
            env.state = loaded("state", self.definition.state.load, state)
        env._deskgym_moment = moment
        begin_call(moment)
        env.__init__()  # type: ignore[misc]
        return env

    def undo(self, env: AnyEnvironment, state: bytes) -> AnyEnvironment:
        """The object with which a call goes on after its tool has refused."""
        self.put_back_files()
        refused = env._deskgym_moment
        moment = Moment(refused.key, refused.past, False)
        moment.answers, moment.stored_answers = refused.answers, refused.stored_answers
        moment.asking_ends, moment.asked_otherwise = refused.asking_ends, refused.asked_otherwise
        return self.enter(state, moment)

    def put_back_files(self) -> None:
        """For a class with a workspace, undoes what has been done to it since `keep_files`."""

    def keep_files(self) -> bytes:
        """For a class with a workspace, ends a step, and gives the root of its folder."""
        return b""

    def dump_and_read_back(self, state: object) -> bytes:
        """Gives the state's JSON, and checks that it can be parsed again."""
        data, read_back = self.definition.state.dump_and_load(state)
        if len(data) <= SMALL_BYTES and not self.definition.is_live:  # which keeps its own object
            self._read_states.append((data, read_back))
            del self._read_states[:-_STATES_KEPT_READ]
        return data


class Outcome(Struct):
    """What a call did. `ended` is by the environment's rules, or because the agent stopped."""

    result: str
    is_error: bool
    state: bytes
    ended: bool
    truncated: bool
    rest: Effect | None
    """The result's images and the models' answers, if the call has any."""

    def as_played(self, state: list[Piece], rest: Effect | None) -> Played:
        data = b"" if rest is None else rest.SerializeToString()
        return Played(self.result, self.is_error, self.ended, state, self.truncated, data)


def run_now(work: Coroutine[Any, Any, T]) -> T:
    """Finishes a coroutine that never waits, without an event loop."""
    try:
        work.send(None)
    except StopIteration as finished:
        return finished.value  # type: ignore[no-any-return]
    work.close()
    raise EnvironmentFailed("a method that is not `async def` gave something to await")


def is_graded_at_end(cls: type) -> bool:
    """Whether `graded_at_end` is set, and no subclass has overridden `grade` since."""
    for base in cls.__mro__:
        if "graded_at_end" in vars(base):
            return vars(base)["graded_at_end"] is True
        if "grade" in vars(base):
            return False
    return False


def generate(definition: Definition, seed: int, split: str, key: bytes) -> bytes:
    """Gives the instance's JSON."""
    size = definition.size(split)
    begin_call(Moment(key + GENERATING, (), False))
    made = definition.cls.generate(seed % size if size else seed, split, Draws._from_key(key))
    return dumped("instance", definition.instance.dump, made, MAX_TOOL_INSTANCE_BYTES)


async def start(problem: Problem, data: bytes, key: bytes, answers: bytes | None) -> Instance:
    """Gives the instance as a store keeps it. `data` is the JSON that `generate` gave."""
    definition, moment = problem.definition, _moment(step_key(key, 0), (), answers)
    moment.fields = {}
    env = problem.enter(definition.first_state, moment)
    instructions: Any = env.start()
    images: list[pb.Image] = []
    if type(instructions) is not str:
        instructions = await _settled(instructions)
        if has_image(instructions):
            instructions, images = with_images(instructions, str)
    has_content = isinstance(instructions, str) and (instructions.strip() or images)
    if not has_content or env.done:
        raise EnvironmentFailed("`start` must give the instructions as text, and can't end")
    chosen = env.tools()
    names = tuple(definition.tools if chosen is None else dict.fromkeys(chosen))
    instance = Instance(max_steps=definition.cls.max_steps)
    message = instance.tools
    size = message.MergeFromString(_offer(definition, names))
    message.instructions = text = checked_text("instructions", instructions, MAX_BRIEFING_BYTES)
    check_size("instructions and tools", size + len(text.encode()), MAX_BRIEFING_BYTES)
    _check_call(problem, env, ())
    message.data, message.first_state = data.decode(), _state_of(problem, env).decode()
    if images or moment.answers:
        message.images.extend(images)
        message.answers.extend(answers_of(moment))
    if moment.fields:
        message.fields = dumped("fields", as_json, moment.fields, MAX_FIELDS_BYTES).decode()
    return instance


@lru_cache(32)
def _offer(definition: Definition, names: tuple[str, ...]) -> bytes:
    """A serialized `ToolInstance` with only the scenario and these tools."""
    if not names or not definition.tools.keys() >= set(names):
        raise EnvironmentFailed(
            f"`tools` must name some of the class's tools, not {quoted(list(names))}"
        )
    tools = [definition.tools[name].message for name in names]
    return pb.ToolInstance(scenario=definition.name, tools=tools).SerializeToString()


async def step(
    problem: Problem,
    state: bytes,
    name: str,
    arguments: str,
    key: bytes,
    is_last: bool,
    past: Sequence[Exchange] | None,
    answers: bytes | None = None,
) -> Outcome:
    """Plays one call. Raises `InvalidAction` before any of the author's tools runs."""
    moment = Moment(key, past, False) if answers is None else _moment(key, past, answers)
    result, is_error = "", False
    images: Sequence[pb.Image] = ()
    if name == FINISH.tool:
        if parsed_arguments(arguments):
            raise InvalidAction(f"{name} takes no arguments")
        moment.done = True
        env = problem.enter(state, moment)
    else:
        tool = problem.definition.tools.get(name)
        if tool is None:
            raise unknown_tool(name, problem.definition.tools)
        values = tool.arguments(arguments)
        env = problem.enter(state, moment)
        try:
            value = getattr(env, tool.attribute)(**values)
            if type(value) is str:
                result = value
            else:
                result, images = shown_result(await _settled(value), tool.shown)
        except ToolError as refusal:
            result, is_error = str(refusal) or "Refused.", True
            _check_call(problem, env, past)
            env = problem.undo(env, state)
        env._deskgym_moment.latest = lambda: (exchange(Past(name, arguments, result, is_error)),)
        added = env.after_step()
        if added is not None:
            result = await _with_added("after_step", result, added)
    moment = env._deskgym_moment  # After a refusal it is a new one.
    truncated = moment.truncated
    ended = moment.done and not truncated
    if moment.done or is_last:
        moment.done, moment.truncated = True, not ended
        added = env.on_end()
        if added is not None:
            result = await _with_added("on_end", result, added)
    _check_call(problem, env, past)
    text = checked_text("result", result, MAX_RESULT_BYTES)
    rest = Effect(images=images, answers=answers_of(moment)) if images or moment.answers else None
    return Outcome(text, is_error, _state_of(problem, env), ended, truncated, rest)


async def grade(problem: Problem, job: Grade, past: Sequence[Exchange] | None) -> Graded:
    """Runs `grade` on the job's state, and checks the score against the class's range."""
    moment = _moment(job.key, past, job.answers)
    moment.done, moment.truncated = job.done, job.truncated
    env = problem.enter(job.state, moment)
    score = env.grade()
    if type(score) is not float:
        score = await _settled(score)
    _check_call(problem, env, past)
    given = score.value if isinstance(score, Score) else score
    graded = Graded(as_number(given))
    low, high = problem.definition.score_range
    if not (low <= graded.score <= high and math.isfinite(graded.score)):
        raise failure(
            f"`grade` must give a number from {low:g} to {high:g}", f"it gave {quoted(given)}"
        )
    if moment.answers:
        graded.answers = pb.ModelAnswers(answers=answers_of(moment)).SerializeToString()
    if isinstance(score, Score):
        _add_details(score, graded)
    return graded


def _add_details(score: Score, graded: Graded) -> None:
    components = {sendable(str(name)): as_number(part) for name, part in score.components.items()}
    if len(components) > MAX_COMPONENTS or not all(map(math.isfinite, components.values())):
        raise EnvironmentFailed(f"a score has at most {MAX_COMPONENTS} components, each a number")
    graded.components = components
    graded.feedback = checked_text("feedback", str(score.feedback), MAX_RESULT_BYTES)
    graded.success = None if score.success is None else bool(score.success)
    graded.reward = None if score.reward is None else as_number(score.reward)


async def solve(
    problem: Problem, offered: Collection[str], state: bytes, key: bytes, played: Sequence[Exchange]
) -> Solved:
    """Plays the author's `solve` to the episode's end."""
    definition, history, steps = problem.definition, list(played), []
    solver = problem.enter(state, Moment(key + b"solve", history, False))
    truncated, folder = False, b""

    async def play(call: object) -> None:
        nonlocal state, truncated, folder
        if not isinstance(call, ToolCall):
            raise failure("`solve` must yield ToolCall objects", f"it gave {quoted(call)}")
        number = len(history) + 1
        is_last = number == definition.cls.max_steps
        try:
            if call.tool not in offered and not call.is_finish:
                raise unknown_tool(call.tool, offered)
            text = call._to_wire().arguments
            draws_key = step_key(key, number)
            problem.put_back_files()  # A replay of the calls won't have what `solve` wrote.
            after = await step(problem, state, call.tool, text, draws_key, is_last, history)
            folder = problem.keep_files()
        except InvalidAction as error:
            raise failure("`solve` made a call that is not valid", str(error)) from None
        steps.append(Past(call.tool, text, after.result, after.is_error))
        history.append(exchange(steps[-1]))
        state, truncated = after.state, after.truncated or (is_last and not after.ended)
        if definition.is_live:  # The solver is the episode's own object, so it has the new state.
            solver._deskgym_moment.latest = tuple  # `history` now has this step.
        else:
            solver.state = definition.state.load(state)
            solver._deskgym_moment.done = after.ended or truncated

    async with aclosing(_each(await _settled(solver.solve()))) as calls:
        while not solver.done:
            # A replay of the calls won't run `solve`, so its draws must not shift the tools' draws.
            with callers_draws_kept() if definition.is_live else nullcontext():
                call = await anext(calls, FINISH)
            await play(call)
    _check_call(problem, solver, history)
    return Solved(steps, state, truncated, folder)


def exchange(step: Past) -> Exchange:
    call = ToolCall(tool=step.tool, arguments=parsed_arguments(step.arguments))
    return Exchange(call, step.result, step.is_error)


def _moment(key: bytes, past: Sequence[Exchange] | None, answers: bytes | None) -> Moment:
    moment = Moment(key, past, False)
    if answers is not None:
        moment.stored_answers = list(pb.ModelAnswers.FromString(answers).answers)
    return moment


def asked_otherwise(role: object) -> EpisodeLost:
    return EpisodeLost(f"the model `{role}` was asked something for which no answer is stored")


def _check_call(problem: Problem, env: AnyEnvironment, past: object) -> None:
    """Raises what the author's code may have swallowed, or what freezing could not see."""
    moment = env._deskgym_moment
    if moment.past is not past:
        raise HistoryNotSent
    if moment.asked_otherwise:
        raise AskedOtherwise(moment.asked_otherwise)
    if (
        moment.changed_instance
        or env.instance is not problem.instance
        or problem.frozen.has_changed()
    ):
        raise InstanceChanged
    if problem.original and problem.definition.instance.dump(env.instance) != problem.original:
        raise InstanceChanged


def _state_of(problem: Problem, env: AnyEnvironment) -> bytes:
    """The JSON of the state that a call has left."""
    copied = env._deskgym_moment.copied_rows
    # A live object lasts, and may still change a row that an `Overlay` has copied for it.
    if copied and not problem.definition.is_live:
        drop_unchanged(copied)
    # No grader will parse this state, and one that can't be parsed must fail this very step.
    if problem.is_graded_at_end:
        data = dumped("state", problem.dump_and_read_back, env.state, MAX_STATE_BYTES)
    else:
        data = dumped("state", problem.definition.state.dump, env.state, MAX_STATE_BYTES)
    if problem.is_careful:
        _find_lost_changes(problem, env, data)
    return data


def _find_lost_changes(problem: Problem, env: AnyEnvironment, state: bytes) -> None:
    """Raises if the call changed something that the next call won't get from the state's JSON."""
    try:
        problem.definition.state.verify(env.state, state)
    except PydanticSerializationError as error:
        raise failure("the state can't be stored as JSON", str(error)) from None
    if problem.definition.is_live:
        return
    fresh, cls = problem.enter(state, Moment(b"", (), False)), problem.definition.cls
    for name, value in vars(env).items():
        is_plain = isinstance(value, int | float | str | list | dict | set | None)
        is_cache = isinstance(getattr(cls, name, None), cached_property)
        is_kept = name in ("instance", "state")
        if is_plain and not (is_cache or is_kept) and getattr(fresh, name, fresh) != value:
            raise EnvironmentFailed(
                f"`self.{name}` is lost after the call: keep it in `self.state`"
            )


async def _settled(value: Any) -> Any:
    return await value if hasattr(value, "__await__") else value


async def _each(calls: Iterable[T] | AsyncIterator[T]) -> AsyncGenerator[T, None]:
    if isinstance(calls, AsyncIterator):
        async for call in calls:
            yield call
    else:
        for call in calls:
            yield call


async def _with_added(method: str, result: str, added: Any) -> str:
    """A step's result, followed by the text that `after_step` or `on_end` gave."""
    text = await _settled(added)
    if not (text is None or isinstance(text, str)):
        raise EnvironmentFailed(f"`{method}` must give text or None")
    if result and text:
        return f"{result}\n{text}"
    return result or text or ""
