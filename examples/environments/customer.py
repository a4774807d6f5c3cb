"""A help desk whose customer is played by a model, behind any OpenAI-compatible server.

Set CUSTOMER_URL (such as http://127.0.0.1:8080/v1), CUSTOMER_MODEL and, if needed, CUSTOMER_KEY.
Each step's record holds what the customer said, so recovery and forks never ask the model again.
"""

import os
from functools import cache

import httpx
from pydantic import BaseModel

from deskgym.authoring import Draws, Environment, Outage, Score, ToolError, tool
from deskgym.model_servers.dialects import Response
from deskgym.model_servers.reasoning import said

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


async def ask(messages: list[dict[str, str]]) -> str:
    """What the customer says next.

    Any exception but `Outage` counts against the agent, so each fault of the model must be one.
    The client then sends the step again.
    """
    if not {"CUSTOMER_URL", "CUSTOMER_MODEL"} <= os.environ.keys():
        raise Outage("the service needs CUSTOMER_URL and CUSTOMER_MODEL")
    request = {"model": os.environ["CUSTOMER_MODEL"], "messages": messages}
    try:
        response = await server().post("chat/completions", json=request)
    except httpx.HTTPError as error:
        raise Outage("the customer's model can't be reached") from error
    failure = Response(response.status_code, response.text)
    if failure.kind in ("overflow", "filtered"):  # The agent's own words bring these about.
        raise ToolError("the guest could not follow that")
    if failure.kind:
        raise Outage(f"the customer's model answered {failure.status}")
    try:
        choice = response.json()["choices"][0]
        answer = said(choice["message"].get("content"))  # Its reasoning holds the hidden facts.
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise Outage("the customer's model gave no chat completion") from error
    # A reply that was cut off may be reasoning that never reached its closing mark.
    if not answer or choice.get("finish_reason") not in ("stop", None):
        raise Outage("the customer's model gave no whole answer")
    return answer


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
        answer = await ask([part, *self.state.turns])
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
