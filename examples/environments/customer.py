"""A help desk whose customer is played by a model, behind any OpenAI-compatible server.

Set CUSTOMER_URL (such as http://127.0.0.1:8080/v1), CUSTOMER_MODEL and, if needed, CUSTOMER_KEY.
Each step's record holds what the customer said, so recovery and forks never ask the model again.
"""

import os
from functools import cache

import httpx
from pydantic import BaseModel

from deskgym.authoring import Draws, Environment, Outage, Score, ToolError, tool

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


@cache
def server() -> httpx.AsyncClient:
    """Made on first use: a connection that is opened at import would be shared by every worker."""
    key = os.environ.get("CUSTOMER_KEY")
    headers = {"Authorization": f"Bearer {key}"} if key else {}
    return httpx.AsyncClient(base_url=os.environ["CUSTOMER_URL"], headers=headers, timeout=25)


class FrontDesk(Environment[Guest, Call]):
    """Find out what a caller wants, and change their booking."""

    name = "hotel/front-desk"
    max_steps = 10
    deterministic = False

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
        request = {"model": os.environ["CUSTOMER_MODEL"], "messages": [part, *self.state.turns]}
        try:
            response = await server().post("chat/completions", json=request)
        except httpx.TransportError as error:
            raise Outage("the customer's model can't be reached") from error
        if response.status_code == 429 or response.is_server_error:
            raise Outage(f"the customer's model answered {response.status_code}")
        said: str = response.raise_for_status().json()["choices"][0]["message"]["content"]
        self.state.turns.append({"role": "assistant", "content": said})
        return said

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
