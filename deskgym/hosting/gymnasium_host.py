"""Hosts a Gymnasium environment."""

import io
from collections.abc import Callable, Mapping
from copy import deepcopy
from typing import Any, ClassVar

import gymnasium
import numpy as np
import PIL.Image

from deskgym.authoring.environment import SUBCLASSES
from deskgym.authoring.hosted import HostedTool, Survey
from deskgym.authoring.tools import as_mistake, marking_of
from deskgym.hosting.content import as_content, as_json
from deskgym.hosting.rewards import RewardHost
from deskgym.hosting.spaces import SpaceArguments
from deskgym.hosting.surveying import maker_of, mistake, trial_run
from deskgym.images import Content, Image

# An array of bytes with three channels is a picture if it is at least this high and wide.
_SMALLEST_PICTURE = 32


class GymnasiumHost(RewardHost):
    """Serves a Gymnasium environment with the one tool `act(action)`.

    The class's docstring is the agent's instructions, so say there what the actions mean.

    Example:
        class Lake(GymnasiumHost):
            '''Cross the lake: 0 is left, 1 down, 2 right and 3 up.'''

            name = "team/lake"
            environment = partial(gymnasium.make, "FrozenLake-v1", render_mode="ansi")
    """

    environment: ClassVar[Callable[[], gymnasium.Env[Any, Any]]]
    """Makes the environment: its class, or any function with no arguments."""
    reply: ClassVar[bool] = False
    """For a `Text` action space: whether a model's plain message is the action."""

    hosted: gymnasium.Env[Any, Any]
    """The episode's environment, from `start` on."""

    def start(self) -> Content:
        """Makes and resets the environment, and gives the docstring and the first observation."""
        self.hosted = type(self).environment()
        options = deepcopy(self.instance.options) or None
        observation, _ = self.hosted.reset(seed=self.instance.seed, options=options)
        return self._instructions(self.show(observation))

    def act(self, action: Any) -> Content:
        """Steps the environment and pays its reward. `info["is_success"]` becomes the success.

        Args:
            action: A value of the action space.

        Returns:
            What `show` makes of the observation.
        """
        observation, reward, terminated, truncated, info = self.hosted.step(action)
        self.pay(reward, terminated=bool(terminated), truncated=bool(truncated))
        if "is_success" in info:
            self.state.success = bool(info["is_success"])
        return self.show(observation)

    def show(self, observation: Any) -> Content:
        """What the agent gets for an observation. Override it to put one into words.

        Args:
            observation: What the hosted `reset` or `step` gave.

        Returns:
            The observation as text, JSON or images, and then the render if the `render_mode` is
            `ansi` or `rgb_array`. Nothing of `info` is shown.
        """
        parts = _parts_of(observation)
        if self.hosted.render_mode == "ansi":
            render: Any = self.hosted.render()
            parts.append(render.getvalue() if isinstance(render, io.StringIO) else render)
        elif self.hosted.render_mode == "rgb_array":
            parts.append(_png_of(self.hosted.render()))
        return as_content(parts)

    def on_close(self) -> None:
        """Closes the environment."""
        if hasattr(self, "hosted"):
            self.hosted.close()

    @classmethod
    def _deskgym_survey(cls) -> Survey:
        make = maker_of(cls, 'partial(gymnasium.make, "FrozenLake-v1")')
        with trial_run(cls):
            hosted = make()
            if not isinstance(hosted, gymnasium.Env):
                kind = type(hosted).__name__
                raise mistake(cls, f"needs `environment` to make a gymnasium.Env, not a {kind}")
            hosted.close()
        tools = []
        if not marking_of(cls.act):
            with as_mistake("act", SUBCLASSES[cls]):
                arguments = SpaceArguments(hosted.action_space)
            description = "Takes an action, and shows what follows."
            tools.append(HostedTool("act", description, arguments, cls.act, cls.reply))
        return Survey(
            tools,
            max_steps=hosted.spec.max_episode_steps if hosted.spec else None,
            modules=["gymnasium", type(hosted.unwrapped).__module__],
        )


def _parts_of(observation: Any) -> list[str | Image]:
    if isinstance(observation, str):
        return [observation]
    if _is_picture(observation):
        return [_png_of(observation)]
    if not isinstance(observation, Mapping):
        return [as_json(observation)]
    rest = {name: part for name, part in observation.items() if not _is_picture(part)}
    parts: list[str | Image] = [as_json(rest)]
    for name, part in observation.items():
        if name not in rest:
            parts += [f"{name}:", _png_of(part)]
    return parts


def _is_picture(value: Any) -> bool:
    if not (isinstance(value, np.ndarray) and value.dtype == np.uint8 and value.ndim == 3):
        return False
    height, width, channels = value.shape
    return bool(channels == 3 and min(height, width) >= _SMALLEST_PICTURE)


def _png_of(pixels: Any) -> Image:
    file = io.BytesIO()
    PIL.Image.fromarray(np.ascontiguousarray(pixels, dtype=np.uint8)).save(file, "PNG")
    return Image(file.getvalue(), "image/png")
