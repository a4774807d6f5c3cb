"""The jobs that run an author's code, in the workers of either service."""

import json
import resource
from collections import OrderedDict
from collections.abc import Awaitable, Callable
from typing import Any, Self

from deskgym.actions import FINISH
from deskgym.authoring import Exchange, Outage, _play
from deskgym.authoring.definition import Definition
from deskgym.errors import EnvironmentFailed, InvalidAction
from deskgym.instance_hash import hashed
from deskgym.plugins import messages
from deskgym.plugins.loading import Loaded
from deskgym.plugins.messages import BEGIN, GRADE, SOLVE, Past, Plugin, Position
from deskgym.plugins.pieces import pieces_of
from deskgym.plugins.source_hash import source_hash
from deskgym.v1 import env_service_pb2 as pb
from deskgym.v1.episode_pb2 import FAMILY_TOOLS
from deskgym.workers.template import serve_pool
from deskgym.workers.work import Run

# Read, an instance takes about ten times its JSON. So they keep to a twelfth of a worker's memory.
_MEMORY_FOR_EACH_BYTE = 128
_USUAL_MEMORY = 4096 * 2**20


class _Needs(BaseException):
    """The service must send more. No `except Exception` of an author's stops this."""


class Jobs:
    def __init__(self, sources: str) -> None:
        self.loaded = Loaded(sources)
        self._problems: OrderedDict[tuple[str, int], tuple[_play.Problem, int]] = OrderedDict()
        memory, _ = resource.getrlimit(resource.RLIMIT_DATA)
        self._room = (memory if 0 < memory < 2**50 else _USUAL_MEMORY) // _MEMORY_FOR_EACH_BYTE
        self._jobs: dict[str, Callable[..., Awaitable[Any]]] = {
            BEGIN: self._begin,
            GRADE: self._grade,
            SOLVE: self._solve,
        }

    def run(self, job: tuple[Any, ...], waits: bool) -> Any:
        return self._reply(*job) if waits else _play.run_now(self._reply(*job))

    async def _reply(self, job: str, name: str, version: int, *details: Any) -> tuple[int, Any]:
        try:
            if (definition := self.loaded.definitions.get((name, version))) is None:
                raise EnvironmentFailed(f"its version {version} is no longer loaded")
            if job in self._jobs:
                return messages.DONE, await self._jobs[job](definition, *details)
            return messages.DONE, await self._step(definition, job, *details)
        except _Needs as needs:
            return needs.args[0], None
        except Outage as outage:
            return messages.REFUSED, ("environment_unavailable", _clean(outage), "")
        except (InvalidAction, EnvironmentFailed) as error:
            if isinstance(error, _play.InstanceChanged):
                self._room += sum(size for _, size in self._problems.values())
                self._problems.clear()
            notes = "\n".join(getattr(error, "__notes__", ()))
            return messages.REFUSED, (error.reason, _clean(error), _clean(notes))

    async def _begin(self, definition: Definition, seed: int, split: str, key: bytes) -> Any:
        problem, made = await _play.begin(definition, seed, split, key)
        digest, data = hashed(made)
        # The episode's first step is likely to come here.
        self._keep(digest, problem._replace(offered=definition.tools), len(data))
        return digest, data

    async def _step(
        self, definition: Definition, tool: str, at: Position, arguments: str, is_last: bool
    ) -> Any:
        digest, instance, state, key, history = at
        problem = self._problem(definition, digest, instance)
        with _History(history) as past:
            result, is_error, after, ended = await _play.step(
                problem, state, tool, arguments, key, is_last, past
            )
        return result, is_error, ended, pieces_of(after, state)

    async def _grade(self, definition: Definition, at: Position, done: bool) -> Any:
        digest, instance, state, key, history = at
        problem = self._problem(definition, digest, instance)
        with _History(history) as past:
            return await _play.grade(problem, state, done, key, past)

    async def _solve(self, definition: Definition, seed: int, split: str, key: bytes) -> Any:
        problem, made = await _play.begin(definition, seed, split, key)
        steps, last = await _play.solve(problem, made.tools.first_state.encode(), key)
        past = [(s.call.tool, s.call._to_wire().arguments, s.result, s.is_error) for s in steps]
        return hashed(made), past, last.state

    def _problem(self, definition: Definition, digest: str, data: bytes | None) -> _play.Problem:
        if known := self._problems.get(key := (digest, definition.version)):
            self._problems.move_to_end(key)
            return known[0]
        if data is None:
            raise _Needs(messages.NEEDS_INSTANCE)
        self._keep(digest, problem := _play.read(definition, data), len(data) + 200)
        return problem

    def _keep(self, digest: str, problem: _play.Problem, size: int) -> None:
        problems, key = self._problems, (digest, problem.definition.version)
        self._room += problems.pop(key, (None, 0))[1] - size
        problems[key] = problem, size
        while self._room < 0 and len(problems) > 1:
            self._room += problems.popitem(last=False)[1][1]


class _History:
    """Gives the history when called. If that was not sent, the call fails, and so does the job."""

    _read: list[Exchange] | None = None
    _was_missed = False

    def __init__(self, sent: Past | None) -> None:
        self._sent = sent

    def __call__(self) -> list[Exchange]:
        if self._sent is None:
            self._was_missed = True
            raise _Needs(messages.NEEDS_HISTORY)
        if self._read is None:
            self._read = [_play.exchange(*step) for step in self._sent]
        return self._read

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        if self._was_missed:  # whatever the author's code made of it
            raise _Needs(messages.NEEDS_HISTORY)


def _clean(text: object) -> str:
    return str(text).encode(errors="replace").decode()


def _described(definition: Definition, is_installed: bool) -> tuple[Any, ...]:
    cls = definition.cls
    methods = {BEGIN: ["start"], GRADE: ["grade"], FINISH.tool: ["on_end"]} | {
        name: [tool.attribute, "after_step", "on_end"] for name, tool in definition.tools.items()
    }
    waits = {job for job, used in methods.items() if definition.is_async(*used)}
    reference = pb.REFERENCE_BEST_KNOWN if cls.optimal is False else pb.REFERENCE_OPTIMUM
    listing = pb.Scenario(
        name=definition.name,
        description=definition.description,
        family=FAMILY_TOOLS,
        max_steps=cls.max_steps,
        rules_version=f"{definition.version}+{source_hash(cls)}",
        seeded=True,
        train_size=definition.sizes["train"],
        test_size=definition.sizes["test"],
        reference=reference if definition.has_solve else pb.REFERENCE_NONE,
        nondeterministic=not cls.deterministic,
        tools=[tool.message for tool in definition.tools.values()],
    )
    plugin = Plugin(
        definition.name,
        definition.version,
        float(cls.timeout),
        frozenset(waits | {SOLVE} if definition.waits else waits),
        listing.SerializeToString(),
        is_installed,
        str(definition.place),
    )
    return tuple(plugin)


def prepare(argument: str) -> tuple[Any, Run]:
    sources, is_careful = json.loads(argument)
    jobs = Jobs(sources)
    loaded = jobs.loaded
    for definition in loaded.definitions.values():
        definition.is_watched = is_careful
    plugins = [_described(it, key in loaded.installed) for key, it in loaded.definitions.items()]
    return (plugins, loaded.warnings), jobs.run


if __name__ == "__main__":
    serve_pool(prepare)
