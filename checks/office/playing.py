"""Plays a day in this process, with the reference play or another in its place."""

from contextvars import ContextVar
from functools import cache

import deskgym_office
from deskgym.authoring import LocalEpisode

LADDER = [getattr(deskgym_office, f"Level{number}") for number in range(1, 11)]
LEVELS = [*LADDER, deskgym_office.Overload]
SPLITS = ("train", "test")
ACTIONS = {
    *("send_mail", "reply", "forward", "file_mail", "book_event", "move_event", "cancel_event"),
    *("add_task", "assign_task", "change_task", "complete_task", "approve", "reject"),
    *("ask", "decline"),
}


# What `solve` plays for the episode that is running.
_PLAY = ContextVar("play")


@cache
def _with_other_play(level):
    """It keeps the level's name, and so its days."""
    return type(level.__name__, (level,), {"solve": lambda office: _PLAY.get()(office)})


def _ended(level, seed, split, play):
    _PLAY.set(play)
    episode = LocalEpisode(_with_other_play(level), seed, split)
    episode.solve()
    return episode


def played(level, seed, split="train", player=None):
    """The ended episode. A player is made from the environment, and its `play` yields calls."""
    play = level.solve if player is None else lambda office: player(office).play()
    return _ended(level, seed, split, play)


def replayed(level, seed, split, calls):
    """The ended episode, after those of the calls whose tools it offers."""
    return _ended(level, seed, split, lambda office: (c for c in calls if c.tool in office.tools()))


def label(level):
    return level.name.removeprefix("office/")


def table(head, rows):
    lines = [head, ["---", *["--:"] * (len(head) - 1)], *rows]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)
