import csv
import json
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from agent_client import Client, Unavailable, local_stack
from checks.evaluation.collecting import play_many
from checks.evaluation.interruptions import Command, killed_twice
from harness.environments import ENVIRONMENTS
from harness.processes import eventually
from tests.evaluations import deskgym, episodes, exported, report_of, summary
from tests.gateways import TOKENS
from tests.own_agents import MARKUP


@pytest.fixture(scope="module")
def address():
    with local_stack(environments=ENVIRONMENTS, keep_closed=3600) as address:
        yield address


@pytest.fixture
def client(address):
    with Client(address) as client:
        yield client


@pytest.fixture
def name(request):
    """A value of the label `run` that no other test has."""
    return request.node.name


@pytest.fixture
def collect(address, run, name):
    return lambda: deskgym("collect", "--address", address, "--out", run, "--label", f"run={name}")


def add_up(client, labels, is_right, seed=0):
    with client.reset("test/kinds", seed, labels=labels) as episode:
        best = client.solve("test/kinds", seed).actions
        for action in best if is_right else best[1:]:
            episode.step(action)
    return episode.id


def test_each_ended_or_closed_episode_with_the_label_is_written_once(client, collect, run, name):
    labels = {"run": name, "note": MARKUP.partition("\n")[0]}
    closed = add_up(client, labels, True)
    add_up(client, {"run": "another"}, True)
    ended = client.reset("test/chat", split="test", labels=labels)
    ended.finish()
    still_open = client.reset("classic/inbox-easy", labels=labels)
    still_open.step({"type": "reply", "email_id": "e1"})
    assert "Collected 2 episodes" in collect().err

    ended.close()
    fork = still_open.fork()
    fork.close()
    assert "Collected 1 episode into" in collect().err
    assert "Collected 0 episodes" in collect().err
    lines = {each["episode_id"]: each for each in episodes(run)}
    assert len(episodes(run)) == 3
    assert [(lines[id]["end"], lines[id]["split"]) for id in (closed, ended.id, fork.id)] == [
        ("terminated", "train"),
        ("stopped", "test"),
        ("closed", "train"),
    ]
    assert (lines[closed]["labels"], lines[closed]["success"]) == (labels, True)
    assert (lines[fork.id]["forked_from"], lines[fork.id]["rewards"]) == (still_open.id, [0.5])
    deskgym("report", run, "--format", "csv")
    with (run / "episodes.csv").open(encoding="utf-8-sig", newline="") as file:
        assert {row["label_note"] for row in csv.DictReader(file)} == {"'" + labels["note"]}


def test_a_collected_line_is_the_one_that_eval_wrote(tmp_path, run):
    with local_stack(environments=ENVIRONMENTS, keep_closed=60, **TOKENS) as address:
        stack, operator = ("--address", address), ("--token", "operator-secret")
        scenarios = ("--scenario", "test/kinds,gen/inbox-easy", "--agent", "random")
        deskgym("eval", *stack, *operator, *scenarios, "--seeds", "0-2", "--out", tmp_path / "own")
        refused = deskgym("collect", *stack, "--token", "agent-secret", "--out", run)
        assert (refused.code, run.exists()) == (1, False)
        assert (
            "`deskgym rescore` adds it" in deskgym("collect", *stack, *operator, "--out", run).out
        )
        assert deskgym("rescore", run, *stack, *operator, "--out", tmp_path / "again").code == 0
    own, again = episodes(tmp_path / "own"), episodes(tmp_path / "again")
    for each, collected, rescored in zip(own, episodes(run), again, strict=True):
        added = {"episode_id": collected["episode_id"], "labels": {}}
        assert rescored == each | added
        unknown = {"optimum": None, "best": None, "success": collected["success"]}
        assert collected == each | added | unknown
    compared = json.loads(deskgym("compare", tmp_path / "own", run, "--json").out)["overall"]
    assert (compared["pairs"], compared["difference"]) == (6, 0)


