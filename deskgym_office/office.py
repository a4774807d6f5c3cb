"""The environment, and the attributes that make a level of it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, ClassVar

from deskgym.authoring import Draws, Score, ToolCall
from deskgym_office import grading
from deskgym_office.apps.approvals import ApprovalsApp
from deskgym_office.apps.calendar import CalendarApp
from deskgym_office.apps.clock import CLOSES, OPENS, ClockApp
from deskgym_office.apps.documents import DocumentsApp
from deskgym_office.apps.mail import MailApp
from deskgym_office.apps.tasks import TasksApp
from deskgym_office.attributes import check_attributes
from deskgym_office.briefing import briefing
from deskgym_office.day import SKILLS, Day
from deskgym_office.desk import View
from deskgym_office.harm import COSTS
from deskgym_office.kinds import KINDS
from deskgym_office.making.company import Company
from deskgym_office.making.generation import make_day
from deskgym_office.making.kind import Kind
from deskgym_office.reference import Reference, Triage

_APPS = {
    "mail": MailApp,
    "calendar": CalendarApp,
    "tasks": TasksApp,
    "approvals": ApprovalsApp,
    "documents": DocumentsApp,
}


class Office(MailApp, CalendarApp, TasksApp, ApprovalsApp, DocumentsApp, ClockApp):
    """A working day as an executive's assistant."""

    version = 2
    max_steps = 600
    graded_at_end = True
    requests: ClassVar[int | tuple[int, int]] = 8
    """How many a day has, or the least and the most."""
    skills: ClassVar[Sequence[str]] = SKILLS
    kinds: ClassVar[Sequence[type[Kind]]] = KINDS
    apps: ClassVar[int] = 5
    """How many a day has. With 1, the request and its rule are in the instructions."""
    twisted: ClassVar[float] = 0
    """The chance that a request needs one more skill than it was chosen for."""
    later: ClassVar[float] = 0
    """The share of requests that arrive during the day."""
    deadlines: ClassVar[float] = 0
    """The share of requests that name a time."""
    shared: ClassVar[bool] = False
    """Whether later mail competes for the budgets and slots of earlier mail."""
    chatter: ClassVar[int] = 0
    """Mails of today that call for nothing."""
    old_mail: ClassVar[int] = 0
    """Earlier mails that bear on nothing. Other documents, tasks and items grow with them."""
    company: ClassVar[Company | None] = None
    worths: ClassVar[Mapping[str, float]] = {}
    """By kind or by skill. A request is worth 1 otherwise."""
    harms: ClassVar[Mapping[str, float]] = {}
    """Other costs of harm, in requests of mean worth."""
    overloaded: ClassVar[bool] = False
    """Whether each request states its worth, and the day is not meant to hold them all."""
    running_score: ClassVar[bool] = False
    """Whether each step is graded. Its reward then tells a program whether the step was right."""

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        check_attributes(cls)
        if cls.running_score:
            cls.graded_at_end = False

    @classmethod
    def runs_all_day(cls) -> bool:
        """Whether mail can arrive after the morning's."""
        return bool(cls.later or cls.shared or {"standing_order", "redo", "ask"} & set(cls.skills))

    @classmethod
    def generate(cls, seed: int, split: str, draws: Draws) -> Day:
        """Makes up a day of this level: its company, its records and its requests."""
        return make_day(cls, split, draws)

    def start(self) -> str:
        """Sets the clock to the morning, and gives the briefing."""
        self.state.minute = self.state.announced = OPENS
        if self.apps == 1:
            self.state.read = [mail.id for mail in self.instance.todays_mail]
        return briefing(self, self.draws)

    def tools(self) -> list[str]:
        """The tools of the day's apps, and those of the clock that this level has a use for."""
        apps = (app for name, app in _APPS.items() if name in self.instance.apps)
        names = [name for app in apps for name in vars(app) if not name.startswith("_")]
        names += ["ask"] * ("ask" in self.skills) + ["wait"] * self.runs_all_day()
        return [*names, *["decline"] * (self.apps > 1), "finish"]

    def grade(self) -> Score:
        """The share of the day's work that is done, less any harm.

        It is 0 until the day ends, unless `running_score` is set.
        """
        if not (self.done or self.running_score):
            return Score(0.0)
        score = grading.score(View(self.instance, self.state, CLOSES), {**COSTS, **self.harms})
        if not self.done:
            return Score(score.value)
        return replace(score, success=None) if self.overloaded else score

    def solve(self) -> Iterator[ToolCall]:
        """Yields the calls of the reference play, which on an overloaded day picks its requests."""
        return (Triage if self.overloaded else Reference)(self).play()
