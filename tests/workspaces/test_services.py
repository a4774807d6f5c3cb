"""A workspace in the services: its folder is in the store, and all else is a cache of that."""

import shutil
import sqlite3
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from agent_client import Client, EnvironmentFailed, EpisodeDamaged
from harness.environments import FOLDER
from harness.processes import Processes, eventually
from harness.valkey_cluster import Cluster, ask
from tests.plugins.careless import call, said
from tests.workspaces import shells
from tests.workspaces.shells import is_running, needs_sandbox, process_of, sleeper

pytestmark = needs_sandbox
SOURCES = f"{shells.__file__},{FOLDER / 'files.py'}"
LISTING = "ls -lR --time-style=full-iso; find -type f | sort | xargs md5sum"
FILL = "mkdir -p a/b; head -c 5000000 /dev/urandom > a/b/big; ln -s b/big a/link; chmod +x seed"


class Stack:
    """Two replicas of the environment service on one store."""

    def __init__(self, processes, graders, kind, **options):
        self.file, self.primaries = processes.folder / "episodes.db", []
        if kind != "sqlite":
            store = processes.valkey() if kind == "valkey" else Cluster(processes, 2, 0, 60_000)
            self.primaries = getattr(store, "servers", [store])
            options["store"] = store.url
        self.services = [
            processes.env(*graders, environments=SOURCES, wait=False, **options) for _ in range(2)
        ]
        self.first, self.second = (Client(it.wait().address) for it in self.services)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.first.close()
        self.second.close()

    def stored_bytes(self):
        """Those of the store's chunks."""
        if self.primaries:
            keys = [(it, key) for it in self.primaries for key in ask(it, "KEYS", "*:chunk:*")]
            return sum(ask(primary, "STRLEN", key) for primary, key in keys)
        with closing(sqlite3.connect(self.file)) as db:
            return db.execute("SELECT total(length(data)) FROM chunks").fetchone()[0]


@pytest.fixture(scope="module")
def graders(tmp_path_factory):
    with Processes(tmp_path_factory.mktemp("graders")) as processes:
        started = [processes.grader(environments=SOURCES, wait=False) for _ in range(2)]
        yield [grader.wait() for grader in started]


@pytest.fixture(scope="module", params=["sqlite", "valkey", "cluster"])
def stack(request, graders, tmp_path_factory):
    with (
        Processes(tmp_path_factory.mktemp("stack")) as processes,
        Stack(processes, graders, request.param) as stack,
    ):
        yield stack


def test_another_replica_and_the_grader_get_the_same_folder(stack):
    episode = stack.first.reset("test/shell", seed=1)
    said(episode, "sh", command=FILL)
    listing = said(episode, "sh", command=LISTING)
    moved = stack.second.episode(episode.id)
    assert said(moved, "sh", command=LISTING) == listing
    step = moved.step(call("sh", command="echo 42 > answer"))
    assert (step.reward, step.feedback) == (1, "a\nanswer\nseed\n42\n")


def test_a_fork_has_the_folder_of_its_step_and_stores_no_copy(stack):
    episode = stack.first.reset("test/journal", seed=2)
    for line in "abc":
        said(episode, "append", line=line)
    before = stack.stored_bytes()
    forks = [stack.second.episode(episode.fork(at_step=step).id) for step in (0, 2)]
    stack.second.reset("test/journal", seed=2)
    assert stack.stored_bytes() <= before
    assert [said(fork, "append", line="x") for fork in forks] == [
        "seed 2\nx\n",
        "seed 2\na\nb\nx\n",
    ]
    assert said(episode, "write", line="d") == "seed 2\na\nb\nc\nd\n"
    assert episode.score() == 0.04


def test_a_small_change_to_a_large_file_stores_little(stack):
    episode = stack.first.reset("test/shell", seed=3)
    said(episode, "sh", command=FILL)
    before = stack.stored_bytes()
    said(episode, "sh", command="printf changed | dd of=a/b/big bs=1 seek=4500000 conv=notrunc")
    assert 0 < stack.stored_bytes() - before < 70_000


