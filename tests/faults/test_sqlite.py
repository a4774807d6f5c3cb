"""What can happen to a store's file."""

import asyncio
import itertools
import os
import shutil
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import pairwise

import psutil
import pytest

from agent_client import AsyncClient, Client, EpisodeDamaged, Unavailable
from deskgym.settings import EnvSettings
from env_service.store import open_store, sqlite, sqlite_checkpoints, sqlite_file
from env_service.store.base import Retention
from env_service.store.sqlite import SqliteStore
from env_service.store.sqlite_file import SqliteFile
from harness.processes import Processes, eventually
from tests.episodes import SCENARIO, finish, refusal, step
from tests.scrape import is_serving


@pytest.fixture(scope="module")
def stack(tmp_path_factory):
    with Processes(tmp_path_factory.mktemp("sqlite")) as processes:
        env, grader = processes.pair()
        env.file = processes.folder / "episodes.db"
        yield env, grader


@pytest.fixture
def env(stack):
    return stack[0]


@pytest.fixture
def episode(env):
    with Client(env.address) as client:
        episode = client.reset(SCENARIO)
        step(episode)
        yield episode


@pytest.fixture
def db(env):
    with closing(sqlite3.connect(env.file, timeout=60, isolation_level=None)) as db:
        yield db


def test_acknowledged_steps_survive_a_kill(env, episode, undisturbed):
    env.kill()
    env.start()
    assert episode.history().steps == undisturbed.steps[:1]
    assert finish(episode) == undisturbed


def test_a_full_disk_fails_steps_until_there_is_room(env, episode, undisturbed):
    # No file of the process can grow, not even its log.
    process = psutil.Process(env.pid)
    room = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (0, room[1]))
    try:
        assert "the store failed" in str(refusal(env.address, episode, "store_unavailable"))
        eventually(lambda: not is_serving(env))
        assert episode.history().steps == undisturbed.steps[:1]
    finally:
        process.rlimit(psutil.RLIMIT_FSIZE, room)
    assert finish(episode) == undisturbed
    eventually(lambda: is_serving(env))


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE records SET record = x'ffffffff'",
        "UPDATE records SET record = x''",
        "DELETE FROM records",
        "UPDATE heads SET head = x'ffffffff'",
        "UPDATE heads SET head = x''",
        "DELETE FROM heads",
        "UPDATE records SET record = 7",
        "UPDATE episodes SET length = 0",
    ],
)
def test_a_damaged_log_is_an_error_and_harms_no_other(env, db, episode, undisturbed, damage):
    db.execute(f"{damage} WHERE serial = (SELECT serial FROM episodes WHERE id = ?)", (episode.id,))
    with Client(env.address) as client:
        with pytest.raises(EpisodeDamaged, match=episode.id):
            client.episode(episode.id)
        assert finish(client.reset(SCENARIO)) == undisturbed


