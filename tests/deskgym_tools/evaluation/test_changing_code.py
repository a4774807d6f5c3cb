"""A run never mixes two codes unnoticed, and code that was refused puts its scores in doubt."""

import signal
from pathlib import Path

import pytest

from agent_client import local_stack
from harness.processes import eventually
from tests.evaluations import deskgym, episodes, exported, report_of, summary
from tests.plugins.careless import kill_templates

SOURCE = '''
from deskgym.authoring import Environment, tool

SEEN = {{"calls": 0}}

class Quiz(Environment[int, int]):
    """Press the button."""

    name = "team/qa"
    version = {version}

    @classmethod
    def generate(cls, seed, split, draws):
        return seed

    def start(self):
        return f"Press it, {{self.instance}}."

    @tool
    def press(self) -> None:
        """Presses."""
        if self.instance == 7:
            SEEN["calls"] += 1
        self.end()

    def grade(self):
        return {score}
'''


def write_quiz(score, version=1):
    file = Path("qa.py").absolute()
    file.write_text(SOURCE.format(score=score, version=version))
    return file


@pytest.fixture
def evaluate_quiz(run, monkeypatch):
    """Plays seeds in turn. `meanwhile` is called once, in the middle of the second episode."""

    def evaluate(address, *flags, meanwhile=lambda: None):
        def calls():
            yield {"tool": "press"}
            meanwhile()
            while True:
                yield {"tool": "press"}

        monkeypatch.setattr("tests.own_agents.next_call", calls().__next__)
        where = ("--address", address, "--out", run, "--concurrency", "1", "--seeds", "0-3")
        chosen = () if "--scenario" in flags else ("--scenario", "team/qa")
        return deskgym("eval", *where, "--agent", "tests.own_agents:as_told", *chosen, *flags)

    return evaluate


@pytest.fixture
def services(processes):
    file = write_quiz(0.25)
    grader = processes.grader(wait=False, environments=file)
    return processes.env(grader, environments=file), grader.wait()


@pytest.mark.parametrize("version", [1, 2])
def test_a_run_keeps_its_code_through_a_reload(evaluate_quiz, services, run, version):
    def reload():
        write_quiz(0.75, version)
        for service in services:
            service.popen.send_signal(signal.SIGHUP)
        eventually(lambda: all('"reloaded"' in each.log.read_text() for each in services))

    address = services[0].address
    assert evaluate_quiz(address, meanwhile=reload).code == 0
    assert [each["score"] for each in episodes(run)] == [0.25] * 4
    evaluate_quiz(address, "--out", "new")
    assert summary(Path("new"))["overall"]["score"] == 0.75

    assert "--scenario NAME@VERSION" in evaluate_quiz(address).err
    pin = f"team/qa@{episodes(run)[0]['rules_version']}"
    assert evaluate_quiz(address, "--scenario", pin).code == 0
    assert "not two" in evaluate_quiz(address, "--scenario", f"{pin},team/*@2").err


def test_a_run_stops_if_its_code_is_gone(evaluate_quiz, services, run):
    def replace_the_code():
        write_quiz(0.75)
        for service in services:
            kill_templates(service)

    result = evaluate_quiz(services[0].address, meanwhile=replace_the_code)
    assert (result.code, "the stack changed during the run" in result.err) == (1, True)
    assert [each["score"] for each in episodes(run)] == [0.25]


def test_code_that_changed_shared_data_puts_its_earlier_scores_in_doubt(evaluate_quiz, run):
    with local_stack(environments=str(write_quiz(1)), keep_closed=60) as address:
        result = evaluate_quiz(address, "--seeds", "6-8")
        collected = deskgym("collect", "--address", address, "--out", "collected")
    assert (episodes(run)[0]["score"], summary(run)["overall"]["scored"]) == (1, 1)
    for each in result, collected:
        assert (each.code, "The scores of team/qa can't be trusted" in each.out) == (1, True)
    assert "SEEN" in summary(run)["in_doubt"]["team/qa"]
    assert "can't be trusted" in deskgym("compare", run, run, "--allow-unscored").err
    assert exported(run, "chat") == []
    with report_of(run) as page:
        assert "SEEN" in page.locator(".warning").inner_text()
