"""Runs of an environment that asks a customer's model and a judge's."""

import itertools
import json
from pathlib import Path

import pytest

from agent_client import Client, local_stack
from tests import hosted_runs
from tests.deskgym_tools.evaluation import hosted_agents
from tests.evaluations import deskgym, episodes, replay, summary
from tests.gateways import TOKENS
from tests.mock_model import MockModel, says

SOURCE = ("--environments", hosted_runs.__file__)
PLAY = ("--scenario", "models/support", "--agent", f"{hosted_agents.__name__}:greets")
OPERATOR, AGENT = (("--token", token) for token in TOKENS.values())
VERDICTS = {"mild": "0.9", "strict": "0.2"}


@pytest.fixture(scope="module")
def server():
    """The customer never says the same twice."""
    numbers = itertools.count()
    with MockModel() as server:
        server.will(lambda asked: says(VERDICTS.get(asked["model"]) or f"Words {next(numbers)}"))
        yield server


def bound(server, **models):
    return ",".join(f"{role}={model}@{server.url}" for role, model in models.items())


@pytest.fixture(scope="module")
def stack(server):
    models = bound(server, customer="talker", judge="mild")
    settings = {"environments": hosted_runs.__file__, "keep_closed": 600, **TOKENS}
    with local_stack(models=models, **settings) as address:
        yield "--address", address


@pytest.fixture
def played(stack, server, run):
    assert deskgym("eval", *stack, *OPERATOR, *PLAY, "--seeds", "0-1", "--out", run).code == 0
    server.requests.clear()
    return episodes(run)


def asked(server):
    return {request["model"] for request in server.requests}


def test_a_line_has_each_models_name_and_answers(played, run):
    line = played[0]
    assert line["models"] == {"customer": "talker", "judge": "mild"}
    assert [(it["step"], it["role"], it["by_grade"], it["text"]) for it in line["answers"]] == [
        (0, "customer", False, line["observations"][0]),
        (1, "customer", False, line["observations"][1]),
        (2, "judge", True, "0.9"),
    ]
    assert "The judge (mild) said:\n    0.9" in deskgym("episodes", run, 0).out


def test_rescore_asks_only_the_judge_and_another_model_is_noticed(played, stack, server, run):
    other = bound(server, customer="mumbler", judge="strict")
    with local_stack(environments=hosted_runs.__file__, models=other) as address:
        assert deskgym("rescore", run, "--address", address, "--out", "again").code == 0
        assert asked(server) == {"strict"}
        for before, after in zip(played, episodes(Path("again")), strict=True):
            assert after["observations"] == before["observations"]
            assert (after["score"], after["optimum"]) == (0.2, None)
            assert after["models"] == {"customer": "talker", "judge": "strict"}
        assert "2 scores changed" in deskgym("compare", run, "again").out

        again = ("eval", "--address", address, *PLAY, "--seeds", "0-1", "--out")
        assert "models of models/support was 'customer=talker" in deskgym(*again, run).err
        assert deskgym(*again, "other").code == 0
        assert "asked the models 'customer=talker" in deskgym("compare", run, "other").err

    assert deskgym("rescore", run, *stack, *OPERATOR, "--out", "same").code == 0
    assert episodes(Path("same")) == played


def test_replay_asks_only_the_judge_and_a_changed_request_is_a_difference(
    played, server, run, monkeypatch
):
    monkeypatch.setenv("DESKGYM_MODELS", bound(server, customer="talker", judge="mild"))
    assert replay(run, 0, *SOURCE).returncode == 0
    edited = Path("source/edited.py")
    edited.parent.mkdir()
    source = Path(hosted_runs.__file__).read_text()
    edited.write_text(source.replace("Open {self.instance}", "Open {self.instance * 7}"))
    deskgym("rescore", run, "--environments", edited, "--out", "again")
    assert summary(Path("again"))["overall"]["unscored"] == {"other_instance": 1}
    assert episodes(Path("again"))[0]["score"] == 0.9
    edited.write_text(source.replace("Reply to", "Answer"))
    result = replay(run, 0, "--environments", edited)
    assert (result.returncode, "no answer is stored" in result.stdout) == (1, True)
    assert asked(server) == {"mild"}


def test_a_collected_run_has_the_answers_too(stack, server, run):
    with (
        Client(stack[1], token=AGENT[1]) as client,
        client.reset("models/support", labels={"run": "talk"}) as episode,
    ):
        reply = episode.step(hosted_runs.call("say", text="Hello.")).observation.message
        episode.finish()
    deskgym("collect", *stack, *OPERATOR, "--label", "run=talk", "--out", run)
    server.requests.clear()
    assert deskgym("rescore", run, *stack, *OPERATOR, "--out", "again").code == 0
    assert (episodes(Path("again"))[0]["observations"][1], asked(server)) == (reply, {"mild"})
    row = deskgym("episodes", run, "--where", "list_contains(answers, '0.9')", "--json").out
    assert json.loads(row)["models"]["judge"] == "mild"


def test_a_role_with_no_model_stops_eval_before_it_plays(evaluate_hosted, run):
    assert "--models customer=MODEL@URL" in evaluate_hosted("models/support", "greets").err
    assert not run.exists()


def test_with_an_agents_token_the_run_says_what_it_lacks(stack, run):
    result = deskgym("eval", *stack, *AGENT, *PLAY, "--out", run)
    [line] = episodes(run)
    assert (result.code, line["models"]["judge"], "answers" in line) == (0, "mild", False)
    assert "can't be rescored" in result.out
    assert "played with an agent's token" in deskgym("rescore", run, *stack, *OPERATOR).err
