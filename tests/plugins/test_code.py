"""A result names the code that made it, and new code comes in with no error for anyone."""

import json
import os
import signal
import subprocess
import sys
import threading
from contextlib import suppress

import grpc
import psutil
import pytest

from agent_client import Client, EnvironmentFailed, UnknownScenario
from deskgym.v1 import env_service_pb2 as pb
from deskgym.v1.env_service_pb2_grpc import EnvServiceStub
from harness.processes import eventually, free_port
from tests.episodes import refusal
from tests.plugins.careless import call, kill_templates, said, served, write

ANSWER = """
@tool
def answer(self, number: int) -> int:
    self.state["number"] = number
    return RIGHT

def grade(self):
    return float(self.state.get("number") == RIGHT)
"""


def quiz(path, right, version=1):
    return write(path, f"version = {version}\n{ANSWER}", f"RIGHT = {right}", "team/qa")


def listed(client, name="team/qa"):
    return next((each for each in client.scenarios() if each.name == name), None)


def pair(processes, source):
    grader = processes.grader(wait=False, environments=source)
    return processes.env(grader, environments=source), grader.wait()


def reload(*services):
    for service in services:
        before = service.log.read_text().count('"reloaded"')
        service.popen.send_signal(signal.SIGHUP)
        eventually(lambda: service.log.read_text().count('"reloaded"') > before)  # noqa: B023


def test_each_source_has_its_own_neighbours(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "policy.py").write_text("RIGHT = 0")
    files = []
    for name, right in (("hotels", 150), ("meals", 40)):
        files.append(write(tmp_path / name / "env.py", ANSWER, "from policy import RIGHT", name))
        (tmp_path / name / "policy.py").write_text(f"RIGHT = {right}")
    with served(*files) as client:
        steps = [client.reset(name).step(call("answer", number=40)) for name in ("hotels", "meals")]
    assert [(step.observation.message, step.score) for step in steps] == [("150", 0), ("40", 1)]


def test_a_grader_with_another_copy_refuses_and_says_who_has_what(processes, tmp_path):
    grader = processes.grader(wait=False, environments=quiz(tmp_path / "theirs/qa.py", 2))
    env = processes.env(grader, environments=quiz(tmp_path / "ours/qa.py", 1))
    with Client(env.address) as client:
        episode = client.reset("team/qa")
        grader.wait()
        message = str(refusal(env.address, episode, "grader_mismatch", call("answer", number=2)))
        assert f"as {episode.rules_version}, and the grader has 1+" in message
        quiz(tmp_path / "theirs/qa.py", 1)
        reload(grader)
        assert episode.step(call("answer", number=2)).score == 0


@pytest.mark.parametrize("restarted", ["service", "template"])
def test_after_an_edit_and_a_restart_results_name_the_code_that_ran(processes, tmp_path, restarted):
    env, grader = pair(processes, file := quiz(tmp_path / "qa.py", 1))
    with Client(env.address, timeout=200) as client:
        episode = client.reset("team/qa")
        old = episode.rules_version
        assert episode.step(call("answer", number=1)).score == 1
        quiz(file, 2)
        if restarted == "service":
            env.kill()
            env.start()
        else:
            kill_templates(env)
        step = episode.step(call("answer", number=2))
        new = listed(client).rules_version
        assert (step.observation.message, step.score) == ("2", 1)
        assert episode.rules_version == f"{old}->{new}"
        episode.step(call("pid"))
        for shown in (client.episode(episode.id), episode.fork(), client.played(episode.id)):
            assert shown.rules_version == f"{old}->{new}"
        assert episode.fork(1).rules_version == old

        quiz(file, 3)
        grader.kill()
        grader.start()
        refusal(env.address, episode, "grader_mismatch", call("answer", number=3))
        reload(env)
        assert episode.step(call("answer", number=3)).score == 1
        assert episode.rules_version == f"{old}->{new}->{listed(client).rules_version}"


@pytest.mark.parametrize(
    ("late", "name", "text"),
    [
        ("from rule import RIGHT", "rule.py", "RIGHT = {}"),
        ("RIGHT = int((HERE / 'rule.txt').read_text())", "rule.txt", "{}"),
        (
            "RIGHT = int(subprocess.check_output([sys.executable, 'rule.py'], cwd=HERE))",
            "rule.py",
            "print({})",
        ),
    ],
)
def test_a_file_that_changed_after_loading_is_not_read_under_the_old_hash(
    tmp_path, late, name, text
):
    members = ANSWER.replace("return float", f"{late}\n    return float")
    (tmp_path / name).write_text(text.format(1))
    with served(write(tmp_path / "qa.py", members, "RIGHT = 0", "team/qa")) as client:
        episode = client.reset("team/qa")
        (tmp_path / name).write_text(text.format(22))
        refusal(client.address, episode, "grader_mismatch", call("answer", number=22))
    members = members.replace("return RIGHT", f"{late}\n    return RIGHT")
    with served(write(tmp_path / "qa.py", members, "", "team/qa")) as client:
        episode = client.reset("team/qa")
        old = episode.rules_version
        (tmp_path / name).write_text(text.format(333))
        assert episode.step(call("answer", number=333)).score == 1
        assert episode.rules_version == f"{old}->{listed(client).rules_version}"


