"""How often a class's code runs, and how much memory the service takes for it."""

import asyncio
from collections import Counter

import psutil
import pytest

from agent_client import AsyncClient, EnvironmentFailed
from deskgym.authoring import Environment
from deskgym.runtime.play import is_graded_at_end
from tests.plugins.careless import call, said, served, write

NOTE = """
def note(what):
    with (HERE / "ran.log").open("a") as ran:
        print(what, file=ran)
"""


def ran(folder):
    return Counter((folder / "ran.log").read_text().splitlines())


READS_HISTORY = """
@tool
def recall(self, word: str) -> str:
    note(f"tool {word}")
    return " ".join(step.call.arguments["word"] for step in self.history)

def grade(self):
    note(f"grade {len(self.history)}")
    return sum(step.call.arguments["word"] != "-" for step in self.history) / 50
"""


@pytest.mark.parametrize("cache_mb", [256, 0])
def test_code_that_reads_the_history_runs_once_a_step(tmp_path, cache_mb):
    with served(write(tmp_path / "a.py", READS_HISTORY, NOTE), cache_mb=cache_mb) as client:
        episode = client.reset("case")
        for number in range(30):
            step = episode.step(call("recall", word=str(number)))
            assert step.observation.message == " ".join(map(str, range(number)))
            assert step.score == (number + 1) / 50
        assert set(ran(tmp_path).values()) == {1}
        fork = episode.fork(3)
        assert fork.step(call("recall", word="-")).score == 3 / 50
        assert said(fork, "recall", word="x") == "0 1 2 -"


def test_a_step_that_was_never_stored_is_in_no_later_history(tmp_path):
    refusing = "assert self.history[-1].call.arguments['word'] != '!'\n    return sum("
    members = READS_HISTORY.replace("return sum(", refusing)
    with served(write(tmp_path / "a.py", members, NOTE)) as client:
        episode = client.reset("case")
        said(episode, "recall", word="1")
        with pytest.raises(EnvironmentFailed):
            episode.step(call("recall", word="!"))
        assert episode.step(call("recall", word="-")).score == 1 / 50
        assert episode.step(call("recall", word="2")).score == 2 / 50


def test_the_history_is_right_even_if_nothing_shows_that_it_is_read(tmp_path):
    members = """
        @tool
        def count(self) -> int:
            try:
                return len(getattr(self, "his" + "tory"))
            except BaseException:
                return -1
    """
    with served(write(tmp_path / "a.py", members)) as client:
        episode = client.reset("case")
        assert [said(episode, "pid") and said(episode, "count") for _ in "12"] == ["1", "3"]


AT_END = """
graded_at_end = True

@tool
def spoil(self) -> None:
    self.state["score"] = None

def grade(self):
    note("grade")
    return 1
"""


def test_a_class_that_is_graded_at_the_end_is_graded_once(tmp_path):
    with served(write(tmp_path / "a.py", AT_END, NOTE)) as client:
        episode = client.reset("case")
        assert [episode.step(call("pid")).reward for _ in range(3)] == [0, 0, 0]
        with pytest.raises(EnvironmentFailed, match="the state"):
            episode.step(call("spoil"))
        assert (episode.finish().reward, ran(tmp_path)) == (1, {"grade": 1})


def test_a_subclass_with_another_grade_is_graded_at_every_step():
    class AtEnd(Environment):
        graded_at_end = True

    class Longer(AtEnd):
        max_steps = 9

    class Running(AtEnd):
        def grade(self):
            return 0

    assert [is_graded_at_end(cls) for cls in (AtEnd, Longer, Running)] == [True, True, False]


COUNTS_READS = """
from pydantic import model_validator

class Day(BaseModel):
    text: str

    @model_validator(mode="after")
    def noted(self):
        note(self.text[:9])
        return self
"""


def test_a_thousand_large_instances_in_play_are_not_read_again_at_each_step(tmp_path):
    made = "Day.model_construct(text=str(seed).ljust(200_000))"
    file = write(
        tmp_path / "a.py", "graded_at_end = True", NOTE + COUNTS_READS, "case", "Day", made
    )
    with served(file) as client:
        episodes = [client.reset("case", seed) for seed in range(1000)]
        for episode in episodes * 3:
            episode.step(call("pid"))
    # A busy machine can move an episode to another worker, which reads its instance once more.
    assert sum(ran(tmp_path).values()) < 2500


LARGE = """
@tool
def fill(self, size: int) -> None:
    self.state.clear()
    self.state[os.urandom(size // 2).hex()] = 1
"""


@pytest.mark.parametrize(
    ("callers", "instance", "state"), [(40, 16 * 2**20 - 2, 2), (256, 1, 2 * 2**20 - 20)]
)
async def test_callers_with_large_instances_or_states_wait_their_turn(
    processes, tmp_path, callers, instance, state
):
    file = write(tmp_path / "a.py", LARGE, instance="str", made=f"str(seed).ljust({instance})")
    grader = processes.grader(wait=False, environments=file)
    env = processes.env(grader, environments=file, cache_mb=64, sqlite_synchronous="normal")
    service, peak = psutil.Process(env.pid), 0
    idle = service.memory_info().rss

    async def play(client, seed):
        async with await client.reset("case", seed) as episode:
            for _ in range(2):
                await episode.step(call("fill", size=state))

    async with AsyncClient(env.address, timeout=280) as client:
        playing = asyncio.gather(*(play(client, seed) for seed in range(callers)))
        while not playing.done():
            peak = max(peak, service.memory_info().rss)
            await asyncio.sleep(0.02)
        await playing
    assert peak - idle < (64 + 300) * 2**20  # the cache, and the margin that the manual states
