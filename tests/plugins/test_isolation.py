"""Slow, hanging or dying code fails its own call, and nobody else's."""

import asyncio
from collections import Counter
from contextlib import suppress

import psutil
import pytest

from agent_client import AsyncClient, EnvironmentFailed, ToolCall
from harness.environments import FOLDER
from harness.environments.faults import KEY
from harness.processes import Processes, eventually

GATED = '''
import asyncio, os, time
from pathlib import Path
from deskgym.authoring import Environment, tool

HERE = Path(__file__).parent

def note(name):
    with (HERE / "runs").open("a") as runs:
        runs.write(name + "\\n")

def until(gate, spin=False):
    while not (HERE / gate).exists():
        time.sleep(0 if spin else 0.01)

class Gated(Environment[int, str]):
    """Its calls last until a file exists."""
    name = "gated"
    timeout = 200
    @classmethod
    def generate(cls, seed, split, draws):
        if split == "test":
            note(f"generate {seed}")
            until("generate")
        return seed
    def start(self):
        return "Go."
    @tool
    def hold(self, gate: str, spin: bool = False) -> str:
        """Blocks."""
        note(f"{gate} {self.instance}")
        until(gate, spin)
        return "through"
    @tool
    async def wait(self, gate: str, block: bool = False) -> int:
        """Waits, or blocks its loop."""
        note(f"{gate} {self.instance}")
        while not (block or (HERE / gate).exists()):
            await asyncio.sleep(0.05)
        until(gate)
        return os.getpid()
    @tool
    def hold_grade(self, gate: str) -> None:
        """Makes the grade block."""
        self.state = gate
    @tool
    def variables(self) -> list[str]:
        """Shows the environment."""
        print("this goes to the log")
        return [f"{name}={value}" for name, value in os.environ.items()]
    def grade(self):
        if self.state:
            note(f"{self.state} {self.instance}")
            until(self.state)
        return 0
'''


def call(tool, **arguments):
    return ToolCall(tool=tool, arguments=arguments)


class Stack:
    def __init__(self, processes):
        self.folder = processes.folder
        (self.folder / "gated.py").write_text(GATED)
        (self.folder / "runs").touch()
        sources = f"{FOLDER / 'faults.py'},{self.folder / 'gated.py'}"
        self.grader = processes.grader(wait=False, environments=sources, log_level="debug")
        self.env = processes.env(self.grader, wait=False, environments=sources)
        self.env.kill()
        self.env.env = {"DESKGYM_SPLIT_SECRET": "a-secret", "OWN_KEY": "mine"}
        self.env.start()
        self.grader.wait()

    def runs(self, gate):
        lines = (self.folder / "runs").read_text().splitlines()
        return Counter(line for line in lines if line.startswith(f"{gate} "))

    async def begun(self, gate, count=1):
        await asyncio.to_thread(eventually, lambda: len(self.runs(gate)) >= count)

    def open(self, gate):
        (self.folder / gate).touch()


@pytest.fixture(scope="module")
def stack(tmp_path_factory):
    with Processes(tmp_path_factory.mktemp("isolation")) as processes:
        yield Stack(processes)


@pytest.fixture
async def client(stack):
    async with AsyncClient(stack.env.address, timeout=200) as client:
        yield client


async def bystanders_play(client):
    plugin, inbox = await client.reset("test/faults"), await client.reset("gen/inbox-easy")
    assert (await plugin.step(call("ok"))).observation.message == "1"
    await inbox.step({"type": "reply", "email_id": "e1"})


FAULTS = {
    "raise": "raised KeyError",
    "exit": "raised SystemExit",
    "die": "ended its process",
    "memory": "ran out of memory",
    "sleep": "ran past its timeout of 3 s",
    "big_number": "ran past its timeout of 3 s",
}


@pytest.mark.parametrize("tool", ["fail", "fail_later", "fail_in_grade"])
async def test_each_fault_fails_its_own_call_and_the_episode_goes_on(stack, client, tool):
    async def fail(how, message):
        episode = await client.reset("test/faults")
        await episode.step(call("ok"))
        with pytest.raises(EnvironmentFailed, match=message) as raised:
            await episode.step(call(tool, how=how))
        assert (raised.value.reason, KEY in str(raised.value)) == ("environment_failed", False)
        step = await episode.step(call("ok"))
        assert (step.observation.message, step.observation.step) == ("2", 2)

    more = {
        "fail_later": {"wait": "ran past its timeout"},
        "fail_in_grade": dict.fromkeys(["2", "nan", "text"], "a number from 0 to 1"),
    }
    await fail("raise", "raised KeyError")
    failing = asyncio.gather(*(fail(*each) for each in (FAULTS | more.get(tool, {})).items()))
    while not failing.done():
        await asyncio.gather(*(bystanders_play(client) for _ in range(4)), asyncio.sleep(0.1))
    await failing
    service = stack.grader if tool == "fail_in_grade" else stack.env
    logged = [e for e in service.events() if e["event"] == "environment failed"]
    assert any(KEY in event["traceback"] and "faults.py" in event["traceback"] for event in logged)
    named = [e for e in stack.env.events() if e.get("call") == f'{tool} {{"how":"raise"}}']
    assert (named[0]["seed"], named[0]["step_id"][-2:]) == (0, "/1")
    assert "not serving" not in [event["event"] for event in stack.env.events()[3:]]


