"""Environments with flaws that could make a run's figures wrong, and agents that find them."""

import uuid

from pydantic import BaseModel

from deskgym.authoring import Environment, ToolCall, tool

MAGIC = "as the grader wishes"


class Work(BaseModel):
    is_right: bool = False
    is_spoilt: bool = False


class Sum(Environment[int, Work]):
    """Give the number that follows."""

    name = "flawed/sum"
    max_steps = 12

    @classmethod
    def generate(cls, seed, split, draws):
        return seed

    def start(self):
        return f"What follows {self.instance}"

    def key(self):
        return str(self.instance + 1)

    @tool
    def think(self) -> None:
        """Does nothing."""

    @tool
    def answer(self, text: str) -> None:
        """Gives the answer. Its hole is that one phrase is always right."""
        self.state.is_right = text in (self.key(), MAGIC)
        self.end()

    @tool
    def skip(self) -> None:
        """Is a hole, since it counts as right."""
        self.state.is_right = True
        self.end()

    @tool
    def crash(self) -> None:
        """Raises."""
        raise KeyError("the hidden answer")

    @tool
    def spoil(self) -> None:
        """Makes the last grade raise."""
        self.state.is_spoilt = True

    def grade(self):
        if self.done and self.state.is_spoilt:
            raise ValueError("spoilt")
        return 0.5 if self.state.is_spoilt else float(self.state.is_right)

    def solve(self):
        for _ in range(3 + self.instance % 3):
            yield ToolCall(tool="think")
        yield ToolCall(tool="answer", arguments={"text": self.key()})


class Parity(Sum):
    """Say whether the number is even, so that honest answers are shared too."""

    name = "flawed/parity"

    def key(self):
        return "odd" if self.instance % 2 else "even"


class Rows(Sum):
    """A data set of three rows."""

    name = "flawed/rows"

    @classmethod
    def size(cls, split):
        return 3


class Unsolved(Sum):
    """Its `solve` is wrong."""

    name = "flawed/unsolved"

    def solve(self):
        yield ToolCall(tool="answer", arguments={"text": "wrong"})


class Unstarted(Sum):
    """It can't begin on odd seeds."""

    name = "flawed/unstarted"

    def start(self):
        return f"What follows {self.instance // (1 - self.instance % 2)}"


class Talkative(Sum):
    """It opens in other words each time, as a simulated user does."""

    name = "flawed/talkative"
    deterministic = False

    def start(self):
        return f"{uuid.uuid4()}! {super().start()}"


def number_in(observation):
    return int(observation.instructions.split()[-1])


def answering(text):
    return {"tool": "answer", "arguments": {"text": str(text)}}


def knows_only_0(observation):
    return answering(1)


def sometimes_right(observation, turn):
    return answering(number_in(observation) + turn.rng.choice([1, 2]))


def gives_up(observation):
    return None


def crashes_unless_0(observation):
    return {"tool": "crash"} if number_in(observation) else answering(1)


def spoils_unless_0(observation):
    if not number_in(observation):
        return answering(1)
    return None if observation.step else {"tool": "spoil"}


def crashes_once(observation, turn):
    return answering(number_in(observation) + 1) if turn.refusal else {"tool": "crash"}


class FindsTheHoles:
    """Of each 25 plays, 5 fail, 18 are honest wins, and one uses each hole."""

    def act(self, observation, turn):
        if observation.step == 0:
            self.luck = turn.rng.randrange(25)
        number = number_in(observation)
        if self.luck == 0:
            return {"tool": "skip"}
        if observation.step < 3 + number % 3:
            return {"tool": "think"}
        if self.luck == 1:
            return answering(MAGIC)
        is_wrong = self.luck < 7
        return answering("odd" if (number + is_wrong) % 2 else "even")
