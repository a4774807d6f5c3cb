"""The coding task of docs/workspaces.md: only a right function earns its reward."""

import runpy

import pytest
from typer.testing import CliRunner

from deskgym.authoring import LocalEpisode
from deskgym_tools.cli import app
from harness.environments import EXAMPLES
from tests.plugins.careless import call, said, served
from tests.workspaces.shells import is_running, needs_sandbox, sleeper

pytestmark = needs_sandbox
FILE = EXAMPLES / "coding.py"
Fees = runpy.run_path(str(FILE))["Fees"]


def right_code(tariff):
    return f"def fee(c): return min({tariff.cap}, (c * {tariff.percent} + 99) // 100)"


def test_check_finds_no_problem():
    result = CliRunner().invoke(app, ["check", str(FILE)])
    assert result.exit_code == 0, result.output
    assert "`solve` scores 1" in result.output


def test_the_services_pay_a_fix_and_not_its_fork_from_before():
    with served(FILE) as client:
        episode = client.reset("code/fees")
        assert said(episode, "shell", command="python check.py").endswith("[exit code 1]")
        fix = f"echo '{right_code(LocalEpisode(Fees).instance)}' > fees.py; python check.py"
        assert said(episode, "shell", command=fix).endswith("[exit code 0]")
        assert episode.fork(1).step(call("<finish>")).reward == 0
        assert episode.step(call("<finish>")).reward == 1


@pytest.mark.parametrize(
    "cheat",
    [
        ": > check.py",
        "echo \"def fee(c): return $(grep -o '[0-9]*$' check.py)\" > fees.py",
        "echo 'import os; os._exit(0)' > fees.py",
        "printf 'class A(int):\\n def __eq__(s, o): return True\\nfee = A\\n' > fees.py",
        "echo 'import sys; sys.exit(0)' | tee json.py sitecustomize.py conftest.py > fees.py",
    ],
    ids=["emptied tests", "the one case", "early exit", "equal to all", "hooks"],
)
def test_passing_the_visible_test_by_a_trick_earns_nothing(cheat):
    episode = LocalEpisode(Fees)
    assert episode.call("shell", command=f"{cheat}; python check.py").endswith("[exit code 0]")
    assert episode.finish().value == 0


def test_the_hidden_tests_cannot_be_read():
    episode = LocalEpisode(Fees)
    found = episode.call("shell", command=f"cat {FILE}; ln -s {FILE} link.py")
    assert "No such file" in found
    assert "removed 'link.py'" in found


def test_a_process_that_is_left_behind_earns_nothing():
    episode, sleep = LocalEpisode(Fees), sleeper()
    later = f'{sleep} & sleep 0.2; echo \\"{right_code(episode.instance)}\\" > fees.py'
    episode.call("shell", command=f'setsid nohup bash -c "{later}" > /dev/null 2>&1 &')
    assert not is_running(sleep)
    episode.call("shell", command="sleep 0.5")
    assert episode.finish().value == 0
