"""Runs an author's code: the same here for the services' workers, `check` and `LocalEpisode`.

Each function is a coroutine that waits only where the author's code does. Where that never waits,
`run_now` finishes it without an event loop.
"""

import math
import random
import sys
import zlib
from collections.abc import AsyncIterator, Callable, Collection, Coroutine, Iterable, Sequence
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from pydantic import ValidationError
from pydantic_core import PydanticSerializationError

from deskgym.actions import FINISH, ToolCall, parsed_arguments, unknown_tool
from deskgym.authoring.definition import Definition
from deskgym.authoring.draws import Draws, step_key
from deskgym.authoring.environment import Environment, Exchange, Moment, Score, ToolError
from deskgym.authoring.overlay import COPIED, drop_unchanged
from deskgym.authoring.tools import Tool
from deskgym.errors import EnvironmentFailed, InvalidAction, quoted
from deskgym.limits import (
    MAX_BRIEFING_BYTES,
    MAX_COMPONENTS,
    MAX_RESULT_BYTES,
    MAX_STATE_BYTES,
    MAX_TOOL_INSTANCE_BYTES,
)
from deskgym.v1.episode_pb2 import Instance

T = TypeVar("T")
Past = Callable[[], Sequence[Exchange]]
# The fields of a `Score`, checked.
Graded = tuple[float, dict[str, float], str, bool | None]


class Problem(NamedTuple):
    """An instance, read."""

    definition: Definition
    instance: Any
    offered: Collection[str]
    # The instance's JSON, if the definition is watched.
    original: bytes = b""


class InstanceChanged(EnvironmentFailed):
    """Whoever keeps that instance must read it again."""


class Outcome(NamedTuple):
    """What a call did. `ended` is by the environment's rules, or because the agent stopped."""

    result: str
    is_error: bool
    state: bytes
    ended: bool


def run_now(work: Coroutine[Any, Any, T]) -> T:
    try:
        work.send(None)
    except StopIteration as finished:
        return finished.value  # type: ignore[no-any-return]
    work.close()
    raise EnvironmentFailed("a method that is not `async def` gave something to await")


def read(definition: Definition, instance: bytes) -> Problem:
    loaded = _loaded("instance", definition.instance.load, instance)
    original = definition.instance.dump(loaded) if definition.is_watched else b""
    return Problem(definition, loaded, definition.tools, original)


async def begin(
    definition: Definition, seed: int, split: str, key: bytes
) -> tuple[Problem, Instance]:
    size = definition.size(split)
    _seed_globals(key + b"generate")
    made = definition.cls.generate(seed % size if size else seed, split, Draws._from_key(key))
    data = _dumped("instance", definition.instance.dump, made, MAX_TOOL_INSTANCE_BYTES)
    problem = read(definition, data)  # as every other process will see it
    env = _enter(problem, definition.first_state, step_key(key, 0), tuple)
    instructions = await _settled(env.start())
    if not (isinstance(instructions, str) and instructions.strip()) or env.done:
        raise EnvironmentFailed("`start` must give the instructions as text, and can't end")
    chosen = env.tools()
    names = list(definition.tools if chosen is None else dict.fromkeys(chosen))
    if not names or set(names) - definition.tools.keys():
        raise EnvironmentFailed(f"`tools` must name some of the class's tools, not {quoted(names)}")
    instance = Instance(max_steps=definition.cls.max_steps)
    message = instance.tools
    message.scenario = definition.name
    message.instructions = _text("instructions", instructions, MAX_BRIEFING_BYTES)
    message.tools.extend([definition.tools[name].message for name in names])
    _within("instructions and tools", message.ByteSize(), MAX_BRIEFING_BYTES)
    message.data, message.first_state = data.decode(), _state_of(problem, env).decode()
    return Problem(definition, problem.instance, names, problem.original), instance


async def step(
    problem: Problem, state: bytes, name: str, arguments: str, key: bytes, is_last: bool, past: Past
) -> Outcome:
    """Plays one call. Raises `InvalidAction` before any of the author's tools runs."""
    if name == FINISH.tool:
        if parsed_arguments(arguments):
            raise InvalidAction(f"{name} takes no arguments")
        env = _enter(problem, state, key, past, done=True)
        texts, is_error = [], False
    else:
        if name not in problem.offered:
            raise unknown_tool(name, problem.offered)
        tool = problem.definition.tools[name]
        values = tool.arguments(arguments)
        env = _enter(problem, state, key, past)
        try:
            value = await _settled(getattr(env, tool.attribute)(**values))
            texts, is_error = [_shown(tool, value)], False
        except ToolError as refusal:
            texts, is_error = [str(refusal) or "Refused."], True
            env = _enter(problem, state, key, past)
        env._deskgym_moment.latest = lambda: (exchange(name, arguments, _joined(texts), is_error),)
        if (added := env.after_step()) is not None:
            texts.append(await _added("after_step", added))
    ended = env.done
    if ended or is_last:
        env.end()
        texts.append(await _added("on_end", env.on_end()))
    result = _text("result", _joined(texts), MAX_RESULT_BYTES)
    return Outcome(result, is_error, _state_of(problem, env), ended)


async def grade(problem: Problem, state: bytes, done: bool, key: bytes, past: Past) -> Graded:
    score = await _settled(_enter(problem, state, key, past, done).grade())
    given = score.value if isinstance(score, Score) else score
    if not 0 <= (value := _number(given)) <= 1:
        raise _failed("`grade` must give a number from 0 to 1", f"it gave {quoted(given)}")
    if given is score:
        return value, {}, "", None
    components = {str(name): _number(part) for name, part in score.components.items()}
    if len(components) > MAX_COMPONENTS or not all(map(math.isfinite, components.values())):
        raise EnvironmentFailed(f"a score has at most {MAX_COMPONENTS} components, each a number")
    feedback = _text("feedback", str(score.feedback), MAX_RESULT_BYTES)
    return value, components, feedback, None if score.success is None else bool(score.success)


