"""Scores outside 0 to 1, rewards that pass to the bit, and episodes that are cut off."""

import runpy

import pytest

from deskgym.authoring import LocalEpisode
from deskgym.errors import EnvironmentFailed, EpisodeOver, SetupError
from tests.plugins.careless import call, served, write

MEMBERS = """
score_range = (-float("inf"), 5)
max_steps = 4
@tool
def earn(self, reward: float, counted: float | None = None) -> str:
    self.state["reward"] = reward
    self.state["score"] = self.state.get("score", 0) + (reward if counted is None else counted)
    return "Paid."
@tool
def stop(self, truncated: bool) -> str:
    self.state["reward"] = 0
    self.end(truncated=truncated)
    return "Stopped."
def on_end(self):
    return f"truncated={self.truncated}"
def grade(self):
    score, reward = self.state.get("score", 0), self.state["reward"]
    return Score(score, reward=reward, feedback=f"truncated={self.truncated}")
def solve(self):
    for reward in (1, 2, 0.5, 0.25):
        yield ToolCall(tool="earn", arguments={"reward": reward})
"""
TOP = "from deskgym.authoring import Score, ToolCall"


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    return write(tmp_path_factory.mktemp("endings") / "case.py", MEMBERS, TOP)


@pytest.fixture(scope="module")
def stack(file):
    with served(file) as client:
        yield client


def test_rewards_pass_to_the_bit(stack):
    episode = stack.reset("case")
    rewards = [-1e9, 0.1, 0.2]
    assert [episode.step(call("earn", reward=it)).reward for it in rewards] == rewards
    assert episode.score() == -1e9 + 0.1 + 0.2


def test_a_solution_is_scored_whatever_its_last_step_pays(stack):
    assert stack.solve("case").score == 3.75


def test_a_class_that_is_graded_at_its_end_may_have_a_range_without_0(tmp_path):
    members = """
    score_range = (1, 5)
    graded_at_end = True
    @tool
    def wait(self) -> str:
        return "Waited."
    def grade(self):
        return 4
    """
    with served(write(tmp_path / "case.py", members)) as client:
        episode = client.reset("case")
        assert [episode.step(call("wait")).reward, episode.finish().reward] == [0, 4]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [({"reward": 6}, "from -inf to 5"), ({"reward": 1, "counted": 2}, "the change in its value")],
)
def test_a_score_past_its_range_or_unlike_its_rewards_is_refused(stack, file, arguments, cause):
    with pytest.raises(EnvironmentFailed, match=cause):
        stack.reset("case").step(call("earn", **arguments))
    with pytest.raises(EnvironmentFailed, match=cause):
        LocalEpisode(runpy.run_path(str(file))["Case"]).call("earn", **arguments)


@pytest.mark.parametrize(
    ("calls", "truncated"),
    [
        ([call("stop", truncated=False)], False),
        ([call("stop", truncated=True)], True),
        ([call("earn", reward=0)] * 4, True),
        ([call("earn", reward=0)] * 3 + [call("stop", truncated=False)], False),
    ],
)
def test_being_cut_off_is_told_from_an_ending_everywhere(stack, file, calls, truncated):
    episode, local = stack.reset("case"), LocalEpisode(runpy.run_path(str(file))["Case"])
    for each in calls:
        step = episode.step(each)
        local.step(each)
    told = f"truncated={truncated}"
    assert step.observation.message.endswith(told)
    assert step.feedback == local.score.feedback == told
    for seen in (step, episode.history().steps[-1], stack.episode(episode.id), episode.fork()):
        assert (seen.terminated, seen.truncated) == (not truncated, truncated)
    assert next(it for it in stack.activity().episodes if it.id == episode.id).done
    assert (local.done, local.truncated) == (True, truncated)
    with pytest.raises(EpisodeOver):
        episode.fork().step(calls[0])


def test_a_class_may_have_members_with_the_new_names(tmp_path):
    members = """
    @tool
    def score_range(self) -> str:
        self.truncated = "mine"
        return self.truncated
    @tool
    def attach_fields(self) -> str:
        return "also mine"
    """
    episode = LocalEpisode(runpy.run_path(str(write(tmp_path / "case.py", members)))["Case"])
    assert [episode.call("score_range"), episode.call("attach_fields")] == ["mine", "also mine"]


@pytest.mark.parametrize("given", ["(1, 0)", "5", "(0, float('nan'))", "('0', '1')"])
def test_a_wrong_range_is_named_at_loading(tmp_path, given):
    file = write(tmp_path / "case.py", f"score_range = {given}")
    with pytest.raises(SetupError, match=r"score_range = .*use \(low, high\)"):
        LocalEpisode(runpy.run_path(str(file))["Case"])
