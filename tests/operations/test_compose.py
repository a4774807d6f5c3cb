"""The compose file's own commands, run as local processes. No image is built or run."""

import json
import os
import re
import shutil
import subprocess
import sys
import tomllib
from graphlib import TopologicalSorter
from pathlib import Path

import httpx
import pytest

from agent_client import Client, NotAllowed
from deskgym_tools.agents.baselines import has_rules
from harness.environments import REFUNDS
from harness.processes import eventually, free_port, program
from harness.valkey_cluster import info
from tests.episodes import SCENARIO, finish

ROOT = Path(__file__).parents[2]
TOKENS = {"DESKGYM_OPERATOR_TOKEN": "operator-token", "DESKGYM_AGENT_TOKEN": "agent-token"}


def config(variables, *options):
    command = [program("docker-compose"), *options, "config", "--format", "json"]
    done = subprocess.run(command, cwd=ROOT, env=os.environ | variables, capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    return json.loads(done.stdout)["services"]


def replicas(service):
    return service.get("deploy", {}).get("replicas", 1)


class Container:
    """A replica of a service, with a free port for each of its own and a folder for each volume."""

    def __init__(self, name, service, folder):
        self.name, self.service = name, service
        self.names = [name, *(service["networks"].get("default") or {}).get("aliases", [])]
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


def containers(services, folder):
    order = TopologicalSorter({name: s.get("depends_on", {}) for name, s in services.items()})
    return [
        Container(name, services[name], folder)
        for name in order.static_order()
        for _ in range(replicas(services[name]))
    ]


def test_the_services_own_commands_run_through_to_a_finished_evaluation(processes, tmp_path):
    program("valkey-server")
    (tmp_path / "mine").mkdir()
    shutil.copy(REFUNDS, tmp_path / "mine")
    network = containers(config(TOKENS | {"ENVIRONMENTS": str(tmp_path / "mine")}), tmp_path)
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
                assert len(episodes) == 10 * sum(has_rules(s.family) for s in client.scenarios())
                assert client.solve("shop/refunds").score == 1
            with Client(container.process.address) as client, pytest.raises(NotAllowed):
                client.scenarios()
            assert "the store may" not in container.process.log.read_text()
        if container.name == "gateway":
            reset = f"http://{container.process.address}/reset"
            assert httpx.post(reset).status_code == 401
            assert httpx.post(reset, headers={"Authorization": "Bearer agent-token"}).is_success


def test_the_cluster_profile_makes_a_cluster_once_and_plays_on_it(processes, tmp_path, undisturbed):
    program("valkey-server")
    services = config({}, "--profile", "cluster")
    services["grader"]["deploy"]["replicas"] = 1
    network = containers(services, tmp_path)
    named = {container.name: container for container in network}
    nodes = [named[f"node-{number}"] for number in range(1, 7)]
    for container in (*nodes, named["grader"]):
        container.start(processes, network)
    for node in nodes:
        node.process.wait()
    for _ in range(2):  # Each `up` runs it again.
        done = named["join-nodes"].run(services["join-nodes"]["command"], network)
        assert done.returncode == 0, done.stdout + done.stderr
    named["env-cluster"].start(processes, network)
    with Client(named["env-cluster"].process.wait().address, timeout=120) as client:
        assert finish(client.reset(SCENARIO)) == undisturbed
    roles = sorted(info(node.process)["role"] for node in nodes)
    assert roles == ["master"] * 3 + ["slave"] * 3


def test_the_file_has_none_of_the_mistakes_that_compose_accepts():
    services = config({}, "--profile", "cluster")
    published = []
    for name, service in services.items():
        if "build" in service:
            assert Path(service["build"]["context"], service["build"]["dockerfile"]).is_file()
        for port in service.get("ports", []):
            assert (port["host_ip"], replicas(service)) == ("127.0.0.1", 1), name
            published.append(port["published"])
        for needed, wait in service.get("depends_on", {}).items():
            assert ("healthcheck" in services[needed]) == (wait["condition"] == "service_healthy")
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
