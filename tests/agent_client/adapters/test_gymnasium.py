import json

import gymnasium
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
from agent_client._families import BUILT_IN
from agent_client.adapters.gymnasium import ActionSpace, DeskgymEnv, DeskgymVectorEnv

IDS = [name for name in gymnasium.registry if name.startswith("deskgym/")]
REPLY = {"type": "reply", "email_id": "e1"}


def test_every_built_in_scenario_is_registered(client):
    registered = {gymnasium.spec(name).kwargs["scenario"] for name in IDS}
    assert registered == set(BUILT_IN) == {scenario.name for scenario in client.scenarios()}


@pytest.mark.filterwarnings("error::UserWarning")
@pytest.mark.parametrize("name", IDS)
def test_gymnasiums_own_checker_passes(address, name):
    with gymnasium.make(name, address=address) as env:
        check_env(env.unwrapped)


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


@pytest.mark.parametrize("kind", ["gen-inbox-easy", "gen-tasks-easy", "gen-life-crisis"])
def test_the_vector_environment_matches_gymnasiums_own_over_several_episodes(address, client, kind):
    live = client.activity().live_episodes
    name = f"deskgym/{kind}-v1"
    ours = gymnasium.make_vec(name, 3, address=address)
    theirs = gymnasium.make_vec(name, 3, "sync", address=address)
    assert isinstance(ours, DeskgymVectorEnv)
    assert ours.action_space == theirs.action_space
    assert data_equivalence(ours.reset(seed=5), theirs.reset(seed=5), exact=True)
    ours.action_space.seed(0)
    seeds = set()
    for _ in range(20):
        actions = ours.action_space.sample()
        result = ours.step(actions)
        assert data_equivalence(result, theirs.step(actions), exact=True)
        assert result[0] in ours.observation_space
        seeds |= set(result[4]["seed"])
    assert len(seeds) >= 6
    ours.close()
    theirs.close()
    assert client.activity().live_episodes == live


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
        fault.setattr(envs._slots[1].episode, "step", fail)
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
    ],
)
def test_bad_settings_are_refused_at_once(address, options, error, told):
    with pytest.raises(error, match=told):
        DeskgymVectorEnv(**{"scenario": "gen/inbox-easy", "address": address} | options)
