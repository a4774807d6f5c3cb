"""One suite for every store."""

import asyncio
import sqlite3
import tracemalloc
from contextlib import closing

import pytest
from redis.crc import key_slot

from deskgym.errors import EpisodeDamaged, InvalidRequest, Overloaded
from deskgym.runtime.workspace.chunks import chunk_of, digest_of
from deskgym.settings import EnvSettings
from env_service.store import base, open_store
from env_service.store.base import Log, Refusal
from env_service.workspaces import Workspaces
from harness.processes import Processes
from harness.valkey_cluster import Cluster, ask

LARGE = b"an instance that episodes share" * 300


@pytest.fixture(scope="module")
def servers(tmp_path_factory):
    with Processes(tmp_path_factory.mktemp("stores")) as processes:
        cluster = Cluster(processes, replicas=0, node_timeout=60_000, appendfsync="no")
        single = processes.valkey(appendfsync="no")
        yield {"valkey": (single.url, [single]), "cluster": (cluster.url, cluster.servers)}


@pytest.fixture(params=["sqlite", "valkey", "cluster"])
async def opened(request, tmp_path):
    """Opens the same store as often as a test likes, as replicas would."""
    url, primaries = f"sqlite:///{tmp_path}/s.db", []
    if request.param != "sqlite":
        url, primaries = request.getfixturevalue("servers")[request.param]
    for primary in primaries:
        ask(primary, "FLUSHALL")
    stores = []

    async def open_one(**options):
        stores.append(
            await open_store(EnvSettings(store=url, allow_lossy_store=True, **options), None)
        )
        return stores[-1]

    open_one.primaries, open_one.file = primaries, tmp_path / "s.db"
    yield open_one
    for store in stores:
        await store.close()


def rewrite(opened, episode_id, part, change):
    """Changes the stored bytes of a log's "head", "instance", "large instance" or nth record."""
    for primary in opened.primaries:
        for key in ask(primary, "KEYS", f"*:log:{episode_id}"):
            if part == "large instance":
                prefix = key.partition(b"log:")[0]
                digest = ask(primary, "HGET", prefix + b"instance-of", key)
                place = prefix + b"instance:" + digest, "data"
                ask(primary, "HSET", *place, change(ask(primary, "HGET", *place)))
                continue
            at = {"head": 1, "instance": 2}.get(part) or 3 + part
            ask(primary, "LSET", key, at, change(ask(primary, "LINDEX", key, at)))
    if not opened.primaries:
        log = f"serial = (SELECT serial FROM episodes WHERE id = '{episode_id}')"
        statement = {
            "head": f"heads SET head = change(head) WHERE {log}",
            "instance": f"heads SET instance = change(instance) WHERE {log}",
            "large instance": "instances SET data = change(data)"
            f" WHERE instance = (SELECT instance FROM uses WHERE {log})",
        }.get(part, f"records SET record = change(record) WHERE {log} AND step = {part}")
        with closing(sqlite3.connect(opened.file, isolation_level=None)) as db:
            db.create_function("change", 1, change)
            db.execute(f"UPDATE {statement}")


def what_is_stored(opened):
    """The keys or tables that hold anything, but for the counts."""
    if opened.primaries:
        keys = [key for primary in opened.primaries for key in ask(primary, "KEYS", "*")]
        return [key for key in keys if not key.endswith((b":totals", b":tallies"))]
    with closing(sqlite3.connect(opened.file)) as db:
        names = {name for (name,) in db.execute("SELECT tbl_name FROM sqlite_master")}
        names -= {"counts", "tallies", "sqlite_sequence"}
        return [name for name in names if db.execute(f"SELECT 1 FROM {name}").fetchone()]


def large_instances(opened):
    """How many copies of large instances are stored."""
    if opened.primaries:
        return sum(len(ask(primary, "KEYS", "*:instance:*")) for primary in opened.primaries)
    with closing(sqlite3.connect(opened.file)) as db:
        return db.execute("SELECT count(*) FROM instances").fetchone()[0]


