"""Days and runs of the office's version 1 can still be read. Never edit one to pass a test."""

import json
import shutil
from pathlib import Path

import pytest

from agent_client import Client, local_stack
from deskgym.errors import DeskgymError
from tests.evaluations import deskgym

SAVED = Path(__file__).parents[1] / "fixtures" / "office-version-1"


def test_a_stored_day_is_read_whole_but_not_played_on(tmp_path):
    store = f"sqlite:///{shutil.copy(SAVED / 'sqlite.db', tmp_path)}"
    years = {"expiry_seconds": 10**9, "keep_closed": 10**9}
    with local_stack(store=store, **years) as address, Client(address) as client:
        for id, saved in json.loads((SAVED / "expected.json").read_text()).items():
            history = client.episode(id).history()
            assert history.first_observation.instructions == saved["instructions"]
            assert [
                [call.tool, call.arguments, step.observation.message, step.score, step.feedback]
                for call, step in zip(history.actions, history.steps, strict=True)
            ] == saved["steps"]
        with pytest.raises(DeskgymError, match="office/level-2"):
            client.episode("half-played").step({"tool": "list_mail"})
        assert len(client.episode("half-played").history().steps) == 4


def test_a_saved_run_is_reported_and_exported(tmp_path):
    run = shutil.copytree(SAVED / "run", tmp_path / "run")
    for form in ("html", "chat"):
        assert deskgym("report", run, "--format", form).code == 0
    assert "office/level-1" in (run / "report.html").read_text("utf-8")
    assert (run / "chat.jsonl").read_text("utf-8").count("You are the assistant to") == 2
