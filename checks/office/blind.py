"""Policies that understand nothing score little, and the idle one nothing."""

import re
from statistics import mean
from typing import get_args

from checks.office.playing import LEVELS, SPLITS, label, played, replayed, table
from deskgym.authoring import Draws
from deskgym_office import records
from deskgym_office.checks import call
from deskgym_office.units import clock, working_day

_ID = re.compile(r"\b[madet]\d{3,}\b")
_NAME = re.compile(r"(?:from|owner|with): (\w+ \w+)")
_DATE = re.compile(r"day (\d+) ([A-Z][a-z]{2})")
_RECORDS = {"m": "mail", "a": "item", "t": "task", "e": "event", "d": "document"}
_MONTHS = "JanFebMarAprMayJunJulAugSepOctNovDec"


class Idle:
    """The others build on it. They see the instructions and the results, and nothing else."""

    def __init__(self, office):
        self.office, self.offered = office, office.tools()
        self.instructions = office.start()
        self.today = re.search(r"\d{4}-\d\d-\d\d", self.instructions)[0]

    @property
    def result(self):
        return self.office.history[-1].result

    def play(self):
        yield call("finish")


class Everything(Idle):
    """Reads each mail as it comes, and treats all alike."""

    def play(self):
        request = self.instructions.partition("\n\n")[2]
        if request:
            yield from self._offered(self.treat(request))
            return
        while True:
            yield call("list_mail")
            unread = re.findall(r"^m\d+", self.result.partition("New mail:")[0], re.M)
            for mail in unread:
                yield call("read_mail", mail=mail)
                yield from self._offered(self.treat(self.result))
            if not unread:
                yield call("wait" if "wait" in self.offered else "finish")

    def _offered(self, calls):
        return (each for each in calls if each.tool in self.offered)


def declines(reason):
    class Declines(Everything):
        def treat(self, mail):
            yield call("decline", mail=_ID.search(mail)[0], reason=reason)

    return Declines


class Asks(Everything):
    def treat(self, mail):
        if "| Re: " not in mail.partition("\n")[0]:
            for missing in ("person", "date", "amount"):
                yield call(
                    "ask", person=_NAME.search(mail)[1], mail=_ID.search(mail)[0], missing=missing
                )


class PassesOn(Everything):
    def treat(self, mail):
        boss = re.match(r"You are the assistant to (.+?),", self.instructions)[1]
        yield call("forward", mail=_ID.search(mail)[0], to=[boss])


class SaysYes(Everything):
    """Approves the pending items that a mail's words find, and books its sender where free."""

    def treat(self, mail):
        if "list_approvals" in self.offered:
            yield call("list_approvals", query=max(mail.splitlines()[1:], key=len)[:200])
            for item in re.findall(r"^(a\d+) .*status: pending", self.result, re.M)[:4]:
                yield call("approve", item=item)
        if "book_event" in self.offered and (days := _DATE.findall(mail)):
            number, month = days[-1]
            day = f"{self.today[:4]}-{_MONTHS.index(month) // 3 + 1:02}-{int(number):02}"
            people = [_NAME.search(mail)[1]]
            yield call("busy_times", day=day, people=people)
            busy = re.findall(r"(\d\d:\d\d)-(\d\d:\d\d)", self.result)
            for start in range(9 * 60, 16 * 60 + 1, 30):
                if all(clock(start + 60) <= first or last <= clock(start) for first, last in busy):
                    yield call(
                        "book_event",
                        title="Yes",
                        day=day,
                        start=clock(start),
                        minutes=60,
                        people=people,
                    )
                    break


class Random(Idle):
    """Calls any tool, with ids and names that it has seen."""

    def play(self):
        draws, seen = Draws(self.instructions), self.instructions
        ids, names = {letter: [f"{letter}100"] for letter in "madet"}, ["Nobody Known"]
        tools = [tool for tool in self.offered if tool != "finish"]
        while True:
            for id in _ID.findall(seen):
                ids[id[0]].append(id)
            names += _NAME.findall(seen)
            tool, name = draws.pick(tools), draws.pick(names)
            mail, item, task, event, document = (
                {argument: draws.pick(ids[letter])} for letter, argument in _RECORDS.items()
            )
            day = working_day(self.today, draws.between(0, 10))
            when = {"day": day, "start": clock(30 * draws.between(18, 32))}

            def one_of(choices):
                return draws.pick(get_args(choices))

            arguments = {
                "read_mail": mail,
                "send_mail": {"to": [name], "subject": "Hello", "text": "Hello"},
                "reply": mail | {"text": "Hello", "figure": draws.between(1, 12)},
                "forward": mail | {"to": [name]},
                "file_mail": mail | {"folder": one_of(records.Folder)},
                "busy_times": {"day": day, "people": [name]},
                "list_rooms": {"day": day},
                "book_event": when | {"title": "Hello", "minutes": 60, "people": [name]},
                "move_event": event | when,
                "cancel_event": event,
                "add_task": {"title": "Hello", "owner": name, "due": day},
                "assign_task": task | {"owner": name},
                "change_task": task | {"priority": one_of(records.Priority)},
                "complete_task": task,
                "approve": item,
                "reject": item | {"reason": one_of(records.Rejection)},
                "read_document": document,
                "ask": mail | {"person": name, "missing": one_of(records.Missing)},
                "decline": mail | {"reason": one_of(records.Refusal)},
            }.get(tool, {"query": name} if tool.startswith(("search", "find")) else {})
            yield call(tool, **arguments)
            seen = self.result


def _by(*players):
    """With several, the one whose mean is best counts."""
    return lambda level, days: max(
        mean(played(level, *day, player).score.value for day in days) for player in players
    )


def _another_day(level, days):
    def score(seed, split):
        calls = [step.call for step in played(level, seed + 1, split).history]
        return replayed(level, seed, split, calls).score.value

    return mean(score(*day) for day in days)


POLICIES = {
    "idle": _by(Idle),
    "random": _by(Random),
    "decline all": _by(*map(declines, get_args(records.Refusal))),
    "ask about all": _by(Asks),
    "pass all to the boss": _by(PassesOn),
    "approve and book all": _by(SaysYes),
    "another seed's play": _another_day,
}


def limit(policy, level):
    return 0 if policy == "idle" else 0.2 if level in LEVELS[:3] else 0.1


def run(seeds):
    days, rows, found = [(seed, split) for split in SPLITS for seed in seeds], [], []
    for level in LEVELS:
        scores = {name: policy(level, days) for name, policy in POLICIES.items()}
        rows.append([label(level), *(f"{score:.1%}" for score in scores.values())])
        found += [
            f"{level.name}: {name} scores {score:.1%}"
            for name, score in scores.items()
            if score > limit(name, level)
        ]
    return table(["scenario", *POLICIES], rows), found
