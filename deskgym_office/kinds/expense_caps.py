"""Decide the claims of one category by its cap."""

from itertools import pairwise

from deskgym_office.checks import Has, approved, rejected
from deskgym_office.making.kind import Kind


class ExpenseCaps(Kind):
    skill = "look_up"
    twists = ("latest_word", "redo", "distrust")
    app = "approvals"
    stands_alone = True

    def write(self) -> None:
        draft, draws = self.draft, self.draws
        what, low, high = self.take("limits")
        self.facts["what"] = what
        self.facts["other_what"] = self.idle("limits")[0]
        # One claim lies between each two amounts that the cap could be.
        caps, cap = self.ladder(what, low, high, 500, draws.pick((3, 4, 4)))
        wrong, other, *_ = draws.shuffled([each for each in caps if each != cap])
        self.rule(what, cap, wrong, other, team="Finance")
        claims = [
            draft.item(self.say("claim"), self.colleague(), draws.between(below + 1, above))
            for below, above in pairwise(caps)
        ]
        paid, day = draws.between(caps[0] // 2 + 1, caps[0]), draft.past(8, 20)
        draft.item(self.say("claim"), self.colleague(), paid, status="approved", day=day)

        def verdicts(cap: int) -> list[Has]:
            return [
                rejected(c, "over_limit") if (c.cents or 0) > cap else approved(c) for c in claims
            ]

        self.request(self.boss)
        self.look_up(what, *claims)
        self.expect(*verdicts(cap))
        self.trap(*verdicts(wrong))
        if self.needs("redo"):
            new = draws.pick([each for each in caps if each != cap])
            self.change(self.draft.head("Finance"), value=new)
            self.expect(*verdicts(new))
