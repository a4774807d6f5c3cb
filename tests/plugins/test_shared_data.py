"""What episodes share can't be changed unnoticed."""

import asyncio
import json
import os
import random
import re
import runpy
import subprocess
import sys

import numpy as np
import pytest

from agent_client import AsyncClient, EnvironmentFailed
from deskgym.authoring import LocalEpisode
from tests.plugins.careless import call, said, served, write

DECK = """
import copy, dataclasses, functools, heapq, json, pickle, yaml
from collections import deque
from pydantic import PrivateAttr

@dataclasses.dataclass(slots=True)
class Card:
    face: int
    marks: list[str]

class Deck(BaseModel):
    cards: list[Card]
    by_name: dict[str, list[int]]
    seen: set[int]
    pair: tuple[list[int], int]
    note: str = ""
    _spare: list[int] = PrivateAttr([1])

    @functools.cached_property
    def index(self):
        return {card.face: [card] for card in self.cards}
"""
PARTS = "cards=[Card(3, []), Card(5, [])], by_name={'a': [1, 2]}, seen={1}, pair=([1], 2)"
MADE = f"Deck({PARTS}, note='x' * seed)"
# A small instance is compared after each call, and a large one refuses a change itself.
SIZES = pytest.mark.parametrize("size", [0, 100_000])
RUN = """
@tool
def run(self, code: str) -> str:
    names = {"self": self, "deck": self.instance, "said": "ran"}
    exec(code, globals(), names)
    return str(names["said"])
"""
CHANGES = [
    "deck.cards.pop()",
    "deck.cards[0].face += 1",
    "deck.cards[0].marks += ['x']",
    "del deck.by_name['a']",
    "deck.by_name['a'].sort(reverse=True)",
    "random.Random(1).shuffle(deck.cards)",
    "deck.seen.add(2)",
    "deck.pair[0].clear()",
    "deck.note = 'x'",
    "deck.index.pop(3)",
    "deck.index[3].clear()",
    "deck._spare.pop()",
    "heapq.heappop(deck.by_name['a'])",
    "self.instance = None",
    "try: deck.cards.pop()\nexcept Exception: pass",
]
COPIES = [
    "copy.deepcopy(deck).cards[0].marks.append('x')",
    "deck.model_copy(deep=True).by_name['a'].pop()",
    "deck.model_copy().note = 'x'",
    "dataclasses.asdict(deck.cards[0])['marks'].append('x')",
    "dataclasses.replace(deck.cards[0]).face = 9",
    "pickle.loads(pickle.dumps(deck)).seen.add(9)",
    "deck.cards.copy().pop(); deck.cards[:].pop(); (deck.by_name | {}).clear()",
    "assert yaml.safe_dump(deck.by_name) == 'a:\\n- 1\\n- 2\\n'",
    "assert json.dumps(deck.by_name) == '{\"a\": [1, 2]}' and repr(deck.seen) == '{1}'",
    "assert deck == Case.generate(len(deck.note), 'train', None)",
]


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    folder = tmp_path_factory.mktemp("shared")
    deck = write(folder / "deck.py", RUN, DECK, "deck", "Deck", MADE)
    top = "from collections import deque"
    line = write(folder / "line.py", RUN, top, "line", "deque[int]", "deque([1, 2, 3])")
    with served(deck, line) as client:
        yield client


@SIZES
@pytest.mark.parametrize("change", CHANGES)
def test_a_change_to_the_instance_fails_that_call_in_every_rollout(client, change, size):
    for _ in range(8):
        episode = client.reset("deck", size)
        with pytest.raises(EnvironmentFailed, match=r"it changed `self\.instance`"):
            episode.step(call("run", code=change))
        assert said(episode, "run", code=COPIES[-1]) == "ran"


@SIZES
@pytest.mark.parametrize("code", COPIES)
def test_a_copy_of_any_part_is_ordinary(client, code, size):
    assert said(client.reset("deck", size), "run", code=code) == "ran"


def test_a_call_that_changes_the_instance_and_crashes_leaves_no_trace(client):
    episode = client.reset("deck")
    with pytest.raises(EnvironmentFailed):
        episode.step(call("run", code="deck.cards.pop(); 1 / 0"))
    assert said(episode, "run", code=COPIES[-1]) == "ran"


