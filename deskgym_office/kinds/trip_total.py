"""Add up a trip's approved claims, which are in three currencies."""

from deskgym_office.checks import Figure
from deskgym_office.making.kind import Kind
from deskgym_office.records import CURRENCY


class TripTotal(Kind):
    skill = "work_out"
    twists = ("latest_word",)
    app = "approvals"

    def write(self) -> None:
        draft, draws = self.draft, self.draws
        trip = self.facts["trip"] = self.take("trips")
        (first, low, high), (second, least, most) = self.take("limits"), self.take("limits")
        currencies = [CURRENCY, first, second, first, draws.pick((CURRENCY, first, second))]
        traveller = self.colleague("Sales")
        claims = [
            draft.item(
                f"{trip} trip: {cost}",
                traveller,
                100 * draws.between(60, 600),
                currency=currency,
                day=draft.past(3, 5),
                status="approved",
            )
            for cost, currency in zip(self.some("costs", 5), currencies, strict=True)
        ]
        claims[-1].status, claims[-1].paid, claims[-1].reason = "rejected", None, "not_allowed"
        self.look_up(trip, *claims)
        rate, wrong = self.amount(first, low, high, 1)
        rates = {CURRENCY: 100, first: rate, second: draft.limit(second, least, most, 1)}
        self.rule(second, rates[second], team="Finance")
        mail = self.request(self.boss)

        def total(rates: dict[str, int]) -> Figure:
            return Figure(
                mail.id, sum((c.paid or 0) // 100 * rates[c.currency] for c in claims) / 100
            )

        self.expect(total(rates))
        self.trap(total(rates | {first: wrong}))
