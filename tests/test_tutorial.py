"""Follows docs/tutorial.md in an empty folder, and compares each output with the one shown."""

import doctest
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import httpx

from harness.processes import free_port

PAGE = Path(__file__).parents[1] / "docs" / "tutorial.md"
VARIABLES = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}


def apply(diff, file):
    lines = diff.splitlines(keepends=True)
    before, after = ("".join(it[1:] for it in lines if it[0] != mark) for mark in "+-")
    assert before in file.read_text()
    file.write_text(file.read_text().replace(before, after))


def test_each_command_gives_the_output_that_is_shown(tmp_path, monkeypatch, processes):
    monkeypatch.chdir(tmp_path)
    commands = 0
    for language, block in re.findall(r"^```(\w+)\n(.*?)^```", PAGE.read_text(), re.M | re.S):
        if language == "python":
            Path(block.split()[1]).write_text(block)
        elif language == "diff":
            apply(block, Path("triage.py"))
        elif language == "console":
            for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.M):
                done = subprocess.run(
                    shlex.split(command), env=os.environ | VARIABLES, capture_output=True, text=True
                )
                flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
                said = f"$ {command}\n{done.stdout}{done.stderr}"
                assert doctest.OutputChecker().check_output(shown, done.stdout, flags), said
                assert done.returncode == ("  problem  " in shown), said
                commands += 1
        elif block.startswith("deskgym view"):
            port = free_port()
            view = processes.start([*block.split(), "--port", str(port)], port, env=VARIABLES)
            assert httpx.get(f"http://{view.address}", follow_redirects=True).is_success
            view.stop()
            commands += 1
    assert commands == 10
    assert len(Path("runs/training/episodes.jsonl").read_text().splitlines()) == 320
