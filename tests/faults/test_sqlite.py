"""What can happen to a store's file."""

import asyncio
import shutil
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import psutil
import pytest

from agent_client import Client, EpisodeDamaged
from env_service.store.base import Retention
from env_service.store.sqlite import SqliteStore
from tests.episodes import SCENARIO, finish, refusal, step
from tests.processes import Processes, eventually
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
    ],
)
def test_a_damaged_log_is_an_error_and_harms_no_other(env, db, episode, undisturbed, damage):
    db.execute(f"{damage} WHERE serial = (SELECT serial FROM episodes WHERE id = ?)", (episode.id,))
    with Client(env.address) as client:
        with pytest.raises(EpisodeDamaged, match=episode.id):
            client.episode(episode.id)
        assert finish(client.reset(SCENARIO)) == undisturbed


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
        "format 3": (user_version, (3).to_bytes(4)),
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