async def all_played(store, cursor="", limit=7):
    ids, has_more = [], True
    while has_more:
        page, cursor, has_more = await store.played(cursor, limit)
        assert len(page) <= limit
        ids += page
    return ids, cursor


async def test_a_log_is_read_back_whole_by_another_replica(opened):
    one, other = await opened(), await opened()
    serial = await one.create("a", b"\x00head\xff", [b"\x08copied"], instance=b"\xf7key")
    assert await one.append("a", serial, 1, b"")
    assert await other.append("a", serial, 2, b"\xffthird")
    records = [b"\x08copied", b"", b"\xffthird"]
    assert await other.read("a") == Log(serial, b"\x00head\xff", records, 3, 0, b"\xf7key")
    assert await other.read("b") is None


async def test_any_stretch_of_a_log_can_be_read(opened):
    store = await opened()
    records = [bytes([n]) * 100 for n in range(40)]
    await store.create("a", b"head", records, instance=b"key")
    for start in (-99, -40, -2, -1, 0, 1, 39, 40, 99):
        for stop in (None, 0, 1, 20, 40, 99):
            log = await store.read("a", start, stop, head=False)
            assert (log.length, log.start) == (40, slice(start, stop).indices(40)[0])
            assert (log.head, log.instance, log.records) == (b"", b"", records[start:stop])
    for max_bytes, count in (0, 1), (1, 1), (150, 2), (2000, 20), (10**9, 37):
        assert (await store.read("a", 3, max_bytes=max_bytes)).records == records[3 : 3 + count]
    log = await store.read("a", 0, 0, instance=False)
    assert (log.head, log.instance) == (b"head", b"")


async def test_the_largest_log_is_stored_and_its_end_is_read_without_the_rest(opened):
    store = await opened()
    records = [b"%1000d" % n for n in range(9000)]
    head, instance = bytes(20 * 2**20), bytes(range(256)) * 2**16
    serial = await store.create("long", head, records, instance=instance)
    assert await store.read("long") == Log(serial, head, records, 9000, 0, instance)
    tracemalloc.start()
    try:
        assert (await store.read("long", -1, head=False)).records == records[-1:]
        assert tracemalloc.get_traced_memory()[1] < 2**20
    finally:
        tracemalloc.stop()


async def test_a_crowd_of_large_writes_does_not_hold_back_a_step(opened):
    store = await opened()
    serial = await store.create("a", b"head")
    crowd = [store.create(f"large{n}", bytes(2 * 2**20)) for n in range(24)]
    assert await store.append("a", serial, 0, b"step")
    assert sum(write.done() for write in crowd) < 20
    assert Refusal.EXISTS not in await asyncio.gather(*crowd)


async def test_a_record_goes_only_at_the_end_of_its_own_log(opened):
    store = await opened()
    serial = await store.create("a", b"head")
    assert not await store.append("a", serial, 1, b"after a gap")
    assert not await store.append("a", serial + 1, 0, b"of another head")
    assert not await store.append("missing", serial + 1, 0, b"of no head")
    assert await store.append("a", serial, 0, b"first")
    assert not await store.append("a", serial, 0, b"again")
    assert (await store.read("a")).records == [b"first"]
    assert await store.read("missing") is None


async def test_of_writes_that_race_exactly_one_wins(opened):
    replicas = [await opened(), await opened()] * 5
    created = await asyncio.gather(*(store.create("a", b"head") for store in replicas))
    (serial,) = [result for result in created if result is not Refusal.EXISTS]
    won = await asyncio.gather(
        *(store.append("a", serial, 0, bytes([n])) for n, store in enumerate(replicas))
    )
    assert sum(won) == 1
    assert (await replicas[0].read("a")).records == [bytes([won.index(True)])]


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
        assert await store.read(episode_id) is None
        assert await store.create(episode_id, b"late") is Refusal.EXISTS
    assert not await store.append("a", serial, 0, b"late")
    assert await store.census(10) == (0, 0, [])