@pytest.mark.parametrize(
    ("gate", "action"),
    [
        ("asleep", call("hold", gate="asleep")),
        ("spinning", call("hold", gate="spinning", spin=True)),
        ("grading", call("hold_grade", gate="grading")),
        ("generate", None),
    ],
)
async def test_a_flood_of_slow_calls_holds_back_no_other_and_none_runs_twice(
    stack, client, gate, action
):
    async def slow(seed):
        episode = await client.reset("gated", seed, split="train" if action else "test")
        return action and await episode.step(action)

    flood = asyncio.gather(*map(slow, range(128)))
    await stack.begun(gate, 2)
    for _ in range(10):
        await bystanders_play(client)
    assert not flood.done()
    stack.open(gate)
    await flood
    assert stack.runs(gate) == {f"{gate} {seed}": 1 for seed in range(128)}


async def test_a_call_that_hangs_holds_back_no_other_call_of_its_own_tool(stack, client):
    stack.open("ajar")
    episodes = [await client.reset("gated", seed) for seed in range(40)]
    held = asyncio.gather(*(e.step(call("hold", gate="shut", spin=True)) for e in episodes[:3]))
    await asyncio.gather(*(e.step(call("hold", gate="ajar")) for e in episodes[3:]))
    stack.open("shut")
    await held
    assert set(stack.runs("ajar").values()) == {1}


async def test_async_calls_share_a_worker_and_get_past_one_that_blocks_it(stack, client):
    episodes = await asyncio.gather(*(client.reset("gated", seed) for seed in range(101)))
    waiting = asyncio.gather(*(e.step(call("wait", gate="together")) for e in episodes[1:]))
    await stack.begun("together", 100)
    blocking = asyncio.ensure_future(episodes[0].step(call("wait", gate="block", block=True)))
    await stack.begun("block")
    stack.open("together")
    assert len({step.observation.message for step in await waiting}) < 20
    stack.open("block")
    assert (await blocking).observation.step == 1


@pytest.mark.parametrize("tool", ["hold", "wait", "hold_grade"])
async def test_calls_outlive_the_killing_of_every_worker_and_template(stack, client, tool):
    gate = f"killed-{tool}"
    episodes = [await client.reset("gated", seed) for seed in range(4)]
    steps = asyncio.gather(*(episode.step(call(tool, gate=gate)) for episode in episodes))
    await stack.begun(gate, 4)
    service = stack.grader if tool == "hold_grade" else stack.env
    for process in psutil.Process(service.pid).children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            process.kill()
    stack.open(gate)
    assert [step.observation.step for step in await steps] == [1] * 4


@pytest.mark.parametrize("scenario", ["classic/life-crisis", "office/level-1"])
async def test_a_call_outlives_a_template_that_is_killed_while_it_loads(processes, scenario):
    grader = processes.grader()
    env = processes.env(grader)
    service = psutil.Process((grader if "life" in scenario else env).pid)

    async def play():
        async with AsyncClient(env.address, timeout=200) as client:
            episode = await client.reset(scenario)
            return await episode.finish() or await episode.step({"content": "That is hard."})

    playing = asyncio.create_task(play())
    async with asyncio.timeout(60):
        while not (templates := service.children()):
            await asyncio.sleep(0.005)
    templates[0].kill()
    assert (await playing).done


async def test_long_life_replies_are_each_read_once_while_others_play(stack, client):
    episodes = await asyncio.gather(*(client.reset("classic/life-crisis") for _ in range(128)))
    reply = {"content": "Ok. " * 5000}
    flood = asyncio.gather(*(episode.step(reply) for episode in episodes))
    while not flood.done():
        await asyncio.gather(bystanders_play(client), asyncio.sleep(0.1))
    assert len({step.reward for step in await flood}) == 1
    graded = Counter(event.get("step_id") for event in stack.grader.events())
    assert {graded[f"{episode.id}/0"] for episode in episodes} == {1}


async def test_workers_get_no_secret_of_ours_and_a_fixed_hash_seed(stack, client):
    said = (await (await client.reset("gated")).step(call("variables"))).observation.message
    assert ("OWN_KEY=mine" in said, "a-secret" in said) == (True, False)
    assert "PYTHONHASHSEED=0" in said
    assert "this goes to the log" in stack.env.log.read_text()


async def test_no_worker_outlives_a_killed_service_even_if_it_hangs(stack, client):
    step = asyncio.ensure_future((await client.reset("gated")).step(call("hold", gate="last")))
    await stack.begun("last")
    children = psutil.Process(stack.env.pid).children(recursive=True)
    stack.env.kill()
    await asyncio.to_thread(eventually, lambda: not any(map(is_alive, children)))
    stack.open("last")
    await asyncio.to_thread(stack.env.start)
    assert (await step).observation.message == "through"


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False
