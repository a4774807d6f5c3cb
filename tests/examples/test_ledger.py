"""The live example of docs/live.md."""

import runpy

import pytest
from typer.testing import CliRunner

from deskgym.authoring import LocalEpisode, ToolCall
from deskgym_tools.cli import app
from harness.environments import EXAMPLES

FILE = EXAMPLES / "ledger.py"
Ledger = runpy.run_path(str(FILE))["Ledger"]


def test_check_finds_no_problem():
    result = CliRunner().invoke(app, ["check", str(FILE)])
    assert result.exit_code == 0, result.output
    assert "`solve` scores 1" in result.output


@pytest.mark.parametrize("query", ["DROP TABLE lines", "DELETE FROM lines WHERE invoice < 9"])
def test_a_damaged_ledger_earns_nothing(query):
    with LocalEpisode(Ledger) as episode:
        episode.call("sql", query=query)
        assert episode.finish().value == 0


@pytest.mark.parametrize(
    "query", ["ATTACH '{}' AS other", "VACUUM INTO '{}'", "SELECT random()", "SELECT current_time"]
)
def test_a_query_reaches_no_file_and_no_clock(tmp_path, query):
    with LocalEpisode(Ledger) as episode:
        arguments = {"query": query.format(tmp_path / "other.db")}
        assert episode.step(ToolCall(tool="sql", arguments=arguments)).is_error
    assert not any(tmp_path.iterdir())
