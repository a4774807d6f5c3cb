import os
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from typer.testing import CliRunner

from agent_client import Client, SetupError, local_stack
from deskgym_tools.cli import app
from env_service.scenarios.catalog import Catalog
from harness.environments import REFUNDS


def deskgym(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)))


def test_an_exported_file_checks_and_plays_as_the_instance_did(tmp_path):
    originals = {"a.yaml": "gen/inbox-hard", "b.json": "gen/tasks-hard", "c.yml": "gen/life-week"}
    for name, scenario in originals.items():
        options = "--seed", 4, "--split", "TEST", "--out", tmp_path / name
        assert deskgym("export", scenario, *options).exit_code == 0
    checked = deskgym("check", tmp_path)
    assert checked.exit_code == 0
    with local_stack(scenario_dir=tmp_path) as address, Client(address) as client:
        custom = [each.name for each in client.scenarios() if each.name.startswith("custom/")]
        assert custom == ["custom/a", "custom/b", "custom/c"]
        for name, scenario in originals.items():
            best = client.solve(scenario, 4, split="test")
            family = scenario.removeprefix("gen/").partition("-")[0]
            assert f"{name}: {family}, gen rules, optimum {best.score:.4f}" in checked.stdout
            original, copy = (
                client.reset(scenario, 4, split="test"),
                client.reset(f"custom/{name[0]}"),
            )
            assert copy.rules_version == f"{original.rules_version}+{original.instance_hash[:12]}"
            for action in best.actions:
                assert copy.step(action) == original.step(action)


def test_export_prints_yaml_and_never_overwrites(tmp_path):
    assert "goal: list_two" in deskgym("export", "classic/tasks-easy").stdout
    mine = tmp_path / "mine.yaml"
    mine.write_text("my work")
    assert isinstance(deskgym("export", "classic/tasks-easy", "--out", mine).exception, SetupError)
    assert mine.read_text() == "my work"


def test_check_goes_on_past_a_bad_file_and_prints_any_text_in_any_locale(tmp_path):
    (tmp_path / "bad.yaml").write_text("family: tasks\nmax_steps: 0\nrequest: Go\n")
    good = "{family: tasks, rules: gen, max_steps: 1, request: Zoë, to_add: [{title: Zoë}]}"
    (tmp_path / "good.yaml").write_text(good, "utf-8")
    ran = subprocess.run(
        [sys.executable, "-c", "from deskgym_tools.cli import main; main()", "check", tmp_path],
        capture_output=True,
        text=True,
        env=os.environ | {"PYTHONIOENCODING": "ascii"},
    )
    assert ran.returncode == 1
    assert ran.stderr.startswith(f"{tmp_path}/bad.yaml:2: max_steps: found 0")
    assert "optimum 1.0000" in ran.stdout
    assert "Zo\\xeb" in ran.stdout


def test_check_goes_on_past_an_empty_folder(tmp_path):
    checked = deskgym("check", tmp_path, Path(__file__).parents[2] / "examples/scenarios")
    assert checked.exit_code == 1
    assert "office-move.yaml: tasks, gen rules, optimum 1.0000" in checked.stdout


def test_a_bad_file_stops_the_start(tmp_path):
    (tmp_path / "bad.yaml").write_text("family: mail\n")
    with (
        pytest.raises(SetupError, match=r"bad\.yaml:1: family"),
        local_stack(scenario_dir=tmp_path),
    ):
        pass


def test_check_tries_a_folders_environments_and_runs_no_other_script(tmp_path):
    (tmp_path / "make.py").write_text("raise SystemExit('it was run')")
    deskgym("export", "classic/tasks-easy", "--out", tmp_path / "list.yaml")
    assert deskgym("check", tmp_path).exit_code == 0
    (tmp_path / "make.py").write_text(REFUNDS.read_text().replace('"""Shows an order."""', ""))
    checked = deskgym("check", tmp_path)
    assert checked.exit_code == 1
    assert "docstring" in checked.stderr
    assert "list.yaml: tasks" in checked.stdout


def test_a_share_of_ones_own_situations_is_part_of_the_version(tmp_path):
    folder = Path(__file__).parents[2] / "examples/scenarios"
    flags = "--scenario-dir", folder, "--own-situations", 1
    exported = yaml.safe_load(deskgym("export", "gen/inbox-easy", *flags).stdout)
    with local_stack(scenario_dir=folder, own_situations=1) as address, Client(address) as client:
        episode = client.reset("gen/inbox-easy")
    [email] = episode.observation.inbox
    assert [each["subject"] for each in exported["emails"]] == [email.subject]
    assert episode.rules_version != Catalog(folder).get("gen/inbox-easy").version
