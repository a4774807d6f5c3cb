import json

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env, data_equivalence

from agent_client import (
    EpisodeOver,
    InvalidAction,
    InvalidRequest,
    SetupError,
    StepConflict,
    Unavailable,
    UnknownScenario,
)
from agent_client.adapters.gymnasium import ActionSpace, DeskgymEnv, DeskgymVectorEnv
from agent_client.families import BUILT_IN
from harness.environments import FOLDER

IDS = [name for name in gymnasium.registry if name.startswith("deskgym/") and "-v" in name]
REPLY = {"type": "reply", "email_id": "e1"}


def test_every_built_in_scenario_is_registered(client):
    registered = {gymnasium.spec(name).kwargs["scenario"] for name in IDS}
    typed = {scenario.name for scenario in client.scenarios() if scenario.family != "tools"}
    assert registered == set(BUILT_IN) == typed


@pytest.mark.filterwarnings("ignore:.*latest versioned")
@pytest.mark.filterwarnings("error::UserWarning")
@pytest.mark.parametrize("scenario", BUILT_IN)
def test_gymnasiums_own_checker_passes(address, scenario):
    with gymnasium.make(f"deskgym/{scenario.replace('/', '-')}", address=address) as env:
        check_env(env.unwrapped)


@pytest.mark.filterwarnings("error::UserWarning")
@pytest.mark.parametrize("scenario", ["test/kinds", "shop/refunds"])
def test_it_passes_for_a_plug_in(plugin_address, scenario):
    with gymnasium.make("deskgym/scenario", scenario=scenario, address=plugin_address) as env:
        check_env(env.unwrapped)


def test_a_mangled_action_is_repaired_unless_that_is_off(plugin_address):
    action = {"tool": "functions.add", "arguments": {"amount": "5", "times": "None"}}
    with DeskgymEnv("test/kinds", address=plugin_address) as env:
        env.reset()
        info = env.step(action)[4]
    assert info["observation"].message == "5"
    assert info["repairs"] == ("tool_name", "value_as_text", "not_given")
    with DeskgymEnv("test/kinds", address=plugin_address, repair=False) as env:
        env.reset()
        with pytest.raises(InvalidAction, match="unknown tool"):
            env.step(action)


def test_with_no_address_it_runs_its_own_stack_and_gives_the_worked_example():
    with gymnasium.make("deskgym/classic-inbox-easy-v1") as env:
        env.reset()
        actions = [REPLY, json.dumps(REPLY | {"email_id": "e2"})]
        steps = [env.step(each) for each in (*actions, {"type": "delegate", "email_id": "e3"})]
        assert [step[1] for step in steps] == pytest.approx([0.50, 0.41, 0.26])
        assert steps[-1][2:4] == (True, False)
        with pytest.raises(EpisodeOver):
            env.step(REPLY)


def test_a_seed_is_the_instances_own_and_no_seed_is_a_new_instance(address, client):
    with DeskgymEnv("gen/inbox-easy", address=address, split="test") as env:
        with client.reset("gen/inbox-easy", 7, split="test") as twin:
            assert env.reset(seed=7)[1]["observation"] == twin.observation
        following = [env.reset()[0] for _ in range(5)]
        env.reset(seed=7)
        assert [env.reset()[0] for _ in range(5)] == following
        assert len(set(following)) == 5


def test_running_out_of_steps_is_truncation(address):
    with DeskgymEnv("classic/tasks-easy", address=address) as env:
        env.reset()
        ends = [env.step({"command": "list"})[2:4] for _ in range(6)]
    assert ends == [(False, False)] * 5 + [(False, True)]


def test_the_action_space_holds_what_a_step_takes_and_nothing_else():
    space = ActionSpace("tasks")
    assert {"command": "ADD", "title": "Größe prüfen ✓"} in space
    for action in ({"command": "add"}, REPLY, ActionSpace("inbox").parse(REPLY), 3, "add", None):
        assert action not in space


@pytest.mark.filterwarnings("ignore:.*use of fork")
@pytest.mark.parametrize(
    ("scenario", "mode", "options"),
    [
        ("gen/inbox-easy", "sync", {"render_mode": None}),
        ("gen/tasks-easy", "sync", {"max_episode_steps": 2, "render_mode": "ansi"}),
        ("gen/life-crisis", "sync", {"max_episode_steps": 1}),
        ("test/kinds", "sync", {"reward": lambda outcome: -len(outcome.steps)}),
        ("gen/inbox-easy", "async", {}),
    ],
)
def test_the_vector_environment_matches_gymnasiums_own_over_several_episodes(
    plugin_address, plugin_client, scenario, mode, options
):
    live = plugin_client.activity().live_episodes
    options = options | {"scenario": scenario, "address": plugin_address}
    ours = gymnasium.make_vec("deskgym/scenario", 3, **options)
    theirs = gymnasium.make_vec("deskgym/scenario", 3, mode, **options)
    assert isinstance(ours, DeskgymVectorEnv)
    assert ours.action_space == theirs.action_space
    assert data_equivalence(ours.reset(seed=5), theirs.reset(seed=5), exact=True)
    ours.action_space.seed(0)
    seeds = set()
    for turn in range(20):
        if turn == 11:
            both = (
                each.reset(
                    seed=[1, 2, None], options={"reset_mask": np.array([True, False, False])}
                )
                for each in (ours, theirs)
            )
            assert data_equivalence(*both, exact=True)
        actions = ours.action_space.sample()
        result = ours.step(actions)
        assert data_equivalence(result, theirs.step(actions), exact=True)
        assert result[0] in ours.observation_space
        seeds |= set(result[4]["seed"])
    assert len(seeds) >= 6
    if "render_mode" in options:
        assert ours.render() == theirs.render()
    ours.close()
    theirs.close()
    assert plugin_client.activity().live_episodes == live


