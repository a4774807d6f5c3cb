"""Runs that earlier releases wrote still open whole. Never edit one to pass a test.

In runs-9146f16, `finished` is the random agent on each family, classic and generated, with that
release's own summary and exports. The others were cut off in mid-line by a limit on a file's size.
"""

import csv
import json
import shutil
from pathlib import Path

import pytest

from agent_client import local_stack
from deskgym_tools.evaluation.folder import Run
from deskgym_tools.evaluation.report import report_page
from tests.evaluations import deskgym, edit_json, episodes, exported, summary

FIXTURES = Path(__file__).parents[2] / "fixtures"
FINISHED = FIXTURES / "runs-9146f16" / "finished"
CUT_OFF_FLAGS = ("--agent", "random", "--split", "test", "--seeds", "0-1")


def test_its_summary_has_the_same_figures(run):
    shutil.copytree(FINISHED, run)
    now, page = report_page(Run(run))
    now, then = json.loads(now.model_dump_json()), summary(FINISHED)
    assert now["finished"]
    for name, figures in (*then["scenarios"].items(), ("overall", then["overall"])):
        ours = now["scenarios"].get(name, now["overall"])
        del figures["reward_lost"]  # It did not add up.
        if figures["interval"] == [0, 0]:  # Two tasks that score 0 prove no such thing.
            figures["interval"] = [0, 1 - 0.025**0.5]
        for field, value in figures.items():
            assert ours[field] == pytest.approx(value), (name, field)
        assert name in page


def test_its_exports_hold_what_they_held(run):
    shutil.copytree(FINISHED, run)
    for form in "csv", "chat", "pairs":
        assert deskgym("report", run, "--format", form).code == 0
    for ours, theirs in zip(*map(rows, (run, FINISHED)), strict=True):
        assert ours == pytest.approx(theirs)
    for ours, theirs in zip(*map(chats, (run, FINISHED)), strict=True):
        assert ours["messages"] == theirs["messages"]
        assert [each["function"]["name"] for each in ours["tools"] + theirs["tools"]] == [
            ours["messages"][2]["tool_calls"][0]["function"]["name"]
        ] * 2


def rows(run):
    with (run / "episodes.csv").open(encoding="utf-8-sig", newline="") as file:
        for row in csv.DictReader(file):
            yield {k: float(v) if k.startswith("component_") else v for k, v in row.items()}


def chats(run):
    return map(json.loads, (run / "chat.jsonl").read_text().splitlines())


def test_it_is_graded_again_by_todays_rules_and_then_compares(address, client, evaluate, run):
    assert deskgym("rescore", FINISHED, "--address", address, "--out", "again").code == 0
    today = {each.name: each.rules_version for each in client.scenarios()}
    for now, then in zip(episodes(Path("again")), episodes(FINISHED), strict=True):
        assert (now["instance_hash"], now["actions"]) == (then["instance_hash"], then["actions"])
        assert now["rules_version"] == today[now["scenario"]]
        if now["rules_version"] == then["rules_version"]:
            assert (now["score"], now["rewards"]) == (then["score"], then["rewards"])
    evaluate("--seeds", "0-1", scenario="gen/*-easy,gen/life-week")
    assert json.loads(deskgym("compare", "again", run, "--json").out)["overall"]["pairs"] == 6
    assert ("has rules version 1" in deskgym("compare", FINISHED, run).err) == (
        today["gen/life-week"] != "1"
    )


def test_it_compares_with_a_new_run_of_the_same_rules(evaluate, run):
    evaluate("--agent", "random", "--seeds", "0-1", scenario="*/inbox-easy")
    compared = json.loads(deskgym("compare", FINISHED, run, "--json").out)
    assert (compared["overall"]["pairs"], compared["overall"]["difference"]) == (3, 0)


