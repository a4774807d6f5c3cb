"""Our worlds and rubrics inside OpenEnv's server, in one process: no second hop and no store."""

import gc
from functools import lru_cache
from typing import Any

from fastapi import FastAPI
from openenv.core.env_server import Action, Environment, Observation, State, create_fastapi_app

from agent_client.families import ACTIONS, OBSERVATIONS
from deskgym.v1.episode_pb2 import Grade
from deskgym.v1.grader_service_pb2 import GradeStepRequest
from deskgym.v1.inbox_pb2 import InboxActionType, InboxChange
from env_service.scenarios.catalog import Catalog
from env_service.worlds.world import World
from grader_service.families import rubric_of

SESSIONS = 4096
_catalog = Catalog()
_TYPES = {number: name.rpartition("_")[2].lower() for name, number in InboxActionType.items()}


class DeskAction(Action):
    action: dict[str, Any]


class DeskObservation(Observation):
    seen: Any
    feedback: str = ""
    components: dict[str, float] | None = None
    score: float = 0.0


class AsItComes(Environment[DeskAction, DeskObservation, State]):
    """Written as OpenEnv's template has it: sync methods, and a validated model for each step."""

    SUPPORTS_CONCURRENT_SESSIONS = True

    def reset(self, seed: int | None = None, scenario: str = "", **_: Any) -> DeskObservation:
        entry = _catalog.get(scenario)
        self._world: Any = entry.draw(seed or 0, "train")
        self._version = entry.rules_version
        self._state = self._world.start
        self._steps, self._total, self._score = 0, 0.0, 0.0
        return self._observation(seen=self._first(), done=False)

    def step(self, action: DeskAction, **_: Any) -> DeskObservation:
        world = self._world
        move = ACTIONS[world.family].model_validate(action.action)._to_wire()
        self._state = world.advance(self._state, move)
        self._steps += 1
        grade: Grade = rubric_of(world.family)(
            GradeStepRequest(
                rules=world.rules,
                rules_version=self._version,
                step=self._steps,
                max_steps=world.max_steps,
                previous_score=self._score,
                **{world.family: world.move(self._state)},
            )
        )
        self._total += grade.reward
        self._score = grade.score
        done = grade.terminated or self._steps >= world.max_steps
        return self._observation(
            seen=self._next(done),
            done=done,
            reward=grade.reward,
            feedback=grade.feedback,
            components={part.name: part.value for part in grade.components},
            score=grade.score,
        )

    @property
    def state(self) -> State:
        return State(step_count=self._steps)

    def _observation(self, **fields: Any) -> DeskObservation:
        return DeskObservation(**fields)

    def _first(self) -> Any:
        return _whole(self._world, self._state, 0.0, False)

    def _next(self, done: bool) -> Any:
        return _whole(self._world, self._state, self._total, done)


class Tuned(AsItComes):
    """No threads, and plain dicts in place of models. An inbox's is changed in place."""

    async def reset_async(
        self, seed: int | None = None, scenario: str = "", **_: Any
    ) -> DeskObservation:
        return self.reset(seed, scenario)

    async def step_async(self, action: DeskAction, **_: Any) -> DeskObservation:
        return self.step(action)

    def _observation(self, **fields: Any) -> DeskObservation:
        return DeskObservation.model_construct(metadata={}, **fields)

    def _first(self) -> Any:
        if self._world.family != "inbox":
            return self._plain(False)
        first = _first_inbox(self._world)
        lists = {name: [part.copy() for part in first[name]] for name in _CHANGING_LISTS}
        self._inbox = first | lists
        return self._inbox

    def _next(self, done: bool) -> Any:
        if self._world.family != "inbox":
            return self._plain(done)
        _apply(self._world.change(self._state, self._total, done), self._inbox)
        return self._inbox

    def _plain(self, done: bool) -> Any:
        seen = self._world.observe(self._state, self._total, done)
        return OBSERVATIONS[self._world.family]._from_wire.__func__(_Unvalidated, seen)


class _Unvalidated:
    """Stands in for a client's model, to get the dict from which it would be built."""

    model_validate = dict


_CHANGING_LISTS = ("inbox", "calendar", "goals")


def _whole(world: World[Any], state: Any, total: float, done: bool) -> Any:
    return OBSERVATIONS[world.family]._from_wire(world.observe(state, total, done))


@lru_cache(8)
def _first_inbox(world: World[Any]) -> dict[str, Any]:
    return dict(_whole(world, world.start, 0.0, False).model_dump())


def _apply(change: InboxChange, seen: dict[str, Any]) -> None:
    seen.update(
        message=change.message,
        time=change.time,
        total_reward=change.total_reward,
        done=change.done,
        step=seen["step"] + 1,
        steps_remaining=seen["steps_remaining"] - 1,
    )
    for email, urgency in zip(seen["inbox"], change.urgency[:], strict=True):
        email["urgency"] = urgency
    if taken := change.action_taken:
        seen["inbox"][change.handled_place].update(handled=True, action_taken=_TYPES[taken])
    if change.HasField("completed_place"):
        seen["goals"][change.completed_place]["completed"] = True
        seen["pending_goals"] = [goal for goal in seen["goals"] if not goal["completed"]]
    if change.HasField("booked"):
        booked = change.booked
        entry = {"time_slot": booked.time_slot, "title": booked.title, "attendee": booked.attendee}
        seen["calendar"].append(entry | {"locked": False})
        if seen["free_slots"] is not None:
            seen["free_slots"] -= 1


def default() -> FastAPI:
    return create_fastapi_app(AsItComes, DeskAction, DeskObservation, SESSIONS)


def tuned() -> FastAPI:
    app = create_fastapi_app(Tuned, DeskAction, DeskObservation, SESSIONS)
    gc.freeze()  # as our services do
    gc.set_threshold(50_000, 20, 100)
    return app
