from collections.abc import Iterator

from pydantic import BaseModel

from deskgym.authoring import Draws, Environment, ToolCall, ToolError, tool


class Order(BaseModel):  # the instance: made once, never changed, and hidden from the agent
    id: str
    cents: int
    days_ago: int


class Till(BaseModel):  # the state: all that tools change
    refunded: int | None = None


class Refunds(Environment[Order, Till]):
    """Refund an order, if the shop's policy allows."""

    name = "shop/refunds"
    max_steps = 5

    @classmethod
    def generate(cls, seed: int, split: str, draws: Draws) -> Order:
        number, cents = draws.between(100, 999), draws.between(500, 9000)
        return Order(id=f"o{number}", cents=cents, days_ago=draws.between(1, 60))

    def start(self) -> str:
        return f"Order {self.instance.id} came back. We refund in full up to 30 days, never later."

    @tool
    def look_up(self, order_id: str) -> str:
        """Shows an order."""
        if order_id != self.instance.id:
            raise ToolError(f"there is no order {order_id}")
        return f"{self.instance.cents} cents, {self.instance.days_ago} days ago"

    @tool
    def settle(self, cents: int) -> str:
        """Refunds this much, and closes the case. 0 refuses."""
        self.state.refunded = cents
        self.end()
        return "Closed."

    def grade(self) -> float:
        return float(self.state.refunded == self.owed())

    def solve(self) -> Iterator[ToolCall]:
        yield ToolCall(tool="look_up", arguments={"order_id": self.instance.id})
        yield ToolCall(tool="settle", arguments={"cents": self.owed()})

    def owed(self) -> int:
        return self.instance.cents if self.instance.days_ago <= 30 else 0
