"""Valkey's replicas and clusters: fail-overs, slots that move, and addresses of the wrong form."""

import asyncio
import subprocess
from contextlib import AsyncExitStack, asynccontextmanager, suppress

import pytest
from redis.asyncio import Connection, RedisCluster
from redis.crc import key_slot

from deskgym.errors import SetupError, Unavailable
from deskgym.settings import EnvSettings
from env_service.store import open_store
from env_service.store.base import Refusal
from harness.processes import Processes, eventually, free_port, program
from harness.proxy import Proxy
from harness.valkey_cluster import Cluster, ask, is_linked

NAMES = [f"e{n}" for n in range(120)]


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with Processes(tmp_path_factory.mktemp("failover")) as processes:
        yield Cluster(processes)


@pytest.fixture
def pair(processes):
    """A primary and its replica."""
    primary = processes.valkey(repl_diskless_sync_delay=0)
    replica = processes.valkey(replicaof=f"127.0.0.1 {primary.port}")
    eventually(lambda: is_linked(replica))
    return primary, replica


@asynccontextmanager
async def opened(url, **options):
    store = await open_store(EnvSettings(store=url, **options), None)
    try:
        yield store
    finally:
        await store.close()


async def settled(call, *arguments, **options):
    """Repeats a call through an outage, as a client does."""
    async with asyncio.timeout(60):
        while True:
            try:
                return await call(*arguments, **options)
            except Unavailable:
                await asyncio.sleep(0.05)


def place_of(cluster, episode_id):
    keys = (key for server in cluster.servers for key in ask(server, "KEYS", f"*:{episode_id}"))
    slot = key_slot(next(keys))
    return slot, cluster.shard_of(slot)


async def test_nothing_is_answered_until_a_replica_holds_it(pair, monkeypatch):
    primary, replica = pair
    # Most of these write nothing of their own, and would tell of what only the primary has.
    calls = (
        lambda store: store.read("a"),
        lambda store: store.played("", 10),
        lambda store: store.census(10),
        lambda store: store.create("a", b"head"),
        lambda store: store.append("a", serial + 1, 0, b"step"),
        lambda store: store.append("a", serial, 0, b"step"),
        lambda store: store.append("a", serial, 1, b"next"),
        lambda store: store.close_episode("closed"),
        lambda store: store.sweep(),
    )
    async with AsyncExitStack() as cleanup:
        hasty = await cleanup.enter_async_context(opened(primary.url, store_replicas=0))
        careful = [await cleanup.enter_async_context(opened(primary.url)) for _ in calls]
        serial = await settled(careful[-1].create, "a", b"head")
        replica.freeze()
        await hasty.append("a", serial, 0, b"step", ended=True)
        await hasty.close_episode("closed")
        monkeypatch.setattr("env_service.store.valkey_connection._REPLICA_MILLISECONDS", 50)
        for call, store in zip(calls, careful, strict=True):
            with pytest.raises(Unavailable, match="0 of 1 replicas"):
                await call(store)
        replica.thaw()
        assert (await settled(careful[0].read, "a")).records == [b"step", b"next"]


async def test_a_primary_that_has_had_a_replica_waits_for_one_until_told_not_to(pair, monkeypatch):
    primary, replica = pair
    monkeypatch.setattr("env_service.store.valkey_connection._REPLICA_MILLISECONDS", 50)
    async with opened(primary.url) as store:
        await settled(store.sweep)
    replica.kill()
    async with opened(primary.url) as store:
        with pytest.raises(Unavailable, match="0 of 1 replicas"):
            await store.create("a", b"head")
    for options in ({"store_replicas": 0}, {}):
        async with opened(primary.url, **options) as store:
            assert await store.read("b") is None


async def test_a_full_store_with_a_replica_can_still_be_read(pair):
    primary, _ = pair
    async with opened(primary.url) as store:
        await settled(store.create, "a", b"head", [b"step"])
    ask(primary, "CONFIG", "SET", "maxmemory", 1)
    async with opened(primary.url) as store:
        assert (await settled(store.read, "a")).records == [b"step"]
        assert (await store.census(0)).live_episodes == 1
        with pytest.raises(Unavailable, match="OOM"):
            await store.create("b", b"head")


@pytest.mark.parametrize(
    ("setting", "value"),
    [("appendonly", "no"), ("appendfsync", "everysec"), ("maxmemory-policy", "volatile-lru")],
)
async def test_a_server_that_may_lose_steps_is_refused_unless_the_risk_is_accepted(
    processes, setting, value
):
    server = processes.valkey()
    async with opened(server.url) as store:
        ask(server, "CONFIG", "SET", setting, value)
        for call in (store.sweep, lambda: store.create("a", b"head")):
            with pytest.raises(Unavailable, match=f"set {setting} "):
                await call()
    with pytest.raises(SetupError, match=f"set {setting} .*--allow-lossy-store"):
        await opened(server.url).__aenter__()
    async with opened(server.url, allow_lossy_store=True) as store:
        assert isinstance(await store.create("a", b"head"), int)


