"""One suite for every store."""

import asyncio

import pytest

from deskgym.settings import EnvSettings
from env_service.store import open_store
from env_service.store.base import Refusal


@pytest.fixture(params=["sqlite", "valkey"])
async def opened(request, processes, tmp_path):
    """Opens the same store as often as a test likes, as replicas would."""
    url = processes.valkey().url if request.param == "valkey" else f"sqlite:///{tmp_path}/s.db"
    stores = []

    async def open_one(**options):
        stores.append(await open_store(EnvSettings(store=url, **options), None))
        return stores[-1]

    yield open_one
    for store in stores:
        await store.close()


async def test_a_log_is_read_back_whole_by_another_replica(opened):
    one, other = await opened(), await opened()
    serial = await one.create("a", b"\x00head\xff", [b"copied"])
    assert await one.append("a", serial, 1, b"")
    assert await other.append("a", serial, 2, b"\xffthird")
    assert (await other.load("a"))[:3] == (serial, b"\x00head\xff", [b"copied", b"", b"\xffthird"])
    assert await other.load("b") is None


async def test_a_record_goes_only_at_the_end_of_its_own_log(opened):
    store = await opened()
    serial = await store.create("a", b"head")
    assert not await store.append("a", serial, 1, b"after a gap")
    assert not await store.append("a", serial + 1, 0, b"of another head")
    assert not await store.append("missing", serial + 1, 0, b"of no head")
    assert await store.append("a", serial, 0, b"first")
    assert not await store.append("a", serial, 0, b"again")
    assert (await store.load("a")).records == [b"first"]
    assert await store.load("missing") is None


async def test_of_writes_that_race_exactly_one_wins(opened):
    replicas = [await opened(), await opened()] * 5
    created = await asyncio.gather(*(store.create("a", b"head") for store in replicas))
    (serial,) = [result for result in created if result is not Refusal.EXISTS]
    won = await asyncio.gather(
        *(store.append("a", serial, 0, bytes([n])) for n, store in enumerate(replicas))
    )
    assert sum(won) == 1
    assert (await replicas[0].load("a")).records == [bytes([won.index(True)])]


async def test_thousands_of_waiting_writes_each_get_their_own_result(opened):
    store = await opened()
    serials = await asyncio.gather(*(store.create(f"e{n}", b"head") for n in range(2500)))
    won = await asyncio.gather(
        *(store.append(f"e{n}", serial, n % 2, b"r") for n, serial in enumerate(serials))
    )
    assert won == [n % 2 == 0 for n in range(2500)]
    assert await store.census(0) == (2500, 1250, [])


async def test_a_closed_id_stays_closed(opened):
    store = await opened()
    serial = await store.create("a", b"head")
    for episode_id in ("a", "a", "closed-before-its-reset-arrived"):
        await store.close_episode(episode_id)
        assert await store.load(episode_id) is None
        assert await store.create(episode_id, b"late") is Refusal.EXISTS
    assert not await store.append("a", serial, 0, b"late")
    assert await store.census(10) == (0, 0, [])


async def test_a_full_store_refuses_new_episodes_until_one_closes(opened):
    store = await opened(max_episodes=2)
    results = await asyncio.gather(*(store.create(name, b"head") for name in "abca"))
    assert results[2:] == [Refusal.FULL, Refusal.EXISTS]
    await store.close_episode("a")
    assert isinstance(await store.create("c", b"head"), int)
    assert sorted((await store.census(10)).recent) == ["b", "c"]


async def test_an_expired_id_can_be_used_again_but_not_by_its_old_writer(opened):
    brief, lasting = await opened(expiry_seconds=0.05), await opened()
    old = await brief.create("a", b"old")
    await brief.close_episode("tombstone")
    await asyncio.sleep(0.1)
    await brief.sweep()
    assert await brief.load("a") is None
    assert (await brief.census(10)).live_episodes == 0
    assert isinstance(await lasting.create("tombstone", b"new"), int)
    await lasting.create("a", b"new")
    assert not await brief.append("a", old, 0, b"stale")
