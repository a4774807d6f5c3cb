"""How an inbox moves: emails are handled, urgency fades and the calendar fills."""

from functools import cache
from importlib.resources import files
from itertools import count, islice
from typing import NamedTuple

import yaml

from deskgym.errors import InvalidAction, quoted
from deskgym.limits import MAX_LABEL, MAX_STEPS
from deskgym.v1.episode_pb2 import RULES_CLASSIC, Instance
from deskgym.v1.inbox_pb2 import (
    INBOX_ACTION_TYPE_DELEGATE,
    INBOX_ACTION_TYPE_IGNORE,
    INBOX_ACTION_TYPE_REPLY,
    INBOX_ACTION_TYPE_SCHEDULE,
    INBOX_ACTION_TYPE_UNSPECIFIED,
    INBOX_OUTCOME_ALREADY_HANDLED,
    INBOX_OUTCOME_CALENDAR_FULL,
    INBOX_OUTCOME_HANDLED,
    INBOX_OUTCOME_UNKNOWN_EMAIL,
    INBOX_OUTCOME_UNSPECIFIED,
    InboxAction,
    InboxActionType,
    InboxChange,
    InboxInstance,
    InboxMove,
    InboxObservation,
    InboxOutcome,
)
from env_service.worlds.world import TypedWorld

_CRITICAL = 4  # and above
_MINOR = 2  # and below
_URGENCY_DROP = 15  # hundredths, with every step
_FIRST_HOUR = 8

_DID = {
    INBOX_ACTION_TYPE_REPLY: "You replied to {}.",
    INBOX_ACTION_TYPE_SCHEDULE: "You booked a meeting about {}.",
    INBOX_ACTION_TYPE_DELEGATE: "You delegated {}.",
    INBOX_ACTION_TYPE_IGNORE: "You ignored {}.",
}
_DID_NOTHING = {
    INBOX_OUTCOME_UNSPECIFIED: "Nothing is handled yet.",
    INBOX_OUTCOME_UNKNOWN_EMAIL: "No email has the id {}.",
    INBOX_OUTCOME_ALREADY_HANDLED: "{} was already handled.",
    INBOX_OUTCOME_CALENDAR_FULL: "The calendar has no free slot, so {} is still waiting.",
}


def clock(steps: int) -> tuple[int, str]:
    """The hour after so many steps, with AM or PM."""
    hour = (_FIRST_HOUR + steps) % 24
    return hour % 12 or 12, "AM" if hour < 12 else "PM"


_TIMES = ["{}:00 {}".format(*clock(steps)) for steps in range(MAX_STEPS + 1)]


@cache
def _instructions() -> dict[str, str]:
    text = files(__package__).joinpath("inbox_instructions.yaml").read_bytes()
    return dict(yaml.load(text, yaml.CSafeLoader))


class _Key(NamedTuple):
    """What the steps need of one email."""

    priority: int
    urgency: int
    required: InboxActionType.ValueType
    due_step: int


class _Totals(NamedTuple):
    """Kept as the steps go, so that a move needs no pass over the inbox. See `InboxMove`."""

    handled_weight: int
    completed_weight: int
    mistaken_weight: int
    emails_waiting: int
    critical_emails_waiting: int
    critical_goals_pending: int


class InboxState(NamedTuple):
    step: int
    taken: tuple[InboxActionType.ValueType, ...]  # by the email's place; unspecified while it waits
    completed: int  # a bit for each email whose goal is completed
    booked: tuple[int, ...]  # the places of the emails that have a meeting, in the order of booking
    totals: _Totals
    outcome: InboxOutcome.ValueType  # of the last action
    email_id: str  # as the last action named it