async def test_a_server_that_forbids_config_and_info_works_and_its_replica_is_found(
    pair, monkeypatch
):
    primary, replica = pair
    ask(primary, "ACL", "SETUSER", "default", "-config", "-info")
    async with opened(primary.url) as store:
        await settled(store.create, "a", b"head")
        replica.freeze()
        monkeypatch.setattr("env_service.store.valkey_connection._REPLICA_MILLISECONDS", 50)
        with pytest.raises(Unavailable, match="0 of 1 replicas"):
            await store.create("b", b"head")


@pytest.mark.parametrize("first", ["read", "write"])
async def test_a_service_follows_an_endpoint_that_moves_from_a_primary_that_stays_up(pair, first):
    primary, replica = pair
    with Proxy(primary.port) as endpoint:
        async with opened(f"redis://{endpoint.address}") as store:
            serial = await store.create("a", b"head")
            await store.read("a")
            eventually(lambda: ask(replica, "EXISTS", "deskgym:log:a"))
            ask(replica, "REPLICAOF", "NO", "ONE")
            ask(primary, "REPLICAOF", "127.0.0.1", replica.port)
            endpoint.target = replica.port
            async with opened(replica.url) as other:
                assert await other.append("a", serial, 0, b"elsewhere")
            if first == "read":
                assert (await store.read("a")).records == [b"elsewhere"]
            assert await store.append("a", serial, 1, b"here")


async def test_scripts_are_loaded_again_when_the_server_has_dropped_them(processes):
    server = processes.valkey()
    async with opened(server.url) as store:
        serial = await store.create("a", b"head")
        ask(server, "SCRIPT", "FLUSH")
        assert await store.append("a", serial, 0, b"step")


async def test_a_lost_primary_stops_its_own_shard_alone_and_loses_nothing(cluster):
    async with opened(cluster.url) as store:
        for name in NAMES:
            await settled(store.create, name, b"head", [b"step"], ended=True)
        _, shard = place_of(cluster, NAMES[0])
        elsewhere = next(name for name in NAMES if place_of(cluster, name)[1] is not shard)
        primary = cluster.primary_of(shard)
        primary.freeze()
        stalled = asyncio.ensure_future(settled(store.read, NAMES[0]))
        assert (await settled(store.read, elsewhere)).records == [b"step"]
        assert not stalled.done()
        primary.kill()
        await asyncio.to_thread(cluster.replace, primary)
        assert (await stalled).records == [b"step"]
        assert (await settled(store.played, "", 1000)).ids == NAMES
        for name in NAMES:
            await settled(store.close_episode, name)


async def test_a_slot_that_is_half_moved_is_an_outage_and_never_a_missing_episode(cluster):
    names = [f"moved-{name}" for name in NAMES]
    async with opened(cluster.url) as store:
        serials = {name: await settled(store.create, name, b"head") for name in names}
        slot, shard = place_of(cluster, names[0])
        loop, refusals = asyncio.get_running_loop(), set()

        async def try_all():
            for name in names:
                try:
                    assert await store.read(name) is not None
                    assert await store.create(name, b"again") is Refusal.EXISTS
                except Unavailable as error:
                    refusals.add(str(error))

        def meanwhile():
            asyncio.run_coroutine_threadsafe(try_all(), loop).result()

        target = next(other for other in cluster.shards if other is not shard)
        await asyncio.to_thread(cluster.move_slot, slot, target, meanwhile)
        assert any("slot is moving" in refusal for refusal in refusals)
        for name in names:
            await settled(store.append, name, serials[name], 0, b"step")
            assert (await settled(store.read, name)).records == [b"step"]


async def test_a_shared_instance_that_moves_before_its_episode_is_an_outage_and_no_damage(cluster):
    instance, loop = b"shared" * 2000, asyncio.get_running_loop()
    async with opened(cluster.url) as store:
        await settled(store.create, "shares", b"head", instance=instance)
        slot, shard = place_of(cluster, "shares")
        (key,) = ask(cluster.primary_of(shard), "KEYS", "*:instance:*")

        def meanwhile():
            with pytest.raises(Unavailable, match="slot is moving"):
                asyncio.run_coroutine_threadsafe(store.read("shares"), loop).result()

        target = next(other for other in cluster.shards if other is not shard)
        await asyncio.to_thread(cluster.move_slot, slot, target, meanwhile, first=key)
        assert (await settled(store.read, "shares")).instance == instance


