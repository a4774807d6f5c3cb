import subprocess
import sys

import pytest

from harness.environments import REFUNDS


def run(folder, *arguments):
    command = [sys.executable, "-P", "-m", *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


def test_a_new_environment_passes_its_test_and_the_check(tmp_path):
    made = run(tmp_path, "deskgym_tools", "new", "acme/email")
    assert "deskgym check my_email_env.py" in made.stdout
    tested = run(tmp_path, "pytest", "-q", "-p", "no:cacheprovider")
    assert "4 passed" in tested.stdout, tested.stdout
    checked = run(tmp_path, "deskgym_tools", "check", "my_email_env.py")
    assert (checked.returncode, checked.stderr) == (0, "")
    assert "a step with its grade takes" in checked.stdout
    again = run(tmp_path, "deskgym_tools", "new", "acme/email")
    assert (again.returncode, "is there already" in again.stderr) == (1, True)


FAULTY = '''
import os, time
from typing import Any
CALLS = []

class Crashes(Refunds):
    name = "x/crashes"
    def settle(self, cents):
        return f"{self.instance.cents / (cents + 1)}"

class Generous(Refunds):
    name = "x/generous"
    def grade(self):
        return float((self.state.refunded or 0) == self.owed())

class Clock(Refunds):
    name = "x/clock"
    @classmethod
    def generate(cls, seed, split, draws):
        return Order(id="o1", cents=time.time_ns(), days_ago=1)

class Constant(Refunds):
    name = "x/constant"
    @classmethod
    def generate(cls, seed, split, draws):
        return Order(id="o1", cents=5, days_ago=1)

class NoSplit(Refunds):
    name = "x/no-split"
    @classmethod
    def generate(cls, seed, split, draws):
        return Order(id="o1", cents=seed + 1, days_ago=1)

class Global(Refunds):
    name = "x/global"
    def look_up(self, order_id):
        CALLS.append(order_id)
        return str(len(CALLS))

class Admitted(Global):
    name = "x/admitted"
    deterministic = False

class Leaky(Refunds):
    name = "x/leaky"
    def look_up(self, order_id):
        self.instance.days_ago += 1
        return ""

class Forgetful(Refunds):
    name = "x/forgetful"
    def look_up(self, order_id):
        self.looked = True
        return ""

class Lossy(Environment[int, dict[str, Any]]):
    """Keeps a set where JSON has only lists."""
    name = "x/lossy"
    generate = classmethod(lambda cls, seed, split, draws: draws.between(0, 10**6))
    start = lambda self: "Go."
    grade = lambda self: 0
    @tool
    def keep(self) -> None:
        """Keeps."""
        self.state["seen"] = {1}

class Unsolved(Refunds):
    name = "x/unsolved"
    def solve(self):
        yield ToolCall(tool="settle", arguments={"cents": 1})

class Overpaid(Refunds):
    name = "x/overpaid"
    def grade(self):
        return 2 * super().grade()

class Hangs(Refunds):
    name = "x/hangs"
    timeout = 1
    def look_up(self, order_id):
        time.sleep(0 if order_id else 60)
        return ""

class Overpays(Refunds):
    name = "x/overpays"
    def grade(self):
        return float(self.state.refunded is not None and self.state.refunded >= self.owed())

class Unlogged(Refunds):
    name = "x/unlogged"
    @tool
    def log(self) -> None:
        """Notes the return, which the grade forgets."""
        self.state.refunded = -1
    def solve(self):
        yield ToolCall(tool="log")
        yield from super().solve()

class Tree(BaseModel):
    twigs: list["Tree"] = []

class Unportable(Refunds):
    name = "x/unportable"
    @tool(schema={"properties": {"a": {}, "b": {}}, "anyOf": [{"required": ["a"]}]})
    def either(self, a=0, b=0):
        """Takes one."""
    @tool
    def plant(self, tree: Tree) -> None:
        """Plants."""

class Benchmark(Refunds):
    name = "x/benchmark"
    @classmethod
    def size(cls, split):
        return 4 if split == "test" else 0
'''


@pytest.fixture(scope="module")
def findings(tmp_path_factory):
    folder = tmp_path_factory.mktemp("check")
    (folder / "faulty.py").write_text(REFUNDS.read_text() + FAULTY)
    checked = run(folder, "deskgym_tools", "check", "faulty.py")
    assert checked.returncode == 1, checked.stderr
    parts = checked.stdout.replace("\nx/", "\n\0x/").split("\0")
    return {part.partition(",")[0]: part for part in parts}


@pytest.mark.parametrize(
    ("name", "texts"),
    [
        ("crashes", ['raised ZeroDivisionError, at step 2 of seed 0: settle {"cents": -1}', "1)}"]),
        ("generous", ["doing nothing scores 1"]),
        ("clock", ["seed 0 gives another instance in another process"]),
        ("constant", ["all 12 seeds give the same instance"]),
        ("no-split", ["the test split equals train"]),
        ("global", ["(look_up) goes otherwise in a second process"]),
        ("leaky", ["it changed `self.instance`"]),
        ("forgetful", ["`self.looked` is lost"]),
        ("lossy", ["can't be stored as JSON", "['seen'] is {1}, and would come back"]),
        ("unportable", ["OpenAI would refuse `either`, for `anyOf` at the top"]),
        ("unsolved", ["`solve` scores only 0"]),
        ("overpaid", ["must give a number from 0 to 1", "it gave 2.0"]),
        ("hangs", ['ran past its timeout of 1 s, at step 1 of seed 0: look_up {"order_id": ""}']),
    ],
)
def test_the_check_finds_each_fault(findings, name, texts):
    problems = findings[f"x/{name}"].partition("  problem ")[2]
    assert all(text in problems for text in texts), findings[f"x/{name}"]


def test_slips_that_keep_full_marks_are_named(findings):
    assert "`solve` loses marks in all" in findings["shop/refunds"]
    assert "`settle` with a wrong `cents`, in " in findings["x/overpays"]
    assert "left out" not in findings["x/overpays"]
    assert "left out, in every try: `log`" in findings["x/unlogged"]
    assert "look_up" not in findings["x/unlogged"] + findings["x/overpays"]


def test_a_schema_that_inspect_would_empty_is_named(findings):
    assert "in `plant`, Inspect would empty the schema of `tree.twigs`" in findings["x/unportable"]


def test_a_benchmark_with_only_a_test_split_is_accepted(findings):
    assert "4 seeds give 4 instances" in findings["x/benchmark"]
    assert "it has only a test split" in findings["x/benchmark"]
    assert "problem" not in findings["x/benchmark"]


def test_a_crash_that_was_named_before_is_not_denied_later(findings):
    assert "no crash" in findings["shop/refunds"]
    assert "no crash" not in findings["x/forgetful"]


def test_it_finds_none_where_there_is_none(findings):
    assert "problem" not in findings["shop/refunds"] + findings["x/admitted"]


def test_a_mistake_in_the_file_is_its_one_line(tmp_path):
    (tmp_path / "shop.py").write_text(REFUNDS.read_text().replace('"""Shows an order."""', ""))
    checked = run(tmp_path, "deskgym_tools", "check", "shop.py")
    assert (checked.returncode, checked.stderr.count("\n")) == (1, 1)
    assert "shop.py:32: the tool 'look_up' has no docstring" in checked.stderr
