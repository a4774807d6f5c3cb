"""Makes `gen/inbox-*`: a company, its policy for the day, and mail that falls under it."""

from collections.abc import Mapping, Sequence
from functools import cache, cached_property
from typing import Any, ClassVar, NamedTuple, get_args

from deskgym.authoring import Draws
from deskgym.errors import SetupError
from deskgym.families.spelling import folded
from deskgym.v1 import inbox_pb2 as wire
from deskgym.v1.episode_pb2 import RULES_GEN, Instance
from env_service.scenarios.inbox.cast import Cast
from env_service.scenarios.inbox.file import InboxSituations
from env_service.scenarios.inbox.mail import Mail, Writer
from env_service.scenarios.inbox.policy import Case, Phrases, draw_case, rule_text
from env_service.scenarios.inbox.topics import (
    DATA,
    InboxSituation,
    InboxTopic,
    Trade,
    read_data,
    topics_by_name,
)
from env_service.scenarios.source import Kind, SplitName

_TRADES = get_args(Trade)
_CALENDAR_SLOTS = 8
_TYPES = {
    "reply": wire.INBOX_ACTION_TYPE_REPLY,
    "schedule": wire.INBOX_ACTION_TYPE_SCHEDULE,
    "delegate": wire.INBOX_ACTION_TYPE_DELEGATE,
    "ignore": wire.INBOX_ACTION_TYPE_IGNORE,
}

_Pool = list[tuple[InboxTopic, list[InboxSituation]]]
_Pools = dict[tuple[str, str], _Pool]  # what can happen, by split and kind of company


class _Level(NamedTuple):
    """A pair is a range, both ends included."""

    description: str
    max_steps: int
    emails: tuple[int, int]
    follow_ups: tuple[int, int]
    spare_rules: int  # about topics that have no email
    free_slots: tuple[int, int]
    deadline_chance: float
    deadlines_clash: bool
    subtle: bool  # hides priorities, has loud and quiet emails, and may have an owner away


_LEVELS = {
    "easy": _Level(
        description="A few emails to handle by the company's policy.",
        max_steps=6,
        emails=(4, 5),
        follow_ups=(0, 0),
        spare_rules=1,
        free_slots=(5, 6),
        deadline_chance=0.25,
        deadlines_clash=False,
        subtle=False,
    ),
    "medium": _Level(
        description="Hidden priorities, deadlines, and loud emails that don't matter.",
        max_steps=8,
        emails=(7, 8),
        follow_ups=(0, 0),
        spare_rules=2,
        free_slots=(3, 5),
        deadline_chance=0.5,
        deadlines_clash=False,
        subtle=True,
    ),
    "hard": _Level(
        description="More than can be done, with follow-ups that change the answers.",
        max_steps=8,
        emails=(10, 11),
        follow_ups=(2, 3),
        spare_rules=2,
        free_slots=(1, 3),
        deadline_chance=0.55,
        deadlines_clash=True,
        subtle=True,
    ),
}


@cache
def _data(name: str) -> Any:
    return read_data(name)


@cache
def built_in_situations() -> list[InboxSituation]:
    names = sorted(file.name for file in DATA.joinpath("mail").iterdir())
    files = (InboxSituations.model_validate(read_data(f"mail/{name}")) for name in names)
    return [situation for file in files for situation in file.situations]