class InboxWorld(TypedWorld[InboxState]):
    """One inbox, under either rule set."""

    def __init__(self, instance: Instance) -> None:
        super().__init__(instance)
        inbox = instance.inbox
        self._places = {email.id: place for place, email in enumerate(inbox.emails)}
        self._keys = keys = [
            _Key(e.priority, e.urgency_percent, e.required_action, e.due_step or MAX_STEPS)
            for e in inbox.emails
        ]
        self._urgencies = [key.urgency for key in keys]
        self._email_weight = sum(key.priority for key in keys)
        self._goal_weight = sum(key.priority for key in keys if key.required)
        self._slots = _free_slots(inbox)
        self._goal_places = [
            place
            for place, key in enumerate(keys)
            if key.required and instance.rules == RULES_CLASSIC
        ]
        self._limited = inbox.HasField("calendar_slots")
        self._first = _first_observation(instance, self._goal_places)
        if self._limited:
            self._first.free_slots = len(self._slots)
        critical = [key for key in keys if key.priority >= _CRITICAL]
        totals = _Totals(0, 0, 0, len(keys), len(critical), sum(k.required > 0 for k in critical))
        waiting = (INBOX_ACTION_TYPE_UNSPECIFIED,) * len(keys)
        self.start = InboxState(0, waiting, 0, (), totals, INBOX_OUTCOME_UNSPECIFIED, "")

    def check(self, action: InboxAction) -> None:
        if action.type not in _DID:
            fault = f"unknown value {action.type}" if action.type else "missing"
            raise InvalidAction(f"type: {fault}: use reply, schedule, delegate or ignore")
        length = len(action.email_id)
        if not length:
            raise InvalidAction("email_id: missing: use the id of an email, such as e1")
        if length > MAX_LABEL:
            raise InvalidAction(f"email_id: {length} characters: use at most {MAX_LABEL}")

    def advance(self, state: InboxState, action: InboxAction) -> InboxState:
        step, taken, completed, booked, totals, _, _ = state
        step += 1
        kind, email_id = action.type, action.email_id
        place = self._places.get(email_id)
        if place is None:
            outcome = INBOX_OUTCOME_UNKNOWN_EMAIL
        elif taken[place]:
            outcome = INBOX_OUTCOME_ALREADY_HANDLED
        elif kind == INBOX_ACTION_TYPE_SCHEDULE and len(booked) == len(self._slots):
            outcome = INBOX_OUTCOME_CALENDAR_FULL
        else:
            outcome = INBOX_OUTCOME_HANDLED
            key = self._keys[place]
            completes = kind == key.required and step <= key.due_step
            taken = (*taken[:place], kind, *taken[place + 1 :])
            completed |= completes << place
            if kind == INBOX_ACTION_TYPE_SCHEDULE:
                booked = (*booked, place)
            totals = _counted(totals, key, kind, completes)
        return InboxState(step, taken, completed, booked, totals, outcome, email_id)

    def move(self, state: InboxState) -> InboxMove:
        handled, completed, mistaken, waiting, critical_waiting, critical_pending = state.totals
        move = InboxMove(
            outcome=state.outcome,
            email_weight=self._email_weight,
            handled_weight=handled,
            goal_weight=self._goal_weight,
            completed_weight=completed,
            mistaken_weight=mistaken,
            emails_waiting=waiting,
            critical_emails_waiting=critical_waiting,
            critical_goals_pending=critical_pending,
        )
        if state.outcome == INBOX_OUTCOME_HANDLED:
            place = self._places[state.email_id]
            priority, urgency, required, due_step = self._keys[place]
            move.type = state.taken[place]
            move.priority = priority
            move.urgency_percent = max(0, urgency - _URGENCY_DROP * (state.step - 1))
            if required:
                move.required_action = required
                move.late = state.step > due_step
        return move

    def observe(self, state: InboxState, total_reward: float, done: bool) -> InboxObservation:
        if not state.step:
            return self._first
        seen = InboxObservation()
        seen.CopyFrom(self._first)
        seen.message = self._message(state)
        seen.time = _TIMES[state.step]
        seen.step = state.step
        seen.steps_remaining = self.max_steps - state.step
        seen.total_reward = total_reward
        seen.done = done
        emails, drop = seen.inbox, _URGENCY_DROP * state.step
        for email, urgency, kind in zip(emails, self._urgencies, state.taken, strict=True):
            email.urgency = (urgency - drop) / 100 if urgency > drop else 0.0
            if kind:
                email.handled = True
                email.action_taken = kind
        for place, slot in zip(state.booked, self._slots, strict=False):
            email = emails[place]
            seen.calendar.add(time_slot=slot, title=email.subject, attendee=email.sender)
        if self._limited:
            seen.free_slots = len(self._slots) - len(state.booked)
        for number, place in reversed(list(enumerate(self._goal_places))):
            if state.completed >> place & 1:
                seen.goals[number].completed = True
                del seen.pending_goals[number]
        return seen

    def change(self, state: InboxState, total_reward: float, done: bool) -> InboxChange:
        """What the step that led to this state changed in the observation."""
        drop = _URGENCY_DROP * state.step
        change = InboxChange(
            message=self._message(state),
            time=_TIMES[state.step],
            total_reward=total_reward,
            done=done,
            urgency=[(u - drop) / 100 if u > drop else 0.0 for u in self._urgencies],
        )
        if state.outcome == INBOX_OUTCOME_HANDLED:
            place = change.handled_place = self._places[state.email_id]
            kind = change.action_taken = state.taken[place]
            if self._goal_places and state.completed >> place & 1:
                change.completed_place = self._goal_places.index(place)
            if kind == INBOX_ACTION_TYPE_SCHEDULE:
                email, booked = self._first.inbox[place], change.booked
                booked.time_slot = self._slots[len(state.booked) - 1]
                booked.title, booked.attendee = email.subject, email.sender
        return change

    def _message(self, state: InboxState) -> str:
        if state.outcome == INBOX_OUTCOME_HANDLED:
            return _DID[state.taken[self._places[state.email_id]]].format(state.email_id)
        known = state.email_id in self._places
        name = state.email_id if known else quoted(state.email_id)
        return _DID_NOTHING[state.outcome].format(name)


