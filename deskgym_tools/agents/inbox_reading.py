"""How the scripted agent reads a policy and an email: by plain patterns alone."""

import re
from functools import lru_cache
from typing import NamedTuple

from agent_client.models.inbox import InboxActionType

_FIRST_HOUR = 8
_PRIORITY = re.compile(r"[Pp]riority (\d)")
_FIGURE = re.compile(r"([$£€]?)(\d[\d,]*)(%| [a-z]+)?")
_NAME = re.compile(r"[A-Z]\w+(?: (?:& |of )?[A-Z]\w+)*")
_TIME = re.compile(r"\b(\d\d?) ?([ap])m\b|\bnoon\b", re.IGNORECASE)
_ABOVE = re.compile(r"\b(over|above|more than)\b")
_ABSENT = re.compile(r"\b(away|off sick)\b")
_WITHDRAWN = re.compile(r"withdraw|disregard|no longer")
_ACTIONS: dict[InboxActionType, re.Pattern[str]] = {
    "ignore": re.compile(r"\b(ignore|no answer|unanswered)\b"),
    "schedule": re.compile(r"\b(meeting|call)\b"),
    "reply": re.compile(r"\b(reply|yourself|personally|signature)\b"),
}


class Verdict(NamedTuple):
    """What the policy asks for one email."""

    type: InboxActionType
    priority: int
    due_step: int | None


NEEDS_NOTHING = Verdict("ignore", 1, None)


class _Rule(NamedTuple):
    stems: list[str]  # of the heading's words
    priority: int
    text: str


@lru_cache(maxsize=1 << 14)  # every step of an episode asks again
def judge(policy: tuple[str, ...], email: str, follow_up: str) -> Verdict:
    """What the policy asks for an email, given the body of its follow-up if it has one."""
    rule = _rule_for(policy, email)
    if rule is None or _WITHDRAWN.search(follow_up):
        return NEEDS_NOTHING
    clause = _clause(rule.text, email, follow_up)
    named = (kind for kind, words in _ACTIONS.items() if words.search(clause))
    kind: InboxActionType = next(named, "delegate")
    if kind == "ignore":
        return NEEDS_NOTHING
    if kind == "delegate" and any(name in clause for name in _absent(policy)):
        kind = "reply"
    return Verdict(kind, rule.priority, due_step_in(follow_up) or due_step_in(email))


@lru_cache(maxsize=1 << 12)
def _rules(policy: tuple[str, ...]) -> list[_Rule]:
    rules = []
    for line in policy:
        heading, colon, text = line.partition(": ")
        if colon and (priority := _PRIORITY.search(heading)):
            words = re.findall(r"[a-z]+", _PRIORITY.sub("", heading).lower())
            stems = [re.sub(r"(?<!s)s$", "", word)[:6] for word in words]
            rules.append(_Rule(stems, int(priority[1]), text))
    return rules


def _rule_for(policy: tuple[str, ...], email: str) -> _Rule | None:
    """The rule whose heading the email uses most."""
    words = " " + " ".join(re.findall(r"[a-z]+", email.lower()))

    def uses(rule: _Rule) -> int:
        return sum(words.count(f" {stem}") for stem in rule.stems)

    best = max(_rules(policy), key=uses, default=None)
    return best if best and uses(best) else None


def _clause(rule: str, email: str, follow_up: str) -> str:
    """The part of `condition, action; other action` that applies."""
    first, semicolon, otherwise = rule.partition("; ")
    if not semicolon:
        return first
    condition, _, action = first.partition(", ")
    if limit := _FIGURE.search(condition):
        stated = _amounts(email, limit)
        amounts = [amount for amount in _amounts(follow_up, limit) if amount not in stated] + stated
        above = bool(amounts) and amounts[0] > _number(limit)
        holds = above == bool(_ABOVE.search(condition))
    else:
        holds = any(name in email for name in _NAME.findall(condition))
    return action if holds else otherwise


def _amounts(text: str, like: re.Match[str]) -> list[int]:
    """The figures in the same currency, or else the same unit."""
    part = 1 if like[1] else 3
    return [_number(figure) for figure in _FIGURE.finditer(text) if figure[part] == like[part]]


def _number(figure: re.Match[str]) -> int:
    return int(figure[2].replace(",", ""))


def _absent(policy: tuple[str, ...]) -> list[str]:
    """The owners who are away with nobody covering."""
    notices = [line for line in policy if _ABSENT.search(line) and "covering" not in line]
    return [
        name
        for line in notices
        for name in re.findall(r"([A-Z]\w+ [A-Z]\w+) (?:is )?(?:away|off)", line)
    ]


def due_step_in(text: str) -> int | None:
    """The last step that ends by the hour that the text names."""
    time = _TIME.search(text)
    if time is None:
        return None
    hour = int(time[1]) % 12 + 12 * (time[2].lower() == "p") if time[1] else 12
    return hour - _FIRST_HOUR