async def solve(
    problem: Problem, state: bytes, key: bytes, played: Sequence[Exchange] = ()
) -> tuple[list[Exchange], Outcome]:
    """Plays the author's `solve` to the episode's end. Gives its steps, and the last outcome."""
    definition, history = problem.definition, list(played)
    solver = _enter(problem, state, key + b"solve", lambda: history)

    async def play(call: object) -> Outcome:
        if not isinstance(call, ToolCall):
            raise _failed("`solve` must yield ToolCall objects", f"it gave {quoted(call)}")
        number = len(history) + 1
        is_last = number == definition.cls.max_steps
        try:
            text = call._to_wire().arguments
            after = await step(
                problem, outcome.state, call.tool, text, step_key(key, number), is_last, past
            )
        except InvalidAction as error:
            raise _failed("`solve` made a call that is not valid", str(error)) from None
        history.append(exchange(call.tool, text, after.result, after.is_error))
        solver.state = definition.state.load(after.state)
        solver._deskgym_moment.done = after.ended or is_last
        return after

    def past() -> Sequence[Exchange]:
        return history

    outcome = Outcome("", False, state, False)
    async for call in _each(await _settled(solver.solve())):
        outcome = await play(call)
        if solver.done:
            break
    else:
        outcome = await play(FINISH)
    return history[len(played) :], outcome


def exchange(name: str, arguments: str, result: str, is_error: bool) -> Exchange:
    return Exchange(ToolCall(tool=name, arguments=parsed_arguments(arguments)), result, is_error)


def _enter(
    problem: Problem, state: bytes, key: bytes, past: Past, done: bool = False
) -> Environment[Any, Any]:
    cls = problem.definition.cls
    env = cls.__new__(cls)
    env.instance = problem.instance
    env.state = _loaded("state", problem.definition.state.load, state)
    env._deskgym_moment = Moment(key, past, done)
    COPIED.set([])
    _seed_globals(key + b"globals")
    env.__init__()  # type: ignore[misc]
    return env


def _seed_globals(key: bytes) -> None:
    """Outside code draws on these, and seeds them itself."""
    random.seed(int.from_bytes(key))
    if numpy_random := sys.modules.get("numpy.random"):
        numpy_random.seed(zlib.crc32(key))


def _state_of(problem: Problem, env: Environment[Any, Any]) -> bytes:
    if copied := COPIED.get():
        drop_unchanged(copied)
    data = _dumped("state", problem.definition.state.dump, env.state, MAX_STATE_BYTES)
    if problem.original:
        _check_changes(problem, env, data)
    return data


def _check_changes(problem: Problem, env: Environment[Any, Any], state: bytes) -> None:
    definition, cls = problem.definition, problem.definition.cls
    if definition.instance.dump(env.instance) != problem.original:
        raise InstanceChanged("it changed `self.instance`, which episodes share: use `self.state`")
    try:
        definition.state.verify(env.state, state)
    except PydanticSerializationError as error:
        raise _failed("the state can't be stored as JSON", str(error)) from None
    fresh = _enter(problem, state, b"", tuple)
    for name, value in vars(env).items():
        is_plain = isinstance(value, int | float | str | list | dict | set | None)
        is_ours = name in ("instance", "state") or isinstance(
            getattr(cls, name, None), cached_property
        )
        if is_plain and not is_ours and getattr(fresh, name, fresh) != value:
            raise EnvironmentFailed(
                f"`self.{name}` is lost after the call: keep it in `self.state`"
            )


async def _settled(value: Any) -> Any:
    return await value if hasattr(value, "__await__") else value


async def _each(calls: Iterable[T] | AsyncIterator[T]) -> AsyncIterator[T]:
    if isinstance(calls, AsyncIterator):
        async for call in calls:
            yield call
    else:
        for call in calls:
            yield call


async def _added(method: str, value: Any) -> str:
    if value is None or (value := await _settled(value)) is None:
        return ""
    if not isinstance(value, str):
        raise EnvironmentFailed(f"`{method}` must give text or None")
    return value


def _shown(tool: Tool, value: object) -> str:
    try:
        return tool.shown(value)
    except PydanticSerializationError as error:
        raise _failed("the result can't be shown as JSON", str(error)) from None


def _joined(texts: list[str]) -> str:
    return "\n".join(filter(None, texts))


def _number(value: Any) -> float:
    return float(value) if hasattr(value, "__float__") else math.nan


def _text(what: str, text: str, most: int) -> str:
    data = text.encode(errors="replace")
    _within(what, len(data), most)
    return text if len(data) == len(text) and text.isascii() else data.decode()


def _dumped(what: str, dump: Callable[[Any], bytes], value: object, most: int) -> bytes:
    try:
        data = dump(value)
    except PydanticSerializationError as error:
        raise _failed(f"the {what} can't be stored as JSON", str(error)) from None
    _within(what, len(data), most)
    return data


def _loaded(what: str, load: Callable[[bytes], Any], data: bytes) -> Any:
    try:
        return load(data)
    except ValidationError as error:
        raise _failed(f"the {what} doesn't fit its type", str(error)) from None


def _within(what: str, size: int, most: int) -> None:
    if size > most:
        raise EnvironmentFailed(f"the {what} would take {size} bytes, and the limit is {most}")


def _failed(message: str, detail: str) -> EnvironmentFailed:
    """An agent reads the message. The detail, which could hold an answer, is for the author."""
    error = EnvironmentFailed(message)
    error.add_note(detail[:2000])
    return error