@pytest.mark.parametrize("count", [2, 20_000])
def test_a_grader_that_compares_types_sees_plain_ones(tmp_path, count):
    members = """
        @tool
        def answer(self, numbers: list[int]) -> None:
            self.state["score"] = float(type(numbers) is type(self.instance))

        def grade(self):
            given = self.history[-1].call.arguments["numbers"]
            return self.state["score"] * (type(given) is list and given.pop() == 1)
    """
    file = write(tmp_path / "a.py", members, instance="list[int]", made="list(range(seed))")
    with served(file) as client:
        episode = client.reset("case", count)
        assert [episode.step(call("answer", numbers=[1])).score for _ in range(3)] == [1, 1, 1]


def test_a_change_to_a_part_that_can_not_be_frozen_is_found_too(client):
    episode = client.reset("line")
    with pytest.raises(EnvironmentFailed, match=r"it changed `self\.instance`"):
        episode.step(call("run", code="deck.popleft()"))
    assert said(episode, "run", code="said = list(deck)") == "[1, 2, 3]"


def test_a_local_episode_refuses_such_a_change_as_a_service_does(tmp_path):
    file = write(tmp_path / "a.py", RUN, instance="list[int]", made="[1, 2]")
    with pytest.raises(EnvironmentFailed, match=r"it changed `self\.instance`"):
        LocalEpisode(runpy.run_path(str(file))["Case"]).call("run", code="deck.pop()")


SHARED = """
import collections, functools, itertools, sqlite3
import numpy as np
STOCK = {"pens": {"left": 3}}
COUNT = 0
RNG = random.Random(1)
IDS = itertools.count()
GRID = np.zeros(3)
CACHE, CLIENT = {}, None
TALLY = collections.defaultdict(int, pens=1)
model_prices = [1]
DICE = random.Random()
(CLOSED := sqlite3.connect(":memory:")).close()

def roll(seed):
    DICE.seed(seed)
    return DICE.random()

class Shop:
    def __init__(self):
        self.orders, self.connection, self.found = [], None, {}
SHOP = Shop()

def take(memo={0: 0}, dice=DICE):
    memo[1] = 2

@functools.cache
def square(n):
    return n * n
"""
VARIABLES = {
    "stock.STOCK": "STOCK['pens']['left'] -= 1",
    "count.COUNT": "globals()['COUNT'] += 1",
    "rng.RNG": "RNG.random()",
    "ids.IDS": "next(IDS)",
    "grid.GRID": "GRID[1] = 2",
    "shop.SHOP": "SHOP.orders.append(1)",
    "tally.TALLY": "TALLY['inks'] += 1",
    "costs.model_prices": "model_prices.pop()",
    "Case.prices": "self.prices.append(2)",
}


def module_of(variable):
    return variable.partition(".")[0].lower()


@pytest.fixture(scope="module")
def with_variables(tmp_path_factory):
    """A stack with a class for each variable, which is named after its module."""
    folder = tmp_path_factory.mktemp("variables")
    for name in map(module_of, VARIABLES):
        write(folder / name / f"{name}.py", "prices = [1]\n" + RUN, SHARED, name)
    with served(*folder.glob("*/*.py")) as client:
        yield client


@pytest.mark.parametrize(("variable", "change"), VARIABLES.items())
def test_a_changed_variable_is_named_and_its_class_refused(with_variables, variable, change):
    client, name = with_variables, module_of(variable)
    episode, other = client.reset(name), client.reset(name)
    fills = "CACHE[1] = square(2); SHOP.connection = 1; globals()['CLIENT'] = object()"
    fills += "; SHOP.found[1] = TALLY['none']; roll(3); take()"
    assert said(episode, "run", code=fills) == "ran"
    for refused in (
        lambda: episode.step(call("run", code=change)),
        lambda: other.step(call("pid")),
        lambda: client.reset(name, 5),
    ):
        with pytest.raises(EnvironmentFailed, match=re.escape(f"`{variable}` was")) as raised:
            refused()
        assert raised.value.reason == "environment_refused"
    assert variable in next(it for it in client.scenarios() if it.name == name).refused


def test_a_change_that_comes_late_or_in_the_grader_is_found_too(tmp_path):
    members = """
        def grade(self):
            if self.instance == 1:
                SEEN.append(1)
            return 0
    """
    with served(write(tmp_path / "late.py", members, "SEEN = [0]")) as client:
        for _ in range(10):
            said(client.reset("case", 0), "pid")
        with pytest.raises(EnvironmentFailed, match=r"`late\.SEEN` was changed"):  # noqa: PT012
            for _ in range(1000):
                said(client.reset("case", 1), "pid")
        assert next(it for it in client.scenarios() if it.name == "case").refused


