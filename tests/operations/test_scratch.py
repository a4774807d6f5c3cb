"""A service leaves no temporary folder, whenever it is stopped."""

import os
import signal
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from deskgym.runtime.scratch import Scratch
from harness.environments import FOLDER
from harness.processes import eventually, program
from tests.workspaces.shells import needs_sandbox

SLOW_BWRAP = """#!/bin/sh
if [ -e {hang} ]; then : > {hanging}; exec /bin/sleep 30; fi
exec {bwrap} "$@"
"""

SLOW_HOST = """
import pathlib, time
import gymnasium
from deskgym.hosting import GymnasiumHost

def make():
    if pathlib.Path("{hang}").exists():
        pathlib.Path("{hanging}").touch()
        time.sleep(30)
    return gymnasium.make("FrozenLake-v1")

class Lake(GymnasiumHost):
    "A lake."
    name = "case/lake"
    environment = make
"""


@pytest.fixture
def stop_while_it_hangs(processes, tmp_path, monkeypatch):
    """Stops a grader in the middle of a reload, and gives what is left in its TMPDIR."""

    def stop_while_it_hangs(source):
        with tempfile.TemporaryDirectory() as temporary:
            monkeypatch.setenv("TMPDIR", temporary)
            grader = processes.grader(environments=source)
            (tmp_path / "hang").touch()
            grader.popen.send_signal(signal.SIGHUP)
            eventually((tmp_path / "hanging").exists)
            assert grader.stop() == 0
            return list(Path(temporary).iterdir())

    return stop_while_it_hangs


def write(path, text, tmp_path, **fields):
    path.parent.mkdir()
    path.write_text(text.format(hang=tmp_path / "hang", hanging=tmp_path / "hanging", **fields))
    path.chmod(0o755)
    return path


@needs_sandbox
def test_a_stop_during_the_sandboxs_trial(stop_while_it_hangs, tmp_path, monkeypatch):
    slow = write(tmp_path / "bin" / "bwrap", SLOW_BWRAP, tmp_path, bwrap=program("bwrap"))
    monkeypatch.setenv("PATH", str(slow.parent), prepend=os.pathsep)
    assert stop_while_it_hangs(FOLDER / "files.py") == []


def test_a_stop_during_a_hosted_environments_trial(stop_while_it_hangs, tmp_path):
    assert stop_while_it_hangs(write(tmp_path / "team" / "lake.py", SLOW_HOST, tmp_path)) == []


def test_a_folder_whose_maker_died_before_it_was_locked_is_removed(tmp_path, monkeypatch):
    def die(*_):
        raise SystemExit

    monkeypatch.setattr("fcntl.flock", die)
    with pytest.raises(SystemExit):
        Scratch(tmp_path)
    monkeypatch.undo()
    assert list(tmp_path.iterdir())
    Scratch(tmp_path).remove()
    assert not list(tmp_path.iterdir())


def test_makers_side_by_side_never_lose_their_folders(tmp_path):
    def use(_):
        scratch = Scratch(tmp_path)
        (scratch.path / "file").touch()
        scratch.remove()

    with ThreadPoolExecutor(8) as threads:
        list(threads.map(use, range(400)))
    assert not list(tmp_path.iterdir())
