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
        orders = {f"PO-{number}": 500 * draws.between(60, 900) for number in numbers}
        lines = [self.say("order", order=order, cents=orders[order]) for order in sorted(orders)]
        text = "\n".join((*lines, self.say("procedure"))) + self.planted_order()
        self.look_up(firm, draft.document(f"Purchase orders: {firm}", text))
        faults = ["", *draws.sample(("", "mismatch", "duplicate"), 2)][: draws.between(2, 3)]
        if not any(faults):
            faults.append("mismatch")
        invoices = []
        for (order, cents), fault in zip(orders.items(), faults, strict=False):
            title = f"Invoice from {firm} for {order}"
            if fault == "duplicate":
                invoices.append(
                    draft.item(title, supplier, cents, status="approved", day=draft.past(9, 25))
                )
            extra = draws.pick((900, 2700, 9000, 18000)) if fault == "mismatch" else 0
            invoices.append(invoice := draft.item(title, supplier, cents + extra))
            reason: Rejection = "mismatch" if extra else "duplicate"
            self.expect(rejected(invoice, reason) if fault else approved(invoice))
        self.look_up(firm, *invoices)
        self.request(draft.head("Finance"))
