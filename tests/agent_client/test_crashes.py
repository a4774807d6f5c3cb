"""A crash never helps, whichever way a policy plays."""

import pytest

from agent_client import Client, EnvironmentFailed, EpisodeOver, Unavailable
from agent_client.adapters.gymnasium import DeskgymEnv, DeskgymVectorEnv
from agent_client.adapters.trl import environment_factory, reward_function
from agent_client.rollouts import Rollout

NAME = "test/fragile"
UNMAKEABLE_SEED = 13


def played(fragile_client, tools, **options):
    with Rollout(fragile_client.reset(NAME), **options) as rollout:
        told = [rollout.reply({"tool_calls": [{"name": tool}]})[0]["content"] for tool in tools]
        return told, rollout.done, rollout.finish()


def test_the_model_is_told_of_a_crash_and_plays_on(fragile_client):
    told, _, outcome = played(fragile_client, ["work", "crash", "work"])
    assert told == ["1", "Error: the call failed inside the environment. No step was used.", "2"]
    assert (outcome.reward, outcome.error, outcome.forfeited) == (1, None, False)
    assert [type(each) for each in outcome.crashes] == [EnvironmentFailed]
    assert (outcome.counts["environment_failed"], outcome.counts["outage"]) == (1, 0)


def test_three_crashes_in_a_row_end_it_with_the_score_as_it_stands(fragile_client):
    _, done, outcome = played(fragile_client, ["work", *["crash"] * 3], failure_reward=-1)
    assert (done, outcome.reward) == (True, 0.5)


@pytest.mark.parametrize(
    ("options", "reward"),
    [
        ({}, 0),
        ({"failure_reward": -1}, -1),
        ({"reward": lambda outcome: outcome.score - len(outcome.steps)}, -2),
        ({"reward": lambda outcome: 5}, 0),
        ({"reward": lambda outcome: None}, 0),
        ({"reward": lambda outcome: outcome.steps[-1].components["last"]}, 0),
    ],
)
def test_an_episode_that_cannot_be_graded_is_forfeited(fragile_client, options, reward):
    _, _, outcome = played(fragile_client, ["work", "spoil"], **options)
    assert (outcome.score, outcome.reward, outcome.counts["forfeited"]) == (0, reward, 1)


def test_trl_pays_a_crash_and_keeps_error_for_outages(fragile_client):
    group = [environment_factory(fragile_client, NAME)[NAME]() for _ in range(2)]
    for environment in group:
        environment.reset(NAME)
        environment.work()
    group[0].crash()
    group[1].spoil()
    assert [(each.get_reward(), each.error) for each in group] == [(0.5, None), (0, None)]


def test_a_failure_that_no_action_caused_has_no_reward(fragile_client):
    reward = reward_function(fragile_client, failure_reward=-1)
    assert reward(["Hello."], [NAME], [UNMAKEABLE_SEED]) == [None]


@pytest.mark.parametrize(
    ("calls", "options", "total"),
    [
        ("work crash crash crash", {}, 0.5),
        ("work spoil work work work", {}, 0),
        ("work spoil work work work", {"failure_reward": -1}, -1),
        ("work crash crash crash", {"reward": lambda outcome: -len(outcome.crashes)}, -3),
    ],
)
def test_gymnasium_ends_after_three_crashes_with_the_right_return(
    fragile_address, calls, options, total
):
    tools = calls.split()
    with DeskgymEnv(NAME, address=fragile_address, **options) as env:
        env.reset(seed=0)
        steps = [env.step({"tool": tool}) for tool in tools]
        with pytest.raises(EpisodeOver):
            env.step({"tool": "work"})
    texts, rewards, terminated, _, infos = zip(*steps, strict=True)
    assert "the call failed" in texts[-2]
    assert (sum(rewards), terminated.index(True)) == (total, len(tools) - 1)
    assert infos[-1]["crashes"] >= 3


def test_one_crash_does_not_stop_a_vector(fragile_address):
    envs = DeskgymVectorEnv(NAME, 2, address=fragile_address)
    envs.reset(seed=0)
    _, rewards, _, _, infos = envs.step([{"tool": "crash"}, {"tool": "work"}])
    envs.close()
    assert (list(rewards), list(infos["crashes"])) == ([0, 0.5], [1, 0])


def closed_with(fragile_client, episode):
    error = fragile_client.played(episode.id).error
    return error and error.partition(":")[0]


@pytest.mark.parametrize(
    ("tools", "cause"),
    [("work crash", None), ("spoil", "environment_failed"), ("outage", "environment_unavailable")],
)
def test_an_episode_is_closed_with_what_kept_it_from_its_grade(
    fragile_address, fragile_client, tools, cause
):
    with Client(fragile_address, timeout=3) as hasty:
        episode = hasty.episode(fragile_client.reset(NAME).id)
        with Rollout(episode) as rollout:
            for tool in tools.split():
                rollout.call(tool, {})
            rollout.finish()
    assert closed_with(fragile_client, episode) == cause


@pytest.mark.parametrize(("is_finished", "cause"), [(False, "agent_error"), (True, None)])
def test_an_error_that_ends_the_block_leaves_the_episode_unscored(
    fragile_client, is_finished, cause
):
    def play():
        with Rollout(episode) as rollout:
            rollout.call("handle_email", {"type": "reply", "email_id": "e1"})
            if is_finished:
                rollout.finish()
            raise ConnectionError("the model is down, and its key is sk-secret")

    episode = fragile_client.reset("classic/inbox-easy")
    with pytest.raises(ConnectionError):
        play()
    assert closed_with(fragile_client, episode) == cause
    assert "sk-secret" not in (fragile_client.played(episode.id).error or "")


@pytest.mark.parametrize(
    ("is_settled", "cause"), [(False, "environment_unavailable"), (True, None)]
)
def test_gymnasium_closes_with_an_outage_unless_play_went_on(
    fragile_address, fragile_client, is_settled, cause
):
    with DeskgymEnv(NAME, address=fragile_address, timeout=3) as env:
        env.reset(seed=0)
        episode = env._play.episode
        with pytest.raises(Unavailable):
            env.step({"tool": "outage"})
        if is_settled:
            env.step({"tool": "work"})
    assert closed_with(fragile_client, episode) == cause
