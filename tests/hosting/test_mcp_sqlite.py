"""The stock SQLite MCP server, hosted: apart for each episode, recovered, and never left behind."""

import importlib.metadata
import os

import psutil
import pytest

from agent_client import Client
from deskgym.authoring.hosted import survey_of
from deskgym.runtime.identity import Identity
from harness.processes import Processes, eventually
from tests.hosting.hosted_examples import EXAMPLES, example, needs
from tests.live.ledgers import is_running, kill
from tests.plugins.careless import call, said

needs("mcp_server_sqlite")


@pytest.fixture(scope="module")
def stack(tmp_path_factory):
    with Processes(tmp_path_factory.mktemp("sqlite")) as processes:
        grader = processes.grader(wait=False, environments=EXAMPLES / "invoices.py")
        service = processes.env(grader, environments=EXAMPLES / "invoices.py")
        with Client(service.address, timeout=200) as client:
            yield client, service


def servers(service):
    children = psutil.Process(service.pid).children(recursive=True)
    return [it.pid for it in children if is_running(it.pid) and "books.db" in command_of(it)]


def command_of(process):
    try:
        return process.cmdline()
    except psutil.Error:
        return []


def mark(episode, invoice):
    said(episode, "write_query", query=f"UPDATE invoices SET paid = 1 WHERE id = 'inv-{invoice}'")


def paid(episode):
    rows = said(episode, "read_query", query="SELECT id FROM invoices WHERE paid")
    return [int(character) for character in rows if character.isdigit()]


def test_episodes_and_forks_do_not_see_each_other_and_leave_no_server(stack):
    client, service = stack
    first, second = client.reset("team/invoices"), client.reset("team/invoices")
    mark(first, 1)
    fork = first.fork()
    mark(fork, 2)
    mark(first, 3)
    assert (paid(first), paid(second), paid(fork)) == ([1, 3], [], [1, 2])
    assert len(servers(service)) == 3
    assert first.finish().score == 0
    fork.close()
    eventually(lambda: len(servers(service)) == 1)
    refused = second.step(call("write_query", query="ATTACH 'other.db' AS other"))
    assert refused.observation.is_error
    second.step(call("write_query", query="UPDATE invoices SET paid = amount < 100"))
    assert second.finish().score == 1
    eventually(lambda: not servers(service))


def test_an_episode_survives_the_death_of_its_server_its_process_and_its_service(stack):
    client, service = stack
    with client.reset("team/invoices") as episode:
        mark(episode, 1)
        kill(*servers(service))
        mark(episode, 2)

        (server,) = servers(service)
        kill(psutil.Process(server).ppid())
        eventually(lambda: not is_running(server))
        mark(episode, 3)

        (server,) = servers(service)
        folder = psutil.Process(server).cwd()
        service.kill()
        eventually(lambda: not (is_running(server) or os.path.exists(folder)))
        service.start()
        assert paid(episode) == [1, 2, 3]
    eventually(lambda: not servers(service))


def test_the_hash_covers_the_version_of_the_servers_package(monkeypatch):
    module, real = example("invoices"), importlib.metadata.version
    survey_of(module.Invoices)
    before = Identity(module, [], set()).hash
    monkeypatch.setattr(
        importlib.metadata, "version", lambda name: "9" if "sqlite" in name else real(name)
    )
    assert Identity(module, [], set()).hash != before
