"""The inbox family's action and observation."""

from functools import lru_cache
from operator import itemgetter
from typing import Annotated, Any, Literal, Self

from pydantic import Field

from agent_client.models._trusted import trusted
from agent_client.models.base import Action, Label, Model, Observation
from deskgym.families.spelling import any_case
from deskgym.v1 import inbox_pb2 as wire

InboxActionType = Literal["reply", "schedule", "delegate", "ignore"]

_WIRE_TYPES: dict[InboxActionType, wire.InboxActionType.ValueType] = {
    "reply": wire.INBOX_ACTION_TYPE_REPLY,
    "schedule": wire.INBOX_ACTION_TYPE_SCHEDULE,
    "delegate": wire.INBOX_ACTION_TYPE_DELEGATE,
    "ignore": wire.INBOX_ACTION_TYPE_IGNORE,
}
_TYPES = {number: name for name, number in _WIRE_TYPES.items()}
# The fields of an email that no step changes.
_unchanging = itemgetter("id", "sender", "subject", "body", "priority")


class InboxAction(Action):
    """Handle one email, for good. It takes one step, which is one hour."""

    type: Annotated[InboxActionType, any_case(InboxActionType)]
    """reply: answer, decide or sign it yourself. schedule: book a meeting about it.
    delegate: hand it to someone else. ignore: archive it without an answer."""
    email_id: Annotated[Label, Field(min_length=1)]
    """The id of an email that is not handled yet, such as e1."""

    def _to_wire(self) -> wire.InboxAction:
        return wire.InboxAction(type=_WIRE_TYPES[self.type], email_id=self.email_id)

    @classmethod
    def _from_wire(cls, message: wire.InboxAction) -> Self:
        return cls(type=_TYPES[message.type], email_id=message.email_id)


class InboxEmail(Model):
    """An email in the inbox."""

    id: str
    """What an action calls it."""
    sender: str
    """Who sent it."""
    subject: str
    """Its subject line."""
    body: str
    """Its text."""
    priority: int | None = None
    """How much it matters, from 1 to 5. None if it must be worked out from the policy."""
    urgency: float
    """How pressing it seems, from 0 to 1. It drops by 0.15 with every step."""
    handled: bool
    """Whether an action has dealt with it."""
    action_taken: InboxActionType | None = None
    """That action's type."""


class InboxCalendarEntry(Model):
    """A slot of the calendar that is taken."""

    time_slot: int
    """The slot's number, from 1."""
    title: str
    """What the meeting is about."""
    attendee: str
    """Who it is with."""
    locked: bool
    """Whether it is a fixed commitment. Meetings that the agent books are not."""


class InboxGoal(Model):
    """What one email needs, under the classic rules."""

    id: str
    """g1, g2 and so on."""
    description: str
    """The goal in words, with its due step if it has one."""
    priority: int
    """Its email's priority."""
    required_action: InboxActionType
    """The type of action that completes it."""
    target_email_id: str
    """Its email's id."""
    completed: bool
    """Whether the required action was taken in time."""
    due_step: int | None = None
    """The last step, from 1, at which it can be completed."""


class InboxObservation(Observation):
    """An executive's inbox and calendar."""

    company: str
    """Whose inbox this is, and what kind of day."""
    policy: list[str]
    """The company's policy, a rule in each entry. Under the gen rules it decides the answers."""
    time: str
    """8:00 AM at the start, and an hour later after each step."""
    steps_remaining: int
    """The steps left."""
    total_reward: float
    """The sum of the rewards so far."""
    inbox: list[InboxEmail]
    """Every email, handled or not. Their number, order and text never change."""
    calendar: list[InboxCalendarEntry]
    """The entries that the episode began with, then the meetings booked."""
    free_slots: int | None = None
    """How many more meetings can be booked. None if there is no limit."""
    goals: list[InboxGoal]
    """Every goal. Empty under the gen rules."""
    pending_goals: list[InboxGoal]
    """The goals that are not completed, lost ones included."""

    def to_text(self, since: Self | None = None) -> str:
        """The task, the calendar and the inbox, or only what changed `since` an earlier one."""
        sections = self._everything() if since is None else self._changes(since)
        ending = "The episode is over." if self.done else f"Steps left: {self.steps_remaining}."
        sections.append(f"{self.message} It is {self.time}. {ending}")
        return ("\n\n" if since is None else "\n").join(filter(None, sections))

    def _everything(self) -> list[str]:
        calendar = [_entry_text(entry) for entry in self.calendar]
        if self.free_slots is not None:
            calendar.append(f"Free slots: {self.free_slots}")
        return [
            self.instructions,
            self.company,
            _section("Policy", [f"- {rule}" for rule in self.policy]),
            _section("Inbox", [_email_text(email) for email in self.inbox]),
            _section("Calendar", calendar),
            _section("Goals", [_goal_text(goal) for goal in self.goals]),
        ]

    def _changes(self, since: Self) -> list[str]:
        pairs = list(zip(self.inbox, since.inbox, strict=True))
        handled = [
            f"{now.id} ({now.action_taken})" for now, then in pairs if now.handled != then.handled
        ]
        calmer = [
            f"{now.id} {now.urgency:.2f}"
            for now, then in pairs
            if now.urgency != then.urgency and not now.handled
        ]
        changes = {
            "Handled": handled,
            "Goals completed": [goal.id for goal in self.goals if goal not in since.goals],
            "Booked": [_entry_text(entry) for entry in self.calendar[len(since.calendar) :]],
            "Free slots": [str(self.free_slots)] if self.free_slots != since.free_slots else [],
            "Urgency": calmer,
        }
        return [f"{name}: {', '.join(items)}" for name, items in changes.items() if items]

    @classmethod
    def _from_wire(cls, message: wire.InboxObservation) -> Self:
        return trusted(cls, _with_own_lists(_fields(message.SerializeToString())))


