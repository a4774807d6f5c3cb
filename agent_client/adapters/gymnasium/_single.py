"""One episode at a time."""

from typing import Any, Unpack

from gymnasium import Env
from gymnasium.error import ResetNeeded

from agent_client._background import run
from agent_client.adapters.gymnasium import _source
from agent_client.adapters.gymnasium._play import Play
from agent_client.adapters.gymnasium._spaces import ActionLike, ActionSpace, AnyText


class DeskgymEnv(Env[str, ActionLike]):
    """A scenario as a Gymnasium environment, whose observations are text.

    Args:
        scenario: Its name, such as `office/level-1`.
        render_mode: "ansi" or None.
        options: Such as `address`, `split` and `reward`. With no address, it runs a stack of its
            own until `close`.

    Raises:
        UnknownScenario: No scenario has that name.
    """

    action_space: ActionSpace
    metadata = {"render_modes": ["ansi"], "render_fps": 1}  # noqa: RUF012

    def __init__(
        self, scenario: str, render_mode: str | None = None, **options: Unpack[_source.Options]
    ) -> None:
        self.render_mode = _source.checked_render_mode(render_mode)
        self._source = _source.Source(scenario, **options)
        self._play: Play | None = None
        self.observation_space = AnyText()
        self.action_space = ActionSpace(self._source.scenario, repair=self._source.repair)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[str, dict[str, Any]]:
        """Closes the episode before, and starts one.

        Args:
            seed: The instance's own seed. With none, the next comes from `np_random`.
            options: There are none.

        Returns:
            The observation's text, and an info whose `observation` is the typed one.

        Raises:
            SetupError: The instructions have a picture, and `images_in_info` is not set.
        """
        _source.refuse_options(options)
        super().reset(seed=(seed := _source.checked_seed(seed)))
        seed = _source.drawn_seed(self.np_random) if seed is None else seed
        self._play = run(self._source.replace(self._play, seed))
        first = self._play.opening()
        return first.observation, first.info

    def step(self, action: ActionLike) -> tuple[str, float, bool, bool, dict[str, Any]]:
        """Takes one action. If it is refused or crashes, it pays 0 and uses no step.

        Args:
            action: A typed action, its dict or its JSON.

        Returns:
            The observation's text, the reward, `terminated`, `truncated` and the info.

        Raises:
            InvalidAction: The action is outside `action_space`.
            Unavailable: A service stayed down. Repeat the same action.
            EpisodeLost: The episode is gone through no fault of the agent's. Call `reset`.
            SetupError: The result has a picture, and `images_in_info` is not set.
        """
        play, call = self._current(), self.action_space._read(action)
        taken = run(play.take(call))
        observation, reward, terminated, truncated, info = run(play.after(taken, call))
        return observation, reward, terminated, truncated, info

    def render(self) -> Any:
        """The latest observation's text, or None unless `render_mode` is "ansi"."""
        return str(self._current().episode.observation) if self.render_mode else None

    def close(self) -> None:
        """Closes the episode, and stops the stack if this environment started one."""
        play, self._play = self._play, None
        try:
            if play:
                run(play.close())
        finally:
            self._source.close()

    def _current(self) -> Play:
        if self._play is None:
            raise ResetNeeded("there is no episode: call reset first")
        return self._play
