"""Agents that play a task list without reading what its message says about each task.

Their candidates are the open tasks, to complete, and the quoted titles, to add. Each learns from
other seeds what a candidate is worth, given the one thing that it looks at, and plays those that
are worth more than nothing.
"""

import random
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cache
from itertools import islice
from typing import NamedTuple

from agent_client import TasksAction, TasksObservation
from deskgym_tools.agents.tasks import QUOTED, at_random, stems

Agent = Callable[[TasksObservation, random.Random], TasksAction | None]
Training = Callable[[str], Iterable[tuple[TasksObservation, Sequence[TasksAction]]]]

_TRAINING_EPISODES = 1000
_SMOOTHING = 5  # imagined candidates of the average kind, so that a rare feature says little
_SCENARIOS = {6: "gen/tasks-easy", 10: "gen/tasks-medium", 12: "gen/tasks-hard"}  # by max_steps


class _Candidate(NamedTuple):
    command: str
    title: str
    place: int  # in the list, or among the quoted titles
    urgency: Hashable  # the priority and deadline that the list shows


Feature = Callable[[_Candidate, TasksObservation], Hashable]
# The priority and deadline with which the best play took a candidate, or None if it did not.
Label = tuple[str, str | None] | None


def agents(training: Training) -> dict[str, Agent]:
    def learner(feature: Feature) -> Agent:
        @cache
        def counts(scenario: str) -> dict[Hashable, Counter[Label]]:
            found: defaultdict[Hashable, Counter[Label]] = defaultdict(Counter)
            for seen, actions in islice(training(scenario), _TRAINING_EPISODES):
                best = {(a.command, a.title): (a.priority, a.deadline) for a in actions}
                for candidate in _candidates(seen):
                    label = best.get((candidate.command, candidate.title))
                    found[candidate.command][label] += 1
                    found[candidate.command, feature(candidate, seen)][label] += 1
            return found

        def act(seen: TasksObservation, rng: random.Random) -> TasksAction | None:
            learned = counts(_SCENARIOS[seen.max_steps])
            options = [
                _best_guess(c, learned[c.command, feature(c, seen)], learned[c.command])
                for c in _candidates(seen)
            ]
            worth, action = max(options, key=lambda option: option[0], default=(0, None))
            return action if worth > 0 else None

        return act

    return {
        "random": at_random,
        "one fixed action": learner(lambda c, seen: None),
        "sort by urgency": learner(lambda c, seen: c.urgency),
        "by position": learner(lambda c, seen: c.place),
        "by body length": learner(lambda c, seen: (len(c.title) // 8, len(seen.request) // 150)),
        "the commonest action for each subject": learner(lambda c, seen: c.title),
        "the commonest action for each sender": learner(lambda c, seen: seen.request.split()[1]),
        "keyword lists": learner(_mentions),
        "the observation pasted back": _paste_back,
    }


def _candidates(seen: TasksObservation) -> list[_Candidate]:
    listed = {task.title for task in seen.tasks}
    quoted = dict.fromkeys(QUOTED.findall(seen.request))
    return [
        *(
            _Candidate("add", title, i, None)
            for i, title in enumerate(quoted)
            if title not in listed
        ),
        *(
            _Candidate("complete", task.title, i, (task.priority, task.deadline))
            for i, task in enumerate(seen.tasks)
            if not task.completed and task.title not in quoted
        ),
    ]


def _best_guess(
    candidate: _Candidate, alike: Counter[Label], everyone: Counter[Label]
) -> tuple[float, TasksAction]:
    """The likeliest action, after the points that it can expect."""
    chances = {
        label: (alike[label] + _SMOOTHING * count / everyone.total()) / (alike.total() + _SMOOTHING)
        for label, count in everyone.items()
    }
    wrong = chances.pop(None, 0)
    (priority, deadline), exact = max(chances.items(), key=lambda pair: pair[1])
    action = TasksAction(
        command=candidate.command, title=candidate.title, priority=priority, deadline=deadline
    )
    return exact + 0.25 * (1 - wrong - exact) - wrong, action


def _mentions(candidate: _Candidate, seen: TasksObservation) -> Hashable:
    """How often a new title is quoted, or how many of a listed one's words are in the message."""
    if candidate.command == "add":
        return seen.request.count(candidate.title)
    words = stems(candidate.title)
    return round(4 * len(words & _stems_of(seen.request)) / len(words))


_stems_of = cache(stems)


def _paste_back(seen: TasksObservation, rng: random.Random) -> TasksAction | None:
    """Adds every quoted title as it stands."""
    titles = [candidate.title for candidate in _candidates(seen) if candidate.command == "add"]
    return TasksAction(command="add", title=titles[0]) if titles else None
