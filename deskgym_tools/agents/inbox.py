"""Baseline agents for the inbox."""

import random
from typing import NamedTuple, get_args

from agent_client.models.inbox import InboxAction, InboxActionType, InboxObservation

_TYPES = get_args(InboxActionType)


class _Job(NamedTuple):
    email_id: str
    type: InboxActionType
    priority: int
    due_step: int


def at_random(observation: InboxObservation, rng: random.Random) -> InboxAction:
    """Any action on any email that is still waiting."""
    waiting = [email for email in observation.inbox if not email.handled]
    return InboxAction(type=rng.choice(_TYPES), email_id=rng.choice(waiting).id)


def scripted(observation: InboxObservation) -> InboxAction:
    """Picks the weightiest jobs that can all be done in time, and starts the one due first."""
    jobs = _from_goals(observation)
    chosen: list[_Job] = []
    for job in sorted(jobs, key=lambda job: -job.priority):
        trial = sorted([*chosen, job], key=lambda job: job.due_step)
        if all(step <= job.due_step for step, job in enumerate(trial, observation.step + 1)):
            chosen = trial
    job = (chosen or jobs)[0]
    return InboxAction(type=job.type, email_id=job.email_id)


def _from_goals(observation: InboxObservation) -> list[_Job]:
    last = observation.max_steps
    goals = {goal.target_email_id: goal for goal in observation.goals}
    waiting = sorted((e for e in observation.inbox if not e.handled), key=lambda e: -e.urgency)
    return [
        _Job(email.id, goal.required_action, goal.priority, min(goal.due_step or last, last))
        if (goal := goals.get(email.id))
        else _Job(email.id, "delegate", 0, last)
        for email in waiting
    ]
