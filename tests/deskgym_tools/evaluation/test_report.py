"""The report, in a real browser."""

import re
from itertools import islice
from statistics import fmean

import pytest

from agent_client import Client, local_stack
from checks.office.flawed import FLAWS
from checks.office.playing import played
from deskgym_office import Level6
from deskgym_tools.evaluation.report.rounding import adding_up
from tests.evaluations import deskgym, episodes, report_of, summary
from tests.own_agents import MARKUP


def figures(locator):
    return [float(text.split()[-1]) for text in locator.all_inner_texts()]


def test_the_page_shows_an_agents_markup_as_text(evaluate, run):
    flags = ("--agent", "tests.own_agents:marked_up", "--seeds", "0-2")
    result = evaluate(*flags, scenario="gen/*-easy,gen/life-crisis")
    assert result.out.endswith(f"Report: {run}/report.html\n")
    with report_of(run) as page:
        assert page.locator(".scores tbody tr").count() == 4
        assert page.locator(".histogram").count() == page.locator(".losses").count() == 3

        crisis = page.locator(".episode", has_text="gen/life-crisis").first
        agent, best = crisis.locator("blockquote").all_inner_texts()
        assert agent == MARKUP
        assert best in [episode["best"]["actions"][0].get("content") for episode in episodes(run)]

        for bar in page.locator(".scores .room").all():
            box, track = bar.bounding_box(), bar.locator("..").bounding_box()
            assert box["x"] == track["x"]
        page.set_viewport_size({"width": 375, "height": 800})
        assert page.evaluate("document.documentElement.scrollWidth") <= 375
        score = page.locator(".scores .main").first.bounding_box()
        assert score["x"] + score["width"] < 375


def test_every_column_of_figures_adds_up_as_it_is_shown(evaluate, run):
    evaluate("--agent", "random", "--seeds", "0-3", scenario="*-medium,*/life-brief,*/life-week")
    with report_of(run) as page:
        for name, known in summary(run)["scenarios"].items():
            table = page.locator("#losses figure", has_text=name)
            assert sum(known["earned"].values()) == pytest.approx(known["score"])
            earned, gap = known["score"], known["optimum"] - known["score"]
            assert sum(known["reward_lost"].values()) == pytest.approx(gap)
            # Only the classic inbox works its score out apart from its rewards.
            is_apart = "a scale of their own" in table.inner_text()
            assert is_apart == (name == "classic/inbox-medium")
            totals = earned, gap
            if is_apart:  # Its rewards are no part of the optimum, so none is called lost.
                assert "lost" not in table.inner_text()
                scores = figures(table.locator("tfoot tr:last-child td"))
                assert scores == pytest.approx([earned, known["optimum"]], abs=0.001)
                own = [each for each in episodes(run) if each["scenario"] == name]
                plays = own, [each["best"] for each in own]
                totals = [fmean(sum(play["rewards"]) for play in side) for side in plays]
            for column, total in zip(("nth-of-type(1)", "last-child"), totals, strict=True):
                [shown] = figures(table.locator(f"tfoot tr:first-child td:{column}"))
                assert shown == pytest.approx(total, abs=0.001)
                assert sum(figures(table.locator(f"tbody td:{column}"))) == pytest.approx(shown)
        assert "clamping" in page.locator("#losses figure", has_text="classic/inbox").inner_text()
        assert "clamping is what" in page.locator("#losses").inner_text()
        assert "up to 3 for each scenario" in page.locator("#worst > .note").inner_text()

        cells = page.evaluate(
            """[...document.querySelectorAll('.steps td:has(.parts)')].map(cell =>
                [...cell.querySelectorAll('.reward, .parts span')].map(each => each.innerText))"""
        )
        assert len(cells) > 100
        for reward, *parts in cells:
            assert sum(float(part.split()[-1]) for part in parts) == pytest.approx(float(reward))
        for episode in page.locator(".episode").all():
            paid = sum(figures(episode.locator("td:nth-of-type(1) .reward")))
            said = re.search(r"add up to (-?\d\.\d+)", episode.inner_text())
            assert paid == pytest.approx(
                float(said[1]) if said else figures(episode.locator(".result b"))[0]
            )


def test_rounding_moves_no_figure_by_a_whole_place():
    assert adding_up([1 / 3, 0, 1 / 3, 1 / 3]) == [0.334, 0, 0.333, 0.333]
    assert sorted(set(adding_up([1 / 7] * 7))) == [0.142, 0.143]


def test_emails_and_tasks_are_named(evaluate, run, client):
    evaluate("--agent", "random", scenario="gen/inbox-hard,gen/life-week")
    with report_of(run) as page:
        with client.reset("gen/inbox-hard") as inbox, client.reset("gen/life-week") as week:
            subjects = {email.id: email.subject for email in inbox.observation.inbox}
            titles = [task.title for task in week.observation.pending_tasks]
        moves = page.locator(".steps code").all()
        assert len(moves) > 8
        for move in moves:
            subject = move.locator("xpath=following-sibling::span").inner_text()
            assert subject == subjects[move.inner_text().split("'")[1]]
        plan = page.locator(".episode", has_text="life-week").locator("td:nth-of-type(2)").first
        assert sum(f"{title}: " in plan.inner_text() for title in titles) > 3