@pytest.mark.parametrize("mask", [[0, 1], np.zeros(2, bool), np.ones(3, bool)])
def test_a_bad_reset_mask_is_refused(address, mask):
    envs = DeskgymVectorEnv("classic/inbox-easy", 2, address=address)
    with pytest.raises(InvalidRequest, match="2 booleans"):
        envs.reset(options={"reset_mask": mask})
    with pytest.raises(ResetNeeded):
        envs.reset(options={"reset_mask": np.array([True, False])})
    envs.close()


def test_a_plug_in_is_played_with_labels_and_a_reward_of_ones_own(plugin_address, plugin_client):
    seen = []

    def halved(outcome):
        seen.append(outcome.labels)
        return outcome.score / 2

    options = {"address": plugin_address, "labels": {"run": 7}, "reward": halved}
    with DeskgymEnv("test/kinds", **options) as env:
        env.reset(seed=3)
        add, note, submit = plugin_client.solve("test/kinds", 3).actions
        with pytest.raises(InvalidAction, match="amount"):
            env.step({"tool": "add", "arguments": {"amount": [1]}})
        assert {"tool": "<finish>"} not in env.action_space
        steps = [env.step(each) for each in (add, note.model_dump_json(), submit.model_dump())]
    assert [step[1:3] for step in steps] == [(0, False), (0, False), (0.5, True)]
    assert seen == [{"run": "7"}]


def test_a_tool_that_the_instance_lacks_is_an_error_to_read(tmp_path):
    (tmp_path / "some.py").write_text(
        (FOLDER / "kinds.py").read_text()
        + "class Some(Kinds):\n    name = 'test/some'\n    def tools(self): return ['add']\n"
    )
    with DeskgymEnv("test/some", environments=str(tmp_path / "some.py")) as env:
        env.reset()
        text, *ends, _ = env.step({"tool": "observe"})
    assert "No step was used" in text
    assert ends == [0, False, False]


def test_an_id_of_older_rules_is_refused_with_the_current_one(address):
    with pytest.raises(gymnasium.error.DeprecatedEnv, match=r"gen-tasks-easy-v\d"):
        gymnasium.make("deskgym/gen-tasks-easy-v1", address=address)
    with pytest.raises(SetupError, match="not 1"):
        DeskgymEnv("gen/tasks-easy", address=address, rules_version="1")


def test_one_invalid_action_steps_no_environment(address, client):
    envs = DeskgymVectorEnv("classic/inbox-easy", 2, address=address)
    with pytest.raises(ResetNeeded):
        envs.step([REPLY, REPLY])
    envs.reset()
    with pytest.raises(InvalidAction, match=r"actions\[1\]: type"):
        envs.step([REPLY, REPLY | {"type": "forward"}])
    with pytest.raises(InvalidAction, match="give 2, not 1"):
        envs.step([REPLY])
    assert list(envs.step([REPLY, REPLY])[1]) == [0.5, 0.5]
    envs.close()


def test_repeating_a_batch_that_half_failed_takes_each_step_once(address, monkeypatch):
    envs = DeskgymVectorEnv("classic/inbox-easy", 2, address=address)
    envs.reset()

    async def fail(action):
        raise Unavailable("the grader is down")

    with monkeypatch.context() as fault:
        fault.setattr(envs._slots[1].play.episode, "step", fail)
        with pytest.raises(Unavailable):
            envs.step([REPLY, REPLY])
    with pytest.raises(StepConflict, match=r"actions\[0\]"):
        envs.step([REPLY | {"email_id": "e2"}, REPLY])
    _, rewards, _, _, infos = envs.step([REPLY, REPLY])
    assert list(rewards) == [0.5, 0.5]
    assert [observation.step for observation in infos["observation"]] == [1, 1]
    envs.close()


@pytest.mark.parametrize(
    ("options", "error", "told"),
    [
        ({"scenario": "gen/inbox-eazy"}, UnknownScenario, "gen/inbox-easy"),
        ({"split": "dev"}, InvalidRequest, "train or test"),
        ({"rules_version": "0"}, SetupError, "by rules"),
        ({"num_envs": 0}, InvalidRequest, "1 or more"),
        ({"max_episode_steps": 0}, InvalidRequest, "1 or more"),
        ({"render_mode": "human"}, InvalidRequest, "'ansi' or None"),
        ({"environments": "shop.py"}, InvalidRequest, "give them to the service"),
    ],
)
def test_bad_settings_are_refused_at_once(address, options, error, told):
    with pytest.raises(error, match=told):
        DeskgymVectorEnv(**{"scenario": "gen/inbox-easy", "address": address} | options)
