"""Stacks and clients on machines that are set up otherwise than ours."""

import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from agent_client import Client, SetupError, local_stack
from deskgym import stack
from harness.environments import FOLDER, REFUNDS
from tests.episodes import SCENARIO, finish

AS_ON_WINDOWS = """
import asyncio, subprocess, sys, zoneinfo
import typer, psutil, httpx
sys.platform = "win32"
sys.modules |= dict.fromkeys(["uvloop", "fcntl", "resource", "termios", "pwd", "grp"])
import agent_client, agent_client.tools
print(agent_client.Client(sys.argv[1]).reset("classic/inbox-easy").scenario)
from deskgym_tools.cli import main
sys.argv[1:] = ["serve"]
main()
"""


def test_a_stack_starts_beside_files_named_like_modules_and_with_a_long_tmpdir(
    tmp_path, monkeypatch, undisturbed
):
    for name in ("email", "grpc", "random", "env_service"):
        (tmp_path / f"{name}.py").write_text("raise SystemExit('the wrong module')")
    (scratch := tmp_path / ("job 7, " * 15)).mkdir()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TMPDIR", str(scratch))
    monkeypatch.setattr(tempfile, "tempdir", None)
    with stack.running_stack(stack.scratch_defaults({})) as running:
        with Client(running.address) as client:
            assert finish(client.reset(SCENARIO)) == undisturbed
        assert list(scratch.glob("*/episodes.db"))
    assert not Path(running.sockets[0].removeprefix("unix:")).parent.exists()
    assert not list(scratch.iterdir())


def test_without_unix_modules_the_client_plays_and_a_stack_says_what_to_use(address):
    command = [sys.executable, "-c", AS_ON_WINDOWS, address]
    ended = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert ended.stdout == "classic/inbox-easy\n", ended.stderr
    (line,) = ended.stderr.splitlines()
    assert "WSL" in line


@pytest.mark.parametrize(
    ("given", "text"),
    [("a.py,b", "a.py,b"), (Path("a.py"), "a.py"), ([Path("a.py"), "b"], "a.py,b"), ((), "")],
)
def test_environments_may_be_text_a_path_or_a_list(given, text):
    assert stack._as_text("environments", given) == text


def test_the_flag_may_be_repeated_and_finds_a_module_in_the_current_folder(tmp_path):
    (tmp_path / "email.py").write_text("raise SystemExit('the wrong module')")
    (tmp_path / "my_shop.py").write_bytes(REFUNDS.read_bytes())
    command = [sys.executable, "-P", "-m", "deskgym_tools", "scenarios"]
    command += ["--environments", "my_shop", "--environments", FOLDER / "chat.py"]
    ended = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=200)
    assert {"shop/refunds", "test/chat"} <= set(ended.stdout.split()), ended.stderr


def test_a_path_with_a_comma_is_named(tmp_path):
    (path := tmp_path / "a,b.py").touch()
    with pytest.raises(SetupError, match="comma"), local_stack(environments=path):
        pass
