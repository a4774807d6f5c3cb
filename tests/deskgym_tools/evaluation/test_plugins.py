"""`eval`, `compare`, `rescore`, `load` and the exports, on environments that users write."""

import asyncio
import json
import re
from pathlib import Path

import pytest

from agent_client import AsyncClient, local_stack
from deskgym_tools.load.scripts import record
from harness.environments import REFUNDS
from tests.evaluations import deskgym, edit_json, episodes, exported, summary
from tests.mock_model import calls, says


def own(name):
    return "--agent", f"tests.own_agents:{name}"


def test_with_no_other_flag_ones_own_environments_are_played(run):
    result = deskgym("eval", "--environments", REFUNDS, "--out", run)
    assert (result.code, list(summary(run)["scenarios"])) == (0, ["shop/refunds"])
    assert "scripted agent has no rules for shop/refunds, so random plays" in result.err
    assert summary(run)["overall"]["optimum"] == 1


def test_an_edit_shows_and_a_run_is_graded_again_where_the_agent_would_see_the_same(
    evaluate_plugin, run
):
    flags = ("--agent", "optimal", "--seeds", "0-9")
    evaluate_plugin("shop/refunds", *flags)
    source = REFUNDS.read_text().replace("return float(", "return 0.5 * float(")
    source = source.replace("Shows an order.", "Finds an order.")
    late = "{self.instance.days_ago} days ago{'!' * (self.instance.days_ago > 30)}"
    Path("refunds.py").write_text(source.replace("{self.instance.days_ago} days ago", late))
    with local_stack(environments="refunds.py") as address:
        refused = evaluate_plugin("shop/refunds", *flags, "--address", address)
        assert deskgym("rescore", run, "--address", address, "--out", "halved").code == 1
    assert re.search(r"was '1\+\w+' and is now '1\+\w+'.* were changed", refused.err)
    evaluate_plugin("shop/refunds", *flags, "--out", "another")
    edit_json(Path("another/run.json"), lambda fields: fields.update(started="earlier"))
    assert "so its files were changed" in deskgym("compare", "another", "halved").err
    owed = [episode["actions"][-1]["arguments"]["cents"] for episode in episodes(run)]
    scores = [episode["score"] for episode in episodes(Path("halved"))]
    assert scores == [0.5 if cents else None for cents in owed]
    assert set(scores) == {0.5, None}
    changed = json.loads(deskgym("compare", run, "halved", "--json").out)["changed"]
    assert [(each["seed"], each["a"], each["b"], each["cause"]) for each in changed] == [
        *((seed, 1, 0.5, None) for seed in range(10) if scores[seed]),
        *((seed, 1, None, "other_instance") for seed in range(10) if not scores[seed]),
    ]
    text = deskgym("compare", "halved", run).out
    assert "10 scores changed" in text
    assert re.search(r"^shop/refunds:\d:0 +shop/refunds +\d +0.500 +1.000 +\+0.500$", text, re.M)


def test_an_agent_that_stops_gets_the_grade_that_waits_for_the_end(evaluate_plugin, run):
    result = evaluate_plugin("test/chat", *own("greets"), "--log-steps")
    [episode] = episodes(run)
    assert (episode["end"], episode["rewards"], episode["optimum"]) == ("stopped", [0, 0, 1], None)
    assert "no optimum for test/chat" in result.err
    assert "operator's token" not in result.err + (run / "report.html").read_text()
    assert result.out.splitlines()[1::2] == [
        "[STEP] step=1 action=who() reward=0.00 done=false error=null",
        "[STEP] step=3 action=<finish>() reward=1.00 done=true error=null",
    ]
    [chat] = exported(run, "chat")  # With a reply tool, a model has no way to stop.
    assert chat["messages"][-1] == {"role": "assistant", "content": episode["observations"][1]}


def test_success_is_the_environments_own_word_and_components_are_the_last(evaluate_plugin, run):
    evaluate_plugin("test/kinds", *own("only_a_note"), "--seeds", "0-2")
    figures = summary(run)["overall"]
    assert (figures["score"], figures["success_rate"]) == (0.25, 0)
    assert figures["components"] == {"total": 0, "note": 1}
    assert figures["reward_lost"] == {"total": 1, "note": 0}
    episode = episodes(run)[0]
    assert episode["actions"][0]["arguments"]["value"] is None
    assert episode["components"] == [{"total": 0, "note": 1}, {}]
    assert episode["feedback"] == ["The total is 0.", ""]


def test_a_mean_optimum_over_only_some_scenarios_is_not_given(evaluate_plugin, run):
    evaluate_plugin("test/chat,test/dataset", "--agent", "random")
    figures = summary(run)
    assert figures["scenarios"]["test/dataset"]["optimum"] == 1
    assert [figures["overall"][name] for name in ("optimum", "success_rate")] == [None, None]


def test_a_data_sets_repeats_are_warned_of_and_count_once(evaluate_plugin, run):
    assert "repeat" not in evaluate_plugin("test/dataset", "--seeds", "1-3", "--out", "few").out
    result = evaluate_plugin("test/dataset", "--seeds", "0-8")
    assert "repeat instances of test/dataset (3)" in result.err
    assert "repeat instances" in result.out
    assert summary(run)["overall"]["instances"] == 3
    assert "repeat" in evaluate_plugin("test/dataset", "--seeds", "0,3", "--out", "apart").out


