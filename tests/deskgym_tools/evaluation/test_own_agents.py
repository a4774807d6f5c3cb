import pytest

from deskgym_tools.agents.own import code_hash
from tests.evaluations import episodes, summary


@pytest.fixture
def play(evaluate):
    return lambda name, *flags: evaluate("--agent", f"tests.own_agents:{name}", *flags)


@pytest.mark.parametrize("name", ["by_goals", "by_goals_async", "FromMemory", "in_company"])
def test_functions_coroutines_and_classes_play_side_by_side(play, run, name):
    assert play(name, "--seeds", "0-3").code == 0
    assert [episode["rewards"] for episode in episodes(run)] == [[0.5, 0.41, 0.26]] * 4


@pytest.mark.parametrize("path", ["mine:act", "mine.py:act"])
def test_a_file_in_the_current_folder_is_found(evaluate, run, tmp_path, path):
    (tmp_path / "mine.py").write_text("from tests.own_agents import by_goals as act")
    assert "0.906" in evaluate("--agent", path).out


def test_what_an_agent_prints_stays_out_of_the_results(play):
    result = play("chatty", "--log-steps")
    assert "thinking" in result.err
    assert "thinking" not in result.out


def test_an_agent_is_told_why_its_answer_was_refused(play, run):
    result = play("when_told", "--log-steps")
    [episode] = episodes(run)
    assert [refusal["step"] for refusal in episode["refusals"]] == [1, 2, 3]
    assert episode["end"] == "terminated"
    assert "error=type: " in result.out


def test_after_three_refusals_the_episode_is_scored_as_it_stands(play, run):
    result = play("one_step_then_nonsense")
    [episode] = episodes(run)
    assert (result.code, episode["status"], episode["end"]) == (0, "scored", "unparsed")
    assert episode["score"] == pytest.approx(0.6 * 5 / 12 + 0.25 * 5 / 13)
    assert "3 answers gave no valid action, and used no step. 1 episode ended" in result.out


def test_an_agent_may_stop(play, run):
    play("one_step")
    assert [(e["end"], e["rewards"]) for e in episodes(run)] == [("stopped", [0.5])]


def test_an_exception_is_no_score_and_a_resume_tries_again(play, run, monkeypatch):
    monkeypatch.setenv("AGENT_IS_DOWN", "0.2")
    result = play("flaky", "--seeds", "0-19")
    overall = summary(run)["overall"]
    assert result.code == 1
    assert 0 < overall["unscored"]["agent_error"] == 20 - overall["scored"] < 20
    assert overall["score"] == pytest.approx(0.9058, abs=1e-4)
    assert "ConnectionError: my server is down" in result.err
    assert "own_agents.py, line" in result.err
    assert f"{20 - overall['scored']} episodes unscored" in result.out

    monkeypatch.delenv("AGENT_IS_DOWN")
    assert play("flaky", "--seeds", "0-19").code == 0
    assert [(e["seed"], e["status"]) for e in episodes(run)] == [(n, "scored") for n in range(20)]


def test_a_run_in_which_nothing_works_stops_early(play, run):
    result = play("exhausted", "--seeds", "0-999", "--log-steps")
    assert result.code == 1
    assert "Stopped early" in result.err
    assert "[END] success=false steps=0 score=null rewards=" in result.out
    assert summary(run)["overall"]["missing"] > 850


def test_an_agents_hash_follows_its_own_code_and_what_it_imports(tmp_path):
    files = {"hashed": "import json, wording\ndef act(seen): ...", "wording": "A = 1", "other": ""}
    for name, text in files.items():
        (tmp_path / f"{name}.py").write_text(text)
    hashes = [code_hash("hashed:act", str(tmp_path))]
    for name in ("other", "wording", "hashed"):
        (tmp_path / f"{name}.py").write_text(files[name] + "\nB = 2")
        hashes.append(code_hash("hashed:act", str(tmp_path)))
    assert (hashes[0] == hashes[1], len(set(hashes))) == (True, 3)
