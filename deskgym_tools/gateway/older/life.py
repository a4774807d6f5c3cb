"""`/life`"""

import math
from typing import Annotated, Any, Literal

from pydantic import BaseModel

from agent_client import Step
from deskgym.families.spelling import any_case
from deskgym_tools.gateway.current import Current
from deskgym_tools.gateway.episodes import Start
from deskgym_tools.gateway.inputs import Fields, Sent, checked
from deskgym_tools.gateway.older.plain import PlainInterface

TaskId = Literal["task_morning_brief", "task_collision_week", "task_crisis_triage"]

_SCENARIOS = {
    "task_morning_brief": "classic/life-brief",
    "task_collision_week": "classic/life-week",
    "task_crisis_triage": "classic/life-crisis",
}
_TASK_IDS = {scenario: task_id for task_id, scenario in _SCENARIOS.items()}

# Each old sub-score, with the components behind it and their weights: brief, week, crisis.
SUB_SCORES: dict[str, dict[str, float]] = {
    "domain_coverage": {"domain_coverage": 0.35, "critical_coverage": 0.35, "focus": 0.20},
    "priority_accuracy": {"priority_order": 0.30, "timing": 0.20, "progress": 0.25},
    "tone_appropriateness": {"tone": 0.20, "recovery": 0.20, "emotional_response": 0.40},
    "task_scheduling_score": {
        "concrete_action": 0.15,
        "schedule_accuracy": 0.15,
        "completeness": 0.10,
        "next_step": 0.15,
    },
}

_interface = PlainInterface("life")
router = _interface.router


class _Reset(BaseModel):
    task_id: Annotated[TaskId, any_case(TaskId)] = "task_morning_brief"
    seed: int = 42
    episode_id: str | None = None


@router.post("/reset")
async def reset(sent: Sent, current: Current) -> Fields:
    """Starts the task that `task_id` names, and gives its observation."""
    asked = checked(_Reset, sent)
    start = Start(scenario=_SCENARIOS[asked.task_id], seed=asked.seed, episode_id=asked.episode_id)
    return await _interface.reset(current, start)


@router.post("/step")
async def step(sent: Sent, current: Current) -> Fields:
    """Takes a step, and gives its reward with the sub-scores."""
    sent.pop("action_type", None)  # It has no effect on the reward, so any is accepted.
    episode = await _interface.find(current, sent)
    history = await episode.history()  # First: a failure after the step would hide its reward.
    taken = await _interface.step(episode, sent)
    number = taken.observation.step
    return {
        "observation": taken.observation,
        "reward": _reward(taken),
        "done": taken.done,
        "info": {
            "step": number,
            "episode_rewards": [past.reward for past in (*history.steps[: number - 1], taken)],
            "task_id": _TASK_IDS.get(episode.scenario, episode.scenario),
        },
    }


def _reward(step: Step[Any]) -> Fields:
    def sub_score(weights: dict[str, float]) -> float:
        graded = weights.keys() & step.components
        earned = math.fsum(step.components[name] for name in graded)
        return round(earned / math.fsum(weights[name] for name in graded), 9)

    return {
        "total": step.reward,
        **{name: sub_score(weights) for name, weights in SUB_SCORES.items()},
        "penalty": math.fsum(-value for value in step.components.values() if value < 0),
        "feedback": step.feedback,
    }
