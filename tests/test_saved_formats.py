"""Stores and scenario files of every released format still open. Never edit one to pass a test.

Saved runs are opened in tests/deskgym_tools/evaluation/test_saved_runs.py.
"""

import json
import shutil
import sqlite3
import subprocess
import sys
from base64 import b64decode
from collections import defaultdict
from contextlib import closing
from pathlib import Path

import pytest
from redis import Redis, RedisCluster

from agent_client import Client, EpisodeNotFound
from deskgym.errors import SetupError
from deskgym.runtime.workspace.sandbox import sandbox_fault
from deskgym.v1.episode_pb2 import Instance
from env_service.scenarios.catalog import Catalog
from env_service.store import sqlite_file
from harness.processes import Processes, eventually, flags, free_port
from harness.valkey_cluster import Cluster
from tests.episodes import SCENARIO, finish, refusal, step
from tests.fixtures.make_stores import LONGEST_EXPIRY, SOURCES
from tests.scrape import is_serving

FIXTURES = Path(__file__).with_name("fixtures")
STORES = [
    (path.parent.name, path.name.partition(".")[0])
    for path in sorted(FIXTURES.glob("stores-*/*.expected.json"))
]


@pytest.fixture(scope="module")
def grader(tmp_path_factory):
    with Processes(tmp_path_factory.mktemp("formats")) as processes:
        yield processes.grader(environments=SOURCES)


def restore(processes, folder, kind):
    if kind == "sqlite":
        return f"sqlite:///{shutil.copy(folder / 'sqlite.db', processes.folder)}"
    if kind == "cluster":
        store = Cluster(processes, shards=2, replicas=0, node_timeout=60_000)
        server = RedisCluster("127.0.0.1", store.servers[0].port)
    else:
        store = processes.valkey()
        server = Redis(port=store.port)
    keys = defaultdict(dict, json.loads((folder / f"{kind}.json").read_text()))
    with server:
        for key, fields in keys["hashes"].items():
            server.hset(key, mapping=fields)
        for key, scores in keys["sorted_sets"].items():
            server.zadd(key, scores)
        for key, entries in keys["lists_in_base64"].items():
            server.rpush(key, *map(b64decode, entries))
        for key, fields in keys["hashes_in_base64"].items():
            server.hset(key, mapping={b64decode(k): b64decode(v) for k, v in fields.items()})
        for key, scores in keys["sorted_sets_in_base64"].items():
            server.zadd(key, {b64decode(member): score for member, score in scores.items()})
        for key, members in keys["sets_in_base64"].items():
            server.sadd(key, *map(b64decode, members))
        for key, value in keys["strings_in_base64"].items():
            server.set(key, b64decode(value))
    return store.url


def assert_same(step, saved):
    grade = {name: value for name, value in saved.items() if name != "action"}
    assert {name: getattr(step, name) for name in grade} == grade


@pytest.mark.parametrize(("folder", "kind"), STORES)
def test_a_saved_store_gives_its_histories_and_plays_on(processes, grader, folder, kind):
    expected = json.loads((FIXTURES / folder / f"{kind}.expected.json").read_text())
    if "workspace" in expected and (fault := sandbox_fault()):
        pytest.skip(fault)
    store = restore(processes, FIXTURES / folder, kind)
    service = processes.env(
        grader, store=store, expiry_seconds=LONGEST_EXPIRY, environments=SOURCES
    )
    with Client(service.address) as client:
        live = {episode.id for episode in client.activity().episodes}
        assert live == {saved["about"]["id"] for saved in expected.values()}
        for saved in expected.values():
            episode = client.episode(saved["about"]["id"])
            assert {name: getattr(episode, name) for name in saved["about"]} == saved["about"]
            history = episode.history()
            for action, taken, was in zip(
                history.actions, history.steps, saved["steps"], strict=True
            ):
                assert action == type(action)(**was["action"])
                assert_same(taken, was)
            if episode.scenario.startswith("office/"):
                assert episode.fork().history() == history  # Its rules may be gone.
            elif "next" in saved:
                for copy in episode.fork(), episode:
                    assert_plays_on(copy, saved)
        with pytest.raises(EpisodeNotFound):
            client.reset("classic/tasks-easy", episode_id="closed")


