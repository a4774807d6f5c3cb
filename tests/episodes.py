"""One episode that is always played the same way, so that a test can see if a fault changed it."""

import copy

import pytest

from agent_client import Client, DeskgymError
from deskgym_tools.agents.inbox import scripted
from harness.processes import eventually

SCENARIO = "classic/inbox-hard"


def step(episode):
    """Takes the next step, through either kind of client."""
    return episode.step(scripted(episode.observation))


def finish(episode):
    """Plays to the end, and gives the whole history as the store holds it."""
    while not episode.done:
        step(episode)
    return episode.history()


async def afinish(episode):
    while not episode.done:
        await step(episode)
    return await episode.history()


def refusal(address, episode, reason, action=None):
    """The error that the episode's next step raises. The step must not go through."""
    with Client(address, timeout=3 if action else 0.3) as hasty:
        handle = copy.copy(episode)
        handle._connection = hasty._connection

        def attempt():
            with pytest.raises(DeskgymError) as caught:
                handle.step(action) if action else step(handle)
            # On a busy machine, so short a timeout can pass before the service has said why.
            return caught.value.reason == reason and caught.value

        return eventually(attempt)
