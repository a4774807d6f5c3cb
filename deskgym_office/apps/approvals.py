"""Claims, invoices, purchases and leave that wait for a decision."""

from typing import Annotated

from pydantic import Field

from deskgym.authoring import ToolError, tool
from deskgym_office.apps.app import App, Line, Page
from deskgym_office.records import Item, Rejection
from deskgym_office.rows import cell, item_row, paged
from deskgym_office.search import Query

Amount = Annotated[float, Field(ge=0, le=10**9)]


class ApprovalsApp(App):
    """The tools that list, approve and reject claims and invoices."""

    @tool
    def list_approvals(self, query: Line = "", page: Page = 1) -> str:
        """Lists claims, invoices and other items, pending or decided, with these words."""
        found = Query(query).filtered(self.now.items[::-1], item_row)
        return paged("Items", found, page, 15, item_row)

    @tool
    def approve(self, item: str, amount: Amount | None = None, code: Line = "") -> str:
        """Approves an item. Give an amount only if it has none, and a cost code only if asked."""
        found = self._record(Item, item)
        if amount is None and found.needs_amount:
            raise ToolError(f"{found.id} has no amount: give one.")
        paid = found.cents if amount is None else round(amount * 100)
        values = {"status": "approved", "paid": paid, "code": cell(code).upper(), "reason": ""}
        return "Approved.\n" + item_row(self._edit(Item, found.id, **values))

    @tool
    def reject(self, item: str, reason: Rejection) -> str:
        """Rejects an item. A later decision on an item replaces the earlier one."""
        values = {"status": "rejected", "paid": None, "code": "", "reason": reason}
        return "Rejected.\n" + item_row(self._edit(Item, self._record(Item, item).id, **values))
