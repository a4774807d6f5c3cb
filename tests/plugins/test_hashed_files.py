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


def is_changed_by_an_edit(source, data):
    data.parent.mkdir(parents=True, exist_ok=True)
    data.write_text("1")
    before = version_of(source)
    data.write_text("2")
    return version_of(source) != before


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
        ('def late():\n    """Shared with train.py"""', "envs/train.py", False),
        ("def late(split): return str('test') == split", "envs/test/test_a.py", False),
        ("URL = f'file:{HERE}/shop.sqlite?mode=ro'", "envs/shop.sqlite", True),
        ("URL = 'sqlite:///shop.db'", "shop.db", True),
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
    file = write(tmp_path / "envs/case.py", top=top)
    assert is_changed_by_an_edit(file, tmp_path / name) == counts


@pytest.mark.parametrize(
    ("code", "name", "counts"),
    [
        ("(HERE / 'server.log').read_text()", "server.log", True),
        ("open(HERE / 'cases' / f'{seed}.log')", "cases/1.log", True),
        ("open(HERE / 'cases' / f'{seed}.log')", "eval.log", False),
        ("open(HERE / 'a.out', 'w'), (HERE / 'a.out').read_text()", "a.out", False),
        ("os.system('sim > sim.log'), (HERE / 'sim.log').read_text()", "sim.log", False),
    ],
)
def test_a_log_counts_if_the_code_only_reads_it(tmp_path, code, name, counts):
    file = write(tmp_path / "case.py", top=f"def late(seed): {code}")
    file.write_text(file.read_text().replace(" subprocess,", ""))
    assert is_changed_by_an_edit(file, tmp_path / name) == counts


MANIFEST = '{"answers": "gold/v1.txt", "metrics": "seen.jsonl", "to": "runs/1.csv"}'
SCRIPT = "import limits\nopen('gold.txt'), open('calls.txt', 'a'), Path(__file__).parent / 'runs'"


@pytest.mark.parametrize(
    ("name", "counts"),
    [
        ("gold/v1.txt", True),
        ("seen.jsonl", False),
        ("runs/1.csv", False),
        ("tools/limits.py", True),
        ("tools/gold.txt", True),
        ("tools/calls.txt", False),
        ("tools/runs/model.pt", False),
    ],
)
def test_what_a_manifest_or_a_script_names_counts_unless_it_is_output(tmp_path, name, counts):
    (tmp_path / "tools").mkdir()
    (tmp_path / "a.json").write_text(MANIFEST)
    (tmp_path / "tools/a.py").write_text(SCRIPT)
    top = "(HERE / 'a.json').read_text()\nCOMMAND = f'python {HERE}/tools/a.py'"
    file = write(tmp_path / "case.py", top=top)
    assert is_changed_by_an_edit(file, tmp_path / name) == counts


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
