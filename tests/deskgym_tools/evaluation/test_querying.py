"""`deskgym episodes`, `deskgym tasks`, `--seeds @FILE` and the Parquet export."""

import json
import shutil
import sys
from pathlib import Path
from statistics import fmean

import pytest

from deskgym.errors import SetupError
from deskgym_tools.evaluation.folder import Run
from deskgym_tools.evaluation.plan import read_seeds
from deskgym_tools.evaluation.query import RunTable
from tests.evaluations import deskgym, episodes
from tests.own_agents import MARKUP

FIXTURES = Path(__file__).parents[2] / "fixtures"
COLLECTED = FIXTURES / "runs-format-2" / "collected"


def rows(*words):
    result = deskgym(*words, "--json")
    assert result.code == 0, result.err
    return [json.loads(line) for line in result.out.splitlines()]


@pytest.fixture
def played(evaluate, run):
    evaluate("--agent", "random", "--seeds", "0-9", "--repeats", "6", scenario="gen/tasks-easy")
    return episodes(run)


def test_episodes_are_chosen_and_sorted_by_sql(played, run):
    query = ("--where", "score > 0 AND seed < 5 -- the early ones", "--order", "score DESC")
    expected = [each["score"] for each in played if each["score"] > 0 and each["seed"] < 5]
    assert 2 < len(expected) < 30
    assert [row["score"] for row in rows("episodes", run, *query)] == sorted(expected)[::-1]
    heading, *lines = deskgym("episodes", run, *query, "--limit", "2").out.splitlines()
    scores = [line.split()[heading.split().index("score")] for line in lines]
    assert scores == [f"{score:.3f}" for score in sorted(expected)[:-3:-1]]


def test_labels_components_and_text_can_be_asked_for():
    def scores(where):
        return [row["score"] for row in rows("episodes", COLLECTED, "--where", where)]

    assert scores("labels['step']::INT < 2") == [0.25]
    assert scores("components['total'] = 1") == [1]
    assert scores("text LIKE '%amount=3514%'") == [1]
    assert scores("text LIKE '%total to 3514%'") == [0.25, 1]


def test_one_episode_is_shown_whole_by_its_id_or_its_seed(evaluate_plugin, run):
    evaluate_plugin("test/kinds", "--agent", "tests.own_agents:only_a_note", "--seeds", "3-4")
    saved = episodes(run)[1]
    assert rows("episodes", run, 4) == rows("episodes", run, "test/kinds:4:0") == [saved]
    text = deskgym("episodes", run, 4).out
    for part in saved["observations"][0], f"Step 1: setNote(key={MARKUP!r}", "Score: 0.250 of 1":
        assert part in text
    assert "The best play:\n    add(amount=" in text
    assert "no episode with the id or seed '5'" in deskgym("episodes", run, 5).err
    first = json.loads((COLLECTED / "episodes.jsonl").read_text().splitlines()[0])["episode_id"]
    assert f"4 episodes have the seed 0: give an id, such as {first}" in (
        deskgym("episodes", COLLECTED, 0).err
    )


def test_what_a_run_holds_cannot_drive_the_terminal(run):
    shutil.copytree(COLLECTED, run)
    file = run / "episodes.jsonl"
    file.write_text(file.read_text().replace("exp7", r"\u001b[2J\n").replace("3514,", r"\u001b,"))
    listing = deskgym("episodes", run).out
    assert len(listing.splitlines()) == 5
    assert "\x1b" not in listing + deskgym("episodes", run, listing.splitlines()[1].split()[0]).out


def test_wrong_sql_names_its_fault_and_reaches_no_file(tmp_path):
    result = deskgym("episodes", COLLECTED, "--where", "scor > 0")
    assert (result.code, result.out) == (1, "")
    assert '"scor" not found' in result.err
    (tmp_path / "other.csv").write_text("a\n1\n")
    with RunTable(Run(COLLECTED)) as table, pytest.raises(SetupError, match="Permission"):
        list(table.select("FROM read_csv(?)", [str(tmp_path / "other.csv")]))


