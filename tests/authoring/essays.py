"""Environments that ask models."""

import asyncio
import os
import random

from pydantic import BaseModel, Field

from deskgym.authoring import Environment, Image, LiveEnvironment, Model, tool

PICTURE = Image(b"\x89PNG\r\n\x1a\n picture")


class Mark(BaseModel):
    points: float = Field(ge=0, le=1, description="How good the essay is.")
    remark: str = "None."


def saying(content):
    return [{"role": "user", "content": content}]


class Asking:
    tutor = Model()
    judge = Model()

    @classmethod
    def generate(cls, seed, split, draws):
        return seed

    def start(self):
        return "Write."

    @tool
    async def consult(self, text: str) -> str:
        """Asks the tutor."""
        try:
            return await self.tutor.chat(saying(text))
        finally:
            self.state["draw"] = str(random.random())

    @tool
    async def poll(self) -> list[str]:
        """Asks the tutor the same thing twice at once."""
        return await asyncio.gather(*(self.tutor.chat(saying("Well?")) for _ in range(2)))

    @tool
    async def nag(self) -> str:
        """Asks the tutor again and again."""
        while True:
            await self.tutor.chat(saying("And?"))

    @tool
    async def show(self) -> str:
        """Shows the tutor a picture."""
        return await self.tutor.chat(saying(["Look:", PICTURE]), temperature=0.5)

    @tool
    def pid(self) -> int:
        """Shows the process."""
        return os.getpid()

    @tool
    def variables(self) -> list[str]:
        """Shows the variables that a program which it starts would inherit."""
        return sorted(os.environ)

    @tool
    def hand_in(self, essay: str) -> str:
        """Ends the episode."""
        self.state["essay"] = essay
        self.end()
        return "Thanks."

    async def grade(self):
        if "essay" not in self.state:
            return 0
        return (await self.judge.ask(saying(self.state["essay"]), Mark)).points


class Essay(Asking, Environment[int, dict[str, str]]):
    """Write an essay."""

    name = "essay"


class Hasty(Essay):
    """Has little time for its models."""

    name = "hasty"
    timeout = 2


class LiveEssay(Asking, LiveEnvironment[int, dict[str, str]]):
    """Write an essay in a process of its own."""

    name = "live-essay"

    async def start(self):
        return await self.tutor.chat(saying("Set a topic."))
