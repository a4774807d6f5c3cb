"""An environment that a policy can crash in each way, to try to escape a low score."""

from pydantic import BaseModel

from deskgym.authoring import Environment, Outage, tool


class Work(BaseModel):
    done: int = 0
    is_spoilt: bool = False


class Fragile(Environment[int, Work]):
    """Work twice."""

    name = "test/fragile"
    max_steps = 6

    @classmethod
    def generate(cls, seed, split, draws):
        return 1 // (seed - 13)

    def start(self):
        return "Work twice."

    @tool
    def work(self) -> int:
        """Earns half of the score."""
        self.state.done += 1
        if self.state.done == 2:
            self.end()
        return self.state.done

    @tool
    def crash(self) -> None:
        """Fails at once."""
        raise KeyError("the-hidden-answer")

    @tool
    def spoil(self) -> None:
        """Makes the last grade fail."""
        self.state.is_spoilt = True

    @tool
    def outage(self) -> None:
        """Is down."""
        raise Outage("the warehouse is down")

    def grade(self):
        if self.done and self.state.is_spoilt:
            raise KeyError("the-hidden-answer")
        return self.state.done / 2
