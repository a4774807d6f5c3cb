"""Agents for tests/hosted_runs.py. Those that claim a score read their seed from the task."""

from tests.hosted_runs import call
from tests.live.ledgers import kill


def claiming(*scores):
    return lambda seen: call("claim", score=scores[int(seen.instructions) % len(scores)])


costs = claiming(-20, -40, -110, -200)
cheaper = claiming(-10, -20, -10, -30)
duel = claiming(1, 0.8, 0, -1)
endless = claiming(500, 499, -730, 31)
steady = claiming(-1)
halves = claiming(-0.5, -1)


def spoils(seen):
    return None if seen.step else call("spoil")


def is_cut_off(seen):
    return call("claim", score=-1, cut_off=True)


def crashes(seen):
    return call("crash")


def loses_its_process(seen):
    if not seen.step:
        return call("pid")
    kill(int(seen.message))
    return call("claim", score=10)


def photographs(seen):
    return call("photograph") if seen.step < 3 else None


def greets(seen):
    return None if seen.step else call("say", text="Hello.")
