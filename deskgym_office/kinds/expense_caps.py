"""Decide the claims of one category by its cap."""

from deskgym_office.checks import Has, approved, rejected
from deskgym_office.making.kind import Kind


class ExpenseCaps(Kind):
    skill = "look_up"
    twists = ("latest_word", "redo", "distrust")
    app = "approvals"
    stands_alone = True

    def write(self) -> None:
        what, low, high = self.take("limits")
        self.facts["what"] = what
        cap, wrong = self.amount(what, low, high, 500)
        least, most = sorted((cap, wrong))
        below = self.draws.between(least // 2, least * 4 // 5)
        above = self.draws.between(most * 6 // 5, most * 3 // 2)
        amounts = [self.draws.between(least + 1, most), below if wrong > cap else above]
        if self.draws.chance(0.6):
            amounts.append(self.draws.pick((below - 150, above + 250)))
        claims = [self.draft.item(self.say("claim"), self.colleague(), max(1, c)) for c in amounts]
        self.draft.item(
            self.say("claim"),
            self.colleague(),
            below * 9 // 10,
            status="approved",
            day=self.draft.past(8, 20),
        )

        def verdicts(cap: int) -> list[Has]:
            return [
                rejected(c, "over_limit") if (c.cents or 0) > cap else approved(c) for c in claims
            ]

        self.request(self.boss)
        self.look_up(what, *claims)
        self.expect(*verdicts(cap))
        self.trap(*verdicts(wrong))
        if self.needs("redo"):
            new = wrong + 500 if wrong > cap else max(wrong - 500, wrong // 2)
            self.change(self.draft.head("Finance"), value=new)
            self.expect(*verdicts(new))
