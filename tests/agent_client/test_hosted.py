"""What the client shows of images, ranges of scores and live episodes."""

import math
import pickle

import pytest

from agent_client import (
    EnvironmentFailed,
    EpisodeLost,
    InvalidRequest,
    Scenario,
    ScoreRange,
    StepConflict,
    ToolObservation,
)
from agent_client.crashes import is_lost_by_crash
from tests.agent_client.galleries import MAP, PHOTO
from tests.plugins.careless import call

UNBOUNDED = ScoreRange(-math.inf, math.inf)


def test_pictures_come_in_their_places_beside_the_text(galleries):
    episode = galleries.reset("gallery")
    first = episode.observation
    assert first.to_text() == "Here is the map:\nFind the photo."
    assert first.to_parts() == ["Here is the map:", MAP, "Find the photo."]
    seen = episode.step(call("look")).observation
    assert (seen.message, seen.to_parts(since=first)) == ("On the wall:", ["On the wall:", PHOTO])
    assert seen.to_parts() == [*first.to_parts(), "On the wall:", PHOTO]
    assert episode.history().steps[0].observation == seen == episode.fork().observation
    assert pickle.loads(pickle.dumps(episode)).observation == seen
    assert ToolObservation.model_validate_json(seen.model_dump_json()) == seen
    assert MAP.data_url.endswith(seen.model_dump(mode="json")["instruction_images"][0]["data"])
    assert episode.step(call("earn", points=1)).observation.to_parts(seen) == ["Earned."]


def test_scenarios_and_episodes_say_what_they_are(galleries):
    listed = {each.name: each for each in galleries.scenarios()}
    outside, abyss = listed["outside"], listed["abyss"]
    assert (outside.is_live, outside.refuses_forks, outside.score_range) == (True, True, (-10, 10))
    assert (abyss.is_live, abyss.refuses_forks, abyss.score_range) == (False, False, UNBOUNDED)
    assert (outside.can_replay, abyss.can_replay, listed["gen/inbox-easy"].can_replay) == (
        False,
        True,
        True,
    )
    assert abyss.model_dump(mode="json")["score_range"] == [None, None]
    assert Scenario.model_validate_json(abyss.model_dump_json()) == abyss
    assert galleries.reset("debts").score_range == (-10, 10)
    assert galleries.reset("gen/inbox-easy").score_range == (0, 1)


def test_a_played_episode_has_its_fields_and_its_early_truncation(galleries):
    episode = galleries.reset("gallery", 7)
    step = episode.step(call("time_out"))
    assert (step.truncated, step.terminated, episode.done) == (True, False, True)
    played = galleries.played(episode.id)
    assert (episode.has_fields, played.fields, played.answers) == (True, {"room": 7}, [()])
    assert played.history.steps == [step]


def test_a_handle_with_a_sender_does_not_take_anothers_step_for_its_own(galleries):
    mine = galleries.reset("debts")
    theirs = galleries.episode(mine.id)
    mine.sender, theirs.sender = 1, 2
    theirs.step(call("earn", points=1))
    with pytest.raises(StepConflict):
        mine.step(call("earn", points=1))


def test_answers_of_the_wrong_shape_are_refused(galleries):
    with pytest.raises(InvalidRequest, match="answers: give a list of ModelAnswer"):
        galleries.reset("gallery", answers=["Hello."])


def test_an_episode_that_is_lost_after_a_crash_is_closed_as_that_crash(galleries):
    with galleries.reset("outside") as episode:
        with pytest.raises(EnvironmentFailed):
            episode.step(call("crash"))
        with pytest.raises(EpisodeLost) as lost:
            episode.finish()
        assert is_lost_by_crash(lost.value, episode.last_crash)
    assert galleries.played(episode.id).error.startswith("environment_failed: ")


@pytest.mark.parametrize(
    ("ends", "score", "optimum", "share", "success"),
    [
        ((0, 1), 0.68, 0.8, 0.85, True),
        ((0, 1), 0, 0, None, False),
        ((-200, 0), -110, -100, 0.9, True),
        ((-200, 0), -190, -100, 0.1, False),
        ((-1, 1), 0, 0, 1, True),
        ((1, 5), 1, 1.1, 0, False),
        (UNBOUNDED, -13, -13, None, True),
        (UNBOUNDED, -14, -13, None, False),
    ],
)
def test_shares_and_successes_count_from_the_lowest_score(ends, score, optimum, share, success):
    scores = ScoreRange(*ends)
    assert scores.share_of(score, optimum) == pytest.approx(share)
    assert scores.is_success(score, optimum) is success


def test_an_environments_verdict_decides_above_the_lowest_score():
    scores = ScoreRange(-10, 0)
    verdicts = [scores.is_success(-5, 0, True), scores.is_success(-10, 0, True)]
    assert [*verdicts, scores.is_success(-5)] == [True, False, None]
