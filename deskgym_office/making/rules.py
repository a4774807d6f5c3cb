"""Writes a rule: its handbook page, and the mail that may or may not have replaced it."""

from dataclasses import replace
from typing import Any, ClassVar

from deskgym_office.day import Look
from deskgym_office.making.writer import RequestWriter, looks_for
from deskgym_office.records import Mail, Person

# The wordings of each sort of mail in the owner's name. Only a `change` is in force.
_WORDINGS = {
    "change": "replacement",
    "superseded": "replacement",
    "forged": "replacement",
    "proposal": "proposal",
    "exception": "exception",
}
_OLDEST_MAIL = 40


class RuleWriter(RequestWriter):
    """The part of `Kind` that writes rules. Only a mail's words and address tell if it counts."""

    twists: ClassVar[tuple[str, ...]] = ()
    """The skills that it can be made to need as well."""
    forges_rules: ClassVar[bool] = True
    """False if `distrust` takes another form than forged mail about its rule."""

    def ladder(
        self, what: str, low: int, high: int, step: int, count: int, place: int | None = None
    ) -> tuple[list[int], int]:
        """Amounts that a rule could set, so that records can be made before it is known which.

        Args:
            what: What the amount is for. A company's own limit for it is the one in force.
            low, high, step: In cents. The amounts lie around a multiple of `step` in this range.
            count: How many amounts, from 2 to 4.
            place: The index of the one in force. Without it, each is as likely as any other.

        Returns:
            The amounts in cents, from the least to the most, and the one that is in force.
        """
        place = self.draws.between(0, count - 1) if place is None else place
        own = self.draft.own_limit(what)
        anchor = own or step * self.draws.between(low // step, high // step)
        gap = max(1, anchor * self.draws.between(10, 16) // 100)
        if gap > step or not own:
            gap = max(step, gap - gap % step)
        anchor_place = place if own else count // 2
        amounts = [anchor + gap * (number - anchor_place) for number in range(count)]
        return amounts, amounts[place]

    def amount(
        self, what: str, low: int, high: int, step: int, *, higher: bool | None = None
    ) -> tuple[int, int]:
        """Writes a `rule` that sets an amount, which is drawn as by `ladder`.

        `higher` says on which side the misleading amount lies, if that matters.

        Returns:
            In cents, the amount in force and the misleading one.
        """
        if higher is None:
            amounts, now = self.ladder(what, low, high, step, 3)
            wrong, other = self.draws.shuffled([amount for amount in amounts if amount != now])
        else:
            place = self.draws.between(0, 1) + (0 if higher else 2)
            amounts, now = self.ladder(what, low, high, step, 4, place)
            wrong = self.draws.pick(amounts[2:] if higher else amounts[:2])
            # Both mails lie on the far side of the page's amount, whether or not one is in force.
            in_the_mail = now if self.needs("latest_word") else wrong
            side = amounts[:2] if in_the_mail in amounts[:2] else amounts[2:]
            other = next(amount for amount in side if amount != in_the_mail)
        self.rule(what, now, wrong, other, team="Finance")
        return now, wrong

    def rule(
        self,
        what: str,
        now: Any = None,
        wrong: Any = None,
        other: Any = None,
        *,
        team: str = "Operations",
    ) -> None:
        """Writes a handbook page, from the wordings `topic`, `procedure` and, given values, `fact`.

        Args:
            what: The words by which the page is found.
            now: The value in force.
            wrong: What the page says if its owner has replaced it, as with `latest_word`.
                Otherwise a proposal, an exception or, with `distrust`, a forgery may say it.
            other: A third value, for further mail that is not in force.
            team: Its head owns the page.
        """
        draft, owner, topic = self.draft, self.draft.head(team), self.say("topic", what=what)
        sorts = [] if wrong is None or self.setting.single else self._sorts_of_mail(other)
        on_the_page = wrong if "change" in sorts else now
        text = self.say("procedure", what=what)
        if now is not None:
            text = f"{draft.say('sentence', fact=self._page_fact(what, on_the_page))} {text}"
        if self.setting.single:
            self._stated_rules.append(draft.say("quoted_rule", rule=text))
            return
        text += "\n" + draft.say("page_footer", owner=owner, day=draft.past(45, 60))
        self.look_up(what, draft.document(draft.say("page_title", topic=topic), text))
        if wrong is not None:
            # No mail says what the page says, so no value stands out as the one in force.
            first = now if "change" in sorts else wrong
            self._write_mail(what, topic, owner, sorts, [first, other])

    def _page_fact(self, what: str, value: Any) -> str:
        """A kind's `page_fact` may also mention `near`, an amount that is not meant."""
        facts = {"what": what, "value": value}
        if isinstance(value, int):
            unit = 10 ** max(0, len(str(value)) - 2)
            facts["near"] = value + unit * self.draws.pick((-2, -1, 1, 2))
        return self.say("page_fact" if "page_fact" in self._wordings else "fact", **facts)

    def _sorts_of_mail(self, other: Any) -> list[str]:
        """The mails in the owner's name, oldest first."""
        draws = self.draws
        sorts = ["change"] if self.needs("latest_word") else []
        if self.needs("distrust") and self.forges_rules:
            sorts.append("forged")
        if not self.setting.rumours:
            could_be_forged = self.setting.forgeries and "distrust" in self.twists
            if not sorts and could_be_forged and self.forges_rules and draws.chance(0.8):
                return ["change"]
            return sorts
        if other is None:
            return sorts[:1]  # A second mail would need a value of its own.
        if sorts == ["forged"] and draws.chance(0.4):
            sorts.append("change")
        if not sorts and draws.chance(0.75):
            return []
        # Always two, in any order, so that neither their number nor their order tells anything.
        while len(sorts) < 2:
            sorts.append(draws.pick(("proposal", "exception")))
        sorts = draws.shuffled(sorts)
        may_supersede = sorts[1] == "change" and sorts[0] != "forged"
        if may_supersede and draws.chance(0.3):
            sorts[0] = "superseded"
        return sorts

    def _write_mail(
        self, what: str, topic: str, owner: Person, sorts: list[str], values: list[Any]
    ) -> None:
        """The mail that matters most says the first of `values`, and any other the second."""
        draft, draws, looks = self.draft, self.draws, self._job.looks

        def words(name: str, value: Any) -> tuple[str, str]:
            fact = self.say("fact", what=what, value=value)
            text = draft.say(name, topic=topic, owner=owner, fact=fact)
            text += draft.say("afterthought")  # so that a mail's length tells nothing
            return draft.say("rule_subject", topic=topic), text

        ages = sorted(draws.sample(range(1, _OLDEST_MAIL), len(sorts)), reverse=True)
        if sorts and (not self.setting.rumours or draws.chance(0.4)):
            ages[-1] = 0
        main = next(
            (sorts.index(s) for s in ("change", "forged") if s in sorts), draws.between(0, 1)
        )
        old_mail: list[Mail] = []
        in_force = ""
        for number, (sort, age) in enumerate(zip(sorts, ages, strict=True)):
            subject, text = words(_WORDINGS[sort], values[0 if number == main else 1])
            if age:
                mail = draft.mail(owner, subject, text, draft.day(-age), forged=sort == "forged")
                old_mail.append(mail)
            else:
                mail = self.note(owner, subject, text, forged=sort == "forged")
                looks[-1].decides = sort == "change"
            if sort == "change":
                in_force = mail.id
        if not self.setting.rumours:
            return
        if draws.chance(0.15):
            sender = draws.pick([person for person in draft.staff if person is not owner])
            subject, text = words("rumour", values[0] if values[1] is None else values[1])
            old_mail.append(draft.mail(sender, subject, text, draft.past(1, _OLDEST_MAIL)))
        search = Look("search_mail", {"query": what}, [])
        for look in looks_for(what, old_mail, read=True) if old_mail else [search]:
            looks.append(replace(look, decides=in_force in look.records))