async def test_a_full_store_refuses_new_episodes_until_one_closes(opened):
    store = await opened(max_episodes=2)
    names = [f"e{n}" for n in range(50)]
    results = await asyncio.gather(*(store.create(name, b"head") for name in names))
    first, second = [n for n, got in zip(names, results, strict=True) if got is not Refusal.FULL]
    assert await store.create(first, b"head") is Refusal.EXISTS
    await store.close_episode(first)
    assert isinstance(await store.create("c", b"head"), int)
    assert sorted((await store.census(10)).recent) == ["c", second]
    assert await (await opened(max_episodes=2)).create("d", b"head") is Refusal.FULL


async def test_an_expired_id_can_be_used_again_but_not_by_its_old_writer(opened):
    brief, lasting = await opened(expiry_seconds=0.05), await opened()
    old = await brief.create("a", b"old")
    await brief.close_episode("tombstone")
    await asyncio.sleep(0.1)
    await brief.sweep()
    assert await brief.read("a") is None
    assert (await brief.census(10)).live_episodes == 0
    assert isinstance(await lasting.create("tombstone", b"new"), int)
    await lasting.create("a", b"new")
    assert not await brief.append("a", old, 0, b"stale")


async def test_ids_that_never_had_an_episode_leave_a_bounded_number_of_tombstones(opened):
    store = await opened(max_episodes=50)
    await store.create("real", b"head")
    closes = (store.close_episode(f"never{n}") for n in range(3000))
    results = await asyncio.gather(*closes, return_exceptions=True)
    assert results.count(None) == 1000
    assert all(isinstance(result, Overloaded | None) for result in results)
    for episode_id in "real", "real", f"never{results.index(None)}":
        await store.close_episode(episode_id)


async def test_the_bound_on_unknown_ids_lifts_as_they_expire(opened):
    store = await opened(max_episodes=1, expiry_seconds=0.05)
    for round_ in range(2):
        await asyncio.gather(*(store.close_episode(f"{round_}-{n}") for n in range(1000)))
        await asyncio.sleep(0.1)
        await store.sweep()
    assert what_is_stored(opened) == []


@pytest.mark.parametrize("part", ["head", "instance", 0, 1])
async def test_any_flipped_bit_damages_that_episode_alone(opened, part):
    store = await opened()
    for name in "ab":
        await store.create(name, b"h", [b"1", b"2"], instance=name.encode())
    for bit in range(48):

        def flip(entry, bit=bit):
            return (int.from_bytes(entry) ^ 1 << bit % (8 * len(entry))).to_bytes(len(entry))

        rewrite(opened, "a", part, flip)
        damaged, sound = await asyncio.gather(*map(store.read, "ab"), return_exceptions=True)
        assert isinstance(damaged, EpisodeDamaged)
        assert sound.records == [b"1", b"2"]
        rewrite(opened, "a", part, flip)
    assert (await store.read("a")).records == [b"1", b"2"]


async def test_a_whole_record_in_the_wrong_place_is_damage_and_the_episode_still_closes(opened):
    store, seen = await opened(), []
    for name in "ab":
        await store.create(name, b"head", [b"same", b"same"])
    rewrite(opened, "a", 0, lambda entry: seen.append(entry) or entry)
    for name, index in ("a", 1), ("b", 0):
        rewrite(opened, name, index, lambda _: seen[0])
        with pytest.raises(EpisodeDamaged, match=f"episode {name} .* step {index + 1}"):
            await store.read(name)
        await store.close_episode(name)
    assert await store.census(10) == (0, 0, [])


