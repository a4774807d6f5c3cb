"""The rollouts of one instance share a slow `start`, where a fork of its process is safe."""

import asyncio

import pytest

from agent_client import AsyncClient
from harness.processes import eventually
from tests.live.ledgers import SLOW_START, Ledgers, is_running, kill
from tests.plugins.careless import call, said, served

DRAW = """
@tool
def draw(self) -> list[float]:
    import numpy
    return [random.random(), numpy.random.random()]
"""


def reset_together(client, count):
    async def reset():
        async with AsyncClient(client.address, timeout=200) as crowd:
            episodes = await asyncio.gather(*(crowd.reset("ledger", 3) for _ in range(count)))
            return [episode.id for episode in episodes]

    return [client.episode(episode_id) for episode_id in asyncio.run(reset())]


def test_a_group_starts_once_and_each_rollout_is_as_if_alone(tmp_path):
    ledgers = Ledgers(tmp_path, SLOW_START.format(more="random.random()"), DRAW)
    with served(ledgers.file) as client:
        group = reset_together(client, 8)
        draws = {said(episode, "draw") for episode in group}
        rows = [said(episode, "add", amount=number) for number, episode in enumerate(group)]
        assert rows == [f"[{number}] 1" for number in range(8)]
        assert len(ledgers.noted("start")) == 1
        assert len({folder for _, folder in ledgers.noted("add")}) == 8

        (starter, _), *_ = ledgers.noted("start")
        kill(starter)
        assert said(group[1], "add", amount=1) == "[1, 1] 2"
        assert draws == {said(client.reset("ledger", 3), "draw")}
        eventually(lambda: not is_running(ledgers.noted("start")[-1][0]))  # An idle starter ends.

    ledgers = Ledgers(tmp_path, "def open(self):\n    random.random()", DRAW)
    with served(ledgers.file) as client:
        assert draws == {said(client.reset("ledger", 3), "draw")}


LEFT = {
    "thread": "threading.Thread(target=time.sleep, args=[60], daemon=True).start()",
    "child": "self.child = subprocess.Popen(['sleep', '60'])",
    "descriptor": "self.file = open(os.devnull)",
    "file": "os.close(os.open('a.txt', os.O_CREAT))",
    "path": "self.path = Path('later.db').resolve()",
    "temporary path": "self.path = tempfile.gettempdir()",
    "variable": "self.path = os.environ['TMPDIR']",
    "shared memory": "import mmap; self.memory = mmap.mmap(-1, 8)",
    "lock": "import multiprocessing; self.lock = multiprocessing.Lock()",
    "nothing": "pass",
}


def test_a_start_that_leaves_what_a_fork_would_share_or_lose_runs_for_each(tmp_path):
    branches = "".join(
        f"if self.instance == {seed}: {code}\n    " for seed, code in enumerate(LEFT.values())
    )
    ledgers = Ledgers(tmp_path, SLOW_START.format(more=branches))
    starts = {}
    with served(ledgers.file) as client:
        for seed, left in enumerate(LEFT):
            before = len(ledgers.noted("start"))
            for _ in range(3):
                client.reset("ledger", seed)
            starts[left] = len(ledgers.noted("start")) - before
    assert starts == dict.fromkeys(LEFT, 3) | {"nothing": 2}  # The second start is kept.


CHILDREN = """
timeout = 2
@tool
def spawn(self) -> int:
    return subprocess.Popen(["sleep", "120"], start_new_session=True).pid
@tool
def hang(self) -> str:
    time.sleep(60)
"""


@pytest.mark.parametrize("how", ["close", "kill", "timeout"])
def test_no_child_outlives_a_rollout(tmp_path, how):
    ledgers = Ledgers(tmp_path, SLOW_START.format(more=""), CHILDREN)
    with served(ledgers.file) as client:
        episode, bystander = reset_together(client, 2)
        others = int(said(bystander, "spawn"))
        child = int(said(episode, "spawn"))
        said(episode, "add", amount=1)
        if how == "close":
            episode.close()
        elif how == "kill":
            kill(ledgers.last_pid())
        else:
            with pytest.raises(Exception, match="timeout of 2 s"):
                episode.step(call("hang"))
        eventually(lambda: not is_running(child))
        assert is_running(others)
    assert not is_running(others)
