"""A reply tool, a grade that waits for the end, and no `solve`."""

from pydantic import BaseModel

from deskgym.authoring import Environment, tool


class Talk(BaseModel):
    said: list[str] = []
    minutes: int = 0
    hung_up: int = 0


class Chat(Environment[str, Talk]):
    """Say the caller's name before the call ends."""

    name = "test/chat"
    max_steps = 4

    @classmethod
    def generate(cls, seed, split, draws):
        return f"{draws.pick(['Ana', 'Bo', 'Cy', 'Di'])}{draws.between(1, 999)}"

    def start(self):
        return "Someone is on the line. Find out who, and greet them by name."

    @tool(reply=True)
    async def say(self, text: str) -> str:
        """Speaks to the caller."""
        self.state.said.append(text)
        return "Go on."

    @tool
    def who(self) -> str:
        """Shows the caller's name."""
        return self.instance

    def after_step(self):
        self.state.minutes += 1
        return f"[{self.state.minutes} min]"

    def on_end(self):
        self.state.hung_up += 1

    def grade(self):
        return float(self.state.hung_up == 1 and any(self.instance in s for s in self.state.said))
