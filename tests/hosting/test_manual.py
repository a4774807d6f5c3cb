"""docs/hosting.md shows the examples as they are, and its passage on killing a server runs."""

import os
import re
import shutil
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from deskgym import hosting
from harness.processes import free_port
from tests.hosting.hosted_examples import EXAMPLES, ROOT, needs

needs("openenv")
PAGE = (ROOT / "docs" / "hosting.md").read_text("utf-8")


def blocks(language):
    return re.findall(rf"^```{language}\n(.*?)^```", PAGE, re.M | re.S)


def test_the_page_shows_the_examples_whole_and_each_is_short():
    for name in ("guess.py", "lake.py"):
        assert (EXAMPLES / name).read_text("utf-8") in blocks("python")
    assert all(len(file.read_text("utf-8").splitlines()) < 60 for file in EXAMPLES.glob("*.py"))
    assert [name for name in hosting.__all__ if f"`{name}" not in PAGE] == []


def test_an_openenv_class_is_served_killed_and_resumed(tmp_path):
    for name in ("guess.py", "guess_env.py"):
        shutil.copy(EXAMPLES / name, tmp_path)
    address = f"127.0.0.1:{free_port()}"
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    passage = blocks("python")[1].replace("127.0.0.1:50051", address)
    with (tmp_path / "output").open("w+") as output:
        script = subprocess.Popen(
            [sys.executable, "-c", passage],
            cwd=tmp_path,
            env=os.environ | {"DESKGYM_LISTEN": address, "PATH": path},
            stdout=output,
            stderr=subprocess.STDOUT,
            start_new_session=True,
        )
        try:
            assert script.wait(240) == 0
        finally:
            with suppress(ProcessLookupError):  # A failure would leave the server running.
                os.killpg(script.pid, signal.SIGKILL)
        output.seek(0)
        lines = output.readlines()
    assert "".join(line for line in lines if '"hint"' in line) == blocks("text")[0]
    # Without this, a service that outlived the kill could have taken the second guess.
    assert sum("Deskgym is listening" in line for line in lines) == 2
