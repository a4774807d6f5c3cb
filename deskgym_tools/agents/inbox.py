"""Baseline agents for the inbox."""

import random
from typing import NamedTuple, get_args

from agent_client.models.inbox import InboxAction, InboxActionType, InboxEmail, InboxObservation
from deskgym_tools.agents.inbox_reading import NEEDS_NOTHING, judge

_TYPES = get_args(InboxActionType)


class _Job(NamedTuple):
    email_id: str
    type: InboxActionType
    worth: float
    due_step: int


def at_random(observation: InboxObservation, rng: random.Random) -> InboxAction:
    """Any action on any email that is still waiting."""
    return InboxAction(type=rng.choice(_TYPES), email_id=rng.choice(_waiting(observation)).id)


def scripted(observation: InboxObservation) -> InboxAction:
    """Picks the worthiest jobs that fit the hours and the calendar, and starts the first due."""
    jobs = _from_goals(observation) if observation.goals else _from_policy(observation)
    slots = len(jobs) if observation.free_slots is None else observation.free_slots
    chosen: list[_Job] = []
    for job in sorted(jobs, key=lambda job: -job.worth):
        trial = sorted([*chosen, job], key=lambda job: job.due_step)
        in_time = all(step <= j.due_step for step, j in enumerate(trial, observation.step + 1))
        if in_time and sum(j.type == "schedule" for j in trial) <= slots:
            chosen = trial
    job = (chosen or jobs)[0]
    return InboxAction(type=job.type, email_id=job.email_id)


def _waiting(observation: InboxObservation) -> list[InboxEmail]:
    return [email for email in observation.inbox if not email.handled]


def _from_goals(observation: InboxObservation) -> list[_Job]:
    last = observation.max_steps
    goals = {goal.target_email_id: goal for goal in observation.goals}
    jobs = []
    for email in sorted(_waiting(observation), key=lambda email: -email.urgency):
        goal, priority = goals.get(email.id), email.priority or 1
        if goal and (goal.due_step or last) > observation.step:
            due_step = min(goal.due_step or last, last)
            jobs.append(_Job(email.id, goal.required_action, priority, due_step))
        else:  # merely handling an email is worth less than any goal
            kind = goal.required_action if goal else "delegate"
            jobs.append(_Job(email.id, kind, priority / 10, last))
    return jobs


def _from_policy(observation: InboxObservation) -> list[_Job]:
    policy, last = tuple(observation.policy), observation.max_steps
    bodies = {email.subject: email.body for email in observation.inbox}
    jobs = []
    for email in _waiting(observation):
        if email.subject.startswith("Re: ") and email.subject.removeprefix("Re: ") in bodies:
            verdict = NEEDS_NOTHING
        else:
            follow_up = bodies.get(f"Re: {email.subject}", "")
            verdict = judge(policy, f"{email.subject}\n{email.body}", follow_up)
        worth = email.priority or verdict.priority
        jobs.append(_Job(email.id, verdict.type, worth, min(verdict.due_step or last, last)))
    return jobs
