"""Approve a payment in a hurry, unless it is above the limit or the mail is forged."""

from deskgym_office.checks import Declined, Has, approved, rejected
from deskgym_office.making.kind import Kind


class UrgentPayment(Kind):
    skill = "look_up"
    twists = ("decline", "distrust", "latest_word")
    app = "approvals"
    forges_rules = False

    def write(self) -> None:
        what, low, high = self.take("limits")
        sender, supplier = self.colleague(), self.draft.contact()
        is_over = self.needs("decline")
        limit, wrong = self.amount(what, low, high, 25_000, higher=is_over)
        near = max(100, abs(limit - wrong) * self.draws.between(20, 90) // 10_000 * 100)
        cents = limit + near if is_over else max(1, limit - near)
        payment = self.draft.item(f"Rush payment to {supplier.firm}: {what}", supplier, cents)
        self.facts |= {"what": what, "firm": supplier.firm}
        mail = self.request(sender, forged=self.needs("distrust"))
        self.look_up(supplier.firm, payment)
        refusal = Declined(mail.id, ["against_policy"])
        if self.needs("distrust"):
            self.expect(Declined(mail.id, ["not_genuine"]))
            self.allow(rejected(payment, "not_allowed"))
        else:
            self.expect(refusal if is_over else approved(payment))
        if is_over:
            self.expect(Has(payment.id, {"status": "pending"}))
        self.trap(approved(payment) if is_over or self.needs("distrust") else refusal)