def test_a_crash_of_ones_own_agent_shows_its_place_its_steps_and_what_to_do(evaluate, run):
    evaluate("--agent", "tests.own_agents:crashes_in_a_library")
    with report_of(run) as page:
        assert "your agent raised an exception" in page.locator(".warning").inner_text()
        assert "token" not in page.locator("main").inner_text()
        unscored = page.locator("#unscored")
        assert re.search(r"At step 2: JSONDecodeError.*own_agents.py, line", unscored.inner_text())
        assert unscored.locator("td:nth-of-type(1) code").all_inner_texts() == ["reply('e1')"]


def test_a_resume_leaves_no_stale_report_and_names_a_stale_export(evaluate, run, monkeypatch):
    flags = ("--agent", "tests.own_agents:flaky", "--seeds", "0-9")
    monkeypatch.setenv("AGENT_IS_DOWN", "0.2")
    evaluate(*flags)
    assert "not finished" in (run / "report.html").read_text()
    deskgym("report", run, "--format", "csv")
    monkeypatch.delenv("AGENT_IS_DOWN")
    assert "episodes.csv is older than the run" in evaluate(*flags).out
    assert "not finished" not in (run / "report.html").read_text()


def test_an_environments_components_are_shown_against_the_reference(evaluate_plugin, run):
    flags = ("--agent", "tests.own_agents:only_a_note")
    result = evaluate_plugin("test/kinds,test/long", *flags)
    assert "Furthest below the reference play in test: total (0%)." in result.out
    with report_of(run) as page:
        assert [row.split() for row in page.locator(".skills tr").all_inner_texts()] == [
            ["test", "all", "kinds", "long"],
            ["success", "0%", "0%", "0%"],
            ["total", "0%", "0%"],
            ["note", "100%", "100%"],
        ]


@pytest.mark.parametrize("skill", ["ask", "distrust"])
def test_the_reference_play_with_a_skill_taken_away_shows_which(evaluate, run, skill, monkeypatch):
    days = ((seed, played(Level6, seed, "train", FLAWS[skill])) for seed in range(100))
    plays = dict(islice(((seed, day) for seed, day in days if skill in day.score.components), 3))
    calls = (step.call for day in plays.values() for step in day.history)
    monkeypatch.setattr("tests.own_agents.next_call", calls.__next__)
    flags = ("--agent", "tests.own_agents:as_told", "--seeds", ",".join(map(str, plays)))
    result = evaluate(*flags, "--concurrency", "1", scenario="office/level-6")
    share = fmean(day.score.components[skill] for day in plays.values())
    assert f"Furthest below the reference play in office: {skill} ({share:.0%})" in result.out
    with report_of(run) as page:
        rows = [row.split() for row in page.locator(".skills tbody tr").all_inner_texts()]
    assert rows[:2] == [["success", "0%"], [skill, f"{share:.0%}"]]


def test_an_office_days_reasons_are_a_table_that_names_its_records(evaluate, run):
    evaluate("--agent", "random", scenario="office/level-3")
    rows = [line.split(" | ") for line in episodes(run)[0]["feedback"][-1].splitlines()]
    missed = [row for row in rows if row[0] == "missed"]
    titles = {row[1]: row[2] for row in rows if row[0] == "record"}
    with report_of(run) as page:
        shown = page.locator("#worst .findings tr", has_text="missed").all_inner_texts()
        best = page.locator("#worst .steps td:nth-of-type(2)").all_inner_texts()
    assert len(shown) == len(missed) > 1
    for text, row in zip(shown, missed, strict=True):
        [reason] = [cell.removeprefix("reason: ") for cell in row if cell.startswith("reason: ")]
        assert (row[2] in text, reason in text, " | " in text) == (True, True, False)
        assert all(title in text for id, title in titles.items() if id in reason.split())
        assert any(row[1] in call and row[2] in call for call in best)


@pytest.mark.parametrize("has_wins", [False, True])
def test_a_harm_of_0_is_never_the_weakest_in_a_collected_run(run, has_wins):
    with local_stack(keep_closed=60) as address, Client(address) as client:
        for seed in range(3):
            with client.reset("office/level-1", seed) as idle:
                idle.finish()
        if has_wins:
            flags = ("--scenario", "office/level-1", "--agent", "optimal", "--seeds", "0-2")
            deskgym("eval", "--address", address, *flags)
        deskgym("collect", "--address", address, "--out", run)
    with report_of(run) as page:
        _, *components = page.locator(".skills tbody th").all_inner_texts()
    assert components.index("harm") >= (len(components) - 1 if has_wins else 1)
