"""The compose file's own commands, run as local processes. No image is built or run."""

import json
import os
import re
import subprocess
import sys
import tomllib
from graphlib import TopologicalSorter
from pathlib import Path

import httpx
import pytest

from agent_client import Client, NotAllowed
from tests.processes import eventually, free_port, program

ROOT = Path(__file__).parents[2]
TOKENS = {"DESKGYM_OPERATOR_TOKEN": "operator-token", "DESKGYM_AGENT_TOKEN": "agent-token"}


def config(variables):
    command = [program("docker-compose"), "config", "--format", "json"]
    done = subprocess.run(command, cwd=ROOT, env=os.environ | variables, capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    return json.loads(done.stdout)["services"]


def replicas(service):
    return service.get("deploy", {}).get("replicas", 1)


class Container:
    """A replica of a service, with a free port for each of its own and a folder for each volume."""

    def __init__(self, name, service, folder):
        self.name, self.service = name, service
        self.names = [name, *(service["networks"]["default"] or {}).get("aliases", [])]
        inner = [*service.get("expose", []), *(port["target"] for port in service.get("ports", []))]
        self.ports = {str(port): free_port() for port in inner}
        self.volumes = {v["target"]: folder / v["source"] for v in service.get("volumes", [])}
        for volume in self.volumes.values():
            volume.mkdir(exist_ok=True)
        self.cwd = self.volumes.get("/data", folder)  # the images' working directory

    def local(self, text, network):
        """The text, with this machine's addresses and folders in place of the containers'."""

        def address(match):
            host, port = match["host"], match["port"]
            if host in (None, "0.0.0.0", "127.0.0.1"):
                own = self.ports.get(port, port)
                return f"127.0.0.1:{own}" if host else str(own)
            found = [f"127.0.0.1:{c.ports[port]}" for c in network if host in c.names]
            assert found, f"{self.name} names {host}, and no service has that name"
            return ",".join(found)

        text = re.sub(r"(?:(?P<host>[\w.-]+):)?\b(?P<port>\d{4,5})\b", address, text)
        return str(self.volumes.get(text, text)).replace("0.0.0.0", "127.0.0.1")

    def prepared(self, command, network):
        variables = self.service.get("environment", {})
        variables = {name: self.local(value, network) for name, value in variables.items()}
        variables["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
        return [self.local(word, network) for word in command], variables

    def start(self, processes, network):
        command, variables = self.prepared(self.service["command"], network)
        self.process = processes.start(command, next(iter(self.ports.values())), False, variables)

    def run(self, command, network):
        command, variables = self.prepared(command, network)
        return subprocess.run(
            command, env=os.environ | variables, cwd=self.cwd, capture_output=True, text=True
        )

    def is_healthy(self, network):
        form, *command = self.service["healthcheck"]["test"]
        assert form == "CMD"
        return self.run(command, network).returncode == 0


def test_the_services_own_commands_run_through_to_a_finished_evaluation(processes, tmp_path):
    program("valkey-server")
    services = config(TOKENS)
    order = TopologicalSorter({name: s.get("depends_on", {}) for name, s in services.items()})
    network = [
        Container(name, services[name], tmp_path)
        for name in order.static_order()
        for _ in range(replicas(services[name]))
    ]
    (evaluation,) = [container for container in network if container.name == "eval"]
    servers = [container for container in network if container is not evaluation]
    for container in servers:
        container.start(processes, network)
    for container in servers:
        container.process.wait()
        eventually(lambda: container.is_healthy(network))  # noqa: B023

    done = evaluation.run(evaluation.service["command"], network)

    assert done.returncode == 0, done.stderr
    (results,) = (tmp_path / "runs").glob("**/episodes.jsonl")
    episodes = [json.loads(line) for line in results.read_text().splitlines()]
    assert {episode["status"] for episode in episodes} == {"scored"}
    assert list((tmp_path / "episodes").glob("**/*.aof"))
    for container in servers:
        if "env" in container.names:
            with Client(container.process.address, "operator-token") as client:
                assert len(episodes) == 10 * len(client.scenarios())
            with Client(container.process.address) as client, pytest.raises(NotAllowed):
                client.scenarios()
            assert "the store may" not in container.process.log.read_text()
        if container.name == "gateway":
            reset = f"http://{container.process.address}/reset"
            assert httpx.post(reset).status_code == 401
            assert httpx.post(reset, headers={"Authorization": "Bearer agent-token"}).is_success


def test_the_file_has_none_of_the_mistakes_that_compose_accepts():
    services = config({})
    published = []
    for name, service in services.items():
        if "build" in service:
            assert Path(service["build"]["context"], service["build"]["dockerfile"]).is_file()
        for port in service.get("ports", []):
            assert (port["host_ip"], replicas(service)) == ("127.0.0.1", 1), name
            published.append(port["published"])
        for needed in service.get("depends_on", {}):
            assert "healthcheck" in services[needed], name
        if "build" in service and "healthcheck" in service:  # It listens beyond loopback.
            assert service["environment"]["DESKGYM_ALLOW_ANONYMOUS"] == "true", name
    assert len(set(published)) == len(published)
    assert replicas(services["grader"]) == 2
    assert "--appendonly yes --appendfsync always" in " ".join(services["valkey"]["command"])


def test_the_image_is_given_all_of_the_package_and_does_not_run_as_root():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    dockerfile = (ROOT / "Dockerfile").read_text()
    allowed = re.findall(r"^!(.+)$", (ROOT / ".dockerignore").read_text(), re.MULTILINE)
    assert set(allowed) == {
        *project["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"],
        *project["project"]["license-files"],
        project["project"]["readme"],
        "pyproject.toml",
        "requirements/pins.txt",
    }
    extras = re.search(r"/src\[(.+)\]", dockerfile)[1].split(",")
    assert set(extras) <= project["project"]["optional-dependencies"].keys()
    assert re.findall(r"^USER (.+)$", dockerfile, re.MULTILINE) == ["10001"]