LEDGERS = """
import functools
BOOKED, DB = {}, None

class Shop:
    def __init__(self):
        self.found = {}
SHOP = Shop()

def lazy():
    global DB
    DB = DB or {}
    return DB

@functools.cache
def loaded():
    return {}

def default(seen={}):
    return seen
"""
BOOK = """
booked = {{}}

@tool
def book(self) -> None:
    self.state["score"] = float("ROOM" not in {0})
    {0}["ROOM"] = "taken"
"""
LEDGER_NAMES = {
    "BOOKED": "case.BOOKED",
    "self.booked": "Case.booked",
    "SHOP.found": "case.SHOP.found",
    "lazy()": "case.DB",
    "loaded()": "case.loaded",
    "default()": "case.default(seen=...)",
    "os.environ": "os.environ",
}


@pytest.fixture(scope="module")
def with_ledgers(tmp_path_factory):
    """A stack with a class for each ledger, from `case-0` on."""
    folder = tmp_path_factory.mktemp("ledgers")
    for number, ledger in enumerate(LEDGER_NAMES):
        write(folder / str(number) / "case.py", BOOK.format(ledger), LEDGERS, f"case-{number}")
    with served(*folder.glob("*/case.py")) as client:
        yield client


@pytest.mark.parametrize(("number", "name"), list(enumerate(LEDGER_NAMES.values())))
def test_what_starts_empty_is_named_once_it_changes_a_result(with_ledgers, number, name):
    client, scenario = with_ledgers, f"case-{number}"
    with pytest.raises(EnvironmentFailed, match=re.escape(f"after `{name}` was")):  # noqa: PT012
        for _ in range(100):  # On a busy machine, a new worker may take the first few.
            assert client.reset(scenario).step(call("book")).score == 1
    assert name in next(it for it in client.scenarios() if it.name == scenario).refused


@pytest.mark.parametrize(
    ("more", "result"), [("", "self.instance"), ("deterministic = False", "time.time()")]
)
def test_a_true_cache_is_left_alone(tmp_path, more, result):
    members = f"""
        {more}
        @tool
        def look(self, key: int) -> float:
            self.state["seen"] = CACHE.setdefault(key, key * key) + {result}
            return time.time()
    """
    with served(write(tmp_path / "case.py", members, "CACHE = {}")) as client:
        for number in range(40):
            assert float(said(client.reset("case", number % 2), "look", key=number % 5)) >= 0


def checked(file):
    command = [sys.executable, "-m", "deskgym_tools", "check", file]
    return subprocess.run(command, capture_output=True, text=True)


@pytest.mark.parametrize("stock", ["{'pens': 10**9}", "{}"])
def test_check_names_a_changed_variable(tmp_path, stock):
    members = """
        @tool
        def take(self) -> None:
            STOCK["pens"] = self.state["left"] = STOCK.get("pens", 0) - 1
    """
    report = checked(write(tmp_path / "shop.py", members, f"STOCK = {stock}"))
    assert report.returncode == 1
    assert "`shop.STOCK` was changed" in report.stdout


def test_check_ends_where_each_call_fills_a_cache_in_a_new_worker(tmp_path):
    members = "@tool\ndef move(self) -> None:\n    CACHE[1] = 1\n    os.chdir(HERE)"
    report = checked(write(tmp_path / "case.py", "max_steps = 2\n" + members, "CACHE = {}"))
    assert "calls fill `case.CACHE`" in report.stdout


def test_a_calls_child_processes_draw_apart_and_a_late_import_sets_the_precision(tmp_path):
    (tmp_path / "money.py").write_text("import decimal\ndecimal.getcontext().prec = 3")
    top = """
        import decimal, multiprocessing
        import numpy as np

        def draw(queue):
            queue.put([random.random(), np.random.default_rng().random()])
    """
    members = """
        @tool
        def sample(self) -> int:
            queue = multiprocessing.get_context("fork").SimpleQueue()
            for _ in range(3):
                multiprocessing.get_context("fork").Process(target=draw, args=[queue]).start()
            return len({value for _ in range(3) for value in queue.get()})
        @tool
        def third(self) -> str:
            import money
            return str(decimal.Decimal(1) / 3)
    """
    with served(write(tmp_path / "case.py", members, top)) as client:
        episode = client.reset("case")
        assert {said(episode, "third") for _ in range(10)} == {"0.333"}
        assert said(episode, "sample") == "6"


def test_check_grades_where_nothing_that_generate_left_is_seen(tmp_path):
    members = """
        def grade(self):
            return float(self.done and self.instance in KEYS and "answered" in self.state)
        def solve(self):
            yield ToolCall(tool="answer")
        @tool
        def answer(self) -> None:
            self.state["answered"] = 1
            self.end()
    """
    # It comes from a function, so the source doesn't show that it starts empty.
    top = "from deskgym.authoring import ToolCall\ndef no_keys(): return {}\nKEYS = no_keys()"
    report = checked(write(tmp_path / "quiz.py", members, top, made="KEYS.setdefault(seed, seed)"))
    assert report.returncode == 1
    assert "`solve` scores only 0" in report.stdout
    assert "calls fill `quiz.KEYS`" in report.stdout


