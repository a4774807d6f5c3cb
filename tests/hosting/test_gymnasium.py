"""A hosted Gymnasium environment or TextArena game gives what playing it directly gives."""

import io
import json
import math
import random
import subprocess
import sys
from functools import partial

import gymnasium
import numpy as np
import PIL.Image
import pytest
from gymnasium import spaces

from deskgym.authoring import LocalEpisode, tool
from deskgym.errors import EnvironmentFailed, InvalidAction, SetupError
from deskgym.hosting import GymnasiumHost
from tests.hosting.hosted_examples import EXAMPLES, needs
from tests.plugins.careless import call, served

needs("textarena", "pygame")
# Each of many episodes starts a process, which gives way to the tests that run beside it.
pytestmark = pytest.mark.timeout(900)
PLAYS = 200


@pytest.fixture(scope="module")
def client():
    with served(EXAMPLES / "lake.py", EXAMPLES / "arena.py") as client:
        yield client


def host(environment, **members):
    fields = {"__doc__": "A case.", "name": "case", "environment": environment}
    return type("Case", (GymnasiumHost,), fields | members)


class Echo(gymnasium.Env):
    """Shows its action, and pays what it was made with."""

    def __init__(self, space, reward=0.1):
        self.action_space, self.reward = space, reward

    def reset(self, seed=None, options=None):
        return {"seed": seed}, {}

    def step(self, action):
        assert self.action_space.contains(action)
        return action, self.reward, False, False, {"is_success": True, "answer": "hidden"}


def test_random_plays_of_the_lake_equal_direct_ones(client):
    rng, lake = random.Random(0), gymnasium.make("FrozenLake-v1", render_mode="ansi")
    wins = 0
    for seed in range(PLAYS):
        with client.reset("team/lake", seed=seed) as episode:
            place, _ = lake.reset(seed=seed)
            assert episode.observation.instructions.endswith(f"slippery.\n\n0\n{lake.render()}")
            while not episode.done:
                action = rng.randrange(4)
                ours = episode.step(call("act", action=action))
                place, *theirs, _ = lake.step(action)
                assert ours.observation.message == f"{place}\n{lake.render()}"
                assert [ours.reward, ours.terminated, ours.truncated] == theirs
            wins += ours.reward
    assert wins > 0


def test_random_plays_of_a_textarena_game_equal_direct_ones(client):
    import textarena

    rng, rewards = random.Random(0), set()
    for seed in range(PLAYS):
        game = textarena.make("GuessTheNumber-v0-train")
        game.reset(num_players=1, seed=seed)
        with client.reset("textarena/guess-the-number", seed=seed) as episode:
            assert episode.observation.instructions == game.get_observation()[1]
            while not episode.done:
                text = f"[{rng.randint(0, 21)}]"
                ours = episode.step(call("move", text=text))
                is_over, _ = game.step(text)
                assert ours.observation.message == game.get_observation()[1]
                assert ours.terminated == is_over
                assert ours.reward == (game.close()[0][0] if is_over else 0)
            rewards.add(ours.reward)
    assert len(rewards) > 5


def test_the_hosted_limit_is_the_default_and_truncates(client):
    episode = client.reset("team/lake")
    assert episode.observation.max_steps == 100
    steps = [episode.step(call("act", action=3)) for _ in range(100)]  # The top row has no hole.
    assert (steps[-1].truncated, steps[-1].terminated, steps[-2].truncated) == (True, False, False)


def test_rewards_pass_to_the_bit_and_hosted_truncation_stays_truncation():
    make = partial(gymnasium.make, "Pendulum-v1", max_episode_steps=30)
    direct, rng, total = make(), random.Random(0), 0.0
    direct.reset(seed=5)
    episode = LocalEpisode(host(make, max_steps=99, stop_reward=-1000), seed=5)
    while not episode.done:
        torque = rng.uniform(-2, 2)
        shown = episode.call("act", action=[torque])
        observation, reward, *_ = direct.step(np.array([torque], np.float32))
        total += float(reward)
        assert json.loads(shown) == observation.tolist()
        assert (episode.score.reward, episode.score.value) == (reward, total)
    assert (len(episode.history), episode.truncated) == (30, True)


def test_a_step_that_does_not_step_the_hosted_code_pays_nothing():
    @tool
    def think(self) -> None:
        """Thinks."""

    episode = LocalEpisode(host(partial(Echo, spaces.Discrete(2)), think=think))
    episode.call("act", action=1)
    assert (episode.score.reward, episode.score.success) == (0.1, True)
    episode.call("think")
    assert episode.score.reward == 0
    episode.call("act", action=1)
    assert (episode.finish().reward, episode.score.value) == (0, 0.2)


