"""`/inbox`"""

from typing import Annotated, Literal, get_args

from pydantic import BaseModel

from deskgym.families.spelling import any_case
from deskgym_tools.gateway.callers import Admitted
from deskgym_tools.gateway.current import Current
from deskgym_tools.gateway.episodes import Start, explanation
from deskgym_tools.gateway.inputs import Fields, Sent, checked
from deskgym_tools.gateway.older.plain import PlainInterface

Task = Literal["easy", "medium", "hard"]

_interface = PlainInterface("inbox")
router = _interface.router


class _Reset(BaseModel):
    task: Annotated[Task, any_case(Task)] = "easy"
    episode_id: str | None = None


def _scenario(task: str) -> str:
    return f"classic/inbox-{task}"


@router.get("/reset")
@router.post("/reset")
async def reset(sent: Sent, current: Current) -> Fields:
    """Starts the inbox that `task` names, and gives its observation."""
    asked = checked(_Reset, sent)
    start = Start(scenario=_scenario(asked.task), seed=0, episode_id=asked.episode_id)
    return await _interface.reset(current, start)


@router.post("/step")
async def step(sent: Sent, current: Current) -> Fields:
    """Takes a step."""
    episode = await _interface.find(current, sent)
    taken = await _interface.step(episode, sent)
    return {
        "observation": taken.observation,
        "reward": taken.reward,
        "done": taken.done,
        "info": {"episode_id": episode.id} | explanation(taken),
    }


@router.get("/grade")
async def grade(sent: Sent, current: Current) -> Fields:
    """The score so far."""
    return {"score": await (await _interface.find(current, sent)).score()}


@router.get("/tasks")
async def tasks(caller: Admitted) -> Fields:
    """The three inboxes."""
    known = {scenario.name: scenario for scenario in await caller.client.scenarios()}
    found = {task: known[_scenario(task)] for task in get_args(Task)}
    return {
        "tasks": [
            {
                "name": task,
                "scenario": s.name,
                "description": s.description,
                "max_steps": s.max_steps,
            }
            for task, s in found.items()
        ]
    }
