"""The services as processes: starting, logging, restarting and stopping."""

import socket
import subprocess
import sys

import pytest

from agent_client import Client, Unavailable
from harness.processes import free_port

REPLY = {"type": "reply", "email_id": "e1"}


def test_without_its_grader_a_step_raises_and_changes_nothing(processes):
    env, grader = processes.pair()
    with Client(env.address) as patient, Client(env.address, timeout=2) as hasty:
        episode = hasty.episode(patient.reset("classic/inbox-easy").id)
        assert grader.stop() == 0
        with pytest.raises(Unavailable, match="grader"):
            episode.step(REPLY)
        stored = patient.episode(episode.id)
        assert (stored.steps_taken, stored.score()) == (0, 0)
        assert stored.observation == episode.observation
        grader.start()
        assert stored.step(REPLY).reward == 0.5
        assert episode.step(REPLY).reward == 0.5
        assert len(episode.history().steps) == 1


def test_an_episode_goes_on_after_a_kill_and_one_id_follows_its_steps(processes):
    grader = processes.grader(wait=False, log_level="debug")
    env = processes.env(grader, log_level="debug")
    with Client(env.address) as client:
        episode = client.reset("classic/inbox-easy")
        episode.step(REPLY)
        env.kill()
        env.start()
        episode.step({"type": "reply", "email_id": "e2"})
        assert episode.step({"type": "delegate", "email_id": "e3"}).terminated
        assert episode.score() == pytest.approx(0.9058, abs=1e-4)
    assert (env.stop(), grader.stop()) == (0, 0)
    for service in (env, grader):
        ids = [event["step_id"] for event in service.events() if "step_id" in event]
        assert ids == [f"{episode.id}/{index}" for index in range(3)]


def test_settings_come_from_variables_and_flags_win(processes):
    port = free_port()
    variables = {"DESKGYM_LISTEN": f"127.0.0.1:{port}", "DESKGYM_LOG_LEVEL": "error"}
    command = [sys.executable, "-m", "grader_service", "--log-level", "INFO"]
    grader = processes.start(command, port, env=variables)
    assert grader.stop() == 0
    assert grader.events()[0]["address"] == grader.address


@pytest.mark.parametrize(
    ("module", "flags", "cause"),
    [
        ("grader_service", [], "already in use"),
        ("env_service", [], "already in use"),
        ("env_service", ["--store", "postgres://db"], "--store: use sqlite"),
        ("env_service", ["--max-episodes", "many"], "--max-episodes"),
        ("grader_service", ["--judge-model", "m"], "--judge-url"),
    ],
)
def test_what_keeps_a_service_from_starting_is_one_line(module, flags, cause, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        listen = ["--listen", f"127.0.0.1:{taken.getsockname()[1]}"]
        command = [sys.executable, "-m", module, *listen, *flags]
        ended = subprocess.run(command, capture_output=True, text=True, cwd=tmp_path)
    (line,) = ended.stderr.splitlines()
    assert ended.returncode == 1
    assert cause in line
