"""Builds whole observations from steps that send only what changed, in play or from a history."""

from collections.abc import Awaitable, Callable
from typing import Any

from agent_client import _wire
from agent_client.models.inbox import InboxFollower
from agent_client.models.results import History
from agent_client.models.tools import ToolObservation
from deskgym.v1 import env_service_pb2 as pb
from deskgym.v1.episode_pb2 import Observation


class Follower:
    """Has to be shown each step in turn."""

    def __init__(self, whole: Observation) -> None:
        self.observation = _wire.observation(whole)
        self._inbox: InboxFollower | None = None

    def after(self, response: pb.StepResponse) -> Any:
        seen = self.observation
        if type(seen) is ToolObservation:
            seen = ToolObservation._from_wire(response.observation.tools, seen)
        elif response.HasField("inbox_change"):
            self._inbox = self._inbox or InboxFollower(seen)
            seen = self._inbox.after(response.inbox_change)
        else:
            seen, self._inbox = _wire.observation(response.observation), None
        self.observation = seen
        return seen


async def read_history(
    episode_id: str,
    ask: Callable[[pb.GetEpisodeRequest], Awaitable[pb.GetEpisodeResponse]],
    start: int,
    stop: int | None,
    on_step: Callable[[pb.PastStep], None] | None = None,
) -> tuple[pb.Episode, History[Any, Any]]:
    """An episode and those of its steps, read page by page. `on_step` is shown each step."""
    start = _wire.whole("start", start)
    stop = None if stop is None else _wire.whole("stop", stop)

    def page_from(first_step: int) -> Awaitable[pb.GetEpisodeResponse]:
        return ask(
            pb.GetEpisodeRequest(
                episode_id=episode_id,
                include_history=True,
                first_step=first_step,
                accept_change=True,
            )
        )

    page = await page_from(index := start)
    follower = Follower(page.first_observation)
    history: History[Any, Any] = History(
        first_observation=follower.observation, actions=[], steps=[]
    )
    while True:
        end = page.episode.steps if stop is None else min(stop, page.episode.steps)
        for past in page.history[: max(0, end - index)]:
            history.actions.append(_wire.action(past.action))
            history.steps.append(_wire.step(past.response, follower.after(past.response)))
            if on_step:
                on_step(past)
            index += 1
        if index >= end:
            return page.episode, history
        page = await page_from(index)
