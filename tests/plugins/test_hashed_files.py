"""Which files change an environment's hash, and which don't."""

import asyncio

import pytest

from deskgym.runtime.host import Host
from deskgym.settings import ServiceSettings
from tests.plugins.careless import write


def version_of(source):
    async def load():
        host = Host("test", ServiceSettings(listen="127.0.0.1:0", environments=str(source)))
        try:
            await host.start()
            return host.newest["case"].rules_version
        finally:
            await host.close()

    return asyncio.run(load())


@pytest.mark.parametrize(
    ("top", "name", "counts"),
    [
        ("(HERE / 'test_set.json').read_text()", "envs/test_set.json", True),
        ("def late(): (HERE / 'test_set.json').read_text()", "envs/test_set.json", True),
        ("(HERE / 'expected.out').read_text()", "envs/expected.out", True),
        ("def late(): (HERE.parent / 'data' / 'rates.json').read_text()", "data/rates.json", True),
        ("def late(): open('rates.json').read()", "rates.json", True),
        ("def late(): subprocess.run([sys.executable, HERE / 'a.py'])", "envs/a.py", True),
        ("def late(): os.system(f'python {HERE}/bin/a.py')", "envs/bin/a.py", True),
        ("def late(): subprocess.run(['pytest', HERE / 'tests'])", "envs/tests/test_a.py", True),
        ("def late(): (HERE / 'test_a.py').read_text()", "envs/test_a.py", True),
        ("", "envs/test_a.py", False),
        ('"""Run train.py with this."""', "envs/train.py", False),
        ("URL = f'file:{HERE}/shop.sqlite?mode=ro'", "envs/shop.sqlite", True),
        ("URL = 'sqlite:///shop.db'", "shop.db", True),
        ("def late(): (HERE / 'server.log').read_text()", "envs/server.log", True),
        ("def late(n): open(HERE / 'cases' / f'{n}.log')", "envs/cases/1.log", True),
        ("def late(n): open(HERE / 'cases' / f'{n}.log')", "envs/eval.log", False),
        ("OUT = HERE / 'a.out'\ndef late(): open(OUT, 'w'), OUT.read_text()", "envs/a.out", False),
        ("ATTACHMENTS = ['report.csv']", "report.csv", False),
        (
            "LOG = HERE / 'calls.txt'\ndef late(): open(LOG, 'a').close()",
            "envs/calls.txt",
            False,
        ),
    ],
)
def test_an_edit_changes_the_hash_if_the_code_reads_the_file(
    tmp_path, monkeypatch, top, name, counts
):
    monkeypatch.chdir(tmp_path)
    file, data = write(tmp_path / "envs/case.py", top=top), tmp_path / name
    data.parent.mkdir(exist_ok=True)
    data.write_text("1")
    before = version_of(file)
    data.write_text("2")
    assert (version_of(file) != before) == counts


@pytest.mark.parametrize(
    ("top", "between", "text", "name"),
    [
        ("(HERE / 'a.json').read_text()", "a.json", '{"answers": "gold/v1.txt"}', "gold/v1.txt"),
        ("SCRIPT = HERE / 'bin' / 'a.py'", "bin/a.py", "import limits", "bin/limits.py"),
        ("SCRIPT = HERE / 'a.py'", "a.py", "open('gold.txt')", "gold.txt"),
    ],
)
def test_a_file_counts_that_only_a_manifest_or_a_script_names(tmp_path, top, between, text, name):
    file, data = write(tmp_path / "case.py", top=top), tmp_path / name
    data.parent.mkdir(exist_ok=True)
    (tmp_path / between).write_text(text)
    data.write_text("1")
    before = version_of(file)
    data.write_text("2")
    assert version_of(file) != before


def test_the_way_that_a_path_is_written_does_not_count(tmp_path, monkeypatch):
    top = "sys.path.append(str(HERE / '..' / 'lib'))\nimport rule"
    file = write(tmp_path / "envs/case.py", top=top)
    (tmp_path / "lib").mkdir()
    (tmp_path / "lib/rule.py").write_text("RIGHT = 1")
    monkeypatch.chdir(tmp_path / "lib")
    assert version_of("../envs/case.py") == version_of(file)


def test_a_file_that_the_first_import_makes_does_not_split_the_hash(tmp_path):
    top = """
        TABLE = HERE / "table.json"
        if not TABLE.exists():
            TABLE.write_text("[1]")
        TABLE.read_text()
    """
    file = write(tmp_path / "case.py", top=top)
    assert version_of(file) == version_of(file)
