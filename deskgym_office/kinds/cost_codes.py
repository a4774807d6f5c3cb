"""Approve purchases under the cost codes that earlier ones got. No rule is written down."""

from deskgym_office.checks import approved
from deskgym_office.making.kind import Kind
from deskgym_office.records import Item


class CostCodes(Kind):
    skill = "habit"
    app = "approvals"

    def write(self) -> None:
        draft, draws = self.draft, self.draws
        project = self.facts["project"] = draft.project()
        suppliers, services = [draft.contact(), draft.contact()], self.some("services", 3)
        codes = [f"C{number}" for number in draws.sample(range(100, 999, 3), 3)]
        by_supplier = draws.chance(0.5)

        def bill(supplier: int, service: int, is_past: bool) -> tuple[Item, str]:
            code = codes[supplier if by_supplier else service]
            past = {"status": "approved", "code": code, "day": draft.past(8, 45)} if is_past else {}
            title = f"{project}: {services[service]} by {suppliers[supplier].firm}"
            return draft.item(
                title, suppliers[supplier], 500 * draws.between(20, 160), **past
            ), code

        # Each supplier has two services and one service has both, so only one reading fits.
        past = [bill(*pair, True)[0] for pair in ((0, 0), (0, 0), (0, 1), (1, 1), (1, 2), (1, 2))]
        pending = [bill(*pair, False) for pair in ((0, 2), (1, 0))]
        self.request(self.colleague("Finance"))
        self.look_up(project, *past, *(item for item, _ in pending))
        self.expect(*(approved(item, code=code) for item, code in pending))
