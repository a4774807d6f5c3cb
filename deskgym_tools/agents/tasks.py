"""Baseline agents for the tasks family.

The scripted one reads a message sentence by sentence. It works out no rule for priorities, and
takes a report at face value, so the harder messages fool it. Its phrases are the train split's.
"""

import random
import re
from collections.abc import Sequence
from functools import lru_cache

from agent_client import TasksAction, TasksObservation
from deskgym.limits import MAX_LABEL

QUOTED = re.compile(r'"([^"\n]+)"')

_DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_SENTENCE = re.compile(r"(?<=[.!?])\s+|\n")
_DAY = re.compile(rf"\b(today|tomorrow|{'|'.join(_DAYS)})\b")
_PRIORITY = re.compile(r"\b(low|normal|high)\b")
_REFUSAL = re.compile(
    r"(?i)don't add|please don't|said no|no longer|another team|\bleave .*\boff\b|^(forget|scratch)"
)
_ALREADY_DONE = re.compile(r"\b(complete|tick) it\b|\bmark it complete")
_NOT_DONE = re.compile(r"(?i)n't|\b(still|no|not|nobody|nothing|none|never|yet|only|half|short)\b")

_LIST = TasksAction(command="list")
_TWO_TASKS = (
    TasksAction(command="add", title="Answer the auditor", priority="High"),
    TasksAction(command="add", title="Book the meeting room"),
)
_FOUR_TASKS = (
    *_TWO_TASKS,
    TasksAction(command="add", title="Fix the checkout page", priority="High"),
    TasksAction(command="complete", title="Answer the auditor"),
    TasksAction(command="complete", title="Fix the checkout page"),
    TasksAction(command="add", title="Tidy the shared drive", priority="Low"),
)


def scripted(observation: TasksObservation) -> TasksAction:
    """The first step of its plan that the list does not show as taken."""
    completed = {task.title: task.completed for task in observation.tasks}
    for action in _plan(observation):
        if completed.get(action.title or "") is (None if action.command == "add" else False):
            return action
    return _LIST


def at_random(observation: TasksObservation, rng: random.Random) -> TasksAction:
    """Any command, on a title from the list or the request, or on a new one."""
    titles = [task.title for task in observation.tasks] + _titles_in(observation.request)
    return TasksAction(
        command=rng.choice(("add", "complete", "list")),
        title=rng.choice([*titles, f"Task {observation.step + 1}"]),
        priority=rng.choice(("Low", "Normal", "High")),
    )


def stems(text: str) -> frozenset[str]:
    """Words cut short, so that `ordered` meets `order`."""
    return frozenset(word[:5] for word in re.findall(r"\w+", text.lower())) - {"the", "for", "to"}


def _titles_in(text: str) -> list[str]:
    return [title.strip()[:MAX_LABEL] for title in QUOTED.findall(text) if title.strip()]


def _plan(observation: TasksObservation) -> Sequence[TasksAction]:
    if "Your goal is" in observation.instructions:
        return _TWO_TASKS if "exactly two" in observation.instructions else _FOUR_TASKS
    request = observation.request
    return _read(
        request, tuple(t.title for t in observation.tasks if f'"{t.title}"' not in request)
    )


@lru_cache(4096)
def _read(request: str, listed: tuple[str, ...]) -> list[TasksAction]:
    """Later sentences overrule earlier ones."""
    sent = re.search(rf"Sent: ({'|'.join(_DAYS)})", request)
    today = _DAYS.index(sent[1]) if sent else 0
    new: dict[str, dict[str, str]] = {}
    finished: dict[str, bool] = {}
    for paragraph in request.split("\n\n"):
        details: dict[str, str] = {}  # of the task last named, which the next sentences may add to
        for sentence in _SENTENCE.split(paragraph):
            words = QUOTED.sub("", sentence).removeprefix("- ")
            titles = _titles_in(sentence)
            if len(titles) == 2:  # one takes the place of the other, which came earlier
                old, title = titles if titles[0] in new else reversed(titles)
                new[title] = new.pop(old, {})
            elif titles and _REFUSAL.search(words):
                new.pop(titles[0], None)
            elif titles:
                details = new.setdefault(titles[0], {})
                details.update(_details_in(words, today))
                finished[titles[0]] = bool(_ALREADY_DONE.search(words))
            elif about := _subject_of(words, listed):
                finished[about] = not _NOT_DONE.search(words)
            else:
                details.update(_details_in(words, today))
    return [
        *(TasksAction.model_validate({"command": "add", "title": t, **d}) for t, d in new.items()),
        *(TasksAction(command="complete", title=title) for title, done in finished.items() if done),
    ]


def _details_in(words: str, today: int) -> dict[str, str]:
    details = {}
    if priority := _PRIORITY.search(words):
        details["priority"] = priority[0]
    if day := _DAY.search(words):
        relative = {"today": _DAYS[today], "tomorrow": _DAYS[(today + 1) % len(_DAYS)]}
        details["deadline"] = relative.get(day[0], day[0])
    return details


def _subject_of(sentence: str, titles: Sequence[str]) -> str | None:
    """The title with most of its words in the sentence, if that is half of them or more."""
    said = stems(sentence)
    shares = {title: len(stems(title) & said) / (len(stems(title)) or 1) for title in titles}
    best = max(shares, key=shares.__getitem__, default=None)
    return best if best and shares[best] >= 0.5 else None
