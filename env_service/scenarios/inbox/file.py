"""The files that users write for the inbox family: a scenario, or situations for the generator."""

from collections import Counter
from typing import Literal, Self

from pydantic import Field, field_validator, model_validator

from deskgym.errors import quoted
from deskgym.limits import MAX_STEPS
from deskgym.v1.episode_pb2 import RULES_CLASSIC, RULES_GEN, Instance
from deskgym.v1.inbox_pb2 import (
    InboxActionType,
    InboxCalendarEntry,
    InboxInstance,
    InboxInstanceEmail,
)
from env_service.scenarios.inbox.fields import ActionName, Line, Prose, Whole
from env_service.scenarios.inbox.topics import InboxSituation, InboxTopic, check_situations
from env_service.scenarios.source import FileModel, ScenarioFile, SituationsFile

_MAX_EMAILS = 50
_MAX_RULES = 100
_MAX_SLOTS = 100
_MAX_TOPICS = 200
_MAX_SITUATIONS = 2000
_PREFIX = "INBOX_ACTION_TYPE_"


class InboxFileGoal(FileModel):
    """What an email needs."""

    action: ActionName
    """reply, schedule or delegate; under the gen rules, also ignore."""
    due_step: Whole | None = Field(default=None, ge=1, le=MAX_STEPS)
    """The last step, from 1, at which it can be completed. Step 1 ends at 9 AM, step 2 at 10 AM.
    The gen rules don't show it, so say the hour in the email."""
    description: str = Field(default="", max_length=500)
    """The goal in words, for the classic rules to show. By default, the email's subject."""


class InboxFileEmail(FileModel):
    """An email, with its answer."""

    id: Line | None = None
    """What an action calls it. By default e1, e2 and so on, by its place."""
    sender: Line
    """Who sent it."""
    subject: Line
    """Its subject line."""
    body: Prose
    """Its text."""
    priority: Whole = Field(ge=1, le=5)
    """How much it matters, from 1 to 5."""
    urgency: float = Field(default=0.5, ge=0, le=1)
    """How pressing it seems at the start, from 0 to 1, in hundredths."""
    goal: InboxFileGoal | None = None
    """What it needs. Under the gen rules, an email with no goal should be ignored."""

    @field_validator("urgency")
    @classmethod
    def _in_hundredths(cls, urgency: float) -> float:
        if abs(urgency - round(urgency, 2)) > 1e-9:
            raise ValueError(f"{urgency} is too fine: use at most two decimals")
        return urgency


class InboxFileMeeting(FileModel):
    """A slot of the calendar that is taken from the start."""

    time_slot: Whole = Field(ge=1, le=_MAX_SLOTS)
    """The slot's number, from 1."""
    title: Line
    """What the meeting is about."""
    attendee: str = Field(default="", max_length=500)
    """Who it is with."""
    locked: bool = True
    """Whether it is shown as a fixed commitment. Its slot is taken either way."""