class InboxGenerator:
    kinds: ClassVar[Mapping[str, Kind]] = {
        name: Kind(level.description, level.max_steps) for name, level in _LEVELS.items()
    }

    def __init__(
        self, added: Sequence[InboxSituations] = (), own_share: float | None = None
    ) -> None:
        self._own_share = own_share
        self._added = [situation for file in added for situation in file.situations]
        self._added_topics = [topic for file in added for topic in file.topics]
        if self._added_topics:
            try:
                topics_by_name(self._added_topics)
            except ValueError as error:  # each file is sound alone, but two disagree
                raise SetupError(f"the inbox's situation files: {error}") from None

    @cached_property
    def _pools(self) -> _Pools:
        own = self._added if self._own_share is None else []
        return self._pooled([*built_in_situations(), *own])

    @cached_property
    def _own_pools(self) -> _Pools:
        """Users' situations, if they have a share of their own."""
        return self._pooled([] if self._own_share is None else self._added)

    def _pooled(self, situations: Sequence[InboxSituation]) -> _Pools:
        topics = topics_by_name(self._added_topics)
        found: dict[tuple[str, str], dict[str, list[InboxSituation]]] = {}
        for situation in situations:
            for trade in dict.fromkeys(situation.companies or _TRADES):
                by_topic = found.setdefault((situation.split, trade), {})
                by_topic.setdefault(folded(situation.topic), []).append(situation)
        return {
            key: [(topics[name], situations) for name, situations in by_topic.items()]
            for key, by_topic in found.items()
        }

    def _draw_topics(
        self, key: tuple[str, str], emails: int, spare_rules: int, draws: Draws
    ) -> tuple[_Pool, _Pool]:
        """Those of the emails, and those that only have a rule.

        No two emails share a topic, so the verdict on one says nothing of another's answer.
        """
        own: _Pool = []
        if self._own_share and (pool := self._own_pools.get(key)):
            wanted = sum(draws.chance(self._own_share) for _ in range(emails))
            own = draws.sample(pool, min(wanted, len(pool)))
        others = 0 if own and self._own_share == 1 else emails - len(own)
        taken = {topic.name for topic, _ in own}
        left = [each for each in self._pools[key] if each[0].name not in taken]
        built_in = draws.sample(left, others + spare_rules)
        return draws.shuffled(own + built_in[:others]) if own else built_in[:others], built_in[
            others:
        ]

    def generate(self, kind: str, split: SplitName, draws: Draws) -> Instance:
        trades = [trade for trade in _TRADES if (split, trade) in self._own_pools]
        level, trade = _LEVELS[kind], draws.pick(trades or _TRADES)
        phrases: Phrases = _data("phrases.yaml")[split]
        cast = Cast(_data("cast.yaml"), trade, draws)
        tones = ("loud", "plain", "quiet") if level.subtle else ("plain",)
        writer = Writer(cast, phrases, tones, draws)

        count = draws.between(*level.emails)
        topics, spare = self._draw_topics((split, trade), count, level.spare_rules, draws)
        cases, mails = [], []
        for place, (topic, situations) in enumerate(topics + spare):
            situation = draws.pick(situations)
            case = draw_case(topic, draws.pick(situation.wordings), cast, draws)
            cases.append(case)
            if place < len(topics):
                due_step = _due_step(level, place, draws)
                mails.append(writer.email(case, situation.sender == "outsider", due_step))

        # The rules are written first: a follow-up moves its email, never the rule.
        policy = [rule_text(case, cast, phrases, draws) for case in draws.shuffled(cases)]
        policy.append(draws.pick(phrases["ignored_priority"]))
        away = _add_absence(cases, cast, phrases, policy, draws) if level.subtle else None
        if followed := draws.sample(mails, min(len(mails), draws.between(*level.follow_ups))):
            mails += [writer.follow_up(mail, level.max_steps) for mail in followed]
            policy.append(draws.pick(phrases["follow_ups"]))

        instance = Instance(rules=RULES_GEN, max_steps=level.max_steps)
        inbox = instance.inbox
        inbox.company = draws.pick(phrases["company"]).format(
            chief=cast.chief, company=cast.company, about=cast.about, staff=draws.between(8, 60) * 5
        )
        inbox.policy.extend(policy)
        inbox.hide_priority = level.subtle
        _add_emails(inbox, draws.shuffled(mails), away)
        _add_calendar(inbox, draws.between(*level.free_slots), cast, draws)
        return instance


def _due_step(level: _Level, place: int, draws: Draws) -> int | None:
    if not draws.chance(level.deadline_chance):
        return None
    if level.deadlines_clash:
        return draws.between(1, level.max_steps - 2)
    return place + draws.between(1, 2)  # so the order before the shuffle meets them all


def _add_absence(
    cases: list[Case], cast: Cast, phrases: Phrases, policy: list[str], draws: Draws
) -> str | None:
    """May add an absence to the policy. Gives the team whose mail then comes back to the chief."""
    teams = [case.topic.team for case in cases if "delegate" in (case.lower, case.higher)]
    if not teams or draws.chance(0.4):
        return None
    team, covered = draws.pick(teams), draws.chance(0.4)
    notice = draws.pick(phrases["covered" if covered else "away"])
    policy.append(notice.format(owner=cast.owner(team), person=cast.person()))
    return None if covered else team


def _add_emails(inbox: wire.InboxInstance, mails: list[Mail], away: str | None) -> None:
    add = inbox.emails.add
    for number, mail in enumerate(mails, 1):
        case = mail.case
        if case is None or mail.withdrawn or case.action == "ignore":
            action, priority, due_step = "ignore", 1, None
        else:
            action, priority, due_step = case.action, case.priority, mail.due_step
            if action == "delegate" and case.topic.team == away:
                action = "reply"
        add(
            id=f"e{number}",
            sender=mail.sender,
            subject=mail.subject,
            body=mail.body,
            priority=priority,
            urgency_percent=mail.urgency,
            required_action=_TYPES[action],
            due_step=due_step,
        )


def _add_calendar(inbox: wire.InboxInstance, free: int, cast: Cast, draws: Draws) -> None:
    inbox.calendar_slots = _CALENDAR_SLOTS
    busy = sorted(draws.sample(range(1, _CALENDAR_SLOTS + 1), _CALENDAR_SLOTS - free))
    for slot, title in zip(busy, cast.meetings(len(busy)), strict=True):
        inbox.calendar.add(time_slot=slot, title=title, locked=True)