async def test_an_instance_outlives_the_other_episodes_of_it_and_a_damaged_one_is_not_reused(
    opened,
):
    store = await opened()
    for name in "ab":
        await store.create(name, b"head", instance=LARGE)
    await store.close_episode("a")
    assert (await store.read("b")).instance == LARGE
    rewrite(opened, "b", "large instance", lambda entry: entry[:-1] + b"x")
    with pytest.raises(EpisodeDamaged, match="instance"):
        await store.read("b")
    await store.create("c", b"head", instance=LARGE)
    assert (await store.read("c")).instance == LARGE


@pytest.mark.parametrize("keep_closed", [0, 60])
async def test_a_large_instance_is_stored_once_until_its_last_episode_is_gone(opened, keep_closed):
    store, names = await opened(keep_closed=keep_closed), [f"e{n}" for n in range(200)]
    for _ in range(2):  # A reset that is sent again is no further use of the instance.
        await asyncio.gather(*(store.create(name, b"head", instance=LARGE) for name in names))
    copies = 12 if len(opened.primaries) > 1 else 1  # one in each of a cluster's slots
    assert large_instances(opened) == copies
    for _ in range(2):
        await asyncio.gather(*map(store.close_episode, names[1:]))
    await store.sweep()
    assert (await store.read("e0")).instance == LARGE
    await store.close_episode("e0")
    await store.sweep()
    assert large_instances(opened) == (copies if keep_closed else 0)
    if keep_closed:
        assert (await store.read("e0", kept=True)).instance == LARGE


@pytest.mark.parametrize("opened", ["valkey", "cluster"], indirect=True)
@pytest.mark.parametrize("second", [b"small", LARGE + b"!"], ids=["small", "large"])
async def test_an_id_that_is_used_again_before_a_sweep_gets_its_new_instance(opened, second):
    brief, lasting = await opened(expiry_seconds=0.05), await opened()
    await brief.create("a", b"head", instance=LARGE)
    await asyncio.sleep(0.1)
    await lasting.create("a", b"head", instance=second)
    await lasting.sweep()
    assert (await lasting.read("a")).instance == second
    assert large_instances(opened) == (second != b"small")


async def test_ended_episodes_are_listed_as_played_until_they_are_closed(opened):
    store = await opened()
    serial = await store.create("a", b"head")
    await store.create("fork", b"head", [b"last"], ended=True)
    await store.create("open", b"head")
    assert not await store.append("a", serial, 1, b"refused", ended=True)
    ids, cursor = await all_played(store)
    assert ids == ["fork"]
    assert await store.append("a", serial, 0, b"last", ended=True)
    assert (await all_played(store, cursor))[0] == ["a"]
    for name in "a", "open":
        await store.close_episode(name)
        assert await store.read(name, kept=True) is None
    assert (await all_played(store))[0] == ["fork"]


async def test_a_kept_episode_is_closed_to_agents_and_listed_with_what_it_was_closed_with(opened):
    store = await opened(keep_closed=60, expiry_seconds=60, max_episodes=2)
    serial = await store.create("left", b"head", [b"one"], instance=b"key")
    await store.create("ended", b"head", [b"last"], ended=True)
    log, (ids, cursor) = await store.read("left"), await all_played(store)
    for number, name in enumerate(["left", "ended", "left", "unknown"]):
        await store.close_episode(name, b"close %d" % number)
    await store.sweep()
    assert (ids, (await all_played(store, cursor))[0]) == (["ended"], ["left", "ended"])
    log = log._replace(closing=b"close 0")
    assert (await store.read("left"), await store.read("left", kept=True)) == (None, log)
    assert not await store.append("left", serial, 1, b"late")
    assert await store.create("left", b"late") is Refusal.EXISTS
    assert await store.census(10) == (0, 0, [])


