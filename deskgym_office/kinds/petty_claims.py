"""All day, decide small purchases as they come in."""

from itertools import pairwise

from deskgym_office.checks import approved, rejected
from deskgym_office.making.kind import Kind


class PettyClaims(Kind):
    skill = "standing_order"
    twists = ("redo",)
    app = "approvals"
    most = 2

    def write(self) -> None:
        draft, draws = self.draft, self.draws
        # One claim lies between each two amounts that the limit could be.
        limits, limit = self.ladder("petty cash", 5000, 12000, 500, 3)
        first_limit = limit
        within = draws.pick((30, 40, 45))
        self.facts |= {"tin": self.take("tins"), "limit": limit, "within": within}
        self.request(self.boss)
        amounts = draws.shuffled([draws.between(low + 1, high) for low, high in pairwise(limits)])
        for number, thing in enumerate(self.some("things", 2 + self.needs("redo"))):
            if number == 2:
                limit += draws.pick((-1500, 1500))
                amounts.append(min(limit, first_limit) + draws.between(100, 1400))
                self.amend(self.boss, limit=limit)
            buyer, cents = self.colleague(), amounts[number]
            mail = self.later(buyer, "claim", within=within, thing=thing)
            claim = draft.item(
                f"{self.facts['tin']} cash: {thing}",
                buyer,
                cents,
                day=draft.today,
                comes_with=mail.id,
            )
            self.look_up(self.facts["tin"], claim)
            yes, no = approved(claim), rejected(claim, "over_limit")
            self.expect(yes if cents <= limit else no)
            self.trap(yes if cents <= first_limit else no)