def assert_plays_on(episode, saved):
    steps = [episode.step(was["action"]) for was in saved["next"]]
    assert episode.done
    assert episode.history().steps[len(saved["steps"]) :] == steps
    began = saved["about"]["rules_version"]
    latest = {"tasks": "2", "life": "3"}.get(episode.family)
    is_old = latest is not None and began.partition("+")[0] != latest
    is_corrected = is_old and bool(steps)
    for _ in range(2):
        assert episode.rules_version == began + f"->{latest}" * is_corrected
        episode.refresh()
    if not is_corrected:  # Corrected rules may pay otherwise.
        for taken, was in zip(steps, saved["next"], strict=True):
            assert_same(taken, was)
    episode.close()


def test_a_migration_that_fails_halfway_leaves_the_file_as_it_was(tmp_path, monkeypatch):
    def contents():
        with closing(sqlite3.connect(file)) as db:
            return list(db.iterdump()), db.execute("PRAGMA user_version").fetchone()

    file = shutil.copy(FIXTURES / "stores-9146f16/sqlite.db", tmp_path)
    before = contents()
    monkeypatch.setitem(sqlite_file._MIGRATIONS, 2, (*sqlite_file._MIGRATIONS[2], "FAIL"))
    with pytest.raises(SetupError):
        sqlite_file.SqliteFile(file, "normal")
    assert contents() == before


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    """The source of the last release that wrote format 1."""
    folder = tmp_path_factory.mktemp("release")
    command = ["git", "archive", "9146f16", "deskgym", "env_service"]
    archive = subprocess.run(command, cwd=FIXTURES.parents[1], capture_output=True)
    if archive.returncode:
        pytest.skip("needs the repository's history")
    subprocess.run(["tar", "-x"], cwd=folder, input=archive.stdout, check=True)
    return folder


@pytest.mark.parametrize("kind", ["sqlite", "valkey"])
def test_an_old_replica_stops_writing_when_a_new_one_starts_and_no_step_is_lost(
    processes, grader, release, undisturbed, kind
):
    store = processes.valkey().url if kind == "valkey" else f"sqlite:///{processes.folder}/s.db"
    port = free_port()
    options = {"listen": f"127.0.0.1:{port}", "grader": grader.address, "store": store}
    command = [sys.executable, "-P", "-m", "env_service", *flags(options)]
    old = processes.start(command, port, env={"PYTHONPATH": str(release)})
    with Client(old.address) as client:
        episode = client.reset(SCENARIO)
        step(episode)
        new = processes.env(grader, store=store)
        refusal(old.address, episode, "store_unavailable")
    eventually(lambda: not is_serving(old))
    with Client([old.address, new.address]) as client:
        assert finish(client.episode(episode.id)).steps == undisturbed.steps
        assert finish(client.reset(SCENARIO)).steps == undisturbed.steps
    old.kill()
    assert old.start(wait=False).popen.wait(120) == 1
    assert "format 3" in old.log.read_text().splitlines()[-1]


@pytest.fixture(scope="module")
def catalog():
    return Catalog(FIXTURES / "scenarios-format-1")


def drawn(catalog, scenario, seed=0):
    return Instance.FromString(catalog.get(scenario).draw(seed, "train").data)


# Saved runs hold these hashes, and `rescore` and `compare` find their instances by them.
@pytest.mark.parametrize(
    ("family", "content"),
    [("inbox", "f9a44c2bbc90"), ("tasks", "ca192a6a4714")],
)
def test_a_saved_scenario_file_gives_the_same_instance(catalog, family, content):
    assert catalog.get(f"custom/{family}").version.partition("+")[2] == content


def test_a_saved_life_file_opens(catalog):
    life = drawn(catalog, "custom/life").life
    assert life.user_message.startswith("I write best in the morning.")
    assert [task.task_id for task in life.tasks] == ["chapter", "run"]


def test_a_saved_situations_file_still_reaches_the_generator(catalog):
    inboxes = (drawn(catalog, "gen/inbox-hard", seed).inbox for seed in range(30))
    assert any("Broken again" in email.subject for inbox in inboxes for email in inbox.emails)
