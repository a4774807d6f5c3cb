"""Sources are loaded as the services load them, each in a template of its own."""

import asyncio
import os
import sys

import pytest

from deskgym.errors import SetupError
from deskgym.runtime.host import Host
from deskgym.settings import ServiceSettings
from harness.environments import REFUNDS

SHOP = REFUNDS.read_text()


@pytest.fixture
def load(tmp_path, monkeypatch):
    """Gives each class's hash by its name and version, or else the mistake."""
    monkeypatch.chdir(tmp_path)

    async def loaded(sources):
        host = Host("test", ServiceSettings(listen="", environments=sources))
        try:
            await host.start()
            found = {f"{it.name}:{it.version}": it.code.hash for it in await host.plugins()}
            return found | dict.fromkeys(host.failures)
        except SetupError as error:
            return str(error)
        finally:
            await host.close()

    def load(sources, files):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(exist_ok=True, parents=True)
            (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return asyncio.run(loaded(sources))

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


READS = {
    "at import": "RATES = (Path(__file__).parent / os.environ['RATES']).read_text()",
    "late, by name": "def rates():\n    return Path(__file__).with_name('rates.json').read_text()",
    "late, by ending": "def rates(n):\n    return open(Path(__file__).parent / f'{n}.json').read()",
    "late, by pattern": "def rates():\n    return list(Path(__file__).parent.glob('*.json'))",
    "late, by listing": "def rates():\n    return list(Path(__file__).parent.iterdir())",
}


@pytest.mark.parametrize("how", READS)
def test_the_hash_follows_a_data_file_beside_the_class(load, monkeypatch, how):
    monkeypatch.setenv("RATES", "rates.json")
    shop = f"import os\nfrom pathlib import Path\n{READS[how]}\n{SHOP}"
    first = load("a/shop.py", {"a/shop.py": shop, "a/rates.json": "[1]"})
    assert load("a/shop.py", {"a/serve.log": "started", "a/other.py": "x = 1"}) == first
    assert load("a/shop.py", {"a/rates.json": "[2]"}) != first


def test_the_hash_follows_late_imports_a_named_folder_and_files_that_change_places(load):
    shop = SHOP + "\ndef late():\n    from lib import rules\n    return __file__, 'tables'\n"
    files = {"lib/rules.py": "import deeper", "deeper.py": "", "tables/a": "1", "tables/b": "2"}
    hashes = [load("shop.py", {"shop.py": shop, **files})["shop/refunds:1"]]
    for edit in ({"deeper.py": "DAYS = 3"}, {"tables/a": "2", "tables/b": "1"}):
        hashes.append(load("shop.py", edit)["shop/refunds:1"])
    assert len(set(hashes)) == 3
    assert load("shop.py", {"notes.txt": "unrelated"})["shop/refunds:1"] == hashes[-1]


def test_a_packages_hash_has_its_prompts_but_not_what_running_it_leaves(load):
    first = load("shop", {"shop/__init__.py": SHOP, "shop/prompt.md": "Be kind."})
    left = {
        "shop/runs/a/run.json": '{"deskgym_version": "0.1.0"}',
        "shop/runs/a/episodes.jsonl": "{}",
        "shop/deskgym.db": b"SQLite format 3\0".ljust(68) + b"Dgym",
        "shop/deskgym.db-wal": "x",
        "shop/README.md": "About.",
        "shop/test_shop.py": "x = 1",
    }
    assert load("shop", left) == first
    assert load("shop", {"shop/prompt.md": "Be brief."}) != first


def test_the_hash_follows_the_version_of_a_library_that_the_code_imports(load, monkeypatch):
    site = "user/lib/python{}.{}/site-packages".format(*sys.version_info)
    monkeypatch.setenv("PYTHONUSERBASE", os.path.abspath("user"))
    monkeypatch.setenv("PYTHONPATH", os.path.abspath(site))

    def with_version(version):
        about = {f"{site}/games-1.dist-info/METADATA": f"Name: games\nVersion: {version}\n"}
        return load(
            "shop.py", {"shop.py": "import games\n" + SHOP, f"{site}/games.py": "", **about}
        )

    assert with_version("1") != with_version("2")


def test_an_edit_within_the_second_is_not_hidden_by_a_compiled_copy(load, monkeypatch):
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    assert set(load("shop.py", {"shop.py": named("a/one")})) == {"a/one:1"}
    (compiled,) = os.scandir("__pycache__")
    before = os.stat("shop.py").st_mtime_ns // 10**9 * 10**9
    os.utime(compiled, ns=(before, before))
    with open("shop.py", "w") as file:
        file.write(named("a/two"))
    os.utime("shop.py", ns=(before + 5, before + 5))
    assert set(load("shop.py", {})) == {"a/two:1"}


def test_an_import_that_leaves_a_thread_is_refused_with_its_name(load):
    pool = "from concurrent.futures import ThreadPoolExecutor as Pool\n"
    pool += "POOL = Pool(1, 'lookups')\nPOOL.submit(int).result()\n"
    assert "leaves the thread 'lookups_0' running" in load("a.py", {"a.py": pool + SHOP})
    assert set(load("a.py", {"a.py": pool + "POOL.shutdown()\n" + SHOP})) == {"shop/refunds:1"}


def test_installed_packages_load_by_entry_point_and_a_broken_one_spares_the_rest(
    load, tmp_path, monkeypatch
):
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.syspath_prepend(tmp_path)
    files = {
        "shop.py": SHOP,
        "broken.py": "raise OSError('no data')",
        "shop-1.dist-info/METADATA": "Name: shop\nVersion: 1\n",
        "shop-1.dist-info/entry_points.txt": "[deskgym.environments]\na = broken\nb = shop:Refunds",
    }
    loaded = load("", files)
    assert {"shop/refunds", "office/level-1"} <= {key.partition(":")[0] for key in loaded}
    assert "the installed environment a failed: broken.py:1: OSError: no data" in loaded
