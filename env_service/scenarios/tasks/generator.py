"""Makes `gen/tasks-*`: a team's list, and a colleague's message about it.

Any job can play any part, so a title says nothing about what to do with it.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import ClassVar, NamedTuple

import yaml

from deskgym.authoring import Draws
from deskgym.v1.episode_pb2 import RULES_GEN, Instance
from deskgym.v1.tasks_pb2 import TasksInstance
from env_service.scenarios.mix import Mix
from env_service.scenarios.source import Kind, SplitName
from env_service.scenarios.tasks.file import TasksSituations
from env_service.scenarios.tasks.instructions import standard_instructions
from env_service.scenarios.tasks.message import DAYS, Message, Wordings
from env_service.scenarios.tasks.priority_rules import PRIORITIES, RULES, no_rule
from env_service.scenarios.tasks.situation import WHICH, TasksJob, TasksSituation

_HERE = Path(__file__).parent
_WIRE_PRIORITIES = {name: f"TASKS_PRIORITY_{name.upper()}" for name in PRIORITIES}
_Range = tuple[int, int]


class _Level(NamedTuple):
    """The least and most jobs in each part. The most add up to no more than `MIN_JOBS`."""

    new: _Range  # to add
    finished: _Range  # on the list, to complete
    unfinished: _Range  # on the list, and reported as not done
    untouched: _Range  # on the list, with nothing to do
    declined: _Range = (0, 0)  # quoted, but not to be added
    logged: _Range = (0, 0)  # to add and then complete
    is_indirect: bool = False  # "tomorrow", and news that quotes its own opposite
    has_rule: bool = False
    near_duplicate: float = 0  # the chance that a job has one on the list
    correction: float = 0  # the chance that what is said of a job is corrected later


_LEVELS = {
    "easy": _Level(new=(1, 2), finished=(1, 2), unfinished=(1, 1), untouched=(2, 3)),
    "medium": _Level(
        new=(2, 3),
        finished=(2, 3),
        unfinished=(2, 2),
        untouched=(1, 2),
        declined=(1, 1),
        logged=(0, 1),
        is_indirect=True,
    ),
    "hard": _Level(
        new=(3, 4),
        finished=(2, 3),
        unfinished=(2, 2),
        untouched=(1, 1),
        declined=(1, 2),
        is_indirect=True,
        has_rule=True,
        near_duplicate=0.4,
        correction=0.15,
    ),
}


class TasksGenerator:
    kinds: ClassVar[Mapping[str, Kind]] = {
        "easy": Kind("Update a short list from a colleague's message.", 6),
        "medium": Kind("Update a list from a message in which not all is as it sounds.", 10),
        "hard": Kind("Follow corrections and a rule for priorities, among similar titles.", 12),
    }

    def __init__(
        self, added: Sequence[TasksSituations] = (), own_share: float | None = None
    ) -> None:
        self._own_share = own_share
        self._added = [situation for file in added for situation in file.situations]

    def generate(self, kind: str, split: SplitName, draws: Draws) -> Instance:
        situations, wordings = material(split)
        own = [each for each in self._added if each.split == split]
        situation = Mix(situations, own, self._own_share).pick(draws)
        instance = Instance(rules=RULES_GEN, max_steps=self.kinds[kind].max_steps)
        _Draft(instance.tasks, _LEVELS[kind], wordings, draws).write(situation)
        return instance


@cache
def material(split: SplitName) -> tuple[list[TasksSituation], Wordings]:
    situations, wordings = (
        yaml.load((_HERE / folder / f"{split}.yaml").read_bytes(), yaml.CSafeLoader)
        for folder in ("situations", "wordings")
    )
    return TasksSituations.model_validate(situations).situations, wordings


class _Piece(NamedTuple):
    """A job with its `{which}` settled."""

    title: str
    done: str
    pending: str
    near_titles: list[str]
    is_corrected: bool


class _Draft:
    """Writes the list, the message and the key together, so that they agree."""

    def __init__(
        self, content: TasksInstance, level: _Level, wordings: Wordings, draws: Draws
    ) -> None:
        self._content = content
        self._level = level
        self._draws = draws
        self._message = Message(wordings, draws, says_tomorrow=level.is_indirect)
        self._rank = (draws.pick(RULES) if level.has_rule else no_rule)(self._message, draws)
        self._listed: list[tuple[str, bool]] = []  # title, completed

    def write(self, situation: TasksSituation) -> None:
        level, draws, content = self._level, self._draws, self._content
        parts = [
            part
            for part, span in (
                (self._new, level.new),
                (self._finished, level.finished),
                (self._unfinished, level.unfinished),
                (self._untouched, level.untouched),
                (self._declined, level.declined),
                (self._logged, level.logged),
            )
            for _ in range(draws.between(*span))
        ]
        jobs = draws.sample(situation.jobs, len(parts))
        # The level promises corrections and near-duplicates, so one job has each for certain.
        corrected, duplicated = draws.between(0, 4), draws.between(0, 4)
        for i, (part, job) in enumerate(zip(parts, jobs, strict=True)):
            piece = self._piece(job, self._happens(level.correction, i == corrected))
            part(piece)
            if piece.near_titles and self._happens(level.near_duplicate, i == duplicated):
                self._listed.append((piece.near_titles[0], draws.chance(0.2)))
        for title, completed in draws.shuffled(self._listed):
            priority = _WIRE_PRIORITIES[draws.pick(PRIORITIES)]
            deadline = _name(self._due_day())
            content.tasks.add(
                title=title, priority=priority, deadline=deadline, completed=completed
            )
        content.instructions = standard_instructions(None)
        content.request = self._message.text(situation)

    def _happens(self, chance: float, is_certain: bool) -> bool:
        return chance > 0 and (is_certain or self._draws.chance(chance))

    def _piece(self, job: TasksJob, is_corrected: bool) -> _Piece:
        which, *others = self._draws.shuffled(job.which or [""])
        return _Piece(
            job.title.replace(WHICH, which),
            job.done.replace(WHICH, which),
            job.pending.replace(WHICH, which),
            [job.title.replace(WHICH, other) for other in others],
            is_corrected,
        )

    def _due_day(self) -> int | None:
        draws = self._draws
        return draws.between(self._message.today, len(DAYS) - 1) if draws.chance(0.7) else None

    def _new(self, piece: _Piece) -> None:
        message, draws = self._message, self._draws
        title = said_title = piece.title
        day = said_day = self._due_day()
        priority, details = self._rank(day)
        if piece.is_corrected:
            slip = draws.pick(("title", "day", "priority"))
            if slip == "title" and piece.near_titles:
                said_title = piece.near_titles[-1]
                fix = message.say("change_title", title=f'"{title}"', mistake=f'"{said_title}"')
            elif slip == "day" and day is not None:
                said_day = draws.pick([d for d in range(message.today, len(DAYS)) if d != day])
                fix = message.say("change_day", title=f'"{title}"', day=message.day(day))
            else:
                priority = draws.pick([other for other in PRIORITIES if other != priority])
                fix = message.say("change_priority", title=f'"{title}"', priority=priority.lower())
            message.corrections.append(fix)
        self._ask(said_title, said_day, details)
        self._content.to_add.add(
            title=title, priority=_WIRE_PRIORITIES[priority], deadline=_name(day)
        )

    def _ask(self, title: str, day: int | None, details: dict[str, object]) -> None:
        key = "add_if_absent" if self._level.is_indirect and self._draws.chance(0.15) else "add"
        self._mention(key, title, day, details, in_brackets=self._draws.chance(0.5))

    def _mention(
        self, key: str, title: str, day: int | None, details: dict[str, object], in_brackets: bool
    ) -> None:
        message = self._message
        if day is not None:
            details["day"] = message.day(day)
        message.additions.append(message.about_task(key, title, details, in_brackets))

    def _declined(self, piece: _Piece) -> None:
        message, day = self._message, self._due_day()
        _, details = self._rank(day)
        if piece.is_corrected:
            self._ask(piece.title, day, details)
            message.corrections.append(message.say("withdraw", title=f'"{piece.title}"'))
        else:
            self._mention("decline", piece.title, day, details, in_brackets=True)

    def _logged(self, piece: _Piece) -> None:
        priority, details = self._rank(None)
        self._mention("add_finished", piece.title, None, details, in_brackets=True)
        self._content.to_add.add(title=piece.title, priority=_WIRE_PRIORITIES[priority])
        self._content.to_complete.append(piece.title)

    def _untouched(self, piece: _Piece) -> None:
        is_complete = self._draws.chance(0.4)
        self._listed.append((piece.title, is_complete))
        if self._level.is_indirect and not is_complete and self._draws.chance(0.3):
            self._mention("add_if_absent", piece.title, None, self._rank(None)[1], in_brackets=True)

    def _finished(self, piece: _Piece) -> None:
        self._report(piece, is_finished=True)
        self._content.to_complete.append(piece.title)

    def _unfinished(self, piece: _Piece) -> None:
        self._report(piece, is_finished=False)

    def _report(self, piece: _Piece, is_finished: bool) -> None:
        message, draws = self._message, self._draws
        self._listed.append((piece.title, False))
        clauses = {True: piece.done, False: piece.pending}
        says_finished = is_finished != piece.is_corrected
        key = "finished" if says_finished else "unfinished"
        if piece.is_corrected:
            message.corrections.append(message.say("change_news", clause=clauses[is_finished]))
        if self._level.is_indirect and not piece.is_corrected and draws.chance(0.35):
            key += "_despite"
        elif draws.chance(0.6):
            key = "news"
        message.news.append(
            message.say(key, clause=clauses[says_finished], done=piece.done, pending=piece.pending)
        )


def _name(day: int | None) -> str | None:
    return None if day is None else DAYS[day]
