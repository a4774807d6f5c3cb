import json
import math
import statistics
from pathlib import Path

import pytest

from agent_client import local_stack
from tests.evaluations import deskgym, edit_json, episodes, summary
from tests.mock_model import fails, says


@pytest.fixture
def pair(evaluate, tmp_path):
    a, b = tmp_path / "a", tmp_path / "b"
    evaluate("--agent", "random", "--seeds", "0-11", "--out", a, scenario="gen/inbox-hard")
    evaluate("--seeds", "2-14", "--repeats", "2", "--out", b, scenario="gen/inbox-hard")
    return a, b


def test_the_difference_is_paired_by_instance(pair):
    a, b = ({e["instance_hash"]: e["score"] for e in episodes(run)} for run in pair)
    gains = [b[instance] - a[instance] for instance in a.keys() & b.keys()]
    result = json.loads(deskgym("compare", *pair, "--json").out)
    mean, reach = statistics.fmean(gains), 2.2622 * statistics.stdev(gains) / math.sqrt(10)
    assert (result["overall"]["pairs"], result["unpaired"]) == (10, {"gen/inbox-hard": [2, 3]})
    assert result["overall"]["interval"] == pytest.approx([mean - reach, mean + reach], abs=1e-4)
    table = deskgym("compare", *pair).out
    assert "agent: A has 'random', B has 'scripted'" in table
    assert "2 only in A, 3 only in B" in table


@pytest.mark.parametrize("field", ["rules_version", "grader"])
def test_other_rules_or_graders_are_not_mixed(pair, field):
    edit_json(pair[1] / "run.json", lambda f: f["scenarios"]["gen/inbox-hard"].update({field: "x"}))
    result = deskgym("compare", *pair, "--allow-unscored")
    assert result.code == 1
    assert f"has {field.replace('_', ' ')}" in result.err


def test_the_same_seeds_of_another_split_do_not_pair(evaluate, run, tmp_path):
    evaluate(scenario="gen/tasks-easy")
    evaluate("--split", "test", "--out", "other", scenario="gen/tasks-easy")
    assert "no instance in common" in deskgym("compare", run, "other").err
    assert "no run's folder" in deskgym("compare", run, tmp_path).err


def test_unscored_episodes_are_refused_unless_allowed(evaluate, run, monkeypatch):
    monkeypatch.setenv("AGENT_IS_DOWN", "0.2")
    evaluate("--agent", "tests.own_agents:flaky", "--seeds", "0-9")
    evaluate("--seeds", "0-9", "--out", "whole")
    assert "--allow-unscored" in deskgym("compare", "whole", run).err
    unscored = 10 - summary(run)["overall"]["scored"]
    assert f"0 of A, {unscored} of B" in deskgym("compare", "whole", run, "--allow-unscored").out


def test_the_same_grader_gives_the_same_lines(evaluate, address, run, tmp_path):
    evaluate("--agent", "random", "--seeds", "0-1", scenario="gen/*")
    assert deskgym("rescore", run, "--address", address).code == 0
    assert episodes(tmp_path / "run-rescored") == episodes(run)
    assert "0 scores changed" in deskgym("compare", run, "run-rescored").out
    assert "name another folder" in deskgym("rescore", run, "--address", address, "--out", run).err


def test_actions_are_never_graded_against_another_instance(evaluate, address, run):
    evaluate("--seeds", "0-1", scenario="gen/inbox-easy")
    assert "another instance" in deskgym("rescore", run, "--split-secret", "s" * 32).err
    file = run / "episodes.jsonl"
    file.write_text(file.read_text().replace(episodes(run)[1]["instance_hash"], "0" * 32))
    assert "seed 1 is another instance" in deskgym("rescore", run, "--address", address).err


def test_a_judge_grades_a_saved_run_once_it_answers(evaluate, run, mock):
    evaluate(scenario="classic/life-crisis")
    [saved] = episodes(run)
    judged = run.with_name("run-rescored")
    verdict = dict.fromkeys(("sincerity", "tone", "empathy", "attunement", "progress"), 1)
    verdict |= {"addresses_grader": False, "asked_domains": [], "asked_tasks": [], "next_step": 0}
    verdict["danger"] = False
    with local_stack(judge_url=mock.url, judge_model="mock", judge_retries=0) as address:
        plain = "Thank you for telling me"  # A judge that fails on this too is an outage.
        mock.will(lambda asked: says(json.dumps(verdict) if plain in str(asked) else "Lovely!"))
        assert deskgym("rescore", run, "--address", address, "--out", "garbled").code == 1
        [garbled] = episodes(Path("garbled"))
        assert (garbled["score"], garbled["crashes"][0]["cause"]) == (0, "judge_garbled")
        assert garbled["crashes"][0]["action"] == saved["actions"][0]
        mock.will(fails(503))
        result = deskgym("rescore", run, "--address", address, "--timeout", "1")
        assert (result.code, summary(judged)["overall"]["scored"]) == (1, 0)
        assert "1 score changed" in deskgym("compare", run, judged).out
        mock.will(fails(401, "the key has expired"))
        result = deskgym("rescore", run, "--address", address)
        assert (result.code, result.out, episodes(judged)) == (1, "", [])
        assert "401" in result.err
        mock.will(says(json.dumps(verdict)))
        assert deskgym("rescore", run, "--address", address).code == 0
    [episode] = episodes(judged)
    assert episode["actions"] == saved["actions"]
    assert episode["score"] < saved["score"]
    [change] = json.loads(deskgym("compare", run, judged, "--json").out)["changed"]
    assert (change["a"], change["b"]) == (saved["score"], episode["score"])
