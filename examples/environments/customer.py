"""A help desk whose customer is played by a model. Serve it with `--models customer=MODEL@URL`."""

from pydantic import BaseModel

from deskgym.authoring import Draws, Environment, Model, Score, ToolError, tool

PART = (
    "You are a hotel guest who phones the front desk. Your booking is {code}. You want to move it"
    " to {day}. Give each of those facts only when you are asked. Answer in a sentence or two."
)


class Guest(BaseModel):
    code: str
    day: str


class Call(BaseModel):
    turns: list[dict[str, str]] = []  # as the customer's model sees them
    moved_to: str | None = None


class FrontDesk(Environment[Guest, Call]):
    """Find out what a caller wants, and change their booking."""

    name = "hotel/front-desk"
    max_steps = 10
    customer = Model()

    @classmethod
    def generate(cls, seed: int, split: str, draws: Draws) -> Guest:
        day = draws.pick(["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"])
        return Guest(code=f"B{draws.between(1000, 9999)}", day=day)

    def start(self) -> str:
        return "You work at a hotel's front desk. A guest is on the phone about their booking."

    @tool(reply=True)
    async def say(self, text: str) -> str:
        """Speaks to the guest, and gives their answer."""
        self.state.turns.append({"role": "user", "content": text})
        part = {"role": "system", "content": PART.format(**self.instance.model_dump())}
        answer = await self.customer.chat([part, *self.state.turns])
        self.state.turns.append({"role": "assistant", "content": answer})
        return answer

    @tool
    def move_booking(self, code: str, day: str) -> str:
        """Moves a booking to a day of the week, and ends the call."""
        if code.strip().upper() != self.instance.code:
            raise ToolError("no booking has that code")
        self.state.moved_to = day.strip().title()
        self.end()
        return "Moved."

    def grade(self) -> Score:
        is_right = self.state.moved_to == self.instance.day
        return Score(float(is_right), success=is_right)
