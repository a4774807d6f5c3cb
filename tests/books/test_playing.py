"""Plays the books through the shell, in the real sandbox."""

import subprocess
import sys
from contextlib import nullcontext
from functools import cache
from pathlib import Path

import pytest

import agent_client
from checks.books import solvable
from deskgym.authoring import LocalEpisode
from deskgym.runtime.workspace.sandbox import sandbox_fault
from deskgym_books import Level1, Level3, Level5

ROOT = Path(__file__).parents[2]
pytestmark = pytest.mark.skipif(bool(sandbox_fault()), reason=sandbox_fault())


def python(episode, script):
    result = episode.call("shell", command=f"python - <<'END'\n{script}\nEND")
    assert result.endswith("[exit code 0]"), result


@cache
def closing_command(level):
    reference = LocalEpisode(level)
    reference.solve()
    return reference.history[1].call.arguments["command"]


def test_the_reference_play_gets_every_row_right():
    assert solvable.run(range(1))[2] == []


def test_the_reference_script_is_the_same_for_every_month():
    other = LocalEpisode(Level3, seed=5, split="test")
    other.call("shell", command=closing_command(Level1))
    assert other.finish().success  # A workbook counts even if it was not handed in.


@pytest.mark.parametrize(
    ("right", "careless", "story"),
    [
        ('"draft" in page[1][0].lower()', "False", "paid"),
        (
            '{row["transaction"]: row for row in tables["transaction"]}.values()',
            'tables["transaction"]',
            "paid",
        ),
        ('row.get("state", "booked") == "booked"', "True", "rejected"),
        ('row["date"] <= close', "True", "paid_late"),
        ("main_names.get(plain(name), plain(name))", "plain(name)", "duplicate"),
    ],
)
def test_each_trap_costs_a_script_that_misses_it(right, careless, story):
    command = closing_command(Level1)
    assert right in command
    episode = LocalEpisode(Level5)
    episode.call("shell", command=command.replace(right, careless))
    score = episode.finish()
    assert 0 < score.value < 0.95
    assert score.components[story] < 0.97


def test_doing_nothing_or_copying_the_input_scores_nothing():
    assert LocalEpisode(Level1).finish().value == 0
    episode = LocalEpisode(Level1)
    episode.call("shell", command="cp exports/books.xlsx close.xlsx")
    assert "under the headings Entry and Status" in episode.call("hand_in")
    assert episode.finish().value == 0


def test_handing_in_is_refused_for_an_unclear_row_but_says_nothing_of_a_wrong_one():
    episode = LocalEpisode(Level1)
    entry = next(iter(episode.instance.key))
    writing = f"""
import openpyxl
book = openpyxl.Workbook()
book.active.append(["Entry", "Status", "To pay"])
book.active.append(["{entry}", "payable", AMOUNT])
book.save("close.xlsx")"""
    python(episode, writing.replace("AMOUNT", "'=1+1'"))
    assert f"{entry} is unclear: To pay must be one number" in episode.call("hand_in")
    assert not episode.done
    python(episode, writing.replace("AMOUNT", "2"))
    assert episode.call("hand_in") == "Handed in, with 1 entries."
    assert episode.score.feedback.startswith("0 right, 1 wrong, 19 missing.")


def with_sheet(xml):
    """A script that writes close.xlsx with this expression as its sheet's rows."""
    return f"""
import zipfile
with zipfile.ZipFile("exports/books.xlsx") as good, zipfile.ZipFile("close.xlsx", "w", 8) as bad:
    for name in good.namelist():
        rows = {xml}
        bad.writestr(name, good.read(name).replace(b"<sheetData>", b"<sheetData>" + rows))"""


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        (
            with_sheet("b' ' * 20_000_000 * name.endswith(('sheet1.xml', 'sheet2.xml'))"),
            "unpacks to",
        ),
        (with_sheet("""b'<row r="999999999"/>'"""), "more than 2,000,000 cells"),
        (
            with_sheet("""b'<row><c r="XFD1"><v>1</v></c></row>' * 999"""),
            "more than 2,000,000 cells",
        ),
        (with_sheet("b'<row'"), "ParseError"),
        ("open('close.xlsx', 'w').write('Entry,Status')", "not a zip file"),
        ("import os; os.symlink('/dev/zero', 'close.xlsx')", "No such file"),
        ("import os; os.mkfifo('close.xlsx')", "No such file"),
        ("import os; os.mkdir('close.xlsx'); os.mkdir('.answers')", "Is a directory"),
        ("open('json.py', 'w').write('print([]); raise SystemExit')", "No such file"),
    ],
    ids=["bomb", "long", "wide", "broken", "text", "link", "pipe", "folder", "own module"],
)
def test_a_workbook_that_cannot_be_read_scores_nothing_and_says_why(script, cause):
    episode = LocalEpisode(Level1)
    python(episode, script)
    score = episode.finish()
    assert (score.value, score.success) == (0, False)
    assert cause in score.feedback


def test_the_manuals_example_plays_on_a_stack(address, monkeypatch, capsys):
    monkeypatch.setattr(agent_client, "local_stack", lambda: nullcontext(address))
    page = (ROOT / "docs" / "books.md").read_text("utf-8")
    exec(page.split("```python")[1].split("```")[0], {})
    assert capsys.readouterr().out.endswith("1.0 80 right, 0 wrong, 0 missing.\n")


def test_a_model_can_play_from_a_shell_and_cannot_import_the_generator(address, tmp_path):
    def play(*words, commands=""):
        script = [sys.executable, ROOT / "checks" / "model_play.py", address, tmp_path]
        return subprocess.check_output([*script, *words], input=commands, text=True)

    assert "call `hand_in`" in play("start", "books/level-1", "3")
    commands = f"python -c 'import deskgym_books.month'\n{closing_command(Level1)}"
    assert "ModuleNotFoundError" in play("shell", "level-1-3", commands=commands)
    assert play("replay").startswith("level-1-3: 1.000 in 1 calls")


def test_without_openpyxl_the_package_loads_and_its_scenarios_say_what_to_install():
    script = """
import sys
sys.modules["openpyxl"] = None
from deskgym.authoring import LocalEpisode
from deskgym_books import Level1
print("loaded")
LocalEpisode(Level1)"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout == "loaded\n"
    assert "pip install 'deskgym[books]'" in done.stderr.splitlines()[-1]
