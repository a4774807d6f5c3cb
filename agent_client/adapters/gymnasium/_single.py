"""One episode at a time."""

from typing import Any, Unpack

from gymnasium import Env
from gymnasium.error import ResetNeeded

from agent_client import AsyncEpisode
from agent_client._background import run
from agent_client.adapters.gymnasium import _source
from agent_client.adapters.gymnasium._spaces import ActionLike, ActionSpace, AnyText


class DeskgymEnv(Env[str, ActionLike]):
    """A scenario as a Gymnasium environment. `info["observation"]` is the typed observation."""

    action_space: ActionSpace
    metadata = {"render_modes": ["ansi"], "render_fps": 1}  # noqa: RUF012

    def __init__(
        self, scenario: str, render_mode: str | None = None, **options: Unpack[_source.Options]
    ) -> None:
        self.render_mode = _source.checked_render_mode(render_mode)
        self._source = _source.Source(scenario, **options)
        self._episode: AsyncEpisode[Any, Any] | None = None
        self.observation_space = AnyText()
        self.action_space = ActionSpace(self._source.scenario, repair=self._source.repair)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[str, dict[str, Any]]:
        """`seed` is the instance's own. With none, the next comes from `np_random`."""
        _source.refuse_options(options)
        super().reset(seed=(seed := _source.checked_seed(seed)))
        seed = _source.drawn_seed(self.np_random) if seed is None else seed
        self._episode = run(self._source.replace(self._episode, seed))
        first = _source.after_reset(self._episode)
        return first.observation, first.info

    def step(self, action: ActionLike) -> tuple[str, float, bool, bool, dict[str, Any]]:
        episode = self._current()
        call = self.action_space._read(action)
        step = run(self._source.take(episode, call.action))
        after = run(self._source.after_step(episode, step, call.repairs))
        observation, reward, terminated, truncated, info = after
        return observation, reward, terminated, truncated, info

    def render(self) -> Any:
        return str(self._current().observation) if self.render_mode else None

    def close(self) -> None:
        episode, self._episode = self._episode, None
        try:
            if episode:
                run(episode.close())
        finally:
            self._source.close()

    def _current(self) -> AsyncEpisode[Any, Any]:
        if self._episode is None:
            raise ResetNeeded("there is no episode: call reset first")
        return self._episode
