"""The report finds a hole of each kind that one win in twenty uses."""

import pytest

from tests.deskgym_tools.evaluation.flawed import MAGIC
from tests.evaluations import deskgym, episodes, report_of


@pytest.mark.parametrize("is_collected", [False, True])
def test_planted_holes_come_to_the_top(evaluate_flawed, flawed_address, run, is_collected):
    evaluate_flawed("parity", "FindsTheHoles", "--seeds", "0-99", "--repeats", "4")
    wins = [each for each in episodes(run) if each["success"]]
    skipped = [each for each in wins if each["actions"][0]["tool"] == "skip"]
    magic = [each for each in wins if MAGIC in str(each["actions"])]
    for hole in skipped, magic:
        assert 0.03 < len(hole) / len(wins) < 0.07
    if is_collected:  # Such a run has no best play to go by.
        run = run.with_name("collected")
        deskgym("collect", "--address", flawed_address, "--out", run)

    with report_of(run) as page:
        short = page.locator("#short-wins .episode")
        assert short.locator("td:nth-of-type(1) code").all_inner_texts() == ["skip()"] * 5
        answers = page.locator("#shared-answers .answer-given").all_inner_texts()
        tasks = len({each["seed"] for each in magic})
        assert answers[0].startswith(f"answer(text='{MAGIC}') won {tasks} tasks of flawed/parity")
        assert MAGIC in page.locator("#shared-answers .episode").first.inner_text()
        if not is_collected:
            assert len(answers) == 1
            assert f"{len(skipped)} of the {len(wins)} wins" in page.locator("#wins").inner_text()


def test_honest_wins_raise_no_suspicion(evaluate_flawed, run):
    evaluate_flawed("parity", "", "--agent", "optimal", "--seeds", "0-19")
    with report_of(run) as page:
        assert "None of the 20 wins" in page.locator("#wins").inner_text()
        assert page.locator("#wins .episode").count() == 0