class InboxFile(ScenarioFile):
    """One fixed inbox."""

    family: Literal["inbox"]
    """The family of the scenario."""
    company: str = Field(default="", max_length=2000)
    """Whose inbox this is, and what kind of day."""
    policy: list[Prose] = Field(default=[], max_length=_MAX_RULES)
    """The company's rules. Under the gen rules, the goals should follow from these."""
    hide_priority: bool = False
    """Whether to leave the emails' priorities out of the observation. Only under the gen rules."""
    calendar_slots: Whole | None = Field(default=None, ge=1, le=_MAX_SLOTS)
    """The calendar's slots, taken or free. By default it never fills. Only under the gen rules."""
    calendar: list[InboxFileMeeting] = Field(default=[], max_length=_MAX_SLOTS)
    """The meetings that are already booked."""
    emails: list[InboxFileEmail] = Field(min_length=1, max_length=_MAX_EMAILS)
    """The inbox, in the order shown."""

    @model_validator(mode="after")
    def _check_emails(self) -> Self:
        [(email_id, uses)] = Counter(self._ids()).most_common(1)
        if uses > 1:
            raise ValueError(f"emails: {uses} have the id {quoted(email_id)}: give each its own")
        if self.rules == "classic":
            actions = [email.goal and email.goal.action for email in self.emails]
            if not any(actions):
                raise ValueError("emails: none has a goal: the classic rules need at least one")
            if "ignore" in actions:
                raise ValueError(
                    f"emails[{actions.index('ignore')}].goal.action: ignore is no goal under the "
                    "classic rules: leave the goal out, or set rules to gen"
                )
        for place, email in enumerate(self.emails):
            if email.goal and email.goal.action == "ignore" and email.goal.due_step:
                raise ValueError(
                    f"emails[{place}].goal.due_step: ignoring is never late: leave it out"
                )
        return self

    @model_validator(mode="after")
    def _check_calendar(self) -> Self:
        slots = [meeting.time_slot for meeting in self.calendar]
        for place, slot in enumerate(slots):
            if slot in slots[:place]:
                raise ValueError(f"calendar[{place}].time_slot: {slot} is taken: use a free slot")
            if self.calendar_slots and slot > self.calendar_slots:
                raise ValueError(
                    f"calendar[{place}].time_slot: {slot} is past calendar_slots: "
                    f"use 1 to {self.calendar_slots}"
                )
        return self

    @model_validator(mode="after")
    def _check_rules(self) -> Self:
        for name in ("hide_priority", "calendar_slots"):
            if self.rules == "classic" and getattr(self, name):
                raise ValueError(f"{name}: not in the classic rules: remove it or set rules to gen")
        return self

    def _ids(self) -> list[str]:
        return [email.id or f"e{number}" for number, email in enumerate(self.emails, 1)]

    def to_instance(self) -> Instance:
        inbox = InboxInstance(
            company=self.company,
            policy=self.policy,
            calendar=[InboxCalendarEntry(**meeting.model_dump()) for meeting in self.calendar],
            calendar_slots=self.calendar_slots,
            hide_priority=self.hide_priority,
        )
        no_goal = InboxFileGoal(action="ignore") if self.rules == "gen" else None
        for email_id, email in zip(self._ids(), self.emails, strict=True):
            goal = email.goal or no_goal
            inbox.emails.add(
                id=email_id,
                sender=email.sender,
                subject=email.subject,
                body=email.body,
                priority=email.priority,
                urgency_percent=round(email.urgency * 100),
                required_action=goal and InboxActionType.Value(_PREFIX + goal.action.upper()),
                due_step=goal and goal.due_step,
                goal=goal.description if goal else "",
            )
        rules = RULES_CLASSIC if self.rules == "classic" else RULES_GEN
        return Instance(rules=rules, max_steps=self.max_steps, inbox=inbox)

    @classmethod
    def from_instance(cls, instance: Instance, description: str) -> Self:
        inbox = instance.inbox
        return cls(
            family="inbox",
            description=description,
            rules="classic" if instance.rules == RULES_CLASSIC else "gen",
            max_steps=instance.max_steps,
            company=inbox.company,
            policy=list(inbox.policy),
            hide_priority=inbox.hide_priority,
            calendar_slots=inbox.calendar_slots or None,
            calendar=[
                InboxFileMeeting.model_validate(entry, from_attributes=True)
                for entry in inbox.calendar
            ],
            emails=[_file_email(email) for email in inbox.emails],
        )


def _file_email(email: InboxInstanceEmail) -> InboxFileEmail:
    goal = {
        "action": InboxActionType.Name(email.required_action).removeprefix(_PREFIX),
        "due_step": email.due_step or None,
        "description": email.goal,
    }
    return InboxFileEmail(
        id=email.id,
        sender=email.sender,
        subject=email.subject,
        body=email.body,
        priority=email.priority,
        urgency=email.urgency_percent / 100,
        goal=InboxFileGoal.model_validate(goal) if email.required_action else None,
    )


class InboxSituations(SituationsFile):
    """More mail for `gen/inbox-*`."""

    family: Literal["inbox"]
    """The family of the generator."""
    topics: list[InboxTopic] = Field(default=[], max_length=_MAX_TOPICS)
    """Headings for the policy, beside the built-in ones."""
    situations: list[InboxSituation] = Field(min_length=1, max_length=_MAX_SITUATIONS)
    """Reasons to write to the chief executive, each under one topic."""

    @model_validator(mode="after")
    def _check(self) -> Self:
        check_situations(self.topics, self.situations)
        return self
