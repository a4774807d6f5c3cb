"""A live episode's process is only a cache of its log."""

import pytest

from deskgym.errors import EnvironmentFailed, EpisodeLost, InvalidAction, InvalidRequest
from harness.processes import eventually
from tests.live.ledgers import Ledgers, is_running, kill
from tests.plugins.careless import call, said, served

FAULTS = """
timeout = 2
@tool
def crash(self) -> str:
    self.rows.append(99)
    raise KeyError("secret")
@tool
def die(self) -> str:
    note("die")
    os._exit(1)
@tool
def hang(self) -> str:
    time.sleep(60)
@tool
def draw(self) -> float:
    return random.random()
@tool
def clock(self) -> int:
    return time.time_ns()
@tool
def hide_clock(self) -> str:
    self.state["at"] = time.time()
    return "Hidden."
@tool
def write(self, text: str) -> str:
    with open("file.txt", "a") as file:
        file.write(text)
    return Path("file.txt").read_text()
"""
AWAITING = """
async def after_step(self):
    await asyncio.sleep(0)
"""


@pytest.fixture(scope="module", params=["", AWAITING], ids=["sync", "async"])
def stack(request, tmp_path_factory):
    ledgers = Ledgers(tmp_path_factory.mktemp("live"), FAULTS, request.param)
    with served(ledgers.file) as client:
        yield ledgers, client


def test_episodes_share_no_object_module_data_or_file(stack):
    _, client = stack
    first, second = client.reset("ledger"), client.reset("ledger")
    assert said(first, "add", amount=1) == "[1] 1"
    assert said(second, "add", amount=2) == "[2] 1"
    assert said(first, "add", amount=3) == "[1, 3] 2"
    assert (said(first, "write", text="a"), said(second, "write", text="b")) == ("a", "b")
    assert (first.score(), second.score()) == (0.4, 0.2)


def test_a_killed_process_is_brought_back_with_its_files_and_draws(stack):
    ledgers, client = stack
    seen = []
    for is_killed in (False, True):
        episode = client.reset("ledger", seed=4)
        results = [said(episode, "draw"), said(episode, "write", text="a")]
        said(episode, "add", amount=1)
        if is_killed:
            kill(ledgers.last_pid())
            folder = ledgers.noted("add")[-1][1]
            eventually(lambda folder=folder: not folder.exists())
        results += [said(episode, "draw"), said(episode, "write", text="b")]
        seen.append([*results, said(episode, "add", amount=2)])
    assert seen[0] == seen[1]
    assert seen[0][0] != seen[0][2]
    assert seen[0][3:] == ["ab", "[1, 2] 2"]


def test_a_fork_and_its_parent_go_their_own_ways(stack):
    _, client = stack
    parent = client.reset("ledger")
    said(parent, "add", amount=1)
    said(parent, "add", amount=2)
    fork = parent.fork(1)
    assert said(fork, "add", amount=7) == "[1, 7] 2"
    assert said(parent, "add", amount=3) == "[1, 2, 3] 3"


def test_a_refusal_rolls_nothing_back_and_is_replayed(stack):
    _, client = stack
    episode = client.reset("ledger")
    assert episode.step(call("add", amount=-1)).observation.is_error
    assert said(episode.fork(), "add", amount=2) == said(episode, "add", amount=2) == "[-1, 2] 2"


def test_wrong_arguments_keep_the_process(stack):
    ledgers, client = stack
    episode = client.reset("ledger")
    said(episode, "add", amount=1)
    pid = ledgers.last_pid()
    with pytest.raises(InvalidAction):
        episode.step(call("add", amount="many"))
    said(episode, "add", amount=1)
    assert ledgers.last_pid() == pid


@pytest.mark.parametrize(
    ("tool", "cause"),
    [("crash", "raised KeyError"), ("die", "ended its process"), ("hang", "timeout of 2 s")],
)
def test_a_call_that_fails_leaves_no_trace(stack, tool, cause):
    _, client = stack
    episode = client.reset("ledger")
    said(episode, "add", amount=1)
    with pytest.raises(EnvironmentFailed, match=cause) as raised:
        episode.step(call(tool))
    assert "secret" not in str(raised.value)
    assert said(episode, "add", amount=2) == "[1, 2] 2"


@pytest.mark.parametrize(("tool", "what"), [("clock", "result"), ("hide_clock", "state")])
def test_a_replay_that_goes_otherwise_loses_the_episode_and_names_the_step(stack, tool, what):
    ledgers, client = stack
    episode = client.reset("ledger")
    said(episode, "add", amount=1)
    said(episode, tool)
    kill(ledgers.last_pid())
    with pytest.raises(EpisodeLost, match=rf"step 2 \(`{tool}`\).*another {what}"):
        episode.step(call("add", amount=1))
    assert len(client.episode(episode.id).history().steps) == 2


@pytest.mark.parametrize("how", ["finish", "close"])
def test_the_process_and_its_folder_end_with_the_episode(stack, how):
    ledgers, client = stack
    episode = client.reset("ledger")
    said(episode, "add", amount=1)
    pid, folder = ledgers.noted("add")[-1]
    getattr(episode, how)()
    eventually(lambda: not is_running(pid) and not folder.exists())
    assert (pid, folder) in ledgers.noted("close")


def test_solve_plays_on_the_live_object(stack):
    _, client = stack
    solution = client.solve("ledger")
    assert solution.score == 1
    assert [action.tool for action in solution.actions] == ["add", "add", "<finish>"]


def test_a_class_that_is_not_deterministic_is_never_replayed(tmp_path):
    ledgers = Ledgers(tmp_path, FAULTS, "deterministic = False")
    with served(ledgers.file) as client:
        episode = client.reset("ledger")
        said(episode, "add", amount=1)
        with pytest.raises(InvalidRequest, match="can't be forked"):
            episode.fork()
        kill(ledgers.last_pid())
        with pytest.raises(EpisodeLost, match="lost at step 2"):
            episode.step(call("add", amount=1))
        assert len(client.episode(episode.id).history().steps) == 1

        dying = client.reset("ledger")
        with pytest.raises(EpisodeLost):
            dying.step(call("die"))
        crashing = client.reset("ledger")
        for _ in range(2):  # A retry hears the same.
            with pytest.raises(EnvironmentFailed, match="KeyError"):
                crashing.step(call("crash"))
    assert [len(ledgers.noted(what)) for what in ("start", "add", "die")] == [3, 1, 1]
