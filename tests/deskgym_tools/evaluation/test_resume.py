import re
import resource
import signal
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest

from agent_client import Client
from checks.evaluation.interruptions import Evaluation, killed_twice, with_a_lost_node
from harness.processes import eventually
from tests.evaluations import deskgym, edit_json, episodes, summary

EPISODES = 600


@pytest.fixture(scope="module")
def calm(address, tmp_path_factory):
    calm = Evaluation(address, EPISODES, tmp_path_factory.mktemp("calm"))
    calm.run()
    assert calm.digest()[0] == EPISODES
    return calm


def test_a_run_killed_twice_equals_an_undisturbed_one(address, calm, run):
    killed = Evaluation(address, EPISODES, run, "--concurrency", "2")
    killed_twice(killed, calm.size)
    assert killed.digest() == calm.digest()


def test_a_run_that_loses_a_ray_node_equals_an_undisturbed_one(address, calm, run):
    spread = Evaluation(address, EPISODES, run, "--concurrency", "4")
    with_a_lost_node(spread, calm.size)
    assert spread.digest() == calm.digest()


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_stops_it_in_good_order(address, run, evaluate, number):
    flags = ["--address", address, "--scenario", "classic/inbox-easy", "--seeds", "0-99999"]
    command = [sys.executable, "-m", "deskgym_tools", "eval", "--out", run, *flags]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            eventually(lambda: (run / "episodes.jsonl").exists() and episodes_written(run))
            assert "another command is writing" in evaluate("--seeds", "0-99999").err
        finally:
            process.send_signal(number)
        said = process.stderr.read()
    assert process.returncode == 130
    assert said.endswith("Interrupted. The same command plays what is missing.\n")
    assert {episode["status"] for episode in episodes(run)} == {"scored"}
    assert (summary(run)["finished"], summary(run)["overall"]["scored"]) == (
        False,
        len(episodes(run)),
    )
    assert "not played yet" in (run / "report.html").read_text()


def test_a_full_disk_is_named_and_a_resume_needs_no_second_copy(address, run, evaluate):
    flags = ("--agent", "random", "--seeds", "0-49")
    command = [sys.executable, "-m", "deskgym_tools", "eval", "--address", address, "--out", run]
    command += ["--scenario", "classic/inbox-easy", *flags]
    limit = partial(resource.setrlimit, resource.RLIMIT_FSIZE, (60_000, 60_000))
    ended = subprocess.run(command, preexec_fn=limit, capture_output=True, text=True)
    assert ended.returncode == 1
    assert re.search(
        rf"can't write {run}/episodes.jsonl: .* the same command goes on", ended.stderr
    )
    file, saved = run / "episodes.jsonl", summary(run)["overall"]["scored"]
    inode = file.stat().st_ino
    assert f"{saved} of 50 are scored" in evaluate(*flags).err
    assert (len(episodes(run)), file.stat().st_ino) == (50, inode)


def episodes_written(run):
    return (run / "episodes.jsonl").stat().st_size


@pytest.mark.parametrize(
    "damage",
    [
        lambda text: text[:-1],
        lambda text: text[:-50],
        lambda text: text + b"\0" * 100,
        lambda text: b"\xef\xbb\xbf" + text.replace(b"\n", b"\r\n\r\n"),
        lambda text: text.split(b"\n", 1)[1],
    ],
    ids=["no line end", "torn", "zeros", "saved on Windows", "a line deleted"],
)
def test_a_resume_mends_the_file(evaluate, run, damage):
    flags = ("--agent", "random", "--seeds", "0-4")
    evaluate(*flags)
    whole = episodes(run), summary(run)
    (run / "episodes.jsonl").write_bytes(damage((run / "episodes.jsonl").read_bytes()))
    assert evaluate(*flags, "--seeds", "4,0-3", "--concurrency", "1").code == 0
    assert (episodes(run), summary(run)) == whole


@pytest.mark.parametrize(
    ("damage", "said"),
    [(lambda lines: [b"{oops\n", *lines], "line 1"), (lambda lines: lines * 2, "earlier line")],
)
def test_other_damage_is_named_and_left_alone(evaluate, run, damage, said):
    evaluate("--seeds", "0-1")
    file = run / "episodes.jsonl"
    file.write_bytes(damaged := b"".join(damage(file.read_bytes().splitlines(keepends=True))))
    assert said in evaluate("--seeds", "0-1").err
    assert file.read_bytes() == damaged


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        (["--agent", "random"], "agent was 'scripted' and is now 'random'"),
        (["--seeds", "0-1"], "seeds was '0' and is now '0-1'"),
        (["--split", "test"], "split was"),
        (["--scenario", "classic/inbox-hard"], "scenarios was"),
    ],
)
def test_other_settings_are_refused(evaluate, run, flags, said):
    evaluate()
    before = {file.name: file.read_bytes() for file in run.iterdir()}
    assert said in evaluate(*flags).err
    assert {file.name: file.read_bytes() for file in run.iterdir()} == before


def test_a_newer_format_is_refused(evaluate, run):
    evaluate()
    edit_json(run / "run.json", lambda fields: fields.update(format_version=4))
    assert "upgrade deskgym" in evaluate().err


def test_with_no_folder_named_only_an_unfinished_run_is_resumed(address, tmp_path):
    flags = ("eval", "--address", address, "--scenario", "classic/inbox-easy")
    deskgym(*flags)
    [first] = tmp_path.glob("runs/*")
    (first / "summary.json").unlink()
    assert "Resuming" in deskgym(*flags).err
    assert f"into runs/{first.name}-2" in deskgym(*flags).err


def test_our_own_outage_is_unscored_until_a_resume(processes, run, monkeypatch):
    env, grader = processes.pair()
    monkeypatch.setattr("tests.own_agents.before_each_step", grader.kill)
    flags = ("eval", "--address", env.address, "--scenario", "classic/inbox-easy", "--out", run)
    flags += ("--agent", "tests.own_agents:hooked")
    with Client(env.address) as client:
        client.scenarios()  # Both services are up and warm.
        client.solve("classic/inbox-easy")
    assert deskgym(*flags, "--timeout", "2").code == 1
    [episode] = episodes(run)
    assert (episode["score"], episode["fault"]["cause"]) == (None, "grader_unavailable")
    monkeypatch.setattr("tests.own_agents.before_each_step", lambda: None)
    grader.start()
    assert "0.906" in deskgym(*flags).out


def test_an_edited_agent_resumes_only_a_run_that_has_no_score(address, run):
    def evaluate(body):
        Path("mine.py").write_text(f"def act(observation):\n    {body}\n")
        command = [sys.executable, "-B", "-m", "deskgym_tools", "eval", "--agent", "mine:act"]
        command += ["--address", address, "--scenario", "classic/inbox-easy", "--out", run]
        return subprocess.run(command, capture_output=True, text=True)

    assert "agent_error" in evaluate("raise KeyError").stdout
    assert evaluate("return None").returncode == 0
    assert "The agent's code was edited" in evaluate("return {}").stderr