@pytest.mark.parametrize("keep_closed", [0, 60])
async def test_each_played_episode_is_counted_once_by_its_labels(opened, keep_closed):
    store = await opened(keep_closed=keep_closed)
    for labels in ("", "a", "b"):
        serial = await store.create(f"ends{labels}", b"head", labels=labels)
        await store.append(f"ends{labels}", serial, 0, b"last", ended=True)
        for name in ("left", "open"):
            await store.create(f"{name}{labels}", b"head", labels=labels)
    await store.create("fork", b"head", [b"last"], ended=True, labels="a")
    for name in ("ends", "endsa", "left", "lefta", "lefta", "unknown"):
        await store.close_episode(name)
    await store.sweep()
    assert await store.tallies() == {"": 2, "a": 3, "b": 1}


async def test_only_the_latest_sets_of_labels_are_counted(opened, monkeypatch):
    for module in ("sqlite_writes", "valkey"):
        monkeypatch.setattr(f"env_service.store.{module}.TALLIED_LABEL_SETS", 3)
    store = await opened()
    for number in range(200):
        await store.create(f"e{number}", b"head", ended=True, labels=str(number))
    tallies = await store.tallies()
    assert {"197", "198", "199"} <= tallies.keys()
    assert len(tallies) <= 2 * 3 * 12


async def test_keeping_and_expiry_each_run_their_own_time(opened):
    store = await opened(keep_closed=60, expiry_seconds=1)
    brief = await opened(keep_closed=0.01, expiry_seconds=60)
    for closer, name in (store, "long"), (brief, "short"):
        await brief.create(name, b"head", instance=LARGE)
        await closer.close_episode(name)
    await asyncio.sleep(0.05)
    await brief.sweep()
    assert await brief.read("short", kept=True) is None
    assert await brief.create("short", b"late") is Refusal.EXISTS
    await asyncio.sleep(1)
    await store.sweep()
    assert (await store.read("long", kept=True)).instance == LARGE
    assert await store.create("long", b"late") is Refusal.EXISTS
    assert (await all_played(store))[0] == ["long"]


async def test_nothing_is_left_of_what_has_expired(opened):
    store = await opened(keep_closed=0.05, expiry_seconds=0.05)
    names = [f"e{n}" for n in range(2400)]
    await asyncio.gather(
        *(store.create(n, b"h", [b"r"], instance=LARGE, ended=True) for n in names),
        store.create("labelled", b"h", labels="run"),
    )
    await asyncio.gather(*map(store.close_episode, names[::2]))
    await asyncio.sleep(0.1)
    await store.sweep()
    assert what_is_stored(opened) == []


async def test_a_cursor_misses_nothing_while_replicas_end_episodes(opened):
    replicas = [await opened(keep_closed=60) for _ in range(3)]

    async def play(store, names):
        for name in names:
            serial = await store.create(name, b"head")
            await store.append(name, serial, 0, b"step", ended=len(name) % 2)
            await store.close_episode(name)

    names = [f"e{n}" for n in range(600)]
    playing = asyncio.gather(*(play(replicas[n % 3], names[n::30]) for n in range(30)))
    seen, cursor, turns = [], "", 0
    while not playing.done():
        ids, cursor, _ = await replicas[turns % 3].played(cursor, 25)
        seen, turns = seen + ids, turns + 1
        await asyncio.sleep(0)
    await playing
    assert set(seen + (await all_played(replicas[0], cursor))[0]) == set(names)


@pytest.mark.parametrize("cursor", ["x", "-1", "1.2", " 1", "9" * 30, "\N{ARABIC-INDIC DIGIT ONE}"])
async def test_a_cursor_that_the_store_did_not_give_is_refused(opened, cursor):
    with pytest.raises(InvalidRequest, match="cursor"):
        await (await opened()).played(cursor, 10)


@pytest.mark.parametrize("opened", ["cluster"], indirect=True)
async def test_a_cluster_spreads_episodes_evenly_and_keeps_each_in_one_slot(opened):
    store = await opened(keep_closed=60)
    await asyncio.gather(*(store.create(f"e{n}", b"head") for n in range(3000)))
    assert all(900 < ask(primary, "DBSIZE") < 1100 for primary in opened.primaries)
    await store.close_episode("e7")
    keys = [key for key in what_is_stored(opened) if key.endswith(b":e7")]
    assert (len(keys), len(set(map(key_slot, keys)))) == (3, 1)


