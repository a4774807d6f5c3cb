"""Environments with pictures, other ranges of scores and a process of their own."""

import math
import os

from deskgym.authoring import Environment, Image, LiveEnvironment, ToolCall, tool

# Its base64 has both of the characters in which the URL-safe alphabet differs.
MAP = Image(b"\x89PNG\r\n\x1a\n\x00\xfb\xef\xbe\xff\xff\xff")
PHOTO = Image(b"\xff\xd8\xff photo", "image/jpeg")


class Points:
    @classmethod
    def generate(cls, seed, split, draws):
        return seed

    def start(self):
        return "Go."

    def grade(self):
        if "spoiled" in self.state and self.done:
            raise KeyError("spoiled")
        return self.state.get("points", 0)

    def solve(self):
        yield ToolCall(tool="earn", arguments={"points": 1})

    @tool
    def earn(self, points: float) -> str:
        """Earns points."""
        self.state["points"] = self.state.get("points", 0) + points
        return "Earned."

    @tool
    def spoil(self) -> str:
        """Makes the last grade crash."""
        self.state["spoiled"] = 1
        return "Spoiled."

    @tool
    def crash(self) -> str:
        """Crashes."""
        raise KeyError("secret")

    @tool
    def time_out(self) -> str:
        """Cuts the episode off."""
        self.end(truncated=True)
        return "Out of time."


class Gallery(Points, Environment[int, dict[str, float]]):
    """Look at pictures."""

    name = "gallery"

    def start(self):
        self.attach_fields(room=self.instance)
        return ["Here is the map:", MAP, "Find the photo."]

    @tool
    def look(self) -> list:
        """Shows a photo."""
        return ["On the wall:", PHOTO]

    @tool
    def look_closely(self, size: int) -> Image:
        """Shows a large photo."""
        return Image(PHOTO.data + bytes(size), PHOTO.media_type)


class Album(Points, Environment[int, dict[str, float]]):
    """Has a picture in a result, and none in its instructions."""

    name = "album"
    look = Gallery.look


class Debts(Points, Environment[int, dict[str, float]]):
    """Has scores below 0."""

    name = "debts"
    score_range = (-10, 10)


class Abyss(Points, Environment[int, dict[str, float]]):
    """Has no lowest score."""

    name = "abyss"
    score_range = (-math.inf, math.inf)


class Outside(Points, LiveEnvironment[int, dict[str, float]]):
    """Can't be replayed, so it is lost with its process."""

    name = "outside"
    deterministic = False
    score_range = (-10, 10)

    @tool
    def pid(self) -> int:
        """Shows the process."""
        return os.getpid()


class Replayed(Points, LiveEnvironment[int, dict[str, float]]):
    """Is brought back after a crash."""

    name = "replayed"
    score_range = (-10, 10)
