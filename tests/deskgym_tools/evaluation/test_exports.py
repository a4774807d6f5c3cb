import csv
import json

import pytest

from deskgym_tools.evaluation.spreadsheet import _cell
from tests.evaluations import deskgym, episodes, exported
from tests.own_agents import MARKUP


def test_the_csv_has_a_row_for_each_episode(evaluate, run):
    evaluate("--agent", "tests.own_agents:marked_up", scenario="classic/*-easy,classic/life-crisis")
    deskgym("report", run, "--format", "CSV", "--out", "deep/er.csv")
    with open("deep/er.csv", encoding="utf-8-sig", newline="") as file:
        rows = sorted(csv.DictReader(file), key=lambda row: row["scenario"])
    assert [float(row["score"]) for row in rows] == [e["score"] for e in episodes(run)]
    assert float(rows[0]["component_step_cost"]) == pytest.approx(-0.12)
    assert rows[1]["actions"] == repr(MARKUP)


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", 2**64 - 1])
def test_text_and_long_seeds_stay_text_in_a_spreadsheet(text):
    assert _cell(text) == f"'{text}"


def test_a_baselines_successes_become_conversations(evaluate, run):
    evaluate("--agent", "random", "--seeds", "0-29", scenario="classic/tasks-easy")
    deskgym("report", run, "--format", "chat", "--successful")
    taken = [
        [
            json.loads(message["tool_calls"][0]["function"]["arguments"])
            for message in json.loads(line)["messages"][2::2]
        ]
        for line in (run / "chat.jsonl").read_text().splitlines()
    ]
    successes = [episode["actions"] for episode in episodes(run) if episode["success"]]
    assert 0 < len(successes) < 30
    assert sorted(taken, key=str) == sorted(successes, key=str)


def test_an_export_never_takes_the_place_of_the_run(evaluate, run):
    evaluate()
    result = deskgym("report", run, "--format", "chat", "--out", run / "episodes.jsonl")
    assert "part of a run" in result.err
    assert episodes(run)[0]["status"] == "scored"


def test_pairs_hold_better_and_worse_plays_of_one_instance_each_once(evaluate, run):
    flags = ("--agent", "random", "--seeds", "0-2", "--repeats", "6")
    evaluate(*flags, scenario="gen/tasks-easy")
    expected = []
    for seed in range(3):
        scores = sorted(each["score"] for each in episodes(run) if each["seed"] == seed)
        expected += [(seed, a, b) for a, b in zip(scores[::-1], scores, strict=True) if a > b]
    pairs = exported(run, "pairs")
    assert sorted((p["seed"], p["score_chosen"], p["score_rejected"]) for p in pairs) == sorted(
        expected
    )
    chats = [(chat["messages"], chat["score"]) for chat in exported(run, "chat")]
    assert len(pairs) > 2
    for pair in pairs:
        for side in "chosen", "rejected":
            assert (pair["prompt"] + pair[side], pair[f"score_{side}"]) in chats