def test_running_out_of_steps_is_not_paid_as_stopping():
    episode = LocalEpisode(host(partial(Echo, spaces.Discrete(2)), max_steps=1, stop_reward=-9))
    episode.call("act", action=0)
    assert (episode.truncated, episode.score.value) == (True, 0.1)


def test_the_test_split_has_other_seeds():
    case = host(partial(Echo, spaces.Discrete(2)))
    with LocalEpisode(case, 7) as train, LocalEpisode(case, 7, "test") as test:
        assert train.instructions == 'A case.\n\n{"seed":7}'
        assert test.instance.seed >= 2**30


def test_an_rgb_render_is_an_image():
    make = partial(gymnasium.make, "CartPole-v1", render_mode="rgb_array")
    direct = make()
    direct.reset(seed=0)
    direct.step(1)
    with LocalEpisode(host(make)) as episode:
        assert len(episode.images) == 1
        assert len(json.loads(episode.call("act", action=1))) == 4
        (image,) = episode.images
    assert np.array_equal(PIL.Image.open(io.BytesIO(image.data)), direct.render())


def test_a_picture_in_an_observation_is_an_image():
    class Camera(Echo):
        def reset(self, seed=None, options=None):
            return {"view": np.zeros((64, 48, 3), np.uint8), "speed": np.float32(2)}, {}

    with LocalEpisode(host(partial(Camera, spaces.Discrete(2)))) as episode:
        assert episode.instructions.endswith('{"speed":2.0}\nview:')
        assert PIL.Image.open(io.BytesIO(episode.images[0].data)).size == (48, 64)


@pytest.mark.parametrize(
    ("space", "right", "wrong"),
    [
        (spaces.Discrete(3, start=-1), -1, [2, "0", 0.5, True]),
        (spaces.Box(-0.5, 0.5, (1, 2)), [[0.5, -0.25]], [[0.5, 0.5], [[0.6, 0]]]),
        (spaces.Box(-np.inf, np.inf, (1,)), [2.0], [[1e308], [10**400]]),
        (spaces.MultiDiscrete([2, 5]), [1, 4], [[4, 1], [1]]),
        (spaces.MultiBinary(2), [1, 0], [[2, 0]]),
        (spaces.Text(4), "abc", ["abcde"]),
        (spaces.Tuple([spaces.Discrete(2), spaces.Text(1)]), [1, "a"], [["a", 1]]),
        (spaces.Dict(gear=spaces.Discrete(2)), {"gear": 1}, [{}, {"gear": 1, "x": 1}]),
    ],
)
def test_each_kind_of_action_space_takes_its_values_and_no_others(space, right, wrong):
    with LocalEpisode(host(partial(Echo, space))) as episode:
        for action in wrong:
            with pytest.raises(InvalidAction):
                episode.call("act", action=action)
        shown = episode.call("act", action=right)
        assert shown == right or json.loads(shown) == right


def test_a_bound_may_be_given_as_it_was_written():
    with LocalEpisode(host(partial(Echo, spaces.Box(-0.7, 0.7, (1,))))) as episode:
        assert json.loads(episode.call("act", action=[0.7])) == [float(np.float32(0.7))]


def test_a_reward_that_is_no_number_fails_the_step():
    episode = LocalEpisode(host(partial(Echo, spaces.Discrete(2), math.nan)))
    with pytest.raises(EnvironmentFailed, match="paid nan"):
        episode.call("act", action=0)


@pytest.mark.parametrize(
    ("environment", "message"),
    [
        ("FrozenLake-v1", "Case needs `environment` to be a class or a function"),
        (dict, "to make a gymnasium.Env, not a dict"),
        (partial(gymnasium.make, "Nothing-v0"), "can't start what it hosts: NameNotFound"),
        (partial(Echo, spaces.Sequence(spaces.Discrete(2))), "an action of a Sequence space"),
    ],
)
def test_a_mistake_is_one_line_with_the_classs_place(environment, message):
    with pytest.raises(SetupError, match=rf"test_gymnasium.py:\d+: .*{message}"):
        LocalEpisode(host(environment))


def test_a_host_needs_only_its_own_library():
    script = """if True:
        import sys
        sys.modules.update(dict.fromkeys(["openenv", "mcp", "anyio"]))
        from deskgym.hosting import GymnasiumHost
        from deskgym.hosting import McpHost
    """
    ended = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert "McpHost needs the 'mcp' extra: install deskgym[mcp]" in ended.stderr