def test_the_report_shows_a_run_learn(client, collect, run, name):
    for step, right in (0, 0), (10, 1), (200, 4):
        for play in range(4):
            labels = {"run": name, "step": step, "group": play % 2}
            add_up(client, labels, play < right, seed=play % 2)
    collect()
    with report_of(run) as page:
        assert page.locator(".wide .dot title").all_text_contents() == [
            "step 0: 0.250 over 4 episodes",
            "step 10: 0.438 over 4 episodes",
            "step 200: 1.000 over 4 episodes",
        ]
        assert "step 200" in page.locator("#latest summary").first.inner_text()
    deskgym("report", run, "--by", "group")
    assert "Score by group" in (run / "report.html").read_text()
    assert "use group, step" in deskgym("report", run, "--by", "run").err
    assert [chat["labels"]["run"] for chat in exported(run, "chat", "--successful")] == [name] * 5
    assert [pair["score_rejected"] for pair in exported(run, "pairs")] == [0.25] * 5
    assert summary(run)["overall"]["pass_at_k"] == {}


def test_episodes_under_other_rules_are_named_and_never_compared(client, collect, run, name):
    for _ in range(2):
        client.reset("gen/inbox-easy", labels={"run": name}).close()
    collect()
    file = run / "episodes.jsonl"
    file.write_text(file.read_text().replace('"rules_version":"1"', '"rules_version":"1->2"', 1))
    assert "gen/inbox-easy mixes rules versions (1: 1, 1->2: 1)" in collect().out
    assert "1->2" in deskgym("compare", run, run).err


def test_a_folder_holds_one_kind_of_run(client, collect, address, evaluate, run, name):
    add_up(client, {"run": name}, True)
    collect()
    assert "labels was" in deskgym("collect", "--address", address, "--out", run).err
    assert "agent was 'collected'" in evaluate().err
    assert "KEY=VALUE" in deskgym("collect", "--address", address, "--out", run, "--label", "x").err
    assert "--address" in deskgym("collect", "--out", run).err


def test_a_mistyped_label_is_named_as_the_cause(run):
    with local_stack(keep_closed=60) as address, Client(address) as client:
        client.reset("classic/inbox-easy", labels={"run": "exp7", "step": 1}).close()
        result = deskgym("collect", "--address", address, "--out", run, "--label", "run=typo")
    assert "has the label run=typo. Others have run=exp7." in result.err
    assert "--keep-closed" not in result.err


def test_an_episode_that_never_got_its_last_grade_stays_unscored(client, collect, run, name):
    add_up(client, {"run": name}, True)
    with client.reset("test/chat", labels={"run": name}) as unfinished:
        unfinished.step({"tool": "who"})
    assert "Collected 2 episodes" in collect().err
    again = collect()
    assert "Collected 0 episodes" in again.err
    assert "must call `episode.finish()`" in again.out
    figures = summary(run)["overall"]
    assert (figures["score"], figures["unscored"]) == (1, {"unfinished": 1})


def test_a_persons_play_is_left_out_unless_it_is_asked_for(client, collect, address, run, name):
    agents = add_up(client, {"run": name}, False)
    persons = add_up(client, {"run": name, "dashboard": "play"}, True)
    assert collect().code == 0
    labels = ("--label", f"run={name}", "--label", "dashboard=play")
    deskgym("collect", "--address", address, "--out", "people", *labels)
    ids = [[each["episode_id"] for each in episodes(path)] for path in (run, Path("people"))]
    assert ids == [[agents], [persons]]


