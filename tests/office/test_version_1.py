"""Days and runs of the office's version 1 can still be read, though not played on."""

import json
import shutil
from pathlib import Path

import pytest

from agent_client import Client, local_stack
from deskgym.errors import DeskgymError
from tests.evaluations import deskgym

FIXTURES = Path(__file__).parents[1] / "fixtures"


def test_a_step_in_a_stored_day_is_refused_and_leaves_it_whole(tmp_path):
    folder = FIXTURES / "stores-654d582"
    saved = json.loads((folder / "sqlite.expected.json").read_text("utf-8"))["office"]
    store = f"sqlite:///{shutil.copy(folder / 'sqlite.db', tmp_path)}"
    with local_stack(store=store, expiry_seconds=10**9) as address, Client(address) as client:
        episode = client.episode("office")
        with pytest.raises(DeskgymError, match="office/level-3"):
            episode.step({"tool": "list_mail"})
        calls = [action.tool for action in episode.history().actions]
    assert calls == [step["action"]["tool"] for step in saved["steps"]]


def test_a_saved_run_is_reported_and_exported(tmp_path):
    run = shutil.copytree(FIXTURES / "runs-654d582" / "office", tmp_path / "run")
    for form in ("html", "chat"):
        assert deskgym("report", run, "--format", form).code == 0
    assert "office/level-2" in (run / "report.html").read_text("utf-8")
    assert (run / "chat.jsonl").read_text("utf-8").count("You are the assistant to") == 2
