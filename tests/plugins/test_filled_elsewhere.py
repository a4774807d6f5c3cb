"""A variable that one process fills is empty in the next, so no result may rest on it."""

import pytest

from agent_client import EnvironmentFailed
from tests.evaluations import deskgym
from tests.plugins.careless import call, served, write

CLASS = """
@classmethod
def generate(cls, seed, split, draws):
    {generate}
    return seed

@tool
def answer(self, number: int) -> str:
    self.state["answer"] = number
    {answer}
    self.end()
    return "Noted."

def grade(self):
    {grade}
"""
GIVEN = "self.state.get('answer')"
IS_RIGHT = f"return float({GIVEN} == self.instance)"
KNOWN = """
def known(seed):
    if seed not in KEY:
        KEY[seed] = seed
    return KEY[seed]
"""


def case(top, generate="pass", answer="pass", grade=IS_RIGHT, members=""):
    return top, members + CLASS.format(generate=generate, answer=answer, grade=grade)


CARELESS = {
    "dict": case("KEY = {}", "KEY[seed] = seed", grade=f"return KEY.get(self.instance) == {GIVEN}"),
    "none": case("KEY = None", "global KEY; KEY = seed", grade=f"return {GIVEN} == KEY"),
    "tool": case("KEY: list[int] = []", answer="KEY.append(number)", grade="return 7 in KEY"),
    "class": case(
        "", "cls.KEY.add(seed)", grade=f"return {GIVEN} in self.KEY", members="KEY = set()"
    ),
    "helper": case(
        "from collections import defaultdict\nKEY = defaultdict(int)\n"
        "def known(seed): return KEY[seed]",
        "KEY[seed] = seed",
        grade=f"return known(self.instance) == {GIVEN}",
    ),
    "tidied": case(
        "KEY = {}\ndef tidy(number): return number or 0",
        "KEY[seed] = tidy(seed)",
        grade=f"return KEY.get(self.instance) == tidy({GIVEN})",
    ),
    "step": case("KEY = {}", "KEY[seed] = seed", "self.state['answer'] = KEY.get(number)"),
}
READS_KEY = f"return float(KEY.get(self.instance) == {GIVEN})"
SOUND = {
    "cache": case(f"KEY = {{}}{KNOWN}", "known(seed)", "known(number)", f"known(7); {READS_KEY}"),
    "fallback": case(
        "KEY = {}\ndef solved(seed): return seed",
        "KEY[seed] = solved(seed)",
        grade=f"return float((KEY.get(self.instance) or solved(self.instance)) == {GIVEN})",
    ),
    "tested": case(
        "KEY = {}\ndef solved(seed): return seed\n"
        "def known(seed): return KEY[seed] if seed in KEY else solved(seed)",
        "right = solved(seed); KEY[seed] = right",
        grade=f"return float(known(self.instance) == {GIVEN})",
    ),
    "unread": case("KEY = {}", "KEY[seed] = seed"),
    "passed": case(
        "KEY = {}\ndef fill(table): table[7] = 7", "fill(KEY)", grade=f"fill(KEY); {READS_KEY}"
    ),
    "dispatched": case(
        f"KEY = {{}}{KNOWN}\nLOADERS = [known]", "known(seed)", grade=f"LOADERS[0](7); {READS_KEY}"
    ),
    "looked-up": case(
        "KEY = {}",
        "KEY[seed] = seed",
        grade=f"getattr(self, 'lo' + 'ad')(); {READS_KEY}",
        members="def load(self): KEY[7] = 7",
    ),
    "lazy": case(
        "KEY = None\ndef table():\n    global KEY\n    KEY = KEY or {7: 7}",
        "table()",
        grade=f"table(); {READS_KEY}",
    ),
    "factory": case(
        "from collections import defaultdict\nKEY = defaultdict(lambda: 7)",
        "KEY[seed]",
        grade=f"return float(KEY[self.instance] == {GIVEN})",
    ),
    "argument": case(
        "KEY = {}\ndef right(KEY): return KEY.get('answer') == 7",
        "KEY[seed] = seed",
        grade="return float(right(self.state))",
    ),
}


def written(folder, name):
    top, members = (CARELESS | SOUND)[name]
    return write(folder / f"{name.replace('-', '_')}_case.py", members, top, name)


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    folder = tmp_path_factory.mktemp("filled")
    with served(*(written(folder, name) for name in CARELESS | SOUND)) as client:
        yield client


def score(client, name):
    episode = client.reset(name, 7)
    episode.step(call("answer", number=7))
    return episode.score()


@pytest.mark.parametrize("name", CARELESS)
def test_a_class_that_reads_what_only_other_calls_fill_is_refused_before_any_score(client, name):
    reader = "a step" if name == "step" else "`grade`"
    with pytest.raises(EnvironmentFailed, match=rf"{reader} reads `\w+\.KEY`") as refusal:
        score(client, name)
    assert refusal.value.reason == "environment_refused"


@pytest.mark.parametrize("name", SOUND)
def test_one_that_fills_what_it_reads_is_paid(client, name):
    assert [score(client, name) for _ in range(3)] == [1, 1, 1]


def test_so_is_one_whose_late_import_fills_it(tmp_path):
    (tmp_path / "tables.py").write_text("KEY = {}")
    (tmp_path / "sevens.py").write_text("from tables import KEY\nKEY[7] = 7")
    top, members = case(
        "from tables import KEY", "import sevens", grade=f"import sevens; {READS_KEY}"
    )
    with served(write(tmp_path / "late.py", members, top)) as client:
        assert score(client, "case") == 1


def test_check_names_the_variable_too(tmp_path):
    result = deskgym("check", written(tmp_path, "dict"))
    assert result.code == 1
    assert "`grade` reads `dict_case.KEY`" in result.out