class TestChunks:
    """A folder here is a root, which refers to a chunk of its own and to one that all share."""

    SHARED = chunk_of(b"shared" * 1000)

    def folder(self, name):
        own = chunk_of(name.encode())
        return [self.SHARED, own, chunk_of(b"", [digest_of(self.SHARED), digest_of(own)])]

    async def stored(self, store, chunks):
        found = await store.chunks.read("shelf", [digest_of(chunk) for chunk in chunks])
        return [chunk for chunk in found if chunk]

    async def sweep(self, store):
        await asyncio.sleep(0.01)
        workspaces = Workspaces(store)
        for _ in range(3):  # A sweep stops when its time is up.
            await workspaces.sweep()

    @pytest.fixture(autouse=True)
    def quick_checks(self, monkeypatch):
        monkeypatch.setattr(base, "CHECK_HOLDERS_EVERY", 0.005)

    async def test_they_stay_while_any_episode_needs_them(self, opened):
        store, replica = await opened(), await opened()
        first, second = self.folder("first"), self.folder("second")
        for episode_id in "a", "b", "fork":
            await store.create(episode_id, b"head")
        assert await store.chunks.add("shelf", "a", first)
        assert await replica.chunks.add("shelf", "b", second[1:])
        assert await replica.chunks.hold("shelf", "fork", [digest_of(first[-1])])
        await store.close_episode("a")
        await self.sweep(replica)
        assert await self.stored(store, first + second) == first + second
        await store.close_episode("fork")
        await self.sweep(store)
        assert await self.stored(store, first[1:] + second) == second
        await store.close_episode("b")
        await self.sweep(store)
        assert not [name for name in what_is_stored(opened) if "chunk" in str(name)]

    async def test_a_closed_episode_that_is_kept_keeps_them(self, opened):
        store, folder = await opened(keep_closed=60), self.folder("kept")
        await store.create("a", b"head")
        await store.chunks.add("shelf", "a", folder)
        await store.close_episode("a")
        await self.sweep(store)
        assert await self.stored(store, folder) == folder

    async def test_those_of_a_reset_that_crashed_are_freed(self, opened):
        store = await opened()
        many = [chunk_of(b"%d" % number) for number in range(600)]
        await store.chunks.add("shelf", "never-written", many)
        for _ in range(5):
            await self.sweep(store)
        assert not [name for name in what_is_stored(opened) if "chunk" in str(name)]

    async def test_none_is_added_or_held_without_its_parts(self, opened):
        store, folder = await opened(), self.folder("broken")
        root = digest_of(folder[-1])
        assert not await store.chunks.add("shelf", "a", folder[1:])
        assert not await store.chunks.hold("shelf", "a", [root])
        assert await store.chunks.lacking("shelf", [root, digest_of(folder[1])]) == [root]

    async def test_a_hold_during_a_check_stops_the_release(self, opened):
        store, folder = await opened(), self.folder("late")
        await store.chunks.add("shelf", "a", folder)
        await asyncio.sleep(0.01)
        (due,) = await store.chunks.due()
        await store.create("a", b"head")
        assert await store.chunks.hold("shelf", "a", [digest_of(folder[-1])])
        await store.chunks.release(due)
        await self.sweep(store)
        assert await self.stored(store, folder) == folder

    async def test_one_that_is_held_again_before_it_is_freed_stays_whole(self, opened):
        store, folder = await opened(), self.folder("again")
        await store.chunks.add("shelf", "a", folder)
        await asyncio.sleep(0.01)
        await store.chunks.release(*await store.chunks.due())
        await store.create("b", b"head")
        assert await store.chunks.hold("shelf", "b", [digest_of(folder[-1])])
        await self.sweep(store)
        assert await self.stored(store, folder) == folder
