"""A crash never helps."""

from pathlib import Path

import pytest

from agent_client import Client, local_stack
from agent_client.crashes import CALL_FAILED
from agent_client.rollouts import Rollout
from tests.deskgym_tools.evaluation import flawed
from tests.evaluations import deskgym, episodes, exported, report_of, summary
from tests.mock_model import calls


@pytest.mark.parametrize(
    ("agent", "end", "crashes"),
    [("crashes_unless_0", "crashed", 9), ("spoils_unless_0", "forfeited", 3)],
)
def test_crashing_on_what_it_would_fail_gains_nothing(evaluate_flawed, run, agent, end, crashes):
    result = evaluate_flawed("sum", agent, "--seeds", "0-3")
    figures = summary(run)["overall"]
    assert (figures["score"], figures["success_rate"], figures["unscored"]) == (0.25, 0.25, {})
    assert (figures["crashes"], figures["episodes_crashed"]) == (crashes, 3)
    assert figures["ends"] == {"terminated": 1, end: 3}
    assert result.code == 1
    assert f"{crashes} calls crashed the environment" in result.out
    assert "plays what is missing" not in result.out

    before = (run / "episodes.jsonl").read_bytes()
    assert evaluate_flawed("sum", agent, "--seeds", "0-3").code == 1
    assert (run / "episodes.jsonl").read_bytes() == before


def test_an_episode_goes_on_after_a_crash_which_the_report_shows(evaluate_flawed, run):
    assert evaluate_flawed("sum", "crashes_once").code == 1
    [episode] = episodes(run)
    assert (episode["score"], episode["refusals"]) == (1, [])
    assert [(each["step"], each["action"]["tool"]) for each in episode["crashes"]] == [(1, "crash")]
    assert "Crashed before step 1: crash()" in deskgym("episodes", run, 0).out
    with report_of(run) as page:
        assert "1 call crashed" in page.locator(".warning").inner_text()
        assert "Crashed on crash(): " in page.locator("#crashes").inner_text()


def test_a_model_is_told_only_that_the_call_failed(evaluate_flawed, run, mock):
    mock.will(calls("crash", "{}"), calls("answer", '{"text": "1"}'))
    evaluate_flawed("sum", "", "--agent", "llm", "--base-url", mock.url)
    told = mock.requests[-1]["messages"][-1]
    assert (told["role"], CALL_FAILED in told["content"]) == ("tool", True)
    assert "KeyError" not in str(mock.requests)
    [chat] = exported(run, "chat")
    assert (chat["score"], "crash" in str(chat["messages"])) == (1, False)


def test_a_failure_that_no_action_caused_stays_unscored(evaluate_flawed, run, monkeypatch):
    monkeypatch.setattr("deskgym_tools.evaluation.runner.MAX_UNSCORED_IN_A_ROW", 1)
    result = evaluate_flawed("unstarted", "knows_only_0", "--seeds", "0-3")
    figures = summary(run)["overall"]
    assert (result.code, figures["scored"], figures["crashes"]) == (1, 2, 0)
    assert figures["unscored"] == {"environment_failed": 2}


@pytest.mark.parametrize("agent", ["crashes_unless_0", "spoils_unless_0", "crashes_once"])
def test_grading_again_keeps_the_crashes(evaluate_flawed, flawed_address, run, agent):
    evaluate_flawed("sum", agent, "--seeds", "0-1")
    assert deskgym("rescore", run, "--address", flawed_address, "--out", "again").code == 1
    assert episodes(Path("again")) == episodes(run)


def test_a_saved_action_that_now_crashes_stays_in_the_mean(evaluate_flawed, run):
    evaluate_flawed("sum", "knows_only_0", "--seeds", "0-1")
    source = Path(flawed.__file__).read_text()
    Path("edited.py").write_text(source.replace("(self.key(), MAGIC)", "(self.key(),) or 1 / 0"))
    with local_stack(environments="edited.py") as address:
        assert deskgym("rescore", run, "--address", address, "--out", "again").code == 1
    ends = [(each["score"], each["end"]) for each in episodes(Path("again"))]
    assert ends == [(1, "terminated"), (0, "crashed")]


def test_a_trainers_rollouts_are_collected_as_it_saw_them(flawed_address, run, request):
    labels = {"run": request.node.name}
    with Client(flawed_address) as client:
        for seed, tool in enumerate(["skip", "crash", "spoil"]):
            episode = client.reset("flawed/sum", seed, labels=labels)
            with Rollout(episode, reward=lambda outcome: outcome.score - 0.25) as rollout:
                rollout.opening()
                call = {"id": "c", "function": {"name": tool, "arguments": "{}"}}
                rollout.reply({"role": "assistant", "reasoning": "I wonder", "tool_calls": [call]})
                rollout.finish()
    deskgym("collect", "--address", flawed_address, "--out", run, "--label", f"run={labels['run']}")
    lines = [(each["score"], each["end"], len(each.get("crashes", ()))) for each in episodes(run)]
    assert lines == [(1, "terminated", 0), (0, "stopped", 1), (0, "forfeited", 1)]
    assert summary(run)["overall"]["success_rate"] is None  # Only the forfeit's is known.
    where = "trained_reward = 0.75 AND text LIKE '%I wonder%' AND (trainer->>'format') = 1"
    assert len(deskgym("episodes", run, "--where", where, "--json").out.splitlines()) == 1
    assert "reasoning: I wonder" in deskgym("episodes", run, 0).out


def test_what_eval_left_unscored_or_forfeited_is_collected_alike(run):
    with local_stack(environments=flawed.__file__, keep_closed=60) as address:
        for scenario, agent in [
            ("flawed/sum", f"{flawed.__name__}:spoils_unless_0"),
            ("gen/inbox-easy", "tests.own_agents:crashes_in_a_library"),
        ]:
            flags = ("--scenario", scenario, "--agent", agent, "--seeds", "1")
            deskgym("eval", "--address", address, *flags)
        deskgym("collect", "--address", address, "--out", run)
    figures = summary(run)["overall"]
    assert (figures["ends"], figures["unscored"]) == ({"forfeited": 1}, {"agent_error": 1})
