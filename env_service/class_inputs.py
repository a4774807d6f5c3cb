"""The parts of an episode that a worker or the grader is sent only when it needs them."""

from deskgym.runtime import jobs
from deskgym.v1.episode_pb2 import Instance
from env_service.episode import Episode
from env_service.episodes import Episodes


async def generated_for(episodes: Episodes, episode: Episode) -> bytes:
    """The JSON that `generate` gave."""
    return generated_in(episode.world.data or await (await episodes.load(episode.id)).instance())


def generated_in(instance: bytes) -> bytes:
    """The JSON that `generate` gave, from an instance as a store keeps it."""
    return Instance.FromString(instance).tools.data.encode()


async def history_of(
    episodes: Episodes, episode: Episode, start: int | None = None
) -> jobs.History:
    """The stored steps from `start` on. By default only the last, which is in memory."""
    log, last = f"{episode.id}/{episode.serial}", max(0, episode.length - 1)
    if start is None or start >= last:
        return jobs.History(log, last, [episode.state.last] if episode.length else [])
    stored = await episodes.load(episode.id)
    return jobs.History(log, start, await stored.past(start, episode.length))
