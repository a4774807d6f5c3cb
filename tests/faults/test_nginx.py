"""The client behind a real nginx, as people configure it."""

import asyncio
from types import SimpleNamespace

import pytest

from agent_client import AsyncClient, Client, NotAllowed, Unavailable
from deskgym.limits import MAX_TEXT
from harness.processes import Processes, eventually, free_port, program
from tests.episodes import SCENARIO, finish

STATUSES = (400, 401, 403, 404, 429, 500, 502, 503, 504)
SERVERS = {
    "default": "",
    "no keepalive": "keepalive_timeout 0;",
    "one request": "keepalive_requests 1;",
    "tight": "client_max_body_size 12k;",
} | {status: f"return {status};" for status in STATUSES}


@pytest.fixture(scope="module")
def nginx(address, tmp_path_factory):
    folder = tmp_path_factory.mktemp("nginx")
    ports = {name: free_port() for name in SERVERS}
    temporary = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    lines = [f"{kind}_temp_path {folder}/{kind};" for kind in temporary] + [
        f"server {{ listen 127.0.0.1:{port} http2; access_log {folder}/{port}.access;"
        f" {SERVERS[name]} location / {{ grpc_pass {address}; }} }}"
        for name, port in ports.items()
    ]
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/pid; events {{}} http {{ {''.join(lines)} }}"
    )
    command = [program("nginx", "/usr/sbin/nginx"), "-e", "stderr", "-c", folder / "nginx.conf"]
    with Processes(folder) as processes:
        processes.start(command, ports[STATUSES[-1]])
        yield SimpleNamespace(
            address=lambda name: f"127.0.0.1:{ports[name]}",
            requests=lambda name: (folder / f"{ports[name]}.access").read_text().count("\n"),
        )


@pytest.mark.parametrize(
    ("status", "kind", "reason"),
    [
        (401, NotAllowed, "unauthenticated"),
        (403, NotAllowed, "permission_denied"),
        (400, Unavailable, "service_unavailable"),
        (404, Unavailable, "service_unavailable"),
        (500, Unavailable, "service_unavailable"),
    ],
)
def test_a_refusal_is_not_waited_out(nginx, status, kind, reason):
    with Client(nginx.address(status), timeout=3600) as client, pytest.raises(kind) as caught:
        client.scenarios()
    assert caught.value.reason == reason
    assert ("no Deskgym" if status == 404 else str(status)) in str(caught.value)


@pytest.mark.parametrize("status", [429, 502, 503, 504])
async def test_an_outage_is_waited_out(nginx, status):
    async with AsyncClient(nginx.address(status), timeout=3600) as client:
        call = asyncio.create_task(client.scenarios())
        while nginx.requests(status) < 2:
            await asyncio.sleep(0.02)
        assert not call.done()
        call.cancel()


@pytest.mark.parametrize("server", ["no keepalive", "one request"])
def test_a_stream_goes_on_after_a_goaway_that_counts_it_in(nginx, server, undisturbed):
    with Client(nginx.address(server)) as client:
        assert finish(client.reset(SCENARIO)) == undisturbed


def long_task(characters):
    return {"command": "add", "title": "🙂" * characters}


async def test_more_in_flight_than_the_body_limit_still_gets_through(nginx):
    async with AsyncClient(nginx.address("default"), timeout=200) as client:
        episodes = await asyncio.gather(*(client.reset("classic/tasks-easy") for _ in range(1200)))
        steps = await asyncio.gather(*(episode.step(long_task(500)) for episode in episodes))
        assert {step.observation.step for step in steps} == {1}
        await asyncio.gather(*(episode.close() for episode in episodes))
    # nginx logs a request once it has ended, and the last one ends with the client.
    eventually(lambda: nginx.requests("default") >= 3)
    assert nginx.requests("default") <= 12


async def test_a_call_that_can_never_pass_names_the_limit_and_the_others_go_on(nginx):
    async with AsyncClient(nginx.address("tight"), timeout=3600) as client:
        brief, tasks = [await client.reset(f"classic/{n}") for n in ("life-brief", "tasks-easy")]
        refused, taken = await asyncio.gather(
            brief.step({"content": "x" * MAX_TEXT}),
            tasks.step(long_task(5)),
            return_exceptions=True,
        )
    assert isinstance(refused, Unavailable)
    assert "client_max_body_size" in str(refused)
    assert taken.observation.step == 1