def test_what_an_import_draws_is_the_same_in_both_services(tmp_path):
    top = """
        import numpy as np
        DRAWN = [random.random(), random.Random().random()]
        DRAWN += [np.random.rand(), np.random.default_rng().random()]
    """
    members = """
        @tool
        def copy(self) -> None:
            self.state.update(zip("abcd", DRAWN))
        def grade(self):
            return sum(self.state[key] == value for key, value in zip("abcd", DRAWN)) / 4
    """
    with served(write(tmp_path / "table.py", members, top)) as client:
        assert client.reset("case").step(call("copy")).score == 1


def test_an_imports_temporary_names_still_differ_between_the_services(tmp_path):
    top = """
        import tempfile
        with tempfile.TemporaryDirectory() as NAME, open(HERE / "names.log", "a") as names:
            print(NAME, file=names)
    """
    with served(write(tmp_path / "case.py", top=top)):
        first, second = (tmp_path / "names.log").read_text().splitlines()
    assert first != second


async def test_a_call_has_its_own_folder_precision_and_new_generators(tmp_path):
    members = """
        @tool
        async def wander(self) -> list[str]:
            seen = [os.getcwd(), str(Decimal(1) / 8), str(np.random.default_rng().random())]
            getcontext().prec = 2
            with chdir(HERE):
                await asyncio.sleep(0.05)
                return [*seen, os.getcwd()]
    """
    top = (
        "from contextlib import chdir\nfrom decimal import Decimal, getcontext\nimport numpy as np"
    )
    with served(write(tmp_path / "case.py", members, top)) as sync:
        async with AsyncClient(sync.address) as client:
            episodes = [await client.reset("case") for _ in range(16)]
            steps = await asyncio.gather(*(episode.step(call("wander")) for episode in episodes))
    (message,) = {step.observation.message for step in steps}
    before, eighth, _, after = json.loads(message)
    assert (before, eighth, after) == (os.getcwd(), "0.125", str(tmp_path))


DRAWING = """
@tool
async def quote(self) -> list[float]:
    drawn = [random.random()]
    for _ in range(3):
        await asyncio.sleep(0.01)
        drawn += [gauss(0, 1), np.random.rand(), await asyncio.to_thread(random.randint, 1, 999)]
        drawn.append(await asyncio.get_running_loop().run_in_executor(None, drawn_late))
    return drawn
"""
DRAWING_IMPORTS = """
from random import gauss
import numpy as np

def drawn_late():
    time.sleep(0.01)
    return random.random()
"""


async def test_async_calls_draw_as_they_would_alone(tmp_path):
    file = write(tmp_path / "quotes.py", DRAWING, DRAWING_IMPORTS)
    cls = runpy.run_path(str(file))["Case"]
    alone = [LocalEpisode(cls, seed).call("quote") for seed in (0, 1)]
    assert alone[0] != alone[1]
    with served(file) as sync:
        async with AsyncClient(sync.address) as client:
            episodes = [await client.reset("case", number % 2) for number in range(64)]
            steps = await asyncio.gather(*(episode.step(call("quote")) for episode in episodes))
    assert [step.observation.message for step in steps] == alone * 32


def test_a_local_episode_leaves_its_callers_generators_alone(tmp_path):
    cls = runpy.run_path(str(write(tmp_path / "quotes.py", DRAWING, DRAWING_IMPORTS)))["Case"]

    def draws(between):
        random.seed(5)
        np.random.seed(5)
        between()
        return random.random(), np.random.rand()

    assert draws(lambda: LocalEpisode(cls).call("quote")) == draws(lambda: None)


def test_a_change_to_a_helper_module_in_another_folder_is_seen(tmp_path):
    (tmp_path / "lib").mkdir()
    (tmp_path / "lib/rates.py").write_text("RATES = {'eur': 1}")
    top = "sys.path.append(str(HERE.parent / 'lib'))\nimport rates"
    members = "@tool\ndef raise_rate(self) -> str:\n    rates.RATES['eur'] += 1\n    return 'Done.'"
    with served(write(tmp_path / "envs/case.py", members, top)) as client:
        episode = client.reset("case")
        with pytest.raises(EnvironmentFailed, match="RATES` was changed"):
            episode.step(call("raise_rate"))
