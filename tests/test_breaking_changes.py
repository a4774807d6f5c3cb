"""`make check-breaking` fails when it should, in a repository of its own."""

import shutil
import subprocess
from pathlib import Path

import pytest

from harness.processes import program

ROOT = Path(__file__).parents[1]
FIELD = "string feedback = 3;"
REMOVED = 'field "3" with name "feedback" on message "Grade" was deleted'


class Repository:
    def __init__(self, folder):
        self.folder = folder
        shutil.copytree(ROOT / "protos", folder / "protos")
        for name in ("Makefile", "buf.yaml"):
            shutil.copy(ROOT / name, folder)
        self.git("init", "--initial-branch=main")
        self.commit()

    def git(self, *arguments):
        settings = ["-c", "user.name=test", "-c", "user.email=test@example.com"]
        subprocess.run(["git", *settings, *arguments], cwd=self.folder, check=True)

    def commit(self):
        self.git("add", ".")
        self.git("commit", "--no-gpg-sign", "--message=Change the contract")

    def change(self, old, new):
        file = self.folder / "protos/deskgym/v1/episode.proto"
        file.write_text(file.read_text().replace(old, new))
        self.commit()

    def check(self, release=""):
        command = ["make", "check-breaking", f"RELEASE={release}"]
        return subprocess.run(command, cwd=self.folder, capture_output=True, text=True)


@pytest.fixture
def repository(tmp_path):
    program("buf")
    return Repository(tmp_path)


def test_a_branch_may_add_a_field_but_not_remove_one(repository):
    repository.git("switch", "--create", "work")
    repository.change(FIELD, FIELD + " string more = 99;")
    assert repository.check().returncode == 0
    repository.change(FIELD, "")
    result = repository.check()
    assert result.returncode
    assert REMOVED in result.stdout


def test_a_removal_that_reached_main_is_caught_against_the_release(repository):
    repository.git("tag", "--no-sign", "released")
    assert repository.check("released").returncode == 0
    repository.change(FIELD, "")
    result = repository.check("released")
    assert result.returncode
    assert REMOVED in result.stdout


def test_nothing_to_compare_with_is_a_failure(repository):
    assert repository.check("no-such-release").returncode
    repository.git("branch", "--move", "other")
    result = repository.check()
    assert result.returncode
    assert "lacks the history of main" in result.stderr