def test_rollouts_whose_last_step_met_an_outage_are_unscored(processes, run):
    grader = processes.grader(wait=False)
    env = processes.env(grader, keep_closed=3600)
    grader.wait()
    with Client(env.address) as client, Client(env.address, timeout=3) as impatient:
        started = []
        for scenario in ["office/level-1", "classic/inbox-easy"] * 2:
            *first, last = client.solve(scenario).actions
            started.append((episode := client.reset(scenario), last))
            for action in first:
                episode.step(action)
        for episode, last in started[:2]:
            with episode:
                episode.step(last)
        grader.kill()
        for episode, last in started[2:]:
            cut_off = impatient.episode(episode.id)
            with pytest.raises(Unavailable):
                cut_off.step(last)
            cut_off.close()
    assert deskgym("collect", "--address", env.address, "--out", run).code == 0
    lines = {each["episode_id"]: each for each in episodes(run)}
    assert [lines[episode.id]["status"] for episode, _ in started] == [
        *["scored"] * 2,
        *["unscored"] * 2,
    ]
    assert all(lines[each.id]["fault"]["cause"].endswith("_unavailable") for each, _ in started[2:])
    assert summary(run)["scenarios"]["office/level-1"]["score"] == 1


@pytest.mark.parametrize(
    ("error", "cause"),
    [("model_unavailable: 503", "model_unavailable"), ("My GPU: it fell over", "player_error")],
)
def test_a_line_is_replaced_when_its_episode_is_closed(client, collect, run, name, error, cause):
    other = add_up(client, {"run": name}, True)
    episode = client.reset("test/chat", labels={"run": name})
    episode.finish()
    collect()
    assert [each.get("is_open") for each in episodes(run)] == [True, None]
    episode.close(error=error, record={"mine": [1]})
    assert "Collected 0 episodes" in collect().err
    chat, kinds = episodes(run)
    assert (chat["fault"]["cause"], chat["trainer"], "is_open" in chat) == (
        cause,
        {"mine": [1]},
        False,
    )
    assert (kinds["episode_id"], kinds["score"]) == (other, 1)


@pytest.mark.parametrize("keep_closed", [0, 0.5])
def test_it_says_how_many_it_could_not_get(run, keep_closed):
    with local_stack(keep_closed=keep_closed) as address, Client(address) as client:
        gone = play_many(address, 5, {"run": "a"})
        play_many(address, 2, {"run": "b"})
        play_many(address, 1, {"run": "a", "dashboard": "play"})
        eventually(lambda: not set(gone) & set(client.list_played().episode_ids))
        client.reset("office/level-1", labels={"run": "a"}).finish()
        for _ in range(2):
            result = deskgym("collect", "--address", address, "--out", run, "--label", "run=a")
            assert (result.code, len(episodes(run))) == (1, 1)
            assert "Could not get 5 episodes" in result.err
            assert "--keep-closed" in result.err
    assert summary(run)["overall"]["missing"] == 5
    assert "5 episodes could not be collected" in (run / "report.html").read_text()
    assert "5 episodes unscored or not played" in deskgym("compare", run, run).err


def test_killed_twice_it_still_has_each_episode_once(address, run, name):
    ids = play_many(address, 600, {"run": name})
    killed_twice(Command("collect", address, run, "--label", f"run={name}"), 600 * 1000)
    assert sorted(each["episode_id"] for each in episodes(run)) == sorted(ids)


def test_it_follows_two_replicas_through_an_outage(processes, run):
    grader = processes.grader(wait=False)
    first, second = (processes.env(grader, keep_closed=3600) for _ in range(2))
    command = [sys.executable, "-m", "deskgym_tools", "collect", "--follow", "--timeout", "5"]
    command += ["--address", first.address, "--out", run]

    def has(count):
        file = run / "episodes.jsonl"
        return lambda: file.exists() and file.read_bytes().count(b"\n") == count

    grader.wait()
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            ids = play_many(first.address, 5, {}) + play_many(second.address, 5, {})
            eventually(has(10))
            eventually((run / "report.html").exists)
            first.kill()
            ids += play_many(second.address, 5, {})
            assert any("Waiting for the stack" in line for line in process.stderr)
            first.start()
            eventually(has(15))
        finally:
            process.send_signal(signal.SIGINT)
        process.stderr.read()
    assert (process.returncode, summary(run)["overall"]["scored"]) == (130, 15)
    assert sorted(each["episode_id"] for each in episodes(run)) == sorted(ids)