def test_a_seeded_environments_interval_is_over_instances(evaluate_plugin, run):
    evaluate_plugin("test/kinds", "--repeats", "4")
    assert summary(run)["overall"]["interval"] is None


@pytest.mark.parametrize(
    ("scenario", "agent", "said"),
    [
        ("test/kinds", "scripted", "has no rules for test/kinds"),
        ("test/chat", "optimal", "`solve`"),
    ],
)
def test_an_agent_that_cannot_play_it_is_refused(evaluate_plugin, run, scenario, agent, said):
    result = evaluate_plugin(scenario, "--agent", agent)
    assert (result.code, run.exists()) == (1, False)
    assert said in result.err


def test_a_glob_matches_the_same_for_every_agent(evaluate_plugin, run):
    evaluate_plugin("[ct]*/[dl]*e[et]*", *own("marked_up"))
    assert list(summary(run)["scenarios"]) == ["classic/life-week", "test/dataset"]
    refused = evaluate_plugin("[ct]*/[dl]*e[et]*", "--agent", "scripted", "--out", "other")
    assert "has no rules for test/dataset" in refused.err


def test_a_demonstration_is_what_a_model_that_played_it_was_shown(evaluate_plugin, run, mock):
    evaluate_plugin("test/kinds", "--agent", "optimal", "--seeds", "5", "--split", "test")
    [shown] = exported(run, "chat", "--successful")
    about = [shown[name] for name in ("scenario", "seed", "split", "score")]
    assert about == ["test/kinds", 5, "test", 1]

    replies = [message for message in shown["messages"] if message["role"] == "assistant"]
    mock.will(*(says(**message) for message in replies))
    model = ("--agent", "llm", "--base-url", mock.url, "--out", "model")
    evaluate_plugin("test/kinds", *model, "--seeds", "5", "--split", "test")
    asked = mock.requests[-1]
    assert (asked["messages"], asked["tools"]) == (shown["messages"][:-1], shown["tools"])
    assert exported(Path("model"), "chat") == [shown]


def test_repairs_are_counted_and_shown(evaluate_plugin, run, mock):
    mock.will(calls("add", json.dumps('{"amount": 1}')), says("Done."))
    result = evaluate_plugin("test/kinds", "--agent", "llm", "--base-url", mock.url)
    assert summary(run)["overall"]["repairs"] == {"encoded_twice": 1}
    for text in result.out, (run / "report.html").read_text():
        assert "1 repair (encoded_twice: 1)" in text


def test_the_same_environment_grades_a_run_to_the_same_lines(evaluate_plugin, plugin_address, run):
    evaluate_plugin("test/kinds,test/chat,shop/refunds", "--seeds", "0-3")
    assert deskgym("rescore", run, "--address", plugin_address, "--out", "again").code == 0
    assert episodes(Path("again")) == episodes(run)


def test_a_saved_action_that_is_now_refused_gets_no_score(evaluate_plugin, plugin_address, run):
    evaluate_plugin("test/kinds", "--agent", "optimal")
    file = run / "episodes.jsonl"
    file.write_text(file.read_text().replace('"tool":"add"', '"tool":"sum"'))
    assert deskgym("rescore", run, "--address", plugin_address, "--out", "again").code == 1
    assert episodes(Path("again"))[0]["fault"]["cause"] == "action_refused"


def test_one_that_is_not_deterministic_is_not_replayed_or_graded_again(run):
    source = REFUNDS.read_text().replace(
        "    max_steps =", "    deterministic = False\n    max_steps ="
    )
    Path("clock.py").write_text(source)
    with local_stack(environments="clock.py") as address:
        stack = ("--address", address)
        deskgym("eval", *stack, "--scenario", "shop/*", "--agent", "optimal", "--out", run)
        assert "can't grade shop/refunds again" in deskgym("rescore", run, *stack).err
        [script] = asyncio.run(scripts_of(address, "shop/refunds"))
    assert (episodes(run)[0]["best"]["rewards"], script.rewards) == ([], None)


async def scripts_of(address, *scenarios):
    async with AsyncClient(address) as client:
        return await record(client, scenarios, 1)


async def test_load_plays_the_reference_or_else_random_calls_to_the_end(plugin_address):
    solved, unsolved = await scripts_of(plugin_address, "test/long", "test/chat")
    assert (sum(solved.rewards), solved.actions[-1].is_finish) == (pytest.approx(1), True)
    assert len(unsolved.actions) == len(unsolved.rewards) == 4


def test_a_long_episodes_line_and_report_grow_no_faster_than_it(evaluate_plugin, run):
    evaluate_plugin("test/long", *own("ticks"))
    [episode] = episodes(run)
    assert len(episode["actions"]) == 321
    assert len(json.dumps(episode)) < 321 * 120
    episode["optimum"] = 2  # so that it is among the worst
    (run / "episodes.jsonl").write_text(json.dumps(episode))
    deskgym("report", run)
    assert "21 steps more in episodes.jsonl" in (run / "report.html").read_text()
