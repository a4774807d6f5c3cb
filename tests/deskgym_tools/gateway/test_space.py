"""space/, as far as it can be checked with no Docker engine and no Hugging Face account."""

import json
import re
import sys
from pathlib import Path

import httpx
import yaml
from openenv.cli.__main__ import app as openenv_cli
from openenv.cli.commands import push
from typer.testing import CliRunner

from deskgym import __version__
from harness.processes import free_port
from space import DeskgymEnv

SPACE = Path(__file__).parents[3] / "space"


def test_the_manifest_is_valid_and_push_would_upload_a_space_on_its_port(tmp_path):
    result = CliRunner().invoke(openenv_cli, ["validate", str(SPACE), "--level", "static"])
    assert result.exit_code == 0, result.output
    name, manifest = push._validate_openenv_directory(SPACE)
    push._prepare_staging_directory(SPACE, name, tmp_path, push.DEFAULT_PUSH_IGNORE_PATTERNS)

    card = yaml.safe_load((tmp_path / "README.md").read_text().split("---")[1])
    assert (card["sdk"], card["app_port"], manifest["port"]) == ("docker", 7860, 7860)
    assert "0.0.0.0:7860" in (tmp_path / "Dockerfile").read_text()
    assert manifest["version"] == __version__


def test_the_images_command_serves_the_spaces_page_and_its_client(processes, tmp_path):
    port = free_port()
    line = re.search(r"^CMD (.+)$", (SPACE / "Dockerfile").read_text(), re.MULTILINE)[1]
    program, *arguments = json.loads(line.replace("0.0.0.0:7860", f"127.0.0.1:{port}"))
    variables = {
        "SPACE_HOST": "team-deskgym.hf.space",
        "DESKGYM_LISTEN": "127.0.0.1:0",
        "DESKGYM_STORE": f"sqlite:///{tmp_path}/db",
    }
    command = [Path(sys.executable).with_name(program), *arguments]
    server = processes.start(command, port, env=variables)

    page = httpx.get(f"http://{server.address}/web", headers={"Host": variables["SPACE_HOST"]})
    assert "<title>Deskgym</title>" in page.text
    with DeskgymEnv(f"http://{server.address}").sync() as env:
        env.reset(scenario="classic/inbox-easy")
        assert env.step({"type": "reply", "email_id": "e1"}).reward == 0.5
    visitor = {"X-Forwarded-For": "192.0.2.1"}  # The Space is behind a proxy.
    reset = httpx.post(f"http://{server.address}/inbox/reset", headers=visitor).json()
    state = httpx.get(f"http://{server.address}/inbox/state", headers=visitor).json()
    assert state["episode_id"] == reset["episode_id"]
    assert server.stop() == 0
