"""The package works away from its checkout, with its base dependencies alone."""

import shutil
import subprocess
import sys

import pytest

from harness.environments import REFUNDS
from harness.processes import program


def run(*command, **options):
    ended = subprocess.run(command, capture_output=True, text=True, **options)
    assert ended.returncode == 0, ended.stdout + ended.stderr
    return ended.stdout


@pytest.fixture(scope="module")
def bin_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("venv")
    run(sys.executable, "-m", "venv", folder)
    return folder / "bin"


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_eval_runs_once_installed(source, bin_folder, tmp_path, pytestconfig):
    checkout = pytestconfig.rootpath
    if source == "wheel":
        run(sys.executable, "-m", "build", "--wheel", "--outdir", tmp_path, checkout)
        (package,) = tmp_path.glob("*.whl")
    else:
        program("git")
        package = f"git+{checkout.as_uri()}"
    run(bin_folder / "pip", "uninstall", "--yes", "deskgym")
    pins = checkout / "requirements/pins.txt"
    run(bin_folder / "pip", "install", "--no-compile", "--constraint", pins, package)

    table = run(bin_folder / "deskgym", "eval", "--seeds", "0", cwd=tmp_path)
    assert table.count("classic/") == table.count("gen/") == 9
    assert "office/level-1 " in table

    shutil.copy(REFUNDS, tmp_path)
    table = run(bin_folder / "deskgym", "eval", "--environments", "refunds.py", cwd=tmp_path)
    assert "shop/refunds" in table
    assert "Wrote" in run(bin_folder / "deskgym", "new", "restock", cwd=tmp_path)

    command = [bin_folder / "deskgym", "eval", "--store", "redis://127.0.0.1:1"]
    refused = subprocess.run(command, capture_output=True, text=True, cwd=tmp_path)
    (line,) = refused.stderr.splitlines()
    assert "deskgym[valkey]" in line
