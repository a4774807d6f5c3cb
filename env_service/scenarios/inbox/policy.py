"""Draws the policy's rule for a topic, together with the facts of an email that falls under it."""

from dataclasses import dataclass
from functools import cache

from deskgym.authoring import Draws
from env_service.scenarios.inbox.cast import Cast
from env_service.scenarios.inbox.topics import InboxTopic, InboxWording

Phrases = dict[str, list[str]]

# Each action is in as many pairs as the others, so that none is a better guess without the policy.
_ACTIONS = ("delegate", "reply", "schedule")
_PAIRS = (("delegate", "reply"), ("delegate", "schedule"), ("reply", "schedule"))
_ACTIONS_OR_IGNORE = ("ignore", *_ACTIONS)
_PAIRS_OR_IGNORE = (*(("ignore", action) for action in _ACTIONS), *_PAIRS)
_ROUND_FIGURES = [5, 6, 8] + [
    digits * 10**zeros for zeros in range(9) for digits in (10, 12, 15, 20, 25, 30, 40, 50, 60, 80)
]


@cache
def _limits(low: int, high: int) -> list[int]:
    return [figure for figure in _ROUND_FIGURES if low <= figure <= high] or [low]


@dataclass(slots=True)
class Case:
    """A rule, and where an email stands under it."""

    topic: InboxTopic
    wording: InboxWording
    form: str  # always, threshold or named, as in phrases.yaml
    priority: int
    lower: str  # the action up to the limit, or for a party that the rule doesn't name
    higher: str
    limit: int
    parties: list[str]  # the email's, then two others
    is_higher: bool

    @property
    def action(self) -> str:
        return self.higher if self.is_higher else self.lower


def draw_case(topic: InboxTopic, wording: InboxWording, cast: Cast, draws: Draws) -> Case:
    """The email's side of the rule is a coin toss, so its facts alone say nothing of the answer."""
    if "amount" in wording.blanks and draws.chance(0.7):
        form = "threshold"
    elif "party" in wording.blanks and draws.chance(0.5):
        form = "named"
    else:
        form = "always"
    if form == "always":
        lower = higher = draws.pick(_ACTIONS_OR_IGNORE if topic.may_ignore else _ACTIONS)
    else:
        lower, higher = draws.pick(_PAIRS_OR_IGNORE if topic.may_ignore else _PAIRS)
    priority = draws.between(1, 2) if topic.minor else draws.between(2, 5)
    limit = draws.pick(_limits(topic.amount.low, topic.amount.high)) if topic.amount else 0
    parties = cast.parties(topic)
    return Case(topic, wording, form, priority, lower, higher, limit, parties, draws.chance(0.5))


def draw_amount(case: Case, cast: Cast, draws: Draws) -> str:
    """A figure clearly on the email's side of the limit."""
    amount = case.limit * (draws.between(110, 170) if case.is_higher else draws.between(55, 90))
    amount = (amount + 99 * case.is_higher) // 100  # rounded away from the limit
    return _figure(round(amount, 2 - len(str(amount))), case.topic, cast)


def _figure(amount: int, topic: InboxTopic, cast: Cast) -> str:
    unit = topic.amount.unit if topic.amount else ""
    if not unit:
        return f"{cast.currency}{amount:,}"
    return f"{amount}%" if unit == "%" else f"{amount:,} {unit}"


def rule_text(case: Case, cast: Cast, phrases: Phrases, draws: Draws) -> str:
    team, amount = case.topic.team, case.topic.amount

    def action_text(action: str) -> str:
        if action == "reply" and amount and not amount.unit and draws.chance(0.5):
            action = "sign"
        phrase = draws.pick(phrases[action])
        return phrase.format(owner=cast.owner(team), team=team) if action == "delegate" else phrase

    blanks = {"topic": case.topic.name, "priority": case.priority, "lower": action_text(case.lower)}
    if case.form != "always":
        blanks["higher"] = action_text(case.higher)
    if case.form == "threshold":
        blanks["limit"] = _figure(case.limit, case.topic, cast)
    elif case.form == "named":
        named = case.parties[:2] if case.is_higher else case.parties[1:]
        blanks["first"], blanks["second"] = sorted(named)
    return draws.pick(phrases[case.form]).format_map(blanks)
