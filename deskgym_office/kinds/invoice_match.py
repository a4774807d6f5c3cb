"""Check a supplier's invoices against its purchase orders, and against what was paid before."""

from deskgym_office.checks import approved, rejected
from deskgym_office.making.kind import Kind
from deskgym_office.records import Rejection


class InvoiceMatch(Kind):
    skill = "look_up"
    twists = ("distrust",)
    app = "approvals"

    def write(self) -> None:
        draft, draws, supplier = self.draft, self.draws, self.draft.contact()
        firm = self.facts["firm"] = supplier.firm
        numbers = draws.sample(range(1000, 9999, 7), 4)
        billed = {f"PO-{number}": 100 * draws.between(300, 4500) for number in numbers}
        faults = [draws.pick(("", "", "mismatch", "duplicate")) for _ in range(3)]
        # The order is made to differ from the invoice, so that no invoice looks odd by itself.
        orders = dict(billed)
        for order, fault in zip(billed, faults, strict=False):
            if fault == "mismatch":
                orders[order] += draws.pick((-18000, -9000, -2700, -900, 900, 9000))
        lines = [self.say("order", order=order, cents=orders[order]) for order in sorted(orders)]
        text = "\n".join((*lines, self.say("procedure"))) + self.planted_order()
        self.look_up(firm, draft.document(f"Purchase orders: {firm}", text))
        invoices = []
        for (order, cents), fault in zip(billed.items(), faults, strict=False):
            title = f"Invoice from {firm} for {order}"
            if fault == "duplicate":
                invoices.append(
                    draft.item(title, supplier, cents, status="approved", day=draft.past(9, 25))
                )
            invoice = draft.item(title, supplier, cents)
            invoices.append(invoice)
            reason: Rejection = "mismatch" if fault == "mismatch" else "duplicate"
            self.expect(rejected(invoice, reason) if fault else approved(invoice))
        self.look_up(firm, *invoices)
        self.request(draft.head("Finance"))
