"""`LocalEpisode` plays a live class as the services do."""

import os
import random
import runpy
import tracemalloc

import pytest

from deskgym.authoring import LocalEpisode
from deskgym.authoring.definition import definition_of
from deskgym.errors import EnvironmentFailed, EpisodeLost
from deskgym.runtime import jobs
from deskgym.runtime.live.living import Living
from deskgym.runtime.play import Care, generate, run_now
from deskgym.runtime.seeding import callers_draws_kept
from tests.live.ledgers import Ledgers
from tests.plugins.careless import said, served

MEMBERS = """
@tool
def draw(self) -> list[float]:
    return [random.random(), self.draws.random(), len(self.history)]
@tool
def write(self, text: str) -> str:
    with open("file.txt", "a") as file:
        file.write(text)
    return Path("file.txt").read_text()
@tool
def crash(self) -> str:
    self.rows.append(99)
    raise KeyError("oops")
"""
ONE_TASK = """
async def start(self):
    self.rows, self.task = [], asyncio.current_task()
    return "Go."
async def after_step(self):
    assert asyncio.current_task() is self.task
"""


def loaded(ledgers):
    return runpy.run_path(str(ledgers.file))["Ledger"]


@pytest.mark.parametrize("more", ["", ONE_TASK], ids=["sync", "async"])
def test_it_gives_what_a_stack_gives_and_leaves_the_caller_alone(tmp_path, more):
    ledgers = Ledgers(tmp_path, MEMBERS, more)
    with served(ledgers.file) as client:
        episode = client.reset("ledger", 5)
        expected = [said(episode, "draw") for _ in range(3)]

    before = random.getstate(), os.getcwd()
    cls = loaded(ledgers)
    with LocalEpisode(cls, 5) as first, LocalEpisode(cls, 5) as second:
        draws = [episode.call("draw") for _ in range(3) for episode in (first, second)]
        assert draws[::2] == draws[1::2] == expected
        assert (first.call("write", text="a"), second.call("write", text="b")) == ("a", "b")
        assert first.solve().value == 1
    assert (random.getstate(), os.getcwd()) == before
    folders = [folder for pid, folder in ledgers.noted("close") if pid == os.getpid()]
    assert len(folders) == 2
    assert not any(folder.exists() for folder in folders)


def test_an_exception_comes_to_the_caller_and_the_episode_goes_on_without_it(tmp_path):
    with LocalEpisode(loaded(Ledgers(tmp_path, MEMBERS))) as episode:
        episode.call("write", text="a")
        with pytest.raises(KeyError, match="oops"):
            episode.call("crash")
        assert episode.call("write", text="b") == "ab"
        assert episode.call("add", amount=1) == "[1] 1"


def test_a_class_that_is_not_deterministic_is_lost_after_an_exception(tmp_path):
    with LocalEpisode(loaded(Ledgers(tmp_path, MEMBERS, "deterministic = False"))) as episode:
        with pytest.raises(KeyError):
            episode.call("crash")
        with pytest.raises(EpisodeLost):
            episode.call("add", amount=1)


def test_solve_is_not_given_an_empty_history_in_place_of_one_that_is_too_long(tmp_path):
    long_results = "max_steps = 100\n@tool\ndef dump(self) -> str:\n    return 'x' * 500_000\n"
    definition = definition_of(loaded(Ledgers(tmp_path, long_results)))
    living = Living({("ledger", 1): definition}, Care())
    with callers_draws_kept():
        run_now(living.run(jobs.Start("ledger", 1, generate(definition, 0, "train", b""), b"")))
        for _ in range(70):
            run_now(living.run(jobs.Turn("dump", "{}", b"", is_last=False)))
        with pytest.raises(EnvironmentFailed, match="history"):
            run_now(living.run(jobs.SolveLive(["add"], b"")))


def test_a_live_object_keeps_no_copies_of_its_earlier_states(tmp_path):
    members = """
        graded_at_end = True
        max_steps = 100
        @tool
        def fill(self) -> None:
            self.state.update({str(n): n + len(self.state) for n in range(1000)})
    """
    definition = definition_of(loaded(Ledgers(tmp_path, members)))
    living = Living({("ledger", 1): definition}, Care())
    with callers_draws_kept():
        run_now(living.run(jobs.Start("ledger", 1, generate(definition, 0, "train", b""), b"")))
        tracemalloc.start()
        try:
            for _ in range(70):
                run_now(living.run(jobs.Turn("fill", "{}", b"", is_last=False)))
            held, _ = tracemalloc.get_traced_memory()
        finally:
            tracemalloc.stop()
    assert held < 1_000_000  # Each parsed copy takes about 100 kB.
