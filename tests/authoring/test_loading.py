"""Loading runs in a process of its own, as in the services: it changes `sys.path` and more."""

import json
import subprocess
import sys

import pytest

from harness.environments import REFUNDS

SHOP = REFUNDS.read_text()
LOAD = """
import json, os, sys
from deskgym.errors import SetupError
from deskgym.plugins.loading import Loaded
from deskgym.plugins.source_hash import source_hash
import deskgym.plugins.loading as loading
if not os.environ.get("PYTHONPATH"):
    loading.entry_points = lambda group: []  # The office takes a while.
for line in sys.stdin:
    if not os.fork():
        folder, sources = json.loads(line)
        os.chdir(folder)
        try:
            loaded = Loaded(sources)
            found = {f"{n}:{v}": source_hash(d.cls) for (n, v), d in loaded.definitions.items()}
            print(json.dumps(found | dict.fromkeys(loaded.warnings)), flush=True)
        except SetupError as error:
            print(json.dumps(str(error)), flush=True)
        os._exit(0)
    if os.wait()[1]:
        print("null", flush=True)
"""


def loader(**options):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    return subprocess.Popen([sys.executable, "-P", "-B", "-c", LOAD], **pipes, **options)


@pytest.fixture(scope="module")
def process():
    with loader() as process:
        yield process


@pytest.fixture
def load(process, tmp_path):
    def load(sources, files):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(exist_ok=True, parents=True)
            (tmp_path / name).write_bytes(text.encode())
        print(json.dumps([str(tmp_path), sources]), file=process.stdin, flush=True)
        return json.loads(process.stdout.readline())

    return load


def named(name):
    return SHOP.replace("shop/refunds", name)


@pytest.mark.parametrize(
    ("old", "new", "at", "message"),
    [
        ('        """Shows an order."""\n', "", "    @tool", "'look_up' has no docstring"),
        (
            '    """Refund an order, if the shop\'s policy allows."""\n',
            "",
            "class Ref",
            "docstring",
        ),
        ("order_id: str", "order_id", "    @tool", "needs a type for its argument"),
        ("order_id: str", "*order_id: str", "    @tool", "needs a named parameter"),
        ("order_id: str", "order_id: Draws", "    @tool", "arguments with no JSON form"),
        ("refunded: int | None = None", "refunded: int", "class Ref", "can't start as Till()"),
        ("[Order, Till]", "[Order, Draws]", "class Ref", "can't store its state as JSON"),
        ("[Order, Till]", "[Draws, Till]", "class Ref", "can't store its instance as JSON"),
        ("refunded: int | None = None", "refunded: object = object()", "class Ref", "its state"),
        ("[Order, Till]", "", "class Ref", "must name its types"),
        ("max_steps = 5", "max_steps = 0", "class Ref", "max_steps = 0: use a whole number"),
        ("max_steps = 5", "version = '2'", "class Ref", "version = '2'"),
        ("shop/refunds", "my shop", "class Ref", "has the name 'my shop'"),
        ("shop/refunds", "gen/refunds", "class Ref", "gen/ is kept"),
        ("def grade", "def grades", "class Ref", "needs a `grade` method (is `grades` a slip"),
        ("    @classmethod\n", "", "    def generate", "as a @classmethod"),
        ("def look_up", "def history", "    @tool", '@tool(name="history")'),
        ("def owed", "def end", "class Ref", "hides `Environment.end`"),
        ("@tool\n    def look", "@tool('find')\n    def look", "    @tool(", "@tool(name=...)"),
        ("@tool\n    def settle", "@tool(reply=True)\n    def settle", "    @tool(", "a `str`"),
        ("@tool\n    def settle", "@tool(name='look_up')\n    def settle", "    @tool(", "already"),
        ("@tool\n    def look", "@tool(schema={'type': 3})\n    def look", "    @tool(", "schema"),
        ("    max_steps = 5", "    max_steps = = 5", "    max_steps", "SyntaxError"),
        ("from pydantic", "from pedantic", "from pedantic", "No module named 'pedantic'"),
        ("class Till", "raise SystemExit(2)\nclass Till", "raise Sys", "SystemExit"),
    ],
)
def test_a_mistake_is_one_line_with_its_place(load, old, new, at, message):
    text = SHOP.replace(old, new)
    line = text[: text.index("\n" + at)].count("\n") + 2
    said = load("shop.py", {"shop.py": text})
    assert said.startswith(f"shop.py:{line}: ")
    assert message in said
    assert "\n" not in said


def test_one_name_and_version_twice_names_both_places(load):
    said = load("a.py, b.py", {"a.py": SHOP, "b.py": SHOP})
    assert said.startswith("b.py:18: a.py:18 has the name shop/refunds and version 1 already")


@pytest.mark.parametrize(
    ("sources", "message"),
    [
        ("absent.py", "there is no file or folder absent.py"),
        ("absent", "there is no file, folder or module 'absent'"),
        ("plain.py", "plain.py: it has no subclass of Environment with a `name`"),
        ("notes.txt", "must end in .py"),
    ],
)
def test_a_source_with_nothing_to_play_says_so(load, sources, message):
    assert message in load(sources, {"plain.py": "x = 1", "notes.txt": ""})


def test_files_folders_packages_and_modules_each_load_once(load):
    files = {
        "envs/shop.py": SHOP,
        "envs/hard.py": "from shop import Refunds\nclass Hard(Refunds):\n    version = 2",
        "envs/calendar.py": "import calendar\ncalendar.monthrange\n" + named("a/calendar"),
        "envs/test_shop.py": "raise ValueError",
        "envs/._shop.py": "\0",
        "envs/bank/__init__.py": "from .loans import Refunds",
        "envs/bank/loans.py": named("a/bank"),
        "other place/shop.py": "\ufeff" + named("a/other").replace("\n", "\r\n"),
        "my-env.v2.py": named("a/dotted"),
        "module.py": named("a/module"),
    }
    assert set(load("envs,envs/shop.py,other place/shop.py,my-env.v2.py,module,", files)) == {
        "shop/refunds:1",
        "shop/refunds:2",
        *(f"a/{name}:1" for name in ("calendar", "bank", "other", "dotted", "module")),
    }


def test_the_hash_follows_the_source_and_what_it_imports_but_not_its_place(load):
    shop = "from rules import DAYS\n" + SHOP

    def hash_of(folder, **files):
        files = {"shop": shop, "rules": "DAYS = 30", "unused": ""} | files
        return load(f"{folder}/shop.py", {f"{folder}/{n}.py": text for n, text in files.items()})

    first = hash_of("a")
    assert hash_of("b", shop=shop.replace("\n", "\r\n"), unused="x = 1") == first
    assert hash_of("c", rules="DAYS = 31") != first
    assert hash_of("d", shop=shop.replace("<= 30", "< 30")) != first


def test_installed_packages_load_by_entry_point_and_a_broken_one_spares_the_rest(tmp_path):
    (tmp_path / "shop.py").write_text(SHOP)
    (tmp_path / "broken.py").write_text("raise OSError('no data')")
    (info := tmp_path / "shop-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: shop\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[deskgym.environments]\na = broken\nb = shop:Refunds")
    with loader(env={"PYTHONPATH": str(tmp_path)}) as process:
        loaded = json.loads(process.communicate(json.dumps([str(tmp_path), ""]))[0])
    assert {"shop/refunds:1", "office/level-1:2"} <= loaded.keys()
    assert "the installed environment a failed: broken.py:1: OSError: no data" in loaded