def test_an_episode_whose_state_no_longer_fits_is_refused_and_stays_readable(processes, tmp_path):
    env, _ = pair(processes, file := quiz(tmp_path / "qa.py", 1))
    with Client(env.address, timeout=200) as client:
        episode = client.reset("team/qa")
        episode.step(call("answer", number=1))
        file.write_text(file.read_text().replace("dict[str, float]", "dict[str, int]"))
        kill_templates(env)
        with pytest.raises(EnvironmentFailed, match="keeps another state") as raised:
            episode.step(call("pid"))
        assert (raised.value.reason, len(episode.history().steps)) == ("environment_refused", 1)


def test_sighup_brings_new_code_with_no_error_and_open_episodes_keep_theirs(processes, tmp_path):
    file, port = quiz(tmp_path / "envs/qa.py", 1), free_port()
    other = write(tmp_path / "envs/other.py", name="team/other")
    command = [sys.executable, "-m", "deskgym_tools", "serve", "--listen", f"127.0.0.1:{port}"]
    command += ["--environments", str(file.parent), "--store", f"sqlite:///{tmp_path}/s.db"]
    stack = processes.start(command, port)
    eventually(lambda: "Deskgym is listening" in stack.log.read_text())
    stop, failures = threading.Event(), []

    def keep_playing():
        """With no retry, as an agent in another language would."""
        with grpc.insecure_channel(stack.address) as channel:
            stub = EnvServiceStub(channel)
            while not stop.wait(0.01):
                try:
                    episode = stub.Reset(pb.ResetRequest(scenario="team/qa")).episode
                    action = {"tools": {"tool": "pid"}}
                    stub.Step(pb.StepRequest(episode_id=episode.id, index=0, action=action))
                except grpc.RpcError as error:
                    failures.append(error)

    with Client(stack.address, timeout=200) as client:
        first, bystander = client.reset("team/qa"), client.reset("team/other")
        worker = said(bystander, "pid")
        (playing := threading.Thread(target=keep_playing)).start()
        try:
            quiz(file, 2, version=2)
            write(tmp_path / "envs/added.py", name="team/added")
            stack.popen.send_signal(signal.SIGHUP)
            eventually(lambda: stack.log.read_text().count('"reloaded"') == 2)
            other.write_text("this is no Python")
            stack.popen.send_signal(signal.SIGHUP)
            eventually(lambda: stack.log.read_text().count('"reloaded"') == 4)
        finally:
            stop.set()
            playing.join()
        assert failures == []
        assert "other.py:1: SyntaxError" in stack.log.read_text()
        assert psutil.pid_exists(int(worker))
        assert said(client.reset("team/added"), "pid") != said(client.reset("team/other"), "pid")

        old = first.rules_version
        assert (first.step(call("answer", number=1)).score, first.rules_version) == (1, old)
        assert client.reset("team/qa").step(call("answer", number=2)).score == 1
        for pin in ("1", old):
            pinned = client.reset(f"team/qa@{pin}")
            assert (pinned.scenario, pinned.rules_version) == ("team/qa", old)
            assert pinned.step(call("answer", number=1)).score == 1
        for wrong in ("team/qa@3", "team/qa@1+0", "team/qa@one", "gen/inbox-easy@9"):
            with pytest.raises(UnknownScenario, match="version"):
                client.reset(wrong)
        assert client.reset("gen/inbox-easy@1").scenario == "gen/inbox-easy"
    assert stack.stop() == 0


def test_a_class_may_move_to_another_file(processes, tmp_path):
    first = write(tmp_path / "envs/a.py", name="team/other")
    second = quiz(tmp_path / "envs/b.py", 1)
    env, _ = pair(processes, first.parent)
    quiz(first, 2)
    write(second, top="time.sleep(1)", name="team/third")
    reload(env)
    with Client(env.address) as client:
        assert listed(client) is not None
        assert listed(client, "team/other") is None


def test_a_reload_ends_a_refusal(processes, tmp_path):
    members = "@tool\ndef spoil(self) -> None:\n    SEEN.append(1)"
    env, _ = pair(processes, write(tmp_path / "qa.py", members, "SEEN = [0]", "team/qa"))
    with Client(env.address) as client:
        episode = client.reset("team/qa")
        with suppress(EnvironmentFailed):
            episode.step(call("spoil"))
        kill_templates(env)
        with pytest.raises(EnvironmentFailed, match="refused until it is reloaded"):
            client.reset("team/qa")
        reload(env)
        assert listed(client).refused is None
        assert episode.step(call("pid")).observation.step == 1


def test_a_run_inside_the_environments_package_keeps_its_hash(tmp_path):
    package = write(tmp_path / "shop/__init__.py", name="team/qa").parent
    command = [sys.executable, "-m", "deskgym_tools", "eval", "--environments", package]
    command += ["--agent", "random", "--seeds", "0-1", "--store", "sqlite:///kept.db", "--out"]
    versions = set()
    for out in ("runs/a", "runs/a", "runs/b"):
        subprocess.run([*command, out], cwd=package, check=True, capture_output=True)
        manifest = json.loads((package / out / "run.json").read_text())
        versions.add(manifest["scenarios"]["team/qa"]["rules_version"])
    assert len(versions) == 1
    assert os.path.getsize(package / "kept.db")
