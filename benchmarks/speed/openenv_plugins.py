"""The same environment classes inside a tuned OpenEnv, in its own process.

It keeps each episode as live objects, so it pays for no isolation, no JSON state and no store.
"""

import gc
from typing import Any

from fastapi import FastAPI
from openenv.core.env_server import Environment, State, create_fastapi_app

from benchmarks.speed.openenv_server import SESSIONS, DeskAction, DeskObservation
from deskgym.actions import FINISH
from deskgym.authoring import Draws, Score
from deskgym.authoring.definition import definition_of
from deskgym.authoring.draws import draws_key, step_key
from deskgym.authoring.environment import Moment
from deskgym_office import Level5
from examples.environments.refunds import Refunds

_CLASSES = {cls.name: definition_of(cls) for cls in (Refunds, Level5)}


class InProcess(Environment[DeskAction, DeskObservation, State]):
    SUPPORTS_CONCURRENT_SESSIONS = True

    def reset(self, seed: int | None = None, scenario: str = "", **_: Any) -> DeskObservation:
        definition = self._definition = _CLASSES[scenario]
        self._key, self._steps, self._score = draws_key(scenario, "train", seed or 0), 0, 0.0
        self._instance = definition.cls.generate(seed or 0, "train", Draws._from_key(self._key))
        self._own_state = definition.state.load(definition.first_state)
        seen = {"instructions": self._entered().start()}
        return DeskObservation.model_construct(metadata={}, seen=seen, done=False)

    def step(self, action: DeskAction, **_: Any) -> DeskObservation:
        self._steps += 1
        env, name = self._entered(), action.action["tool"]
        if name == FINISH.tool:
            env.end()
            message = ""
        else:
            tool: Any = self._definition.tools[name]
            names, validator = tool._arguments._parameters, tool._arguments._validate.__self__
            values = vars(validator.validate_python(action.action["arguments"])).values()
            result = getattr(env, tool.attribute)(**dict(zip(names, values, strict=True)))
            message = f"{result}\n{env.after_step() or ''}"
        if env.done:
            env.on_end()
        score = graded if isinstance(graded := env.grade(), Score) else Score(graded)
        reward, self._score = score.value - self._score, score.value
        return DeskObservation.model_construct(
            metadata={},
            seen={"message": message},
            done=env.done,
            reward=reward,
            feedback=score.feedback,
            components=score.components,
            score=score.value,
        )

    async def reset_async(
        self, seed: int | None = None, scenario: str = "", **_: Any
    ) -> DeskObservation:
        return self.reset(seed, scenario)

    async def step_async(self, action: DeskAction, **_: Any) -> DeskObservation:
        return self.step(action)

    @property
    def state(self) -> State:
        return State(step_count=self._steps)

    def _entered(self) -> Any:
        env = self._definition.cls()
        env.instance, env.state = self._instance, self._own_state
        env._deskgym_moment = Moment(step_key(self._key, self._steps), (), False)
        return env


def tuned() -> FastAPI:
    app = create_fastapi_app(InProcess, DeskAction, DeskObservation, SESSIONS)
    gc.freeze()  # as our services do
    gc.set_threshold(50_000, 20, 100)
    return app
