import csv
import json
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from deskgym_tools.evaluation.spreadsheet import _cell
from tests.evaluations import deskgym, episodes
from tests.own_agents import MARKUP
from tests.processes import program


def test_the_page_shows_an_agents_markup_as_text(evaluate, run):
    flags = ("--agent", "tests.own_agents:marked_up", "--seeds", "0-2")
    evaluate(*flags, scenario="gen/*-easy,gen/life-crisis")
    file = Path(deskgym("report", run).out.strip())
    path = program("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        # The page's own policy is off, so that the escaping alone is on trial.
        page = playwright.chromium.launch(executable_path=path).new_page(bypass_csp=True)
        asked = []
        page.on("request", lambda request: asked.append(request.url))
        page.goto(file.as_uri())
        assert page.locator("script, img").count() == 0
        assert asked == [file.as_uri()]
        assert page.locator(".scores tbody tr").count() == 4
        assert page.locator(".histogram").count() == page.locator(".losses").count() == 3

        crisis = page.locator(".episode", has_text="gen/life-crisis").first
        if crisis.get_attribute("open") is None:
            crisis.locator("summary").first.click()
        agent, best = crisis.locator("blockquote").all_inner_texts()
        assert agent == MARKUP
        assert best in [episode["best"]["actions"][0].get("content") for episode in episodes(run)]

        for bar in page.locator(".scores .room").all():
            box, track = bar.bounding_box(), bar.locator("..").bounding_box()
            assert box["x"] == track["x"]
        page.set_viewport_size({"width": 380, "height": 800})
        assert page.evaluate("document.documentElement.scrollWidth") <= 380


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