async def test_a_cluster_that_is_down_at_the_start_is_found_when_it_is_up(cluster):
    port = free_port()
    async with opened(f"redis+cluster://127.0.0.1:{port}") as store:
        with pytest.raises(Unavailable, match="cluster"):
            await store.read("late")
        with Proxy(cluster.servers[0].port, port=port):
            await settled(store.create, "late", b"head")
            assert (await settled(store.read, "late")).head == b"head"


async def test_a_closed_store_leaves_no_task_even_if_redis_swallows_a_cancellation(
    cluster, monkeypatch
):
    """A task that goes on keeps the service from ending after SIGTERM."""
    stuck = set()

    async def swallow(*arguments, **options):
        if (task := asyncio.current_task()) not in stuck:
            stuck.add(task)
            with suppress(asyncio.CancelledError):
                await asyncio.Event().wait()
        raise OSError("gone")

    async with opened(cluster.url) as store:
        monkeypatch.setattr(Connection, "send_packed_command", swallow)
        monkeypatch.setattr(RedisCluster, "initialize", swallow)
        store._servers.look_again()
        writing = store.create("swallowed", b"head")
        async with asyncio.timeout(60):
            while len(stuck) < 2:  # the writer, and the search for primaries
                await asyncio.sleep(0.01)
    _, still_running = await asyncio.wait(stuck, timeout=20)
    assert not still_running
    with pytest.raises(Unavailable):
        await writing


async def test_an_address_of_the_wrong_form_gets_one_line_with_the_right_one(cluster, processes):
    node, single = cluster.servers[0], processes.valkey()
    for url, options, advice in (
        (node.url, {}, r"is a cluster: use redis\+cluster://"),
        (f"redis+cluster://{single.address}", {}, "is no cluster: use redis://"),
        (f"redis+cluster://:hush@{node.address},", {}, "HOST:PORT"),
        (f"redis+cluster://:hush@{node.address}:x", {}, "HOST:PORT"),
        (f"redis+cluster://:hush@{node.address}/2", {}, "no numbered databases"),
        (f"redis+cluster://{node.address}?colour=red", {}, "unknown option"),
        (f"sqlite:///{processes.folder}/s.db", {"store_replicas": 1}, "is for Valkey"),
    ):
        with pytest.raises(SetupError, match=advice) as caught:
            await open_store(EnvSettings(store=url, **options), None)
        assert "hush" not in str(caught.value)


async def test_an_address_that_turns_out_to_be_a_cluster_later_says_so_too(cluster):
    port = free_port()
    async with opened(f"redis://127.0.0.1:{port}") as store:
        advice = r"use redis\+cluster://"
        with Proxy(cluster.servers[0].port, port=port), pytest.raises(Unavailable, match=advice):
            await store.sweep()


async def test_a_cluster_is_reached_over_tls_with_a_password(processes, tmp_path):
    cert, key = tmp_path / "cert.pem", tmp_path / "key.pem"
    subject = ["-subj", "/CN=valkey", "-addext", "subjectAltName=IP:127.0.0.1"]
    request = ["req", "-x509", "-newkey", "ed25519", "-nodes", "-keyout", key, "-out", cert]
    subprocess.run([program("openssl"), *request, *subject], check=True, capture_output=True)
    cluster = Cluster(processes, shards=2, replicas=0, node_timeout=60_000)
    ports = [free_port() for _ in cluster.servers]
    for server, port in zip(cluster.servers, ports, strict=True):
        files = ["tls-cert-file", str(cert), "tls-key-file", str(key), "tls-auth-clients", "no"]
        ask(server, "CONFIG", "SET", *files, "tls-port", port)
    for server in cluster.servers:
        ask(server, "CONFIG", "SET", "requirepass", "a,b@c")
    hosts = ",".join(f"127.0.0.1:{port}" for port in ports)
    async with opened(f"rediss+cluster://:a,b%40c@{hosts}?ssl_ca_certs={cert}") as store:
        for name in NAMES:
            await settled(store.create, name, b"head")
        assert (await store.census(0)).live_episodes == len(NAMES)
    async with opened(f"rediss+cluster://:a,b%40c@{hosts}") as store:
        with pytest.raises(Unavailable):  # Nothing vouches for the certificate.
            await store.census(0)
    with pytest.raises(SetupError, match="password"):
        await open_store(EnvSettings(store=f"rediss+cluster://{hosts}?ssl_ca_certs={cert}"), None)