def _counted(
    totals: _Totals, key: _Key, kind: InboxActionType.ValueType, completes: bool
) -> _Totals:
    """The totals once an email is handled."""
    handled, completed, mistaken, waiting, critical_waiting, critical_pending = totals
    priority, _, required, _ = key
    critical = priority >= _CRITICAL
    return _Totals(
        handled + priority * (kind != INBOX_ACTION_TYPE_IGNORE or priority <= _MINOR),
        completed + priority * completes,
        mistaken + priority * (required > 0 and kind != required),
        waiting - 1,
        critical_waiting - critical,
        critical_pending - (critical and completes),
    )


def _free_slots(inbox: InboxInstance) -> list[int]:
    """The slots that meetings take, in order. With no limit there is one for every email."""
    busy = {entry.time_slot for entry in inbox.calendar}
    free = inbox.calendar_slots - len(busy) if inbox.calendar_slots else len(inbox.emails)
    return list(islice((slot for slot in count(1) if slot not in busy), free))


def _first_observation(instance: Instance, goal_places: list[int]) -> InboxObservation:
    inbox = instance.inbox
    seen = InboxObservation(
        instructions=_instructions()["classic" if instance.rules == RULES_CLASSIC else "gen"],
        message=_DID_NOTHING[INBOX_OUTCOME_UNSPECIFIED],
        time=_TIMES[0],
        max_steps=instance.max_steps,
        steps_remaining=instance.max_steps,
        company=inbox.company,
        policy=inbox.policy,
        calendar=inbox.calendar,
    )
    add, hidden = seen.inbox.add, inbox.hide_priority
    for email in inbox.emails:
        priority = None if hidden else email.priority
        add(
            id=email.id,
            sender=email.sender,
            subject=email.subject,
            body=email.body,
            priority=priority,
            urgency=email.urgency_percent / 100,
        )
    for number, place in enumerate(goal_places, 1):
        email = inbox.emails[place]
        due = f"Due by step {email.due_step}: " if email.due_step else ""
        seen.goals.add(
            id=f"g{number}",
            description=due + (email.goal or email.subject),
            priority=email.priority,
            required_action=email.required_action,
            target_email_id=email.id,
            due_step=email.due_step or None,
        )
    seen.pending_goals.extend(seen.goals)
    return seen
