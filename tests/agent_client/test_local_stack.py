import asyncio
import socket
import subprocess
import sys
import urllib.request

import psutil
import pytest

from agent_client import AsyncClient, Client, SetupError, local_stack
from deskgym.rpc.address import Address
from deskgym.stack import scratch_defaults, starting_stack
from harness.processes import eventually, free_port


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_a_killed_parent_leaves_no_process_and_no_file(tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    code = (
        "import agent_client\nwith agent_client.local_stack() as a: print(a, flush=True); input()"
    )
    with subprocess.Popen([sys.executable, "-c", code], stdin=-1, stdout=-1) as parent:
        assert parent.stdout.readline().startswith(b"127.0.0.1:")
        services = psutil.Process(parent.pid).children()
        assert sorted(p.cmdline()[-1] for p in services) == ["env_service", "grader_service"]
        assert list(tmp_path.iterdir())
        parent.kill()
    eventually(lambda: all(map(has_ended, services)))
    assert not list(tmp_path.iterdir())


def test_a_stack_that_cannot_start_says_why_and_leaves_nothing(tmp_path):
    before = set(psutil.Process().children())
    with pytest.raises(SetupError, match="did you mean 'store'"), local_stack(stor="x"):
        pass
    store = f"sqlite:///{tmp_path}/missing/episodes.db"
    with pytest.raises(SetupError, match="can't use the store"), local_stack(store=store):
        pass
    assert set(psutil.Process().children()) <= before


def test_workers_share_one_port_and_one_store():
    before = set(psutil.Process().children())
    with local_stack(workers=2) as address:
        services = set(psutil.Process().children()) - before
        # Each connection lands on a worker of the system's choosing.
        clients = [Client(address) for _ in range(24)]
        episode = clients[0].reset("classic/inbox-easy")
        episode.step({"type": "reply", "email_id": "e1"})
        assert [client.episode(episode.id).steps_taken for client in clients] == [1] * 24
        serving = [p for p in services if any(c.raddr for c in p.net_connections("tcp"))]
        assert (len(services), len(serving)) == (4, 2)
        for client in clients:
            client.close()
    assert all(map(has_ended, services))


def test_the_port_for_several_workers_is_held_while_they_start():
    """Or another stack's workers could be given it too, and would get half of our callers."""
    before = set(psutil.Process().children())
    with starting_stack(scratch_defaults({}), workers=2) as ready:
        children = set(psutil.Process().children()) - before
        eventually(lambda: all(child.environ() for child in children))
        worker = next(child for child in children if child.cmdline()[-1] == "env_service")
        address = Address.parse(worker.environ()["DESKGYM_LISTEN"])
        with socket.socket() as probe, pytest.raises(OSError, match="in use"):
            probe.bind(tuple(address))
        assert ready().address == str(address)


async def test_concurrent_calls_join_into_batches_on_both_hops(processes):
    ports = free_port(), free_port()
    grader = processes.grader(wait=False, metrics=f"127.0.0.1:{ports[0]}")
    env = processes.env(grader, metrics=f"127.0.0.1:{ports[1]}")
    async with AsyncClient(env.address) as client:
        episodes = await asyncio.gather(*(client.reset("classic/inbox-easy") for _ in range(1000)))
        await asyncio.gather(*(e.step({"type": "reply", "email_id": "e1"}) for e in episodes))
    for port in ports:
        lines = urllib.request.urlopen(f"http://127.0.0.1:{port}/metrics").read().decode()
        series = dict(line.rsplit(" ", 1) for line in lines.splitlines())
        calls, batches = (
            float(series[f'deskgym_batch_size_{n}{{of="calls"}}']) for n in ("sum", "count")
        )
        assert calls >= 1000
        assert calls / batches > 5
