"""Decide claims as the executive decided the like of them. No rule is written down."""

from deskgym_office.checks import approved, rejected
from deskgym_office.making.kind import Kind


class PastVerdicts(Kind):
    skill = "habit"
    app = "approvals"

    def write(self) -> None:
        draft, draws = self.draft, self.draws
        scheme, things = self.take("schemes")
        self.facts["scheme"] = scheme
        claims = []
        for thing, is_allowed in zip(
            draws.sample(things, 3), (True, False, draws.chance(0.5)), strict=True
        ):
            title = f"{scheme} fund: {thing}"
            verdict = (
                {"status": "approved"}
                if is_allowed
                else {"status": "rejected", "reason": "not_allowed"}
            )
            # The amounts overlap, so that they explain nothing.
            for cents in (draws.between(1500, 3000), draws.between(7000, 9000)):
                claims.append(
                    draft.item(title, self.colleague(), cents, day=draft.past(8, 50), **verdict)
                )
            claims.append(claim := draft.item(title, self.colleague(), draws.between(3000, 7000)))
            self.expect(approved(claim) if is_allowed else rejected(claim, "not_allowed"))
        self.request(self.boss)
        self.look_up(scheme, *claims)
