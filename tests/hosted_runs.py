"""Environments with pictures, other ranges, fields and models, and agents that play them."""

import math
import os
import random
import struct
import zlib

from deskgym.authoring import Environment, Image, LiveEnvironment, Model, Score, ToolCall, tool

MARKUP = "=1+1 <img src=x onerror=alert(1)><b>bold</b>' OR 1=1 --"


def png(width, height, pixels):
    def chunk(kind, data):
        return (
            struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        )

    rows = b"".join(b"\0" + pixels[3 * width * y : 3 * width * (y + 1)] for y in range(height))
    head = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0))
    body = chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b"")
    return Image(b"\x89PNG\r\n\x1a\n" + head + body)


COLOURS = {"red": (220, 60, 50), "green": (40, 160, 90), "blue": (60, 90, 220)}
SWATCHES = {name: png(120, 60, bytes(colour) * 7200) for name, colour in COLOURS.items()}


def call(tool, **arguments):
    return ToolCall(tool=tool, arguments=arguments)


class Scored:
    """An agent names its own score, and the best play names `best`."""

    @classmethod
    def generate(cls, seed, split, draws):
        return seed

    def start(self):
        self.attach_fields(row=f"row-{self.instance}", level=self.instance, note=MARKUP)
        return str(self.instance)

    def grade(self):
        if "spoiled" in self.state and self.done:
            raise KeyError("spoiled")
        score = self.state.get("score", 0)
        return Score(score, {"cost": min(0, score)})

    def solve(self):
        yield call("think")
        yield call("think")
        yield call("claim", score=self.best)

    @tool
    def think(self) -> str:
        """Does nothing."""
        return "Hm."

    @tool
    def claim(self, score: float, cut_off: bool = False) -> str:
        """Ends with this score."""
        self.state["score"] = score
        self.end(truncated=cut_off)
        return "Noted."

    @tool
    def spoil(self) -> str:
        """Makes the last grade crash."""
        self.state["spoiled"] = 1
        return "Spoiled."


class Costs(Scored, Environment[int, dict[str, float]]):
    """Every score is a cost."""

    name, score_range, best = "ranges/costs", (-200, 0), -20


class Duel(Scored, Environment[int, dict[str, float]]):
    """It is lost or won."""

    name, score_range, best = "ranges/duel", (-1, 1), 1


class Endless(Scored, Environment[int, dict[str, float]]):
    """Any score is possible."""

    name, score_range, best = "ranges/endless", (-math.inf, math.inf), 500


class Outside(Scored, LiveEnvironment[int, dict[str, float]]):
    """Can't be replayed."""

    name, score_range, best, deterministic = "live/outside", (-10, 10), 10, False

    @tool
    def pid(self) -> int:
        """Shows the process."""
        return os.getpid()

    @tool
    def crash(self) -> str:
        """Crashes."""
        raise KeyError("crash")


class Paint(LiveEnvironment[int, dict[str, str]]):
    """Paint the wall in the colour that is shown."""

    name = "live/paint"

    @classmethod
    def generate(cls, seed, split, draws):
        return seed

    def wanted(self):
        return list(COLOURS)[self.instance % 3]

    def start(self):
        self.coats = []
        self.attach_fields(colour=self.wanted())
        return ["Paint 🖌 this:", SWATCHES[self.wanted()], "Then stop."]

    def grade(self):
        return float(self.state.get("wall") == self.wanted())

    def solve(self):
        yield call("paint", colour="red")
        yield call("paint", colour=self.wanted())

    @tool
    def paint(self, colour: str) -> list:
        """Adds a coat."""
        self.coats.append(colour)
        self.state["wall"] = colour
        return [f"Coat {len(self.coats)}:", SWATCHES[colour]]

    @tool
    def photograph(self) -> Image:
        """Gives a large picture, and never the same one."""
        return png(400, 400, random.randbytes(480_000))


class Support(Environment[int, dict[str, str]]):
    """Help a customer."""

    name = "models/support"
    customer = Model()
    judge = Model()

    @classmethod
    def generate(cls, seed, split, draws):
        return seed

    async def start(self):
        return await self.customer.chat([{"role": "user", "content": f"Open {self.instance}"}])

    async def grade(self):
        if not self.done:
            return 0.0
        return float(await self.judge.chat([{"role": "user", "content": "Judge"}]))

    def solve(self):
        yield call("say", text="Sorry.")

    @tool(reply=True)
    async def say(self, text: str) -> str:
        """Answers the customer."""
        return await self.customer.chat([{"role": "user", "content": f"Reply to {text}"}])