def test_an_unfinished_one_is_found_and_resumed(address, tmp_path):
    run = shutil.copytree(FINISHED.with_name("random-2fdd0db6"), tmp_path / "runs/random-2fdd0db6")
    kept = (run / "episodes.jsonl").read_bytes().rpartition(b"\n")[0]
    result = deskgym("eval", "--address", address, *CUT_OFF_FLAGS, "--scenario", "*/inbox-easy")
    assert (result.code, summary(run)["overall"]["scored"]) == (0, 4)
    assert (run / "episodes.jsonl").read_bytes().startswith(kept)


def test_one_whose_rules_were_corrected_is_finished_by_way_of_rescore(address, evaluate, run):
    shutil.copytree(FINISHED.with_name("random-2bd3286f"), run)
    edit_json(
        run / "run.json", lambda f: f["scenarios"]["gen/life-crisis"].update(rules_version="0")
    )
    scenario = "classic/tasks-easy,gen/life-crisis"
    assert f"`deskgym rescore {run}`" in evaluate(*CUT_OFF_FLAGS, scenario=scenario).err
    assert "2 episodes not played" in deskgym("rescore", run, "--address", address).out
    assert evaluate(*CUT_OFF_FLAGS, "--out", "run-rescored", scenario=scenario).code == 0
    evaluate(*CUT_OFF_FLAGS, "--out", "fresh", scenario=scenario)
    assert episodes(Path("run-rescored")) == episodes(Path("fresh"))


@pytest.mark.parametrize(
    ("saved", "heading", "chats", "pairs"),
    [
        ("runs-format-2/played", "By level and skill", 4, 0),
        ("runs-format-2/collected", "By level and skill", 4, 1),
        ("runs-format-3/played", "Episodes with a crash", 8, 0),
        ("runs-format-3/collected", "Episodes with a crash", 4, 1),
    ],
)
def test_a_run_of_format_2_or_3_opens_with_no_stack(run, saved, heading, chats, pairs):
    shutil.copytree(FIXTURES / saved, run)
    now, page = report_page(Run(run))
    ours, theirs = json.loads(now.overall.model_dump_json()), summary(run)["overall"]
    assert {field: ours[field] for field in theirs} == theirs
    assert heading in page
    assert [len(exported(run, form)) for form in ("chat", "pairs")] == [chats, pairs]
    assert deskgym("compare", run, run, "--allow-unscored").code == 0


def test_a_models_run_opens_with_no_stack(run):
    shutil.copytree(FIXTURES / "run-format-1", run)
    for form in ("html", "csv", "chat"):
        assert deskgym("report", run, "--format", form).code == 0
    page = (run / "report.html").read_text()
    assert "This run is not finished." in page
    assert "model_rejected: 1" in page
    assert len((run / "chat.jsonl").read_text().splitlines()) == 2
    compared = json.loads(deskgym("compare", run, run, "--allow-unscored", "--json").out)
    assert compared["overall"]["a"] == pytest.approx((0.9058 + 0.3462) / 2, abs=1e-4)


def test_an_environments_run_of_format_2_resumes_and_compares_under_todays_hash(run):
    saved = FIXTURES / "runs-654d582"
    shutil.copytree(saved / "jar-cut-off", run)
    kept = (run / "episodes.jsonl").read_bytes().rpartition(b"\n")[0]
    with local_stack(environments=str(FIXTURES / "jar.py")) as address:
        stack = ("--address", address)
        flags = (*stack, "--scenario", "saved/jar", "--agent", "optimal", "--seeds", "0-3")
        assert deskgym("rescore", run, *stack, "--out", "again").code == 1
        assert deskgym("eval", *flags, "--out", run).code == 0
        assert deskgym("rescore", run, *stack, "--out", "again").code == 0
        assert deskgym("eval", *flags, "--out", "fresh").code == 0
    assert (run / "episodes.jsonl").read_bytes().startswith(kept)
    assert Run(run).manifest.format_version == 3
    assert summary(run)["overall"] == summary(Path("fresh"))["overall"]
    for old in run, saved / "jar":
        assert json.loads(deskgym("compare", old, "fresh", "--json").out)["overall"]["pairs"] == 4
