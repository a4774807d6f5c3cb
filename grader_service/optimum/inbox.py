"""The best play of an inbox, exact under both rule sets. It stops where no right move is left."""

from collections.abc import Iterator
from typing import NamedTuple

from deskgym.v1.episode_pb2 import RULES_CLASSIC, Instance, Solution
from deskgym.v1.inbox_pb2 import (
    INBOX_ACTION_TYPE_DELEGATE,
    INBOX_ACTION_TYPE_REPLY,
    INBOX_ACTION_TYPE_SCHEDULE,
    InboxActionType,
)
from grader_service.rubrics.inbox import CRITICAL, classic_score, gen_score


class _Email(NamedTuple):
    id: str
    priority: int
    required: InboxActionType.ValueType
    due_step: int  # at most the last step


class _Plan(NamedTuple):
    score: float
    steps: list[tuple[_Email, InboxActionType.ValueType]]


def solve(instance: Instance) -> Solution:
    inbox, steps = instance.inbox, instance.max_steps
    # Sorting is stable, so every later order breaks its ties by priority, then urgency.
    emails = [
        _Email(e.id, e.priority, e.required_action, min(e.due_step or steps, steps))
        for e in sorted(inbox.emails, key=lambda e: (-e.priority, -e.urgency_percent))
    ]
    if instance.rules == RULES_CLASSIC:
        plan = max(_classic_plans(emails, steps), key=lambda plan: plan.score)
    else:
        slots = inbox.calendar_slots - len(inbox.calendar) if inbox.calendar_slots else steps
        plan = _gen_plan(emails, steps, slots)
    solution = Solution(score=plan.score)
    for email, kind in plan.steps:
        action = solution.actions.add().inbox
        action.type, action.email_id = kind, email.id
    return solution


def _by_deadline(emails: list[_Email]) -> list[_Email]:
    """If any order meets every deadline, this one does."""
    return sorted(emails, key=lambda email: email.due_step)


def _classic_plans(emails: list[_Email], steps: int) -> Iterator[_Plan]:
    """For each way in which an episode can end, the best plan that ends so.

    The sets of goals that can all be met in time form a matroid. So taking goals greedily by
    priority gives, for each number of them, the set that is heaviest goal for goal.
    """
    goals = [email for email in emails if email.required]
    greedy: list[_Email] = []
    for goal in goals:
        if all(step <= e.due_step for step, e in enumerate(_by_deadline([*greedy, goal]), 1)):
            greedy.append(goal)

    def plan(met: list[_Email], order: list[_Email]) -> _Plan:
        efficient = all(goal in met for goal in goals if goal.priority >= CRITICAL)
        score = classic_score(
            _weight(met) / _weight(goals),
            _weight(order) / _weight(emails),
            1 - len(order) / steps if efficient else 0.0,
        )
        kinds = [
            email.required if email in met else _without_completing(email, step)
            for step, email in enumerate(order, 1)
        ]
        return _Plan(score, list(zip(order, kinds, strict=True)))

    # The last goal ends the episode, so other emails must go before it.
    if len(greedy) == len(goals):
        *first, last = _by_deadline(goals)
        others = [email for email in emails if not email.required]
        for extra in range(min(len(others), last.due_step - len(goals)) + 1):
            yield plan(goals, [*first, *others[:extra], last])
    # With a goal missed, it goes on until the emails or the steps run out.
    for size in range(min(len(greedy), len(goals) - 1) + 1):
        met = _by_deadline(greedy[:size])
        yield plan(met, [*met, *(email for email in emails if email not in met)][:steps])


def _weight(emails: list[_Email]) -> int:
    return sum(email.priority for email in emails)


def _without_completing(email: _Email, step: int) -> InboxActionType.ValueType:
    if email.required and step > email.due_step:
        return email.required
    if email.required == INBOX_ACTION_TYPE_DELEGATE or (not email.required and email.priority > 2):
        return INBOX_ACTION_TYPE_REPLY
    return INBOX_ACTION_TYPE_DELEGATE


def _gen_plan(emails: list[_Email], steps: int, slots: int) -> _Plan:
    """A mistake never helps, so this is the heaviest set that fits the deadlines and the slots."""
    # The heaviest choice so far, by the steps and the slots that it uses.
    best: dict[tuple[int, int], tuple[int, tuple[_Email, ...]]] = {(0, 0): (0, ())}
    for email in _by_deadline(emails):
        meeting = email.required == INBOX_ACTION_TYPE_SCHEDULE
        for (used, booked), (weight, chosen) in list(best.items()):
            if used < email.due_step and booked + meeting <= slots:
                size, heavier = (used + 1, booked + meeting), weight + email.priority
                if size not in best or heavier > best[size][0]:
                    best[size] = (heavier, (*chosen, email))
    weight, chosen = max(best.values(), key=lambda choice: choice[0])

    # The rest can earn nothing, but their own actions cost nothing either. A meeting with no slot
    # has no right action, so it is left waiting.
    order = [*chosen, *(email for email in emails if email not in chosen)]
    meetings = [email for email in order if email.required == INBOX_ACTION_TYPE_SCHEDULE]
    order = [email for email in order if email not in meetings[slots:]][:steps]
    return _Plan(gen_score(weight, 0, _weight(emails)), [(e, e.required) for e in order])
