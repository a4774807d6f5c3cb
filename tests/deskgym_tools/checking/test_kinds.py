"""`deskgym check` on classes with other score ranges, live objects, models and workspaces."""

import os
import subprocess
import sys

import pytest

from deskgym.runtime.workspace.sandbox import sandbox_fault
from tests.mock_model import MockModel, says

# Live processes give way to the tests that run beside these.
pytestmark = pytest.mark.timeout(900)

CLASSES = '''
import math, os, time
from functools import partial
from pathlib import Path
import gymnasium
from deskgym.authoring import *
from deskgym.hosting import GymnasiumHost

class Base:
    max_steps = 3
    @classmethod
    def size(cls, split):
        return 3 if split == "train" else 0
    @classmethod
    def generate(cls, seed, split, draws):
        return 1000 + seed
    def start(self):
        return "Go."
    @tool
    def put(self, number: int) -> str:
        """Puts a number."""
        self.state = number
        return "Put."
    def grade(self):
        return float(self.state == self.instance)
    def solve(self):
        yield ToolCall(tool="put", arguments={"number": self.instance})

class Plain(Base, Environment[int, int]):
    """A case."""

class Percent(Plain):
    name = "x/percent"
    score_range = (0, 100)
    def grade(self):
        return 100 * super().grade()

class Stars(Plain):
    name = "x/stars"
    score_range = (1, 5)
    def grade(self):
        return 1 + 4 * super().grade()

class Costs(Plain):
    name = "x/costs"
    score_range = (-math.inf, 0)
    def grade(self):
        return -2 if self.state == self.instance else -5 if self.state else 0

class Charged(Costs):
    name = "x/charged"
    score_range = (-math.inf, math.inf)
    def grade(self):
        return super().grade() or -9

class Tipped(Plain):
    name = "x/tipped"
    score_range = (-1, 1)
    def grade(self):
        return super().grade() or 0.5

class Cliff(GymnasiumHost):
    """Walk."""
    name = "x/cliff"
    environment = partial(gymnasium.make, "CliffWalking-v1", max_episode_steps=15)

class Guided(Cliff):
    name = "x/guided"
    stop_reward = -2000
    def solve(self):
        for action in [0, *[1] * 11, 2]:
            yield ToolCall(tool="act", arguments={"action": action})

class Live(Base, LiveEnvironment[int, bool]):
    """Its state shows nothing until the end."""
    name = "x/live"
    number = 0
    def put(self, number):
        self.number = number
        return "Put."
    def on_end(self):
        self.state = self.number == self.instance
    def grade(self):
        return float(self.state)

class Lax(Live):
    name = "x/lax"
    def on_end(self):
        self.state = self.number > 0

class Clock(Live):
    name = "x/clock"
    def put(self, number):
        return f"{super().put(number)} {time.time_ns()}"

class Twice(Clock):
    """A slip of its second call has to replay the first."""
    name = "x/twice"
    def solve(self):
        yield from [*super().solve()] * 2

class Admitted(Clock):
    name = "x/admitted"
    deterministic = False

class Slow(Live):
    name = "x/slow"
    def start(self):
        Path("unshared").touch()
        with open(os.environ["STARTS"], "a") as starts:
            starts.write(".")
        time.sleep(1)
        return "Go."

class Talks(Plain):
    name = "x/talks"
    customer = Model()
    async def start(self):
        return await self.customer.chat([{"role": "user", "content": "Hello."}])
    async def after_step(self):
        return await self.customer.chat([{"role": "user", "content": self.words()}])
    async def grade(self):
        await self.customer.chat([{"role": "user", "content": "Well?"}])
        return super().grade()
    def words(self):
        return str(self.state)

class Rambles(Talks):
    name = "x/rambles"
    def words(self):
        return str(time.time_ns())

class Unbound(Talks):
    name = "x/unbound"
    judge = Model()

class Files(Plain):
    name = "x/files"
    workspace = Workspace()
    def put(self, number):
        (self.workspace.path / "number").write_text(str(number))
        return "Put."
    def grade(self):
        return float((self.workspace.path / "number").exists())

class Needy(Files):
    name = "x/needy"
    workspace = Workspace(needs={"no_such_module": "pip install that"})
'''


@pytest.fixture(scope="module")
def findings(tmp_path_factory):
    folder = tmp_path_factory.mktemp("kinds")
    (folder / "kinds.py").write_text(CLASSES)
    with MockModel() as model:
        model.will(lambda request: says(f"This is answer {len(model.requests)}."))
        variables = {"DESKGYM_MODELS": f"customer=m@{model.url}", "STARTS": str(folder / "starts")}
        command = [sys.executable, "-P", "-m", "deskgym_tools", "check", "kinds.py"]
        checked = subprocess.run(
            command, cwd=folder, env=os.environ | variables, capture_output=True, text=True
        )
    assert checked.stderr.endswith(" problems\n"), checked.stderr
    parts = checked.stdout.replace("\nx/", "\n\0x/").split("\0")
    found = {part.partition(",")[0].removeprefix("x/"): part for part in parts}
    return found | {"starts": (folder / "starts").read_text()}


@pytest.mark.parametrize(
    ("name", "texts"),
    [
        ("percent", ["`solve` scores 100 on", "doing nothing scores 0", "loses marks in all"]),
        ("stars", ["`solve` scores 5 on", "ok       doing nothing scores 1", "ok       random"]),
        ("charged", ["`solve` scores -2 on", "loses marks in all", "does not beat playing"]),
        ("guided", ["`solve` scores -13 on", "loses marks in all", "does not beat playing"]),
        ("live", ["loses marks in all", "the same in a second process\n"]),
        ("lax", ["`solve` keeps its marks"]),
        ("admitted", ["replays are not compared"]),
        ("talks", ["the same in a second process, with the models' stored answers"]),
    ],
)
def test_a_sound_class_has_no_problem(findings, name, texts):
    assert "problem" not in findings[name]
    assert all(text in findings[name] for text in texts), findings[name]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("costs", "stopping at once beats `solve` on seed 0, with 0 to -2"),
        ("cliff", "stopping at once beats every random play"),
        ("tipped", "doing nothing scores 0.5"),
        ("clock", "(put) goes otherwise in a second process: keep clocks"),
        ("twice", "goes otherwise in a replay (it gave another result)"),
        ("rambles", "`customer` was asked something for which no answer is stored, at step 1"),
        ("unbound", "set DESKGYM_MODELS=judge=MODEL@URL"),
    ],
)
def test_a_fault_is_one_problem(findings, name, text):
    assert findings[name].count("  problem ") == 1, findings[name]
    assert text in findings[name].partition("  problem ")[2], findings[name]


def test_a_class_that_is_slow_to_start_is_started_seldom(findings):
    assert "problem" not in findings["slow"]
    assert len(findings["starts"]) <= 20


def test_a_change_of_files_counts_for_slips_and_a_refused_class_says_why(findings):
    if fault := sandbox_fault():
        pytest.skip(fault)
    assert "`put` with a wrong `number`" in findings["files"]
    assert "problem" not in findings["files"]
    assert "pip install that" in findings["needy"].partition("  problem ")[2]
