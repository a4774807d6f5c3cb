"""`deskgym serve`, `scenarios`, `play` and `load`."""

import json
import socket
import subprocess
import sys
from itertools import chain

import psutil
import pytest
from typer.testing import CliRunner

from agent_client import Client
from deskgym import __version__
from deskgym_tools.cli import app
from harness.processes import free_port

DESKGYM = [sys.executable, "-m", "deskgym_tools"]


def deskgym(*arguments, typed=""):
    return subprocess.run([*DESKGYM, *arguments], input=typed, capture_output=True, text=True)


def test_serve_keeps_its_episodes_and_stops_with_its_services(processes, tmp_path):
    port = free_port()
    flags = ["--listen", f"127.0.0.1:{port}", "--store", f"sqlite:///{tmp_path}/kept.db"]
    serve = processes.start([*DESKGYM, "serve", *flags], port)
    with Client(serve.address) as client:
        episode = client.reset("classic/tasks-easy")
        episode.step({"command": "add", "title": "Book the room"})
        services = psutil.Process(serve.pid).children()
        assert serve.stop() == 0
        assert not any(service.is_running() for service in services)
        serve.start()
        assert episode.score() == pytest.approx(0.4)
    psutil.Process(serve.pid).children()[-1].kill()
    assert serve.popen.wait(60) == 1
    assert "_service ended" in serve.log.read_text()


@pytest.mark.parametrize("flag", ["--listen", "--http"])
def test_serve_on_a_taken_port_is_one_line(tmp_path, flag):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        address = f"127.0.0.1:{taken.getsockname()[1]}"
        flags = {"--listen": "127.0.0.1:0", "--store": f"sqlite:///{tmp_path}/s.db", flag: address}
        ended = deskgym("serve", *chain(*flags.items()))
    assert ended.returncode == 1
    assert ended.stderr == f"error: can't listen on {address}: Address already in use\n"


def test_it_tells_its_version_and_takes_the_short_flag_for_help():
    assert CliRunner().invoke(app, ["--version"]).stdout == f"deskgym {__version__}\n"
    assert "Play an episode yourself" in CliRunner().invoke(app, ["play", "-h"]).stdout


def test_scenarios_lists_them_all(address, client):
    listed = deskgym("scenarios", "--address", address).stdout
    assert all(scenario.name in listed for scenario in client.scenarios())


@pytest.mark.parametrize(
    ("scenario", "typed", "shown"),
    [
        (
            "classic/inbox-easy",
            'forward e1\nreply 1\n{"type": "reply", "email_id": "e2"}\nDelegate E3\n',
            ["No step used", "Reward +0.41", "Score: 0.906"],
        ),
        (
            "classic/tasks-easy",
            'add "[red]Rent[/red]"; high; Friday\nadd Call Mum\nlist\n',
            ['] "[red]Rent[/red]" (High, due "Friday")', "Score: 1.000"],
        ),
        (
            "classic/life-week",
            "help\nA start.\n\n\nexam thursday morning\nexit\n",
            ["critical_coverage", "1 of 2"],
        ),
    ],
)
def test_a_person_plays_each_family(address, scenario, typed, shown):
    ended = deskgym("play", scenario, "--address", address, typed=typed)
    assert ended.returncode == 0
    assert [text for text in shown if text not in ended.stdout] == []


def test_load_counts_and_checks_every_drivers_steps(address):
    flags = "--scenario gen/tasks-* --instances 3 --agents 8 --drivers 2 --seconds 1 --warm-up 0"
    ended = deskgym("load", "--address", address, "--json", *flags.split())
    result = json.loads(ended.stdout)
    assert (ended.returncode, result["errors"], result["wrong_rewards"]) == (0, {}, 0)
    assert result["rewards_checked"] >= result["steps"] > 0
    assert 0 < result["latency_ms"]["p50"] <= result["latency_ms"]["p99.9"]
