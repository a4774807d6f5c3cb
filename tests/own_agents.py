"""Agents as users write them, for `--agent tests.own_agents:NAME`."""

import asyncio
import json
import os
import threading

from agent_client import InboxAction
from deskgym_tools.agents import Agent, Turn
from deskgym_tools.agents.baselines import BASELINES

MARKUP = '=1+1</blockquote></pre><img src=x onerror="alert(1)"><script>alert(1)</script>\n[END] é'


def by_goals(observation):
    goal = observation.pending_goals[0]
    return InboxAction(type=goal.required_action, email_id=goal.target_email_id)


async def by_goals_async(observation):
    await asyncio.sleep(0)
    return by_goals(observation).model_dump()


class FromMemory(Agent):
    def __init__(self):
        self.plan = [("Reply", "e1"), ("reply", "e2"), (" DELEGATE ", "e3")]

    def act(self, observation, turn: Turn):
        kind, email_id = self.plan.pop(0)
        return {"type": kind, "email_id": email_id}


_four = threading.Barrier(4)


def in_company(observation):
    _four.wait(30)
    return by_goals(observation)


def when_told(observation, turn):
    return by_goals(observation) if "forward" in (turn.refusal or "") else {"type": "forward"}


def one_step_then_nonsense(observation):
    return "nonsense" if observation.step else by_goals(observation)


def one_step(observation):
    return None if observation.step else by_goals(observation)


def flaky(observation, turn):
    if os.getenv("AGENT_IS_DOWN") and turn.rng.random() < float(os.environ["AGENT_IS_DOWN"]):
        raise ConnectionError("my server is down")
    return by_goals(observation)


def exhausted(observation):
    return next(iter([]))


def marked_up(observation):
    if hasattr(observation, "inbox"):
        return {"type": "reply", "email_id": MARKUP}
    if hasattr(observation, "tasks"):
        return {"command": "add", "title": MARKUP}
    return {"content": MARKUP}


def chatty(observation):
    print("thinking")
    return by_goals(observation)


def before_each_step():
    """A test puts its fault here."""


def hooked(observation):
    before_each_step()
    return by_goals(observation)


def crashes_in_a_library(observation):
    return json.loads("no JSON") if observation.step else by_goals(observation)


def only_a_note(observation):
    call = {"tool": "setNote", "arguments": {"key": MARKUP, "value": None}}
    return None if observation.step else call


def greets(observation):
    if observation.step == 0:
        return {"tool": "who"}
    return (
        {"tool": "say", "arguments": {"text": observation.message}}
        if observation.step == 1
        else None
    )


def ticks(observation):
    return {"tool": "tick"} if observation.step < 320 else None


def next_call():
    """A test puts its calls here."""


def as_told(observation):
    return next_call()


def sometimes_right(observation, turn):
    """It stops at random, and otherwise plays by the scripted rules."""
    return None if turn.rng.random() < 0.2 else BASELINES["scripted"](observation, turn.rng)
