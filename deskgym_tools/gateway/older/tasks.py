"""`/tasks`: OpenEnv's protocol, with that environment's own habits."""

from typing import Annotated, Any, Literal, get_args

from pydantic import BaseModel

from agent_client import InvalidAction, Step, TasksAction, TasksObservation
from deskgym.families.spelling import any_case
from deskgym_tools.gateway.callers import Episode
from deskgym_tools.gateway.episodes import Start, of_family
from deskgym_tools.gateway.inputs import Fields, checked
from deskgym_tools.gateway.openenv.dialect import Dialect

Task = Literal["easy", "medium", "hard"]

_ROUND = [f"classic/tasks-{task}" for task in get_args(Task)]


class TasksReset(BaseModel, use_attribute_docstrings=True):
    """Which episode to start."""

    task: Annotated[Task, any_case(Task)] | None = None
    """Without it, the one after the last."""
    episode_id: str | None = None
    """An id of your own."""


class TasksDialect(Dialect):
    """The three classic task lists, in turn."""

    base = "/tasks"
    name = "deskgym-tasks"
    description = "Keep a task list: add, complete and list tasks, at three levels in turn."
    action_model = TasksAction
    observation_model = TasksObservation

    def start(self, fields: Fields, previous: str | None) -> Start:
        """The level that `task` names, or else the one after `previous`."""
        asked = checked(TasksReset, fields)
        following = _ROUND[(_ROUND.index(previous) + 1) % len(_ROUND) if previous else 0]
        scenario = f"classic/tasks-{asked.task}" if asked.task else following
        return Start(scenario=scenario, seed=0, episode_id=asked.episode_id)

    def opening(self, episode: Episode) -> Fields:
        """The reset's result, with the goal as its `message`."""
        seen = episode.observation.model_copy(update={"message": episode.observation.request})
        return self.result(episode, self.shown(seen), 0.0, {"scenario": episode.scenario})

    async def step(self, episode: Episode, action: Fields, index: int | None = None) -> Fields:
        """Takes a command. A malformed one gets `success` false, and uses no step."""
        seen = episode.observation
        try:
            return await super().step(of_family(episode, "tasks"), action, index)
        except InvalidAction as error:
            seen = seen.model_copy(update={"success": False, "message": str(error)})
            score = await episode.score()
            return self.result(episode, self.shown(seen), score, {"score": score})

    def reward(self, step: Step[Any]) -> float:
        """The score so far."""
        return step.score