async def test_a_store_that_fills_its_disk_can_still_free_itself(stack, processes, undisturbed):
    env = processes.env(stack[1])

    def restart_on_a_small_disk():
        env.kill()
        env.start(wait=False)
        psutil.Process(env.pid).rlimit(psutil.RLIMIT_FSIZE, (2**20, 2**20))
        env.wait()

    async def fill():
        started = []
        async with AsyncClient(env.address, timeout=1) as hasty:
            while True:
                resets = [hasty.reset(SCENARIO, episode_id=next(ids)) for _ in range(100)]
                results = await asyncio.gather(*resets, return_exceptions=True)
                started += [each.id for each in results if not isinstance(each, Unavailable)]
                if any("disk is nearly full" in str(each) for each in results):
                    return started

    ids = map("episode-{}".format, itertools.count())
    restart_on_a_small_disk()
    started = await fill()
    restart_on_a_small_disk()
    with Client(env.address) as client:
        assert finish(client.episode(started[0])) == undisturbed
        eventually(lambda: is_serving(env))
        for episode_id in started[: len(started) // 2]:
            client.episode(episode_id).close()
        assert finish(client.reset(SCENARIO)) == undisturbed


@pytest.mark.parametrize("name", ["episodes.db", "episodes.db-wal"])
def test_no_step_is_acknowledged_to_a_file_that_was_deleted(stack, processes, name):
    env = processes.env(stack[1])
    with Client(env.address) as client:
        episode = client.reset(SCENARIO)
        (processes.folder / name).unlink()
        assert f"{name} was deleted" in str(refusal(env.address, episode, "store_unavailable"))
    eventually(lambda: not is_serving(env))


async def test_a_file_that_was_replaced_is_noticed_by_the_next_sweep(tmp_path):
    store = SqliteStore(str(tmp_path / "s.db"), "normal", Retention(60, 100), None)
    (tmp_path / "other.db").touch()
    (tmp_path / "other.db").replace(tmp_path / "s.db")
    for call in store.sweep, lambda: store.create("a", b"head"):
        with pytest.raises(Unavailable, match="replaced"):
            await call()
    await store.close()


def test_a_running_service_leaves_a_file_alone_once_a_later_release_has_migrated_it(
    env, db, episode, undisturbed
):
    db.execute("PRAGMA user_version = 4")
    try:
        assert "format 4" in str(refusal(env.address, episode, "store_unavailable"))
    finally:
        db.execute("PRAGMA user_version = 3")
    assert finish(episode) == undisturbed


async def test_by_default_a_step_waits_for_the_disk_and_the_event_loop_does_not(
    tmp_path, monkeypatch
):
    store = await open_store(EnvSettings(store=f"sqlite:///{tmp_path}/s.db"), None)
    assert store._file.db.execute("PRAGMA synchronous").fetchone() == (2,)  # full
    serial = await store.create("a", b"head")
    syncing, synced, commit = threading.Event(), threading.Event(), sqlite._commit
    monkeypatch.setattr(sqlite, "_commit", lambda db: (syncing.set(), synced.wait(60), commit(db)))
    step = store.append("a", serial, 0, b"step")
    await asyncio.to_thread(syncing.wait, 60)
    assert ((await store.read("a")).length, step.done()) == (0, False)
    synced.set()
    assert await step
    assert (await store.read("a")).length == 1
    await store.close()


@pytest.mark.parametrize(("synchronous", "on_commit"), [("normal", 0), ("full", 1)])
def test_a_sync_asks_macos_to_reach_the_drive(tmp_path, synchronous, on_commit):
    with closing(SqliteFile(str(tmp_path / "s.db"), synchronous).db) as db:
        assert db.execute("PRAGMA fullfsync").fetchone() == (on_commit,)
        assert db.execute("PRAGMA checkpoint_fullfsync").fetchone() == (1,)


async def test_a_commit_deletes_few_records_however_long_the_logs_that_are_gone(tmp_path):
    # All that a commit changes must fit in the write-ahead log, on a disk that may be nearly full.
    store = SqliteStore(str(tmp_path / "s.db"), "normal", Retention(60, 100), None)
    await asyncio.gather(*(store.create(name, b"head", [b"step"] * 5000) for name in "abcd"))
    await asyncio.gather(*map(store.close_episode, "abcd"))
    with closing(sqlite3.connect(tmp_path / "s.db")) as db:
        sweeping, left = asyncio.create_task(store.sweep()), [20_000]
        while not sweeping.done():
            await asyncio.sleep(0)
            left += db.execute("SELECT count(*) FROM records").fetchone()
        assert left[-1] == 0
        assert max(before - after for before, after in pairwise(left)) <= 4096
    await store.close()


async def test_the_log_starts_over_while_writes_never_pause(tmp_path, monkeypatch):
    # So that only the thread makes checkpoints.
    monkeypatch.setattr(sqlite_file.SqliteFile, "room", lambda _: sqlite_file._AMPLE)
    monkeypatch.setattr(sqlite_checkpoints, "_LONG_LOG", 10)
    store = SqliteStore(str(tmp_path / "s.db"), "normal", Retention(60, 100), None)
    store._file.db.execute("PRAGMA wal_autocheckpoint = 0")
    serial, steps = await store.create("a", b"head"), 0
    with (tmp_path / "s.db-wal").open("rb", buffering=0) as log:
        async with asyncio.timeout(60):
            while int.from_bytes(os.pread(log.fileno(), 4, 12)) < 2:  # how often it has restarted
                assert await store.append("a", serial, steps, b"step")
                steps += 1
    assert (await store.read("a")).records == [b"step"] * steps
    await store.close()


async def test_an_instance_is_deleted_with_the_last_episode_that_uses_it(tmp_path):
    store = SqliteStore(str(tmp_path / "s.db"), "normal", Retention(60, 100), None)
    instance = bytes(2**15)
    for name in "ab":
        await store.create(name, b"head", [b"step"], instance=instance)
    await store.close_episode("a")
    assert (await store.census(10)).recent == ["b"]
    await store.sweep()
    assert (await store.read("b")).instance == instance
    await store.close_episode("b")
    await store.sweep()
    with closing(sqlite3.connect(tmp_path / "s.db")) as db:
        for table in ("heads", "records", "uses", "instances", "leftovers"):
            assert db.execute(f"SELECT count(*) FROM {table}").fetchone() == (0,), table
    await store.close()


async def test_episodes_of_one_instance_share_one_copy(tmp_path):
    store = SqliteStore(str(tmp_path / "s.db"), "normal", Retention(60, 100), None)
    for number in range(32):
        await store.create(f"e{number}", b"head", instance=bytes(2**20))
    await store.close()
    assert (tmp_path / "s.db").stat().st_size < 2 * 2**20


def test_workers_that_start_at_once_all_open_a_new_file(tmp_path):
    together = threading.Barrier(4)

    async def open_store(path):
        together.wait()
        await SqliteStore(str(path), "normal", Retention(60, 1), None).close()

    with ThreadPoolExecutor(4) as pool:
        for number in range(40):
            list(pool.map(asyncio.run, [open_store(tmp_path / f"{number}.db") for _ in range(4)]))


def overwrite(path, offset, data):
    with path.open("r+b") as file:
        file.seek(offset)
        file.write(data)


def test_a_file_that_cannot_be_used_is_left_alone_and_named_in_one_line(stack, db, processes):
    # Offsets in SQLite's header. A file mode would not make it read-only for root.
    write_version, user_version, application_id, first_page = 18, 60, 68, 100
    damages = {
        "readonly": (write_version, b"\x03"),
        "format 4": (user_version, (4).to_bytes(4)),
        "some other program": (application_id, b"else"),
        "not a database": (0, b"Dear diary"),
        "malformed": (first_page, b"\xff" * 8000),
    }
    sound = processes.folder / "sound.db"
    db.execute("VACUUM INTO ?", (str(sound),))
    starts = []
    for number, (cause, damage) in enumerate(damages.items()):
        path = shutil.copy(sound, processes.folder / f"{number}.db")
        overwrite(path, *damage)
        before = path.read_bytes()
        env = processes.env(stack[1], store=f"sqlite:///{path}", wait=False)
        starts.append((env, cause, path, before))
    for env, cause, path, before in starts:
        assert env.popen.wait(200) == 1
        (line,) = env.log.read_text().splitlines()
        assert cause in line
        assert path.read_bytes() == before