def test_a_run_of_any_format_or_size_is_read_whole(run, monkeypatch):
    monkeypatch.setattr("deskgym_tools.evaluation.query._BATCH_BYTES", 1)
    for path in (file.parent for file in FIXTURES.rglob("run.json")):
        source = Run(path)
        with RunTable(source) as table:
            found = [source.record_at(row["byte_offset"]) for row in table.rows()]
        assert found == list(source.records()) != []
    shutil.copytree(COLLECTED, run, ignore=shutil.ignore_patterns("*.jsonl"))
    assert rows("episodes", run) == rows("tasks", run) == []


def test_the_tasks_that_are_solved_only_sometimes_are_played_again(evaluate, run):
    evaluate("--agent", "tests.own_agents:sometimes_right", "--seeds", "0-11", "--repeats", "3",
             scenario="gen/inbox-easy")  # fmt: skip
    plays = [[e for e in episodes(run) if e["seed"] == seed] for seed in range(12)]
    rates = [fmean(e["success"] for e in each) for each in plays]
    assert [row["pass_rate"] for row in rows("tasks", run)] == pytest.approx(rates)
    mixed = [seed for seed, rate in enumerate(rates) if 0 < rate < 1]
    assert 0 < len(mixed) < 12

    listed = deskgym("tasks", run, "--where", "pass_rate > 0 AND pass_rate < 1", "--seeds")
    Path("mixed.txt").write_text(listed.out)
    evaluate("--seeds", "@mixed.txt", "--out", "again", scenario="gen/inbox-easy")
    assert [each["seed"] for each in episodes(Path("again"))] == mixed


def test_seeds_of_two_scenarios_are_not_mixed():
    assert "keep to one with --where" in deskgym("tasks", COLLECTED, "--seeds").err
    assert deskgym("tasks", COLLECTED, "--seeds", "--where", "pass_rate = 0.5").out == "0\n"


def test_a_file_of_seeds_is_read_as_people_save_it():
    Path("seeds").write_bytes("\ufeff# hard ones\r\n 7 \r\n\r\n1, 2,  # two\r\n10-12".encode())
    assert str(read_seeds("@seeds")) == "1-2,7,10-12"


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (b"1\nseed\n", "seeds, line 2: --seeds: 'seed' is no seed"),
        (b"# none\n", "holds no seed"),
        ("1\n".encode("utf-16"), "not UTF-8"),
        (None, "can't read seeds"),
    ],
)
def test_a_wrong_file_of_seeds_names_its_fault(content, said):
    if content:
        Path("seeds").write_bytes(content)
    assert said in deskgym("eval", "--seeds", "@seeds").err


def test_pandas_and_datasets_load_the_parquet_as_it_is(run, tmp_path):
    import datasets
    import pandas

    shutil.copytree(COLLECTED, run)
    file = run / "episodes.jsonl"
    odd = json.dumps('a "b" ?')
    text = file.read_text().replace('"run":', f"{odd}:").replace('"seed":0', f'"seed":{2**64 - 1}')
    file.write_text(text)
    saved = [json.loads(line) for line in text.splitlines()]
    path = deskgym("report", run, "--format", "parquet").out.strip()
    frame = pandas.read_parquet(path)
    data = datasets.Dataset.from_parquet(path, cache_dir=str(tmp_path / "cache"))
    for table in frame, data:
        assert list(table["id"]) == [each["episode_id"] for each in saved]
        assert list(table["seed"]) == [2**64 - 1] * 4
        assert list(table["label_step"]) == ["1", "2", "2", "2"]
        assert list(table['label_a "b" ?']) == ["exp7"] * 4
        assert list(table["component_total"])[:2] == [0, 1]
        assert [list(each) for each in table["rewards"]] == [each["rewards"] for each in saved]
    deskgym("report", run, "--format", "parquet", "--successful")
    assert list(pandas.read_parquet(path)["score"]) == [1]


def test_without_the_extra_a_list_says_so_and_one_episode_is_still_shown(monkeypatch):
    monkeypatch.setitem(sys.modules, "duckdb", None)
    for name in "query", "listings":
        monkeypatch.delitem(sys.modules, f"deskgym_tools.evaluation.{name}", raising=False)
    assert "install deskgym[query]" in deskgym("episodes", COLLECTED).err
    assert deskgym("episodes", FIXTURES / "runs-format-2/played", "test/kinds:1:0").code == 0