# The rollouts of a group, and all plays of a fixed inbox, begin with the same observation.
@lru_cache(32)
def _fields(data: bytes) -> dict[str, Any]:
    message = wire.InboxObservation.FromString(data)
    goals = [_goal(goal) for goal in message.goals[:]]
    return {
        "instructions": message.instructions,
        "message": message.message,
        "step": message.step,
        "max_steps": message.max_steps,
        "done": message.done,
        "company": message.company,
        "policy": message.policy[:],
        "time": message.time,
        "steps_remaining": message.steps_remaining,
        "total_reward": message.total_reward,
        "inbox": [
            _email(
                (e.id, e.sender, e.subject, e.body, e.priority or None), e.urgency, e.action_taken
            )
            for e in message.inbox[:]
        ],
        "calendar": [_entry(entry) for entry in message.calendar[:]],
        "free_slots": message.free_slots if message.HasField("free_slots") else None,
        "goals": goals,
        "pending_goals": [goal for goal in goals if not goal.completed],
    }


class InboxFollower:
    """Builds each next observation from a change, and reuses the parts that did not change.

    It has lists of its own, since an agent may sort or empty the ones that it is given.
    """

    def __init__(self, observation: InboxObservation) -> None:
        self._fields = _with_own_lists(observation.__dict__)
        emails = [email.__dict__ for email in observation.inbox]
        self._texts = list(map(_unchanging, emails))
        self._urgencies = [email["urgency"] for email in emails]
        self._taken = [_WIRE_TYPES.get(email["action_taken"], 0) for email in emails]

    def after(self, change: wire.InboxChange) -> InboxObservation:
        """The observation after the next step's change."""
        fields = self._fields
        fields["message"] = change.message
        fields["time"] = change.time
        fields["total_reward"] = change.total_reward
        fields["done"] = change.done
        fields["step"] += 1
        fields["steps_remaining"] -= 1
        emails, texts, taken = fields["inbox"], self._texts, self._taken
        before, self._urgencies = self._urgencies, change.urgency[:]
        if kind := change.action_taken:
            handled = change.handled_place
            taken[handled], before[handled] = kind, -1.0
        for place, urgency in enumerate(self._urgencies):
            if urgency != before[place]:
                emails[place] = _email(texts[place], urgency, taken[place])
        if change.HasField("completed_place"):
            goals, place = fields["goals"], change.completed_place
            pending = goals[place]
            goals[place] = trusted(InboxGoal, pending.__dict__ | {"completed": True})
            fields["pending_goals"] = [g for g in fields["pending_goals"] if g is not pending]
        if change.HasField("booked"):
            fields["calendar"].append(_entry(change.booked))
            if fields["free_slots"] is not None:
                fields["free_slots"] -= 1
        return trusted(InboxObservation, _with_own_lists(fields))


def _with_own_lists(fields: dict[str, Any]) -> dict[str, Any]:
    copy = fields.copy()
    for name in ("policy", "inbox", "calendar", "goals", "pending_goals"):
        copy[name] = fields[name].copy()
    return copy


# Those plays also see each email fade alike.
@lru_cache(1024)
def _email(unchanging: tuple[Any, ...], urgency: float, taken: Any) -> InboxEmail:
    id, sender, subject, body, priority = unchanging
    fields = {
        "id": id,
        "sender": sender,
        "subject": subject,
        "body": body,
        "priority": priority,
        "urgency": urgency,
        "handled": bool(taken),
        "action_taken": _TYPES.get(taken),
    }
    return trusted(InboxEmail, fields)


def _entry(entry: wire.InboxCalendarEntry) -> InboxCalendarEntry:
    fields = {
        "time_slot": entry.time_slot,
        "title": entry.title,
        "attendee": entry.attendee,
        "locked": entry.locked,
    }
    return trusted(InboxCalendarEntry, fields)


def _goal(goal: wire.InboxGoal) -> InboxGoal:
    fields = {
        "id": goal.id,
        "description": goal.description,
        "priority": goal.priority,
        "required_action": _TYPES[goal.required_action],
        "target_email_id": goal.target_email_id,
        "completed": goal.completed,
        "due_step": goal.due_step or None,
    }
    return trusted(InboxGoal, fields)


def _section(title: str, lines: list[str]) -> str:
    return "\n".join([f"{title}:", *lines]) if lines else ""


def _email_text(email: InboxEmail) -> str:
    priority = "" if email.priority is None else f"priority {email.priority}, "
    state = f"handled: {email.action_taken}" if email.handled else f"urgency {email.urgency:.2f}"
    # Indented, so that nothing in an email can pass for another email or for the policy.
    lines = f"{email.sender}\nSubject: {email.subject}\n{email.body}".splitlines()
    return f"[{email.id}] ({priority}{state}) From: " + "\n  ".join(filter(None, lines))


def _entry_text(entry: InboxCalendarEntry) -> str:
    attendee = f", with {entry.attendee}" if entry.attendee else ""
    return f"slot {entry.time_slot}: {entry.title}{attendee}{' (locked)' if entry.locked else ''}"


def _goal_text(goal: InboxGoal) -> str:
    state = "completed" if goal.completed else f"{goal.required_action} {goal.target_email_id}"
    return f"[{goal.id}] (priority {goal.priority}, {state}) {goal.description}"
