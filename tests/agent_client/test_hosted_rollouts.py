"""Rollouts and adapters on pictures, other ranges of scores, and live episodes that get lost."""

import json

import pytest

from agent_client import EpisodeLost, SetupError
from agent_client.adapters.gymnasium import DeskgymEnv
from agent_client.adapters.trl import dataset_rows, environment_factory
from agent_client.curriculum import Curriculum
from agent_client.rollouts import Rollout
from deskgym.limits import MAX_CLOSING_RECORD_BYTES
from tests.agent_client.galleries import MAP, PHOTO
from tests.live.ledgers import kill
from tests.plugins.careless import call


def shown(image):
    return {"type": "image_url", "image_url": {"url": image.data_url}}


def calling(*names):
    functions = [{"name": name, "arguments": "{}"} for name in names]
    return {"tool_calls": [{"id": f"c{n}", "function": f} for n, f in enumerate(functions)]}


def outcome_of(client, scenario, *tools, **options):
    with Rollout(client.reset(scenario), **options) as rollout:
        rollout.call("earn", {"points": -3})
        for tool in tools:
            rollout.call(tool, {})
        return rollout.finish()


def test_pictures_reach_a_model_where_chat_completions_take_them(galleries):
    with Rollout(galleries.reset("gallery")) as rollout:
        before, picture, after = rollout.opening()[-1]["content"]
        assert (before["text"], picture) == ("Here is the map:", shown(MAP))
        assert after["text"].startswith("Find the photo.\n\nUse the tools.")
        first, second, pictures = rollout.reply(calling("look", "spoil"))
        assert (first["content"], second["content"]) == ("On the wall:\n[image]", "Spoiled.")
        assert (pictures["role"], pictures["content"][1:]) == ("user", [shown(PHOTO)])
        (answer,) = rollout.reply({"content": '{"name": "look", "arguments": {}}'}, form="json")
        assert answer["content"] == [{"type": "text", "text": "On the wall:"}, shown(PHOTO)]
        assert rollout.call_with_images("look", {}) == ["On the wall:", PHOTO]


def test_a_large_picture_takes_no_room_in_the_stored_record(galleries):
    with Rollout(galleries.reset("gallery")) as rollout:
        rollout.call_with_images("look_closely", {"size": 2 * MAX_CLOSING_RECORD_BYTES})
        rollout.finish()
    record = galleries.played(rollout.episode.id).record
    assert record["messages"][-1]["content"] == [{"type": "text", "text": "[image]"}]
    assert (record["is_cut"], len(json.dumps(record)) < 2000) == (False, True)


def test_a_player_of_text_is_never_paid_for_an_episode_with_pictures(galleries):
    with pytest.raises(SetupError, match=r"album shows pictures, and `call`"):
        outcome_of(galleries, "album", "look")


def test_trl_refuses_pictures(galleries):
    factories = environment_factory(galleries, "gallery,album")
    with pytest.raises(SetupError, match="the adapter for TRL passes only text"):
        factories["gallery"]().reset("gallery")
    with pytest.raises(SetupError, match="the adapter for TRL passes only text"):
        dataset_rows(galleries, "gallery", [0], tools=False)
    album = factories["album"]()
    album.reset("album")
    album.look()
    with pytest.raises(SetupError, match="the adapter for TRL passes only text"):
        album.get_reward()


def test_gymnasium_refuses_pictures_unless_they_are_read_from_the_info(galleries):
    with DeskgymEnv("album", address=galleries.address) as env:
        env.reset()
        with pytest.raises(SetupError, match="images_in_info"):
            env.step(call("look"))
    with DeskgymEnv("gallery", address=galleries.address, images_in_info=True) as env:
        assert MAP in env.reset()[1]["observation"].to_parts()


def test_a_forfeit_gets_the_lowest_score_of_its_range(galleries):
    honest, spoiled = outcome_of(galleries, "debts"), outcome_of(galleries, "debts", "spoil")
    assert (honest.reward, spoiled.reward, spoiled.score, spoiled.forfeited) == (-3, -10, -10, True)
    assert outcome_of(galleries, "debts", "spoil", reward=lambda it: 2 * it.score).reward == -20


def test_with_no_lowest_score_a_forfeit_needs_its_own_reward(galleries):
    assert outcome_of(galleries, "abyss").reward == -3
    with pytest.raises(SetupError, match="abyss has no lowest score"):
        outcome_of(galleries, "abyss", "spoil")
    outcome = outcome_of(galleries, "abyss", "spoil", failure_reward=-99)
    assert (outcome.reward, outcome.score, outcome.forfeited) == (-99, None, True)


@pytest.mark.parametrize("after", [(), ("crash", "crash"), ("no_such_tool", "time_out", "crash")])
def test_a_crash_that_loses_the_episode_is_a_forfeit(galleries, after):
    outcome = outcome_of(galleries, "outside", "crash", *after)
    assert (outcome.reward, outcome.forfeited, outcome.counts["outage"]) == (-10, True, 0)
    assert galleries.played(outcome.episode_id).error.startswith("environment_failed")


def test_a_live_episode_that_is_brought_back_after_crashes_is_scored_as_it_stands(galleries):
    outcome = outcome_of(galleries, "replayed", "crash", "crash", "crash")
    assert (outcome.reward, outcome.forfeited, len(outcome.crashes)) == (-3, False, 3)


def test_an_episode_that_is_lost_with_no_crash_is_unscored(galleries):
    with Rollout(galleries.reset("outside")) as rollout:
        kill(int(rollout.call("pid", {})))
        rollout.call("earn", {"points": 1})
        assert rollout.done
        outcome = rollout.finish()
    assert (outcome.reward, type(outcome.error), outcome.counts["outage"]) == (None, EpisodeLost, 1)
    assert galleries.played(outcome.episode_id).error.startswith("episode_lost")


def test_in_gymnasium_a_lost_episode_returns_the_lowest_score_only_after_a_crash(galleries):
    with DeskgymEnv("outside", address=galleries.address) as env:
        env.reset()
        actions = call("earn", points=4), call("crash"), call("earn", points=1)
        assert [env.step(each)[1:3] for each in actions] == [(4, False), (0, False), (-14, True)]
        env.reset()
        kill(int(env.step(call("pid"))[4]["observation"].message))
        with pytest.raises(EpisodeLost):
            env.step(call("earn", points=1))
        env.reset()
        assert env.step(call("time_out"))[2:4] == (False, True)


def test_a_curriculum_does_not_favour_a_scenario_for_its_units():
    curriculum = Curriculum(["unit", "large"])
    curriculum.record("unit", [0, 1, 1, 0])
    curriculum.record("large", [-500, 500, 500, -500])
    restored = Curriculum.from_state_dict(curriculum.state_dict())
    assert restored.shares() == pytest.approx({"unit": 0.5, "large": 0.5})


def test_a_glob_leaves_out_what_the_service_refuses(galleries, monkeypatch, caplog):
    listed = {each.name: each for each in galleries.scenarios()}
    listed["abyss"] = listed["abyss"].model_copy(update={"refused": "no sandbox"})
    monkeypatch.setattr(galleries, "scenarios", lambda: list(listed.values()))
    assert {row["scenario"] for row in dataset_rows(galleries, "a*", range(4))} == {"album"}
    assert "abyss is left out of the mix: no sandbox" in caplog.text