def test_a_refusal_or_a_crash_leaves_the_folder_as_it_was(stack):
    episode = stack.first.reset("test/shell", seed=4)
    assert episode.step(call("sh", command="rm seed", then="refuse")).observation.is_error
    with pytest.raises(EnvironmentFailed, match="raised RuntimeError"):
        said(episode, "sh", command="rm seed", then="crash")
    assert said(episode, "sh", command="cat *") == "0 None\n4"


def test_solve_is_graded_on_its_own_folder(stack):
    assert stack.second.solve("test/shell", seed=5).score == 1


def test_a_fork_keeps_its_folders_when_those_of_its_parent_are_freed(processes, graders):
    with Stack(processes, graders, "valkey") as stack:
        parent = stack.first.reset("test/journal", seed=9)
        for line in "abc":
            said(parent, "write", line=line)
        fork, before = parent.fork(at_step=2), stack.stored_bytes()
        parent.close()
        eventually(lambda: stack.stored_bytes() < before)
        earlier = stack.second.episode(fork.fork(at_step=1).id)
        assert said(earlier, "write", line="x") == "seed 9\na\nx\n"


def test_a_command_ends_with_its_worker_and_its_step_is_taken_once(processes, graders):
    service, sleep = processes.env(*graders, environments=SOURCES), sleeper()
    with Client(service.address) as client, ThreadPoolExecutor(1) as thread:
        episode = client.reset("test/shell")
        command = f"echo x >> seed; setsid {sleep} & sleep 3; cat seed"
        result = thread.submit(said, episode, "sh", command=command)
        sleeping = eventually(lambda: process_of(sleep))
        worker = next(it for it in sleeping.parents() if "deskgym.runtime" in it.cmdline())
        worker.kill()
        assert result.result() == "0 None\n0x\n"
        assert not is_running(sleep)


@pytest.fixture
def own_temporary_folder(monkeypatch):
    with tempfile.TemporaryDirectory() as folder:
        monkeypatch.setenv("TMPDIR", folder)
        yield Path(folder)


def test_an_episode_outlasts_its_service_and_its_caches(processes, graders, own_temporary_folder):
    service = processes.env(*graders, environments=SOURCES)
    with Client(service.address) as client:
        episode = client.reset("test/journal", seed=6)
        said(episode, "append", line="a")
        service.kill()
        eventually(lambda: not list(own_temporary_folder.iterdir()))
        service.start()
        assert said(episode, "append", line="b") == "seed 6\na\nb\n"
        for chunk in own_temporary_folder.glob("*/chunks/*"):
            chunk.unlink()
        assert said(episode, "spoil") == "Undone."
        assert said(episode, "append", line="c") == "seed 6\na\nb\nc\n"
        service.stop()
    assert not list(own_temporary_folder.iterdir())


def test_a_damaged_chunk_fails_only_its_episode(processes, graders):
    with Stack(processes, graders, "sqlite") as stack:
        whole, spoiled = (stack.first.reset("test/journal", seed=seed) for seed in (7, 8))
        with closing(sqlite3.connect(stack.file, isolation_level=None)) as db:
            db.execute("UPDATE chunks SET data = data || 'x' WHERE instr(data, ?)", [b"seed 8"])
        with pytest.raises(EpisodeDamaged, match="fails its checksum"):
            said(stack.second.episode(spoiled.id), "append", line="a")
        assert said(stack.second.episode(whole.id), "append", line="a") == "seed 7\na\n"


def test_without_bubblewrap_only_that_scenario_is_refused(processes, graders, monkeypatch):
    monkeypatch.setenv("PATH", str(processes.folder))
    assert shutil.which("bwrap") is None
    with Client(processes.env(*graders, environments=SOURCES).address) as client:
        with pytest.raises(EnvironmentFailed, match=r"is refused: .*apt install bubblewrap"):
            client.reset("test/shell")
        assert client.reset("classic/inbox-easy").id
