"""The example's customer: what the agent hears of its model, and when that model is asked."""

from pathlib import Path

import pytest

from agent_client import Client, EnvironmentFailed, EpisodeLost, NotAllowed, local_stack
from agent_client.rollouts import Rollout
from tests.mock_model import MockModel, fails, says

EXAMPLE = Path(__file__).parents[2] / "examples/environments/customer.py"
DESK = "hotel/front-desk"
SAY = {"tool": "say", "arguments": {"text": "Good morning."}}
HIDDEN = "My booking is B1234."
KEY = "sk-not-a-real-key"


@pytest.fixture(scope="module")
def model():
    with MockModel() as model:
        yield model


@pytest.fixture(scope="module")
def address(model):
    options = {"operator_token": "operator", "agent_token": "agent", "keep_closed": 600}
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DESKGYM_MODELS_CUSTOMER_KEY", KEY)
        models = f"customer=guest@{model.url}"
        with local_stack(environments=str(EXAMPLE), models=models, **options) as address:
            yield address


@pytest.fixture(scope="module")
def client(address):
    with Client(address, "agent") as client:
        yield client


@pytest.fixture(scope="module")
def operator(address):
    with Client(address, "operator") as client:
        yield client


def recorded(client, operator, model):
    """An episode in which the customer said "Hello.", as its operator reads it."""
    model.will(says(f"<think>{HIDDEN}</think>Hello."))
    with client.reset(DESK, 3) as episode:
        episode.step(SAY)
    model.will(says("Something else."))
    return operator.played(episode.id)


def test_the_example_is_short():
    assert len(EXAMPLE.read_text().splitlines()) < 60


def test_the_model_is_named_and_its_server_and_key_are_not(client, model):
    model.will(says("Hello."))
    episode = client.reset(DESK)
    episode.step(SAY)
    assert (model.requests[0]["model"], model.keys) == ("guest", [f"Bearer {KEY}"])
    (listed,) = (each for each in client.scenarios() if each.name == DESK)
    assert listed.models == episode.models == {"customer": "guest"}
    assert (listed.deterministic, listed.can_replay) == (False, True)
    assert KEY not in repr(listed)
    assert model.url not in repr(listed)


@pytest.mark.parametrize(
    "answer",
    [
        says(f"<think>{HIDDEN}</think>Hello."),
        says(f"{HIDDEN}</think>Hello."),
        says([{"type": "thinking", "thinking": HIDDEN}, {"type": "text", "text": "Hello."}]),
        says("Hello.", reasoning_content=HIDDEN),
    ],
)
def test_the_agent_never_hears_the_customers_reasoning(client, model, answer):
    model.will(answer)
    assert client.reset(DESK).step(SAY).observation.message == "Hello."


@pytest.mark.parametrize(
    "fault",
    [
        says(None),
        says(" "),
        says(f"<think>{HIDDEN}"),
        says(HIDDEN, finish="length"),
        says(HIDDEN, finish="error"),
        (200, {}, '{"choices": []}'),
        (200, {}, "<html>"),
        fails(503),
    ],
)
def test_after_a_passing_fault_the_model_is_asked_again(client, model, fault):
    model.will(fault, says("Hello."))
    assert client.reset(DESK).step(SAY).observation.message == "Hello."


@pytest.mark.parametrize(
    "refusal",
    [
        fails(400, f"Prompt too long: {HIDDEN}"),
        fails(403, "Your input was flagged"),
        fails(413, "Payload"),
        fails(429, "Request too large for this model on tokens per min"),
        says(HIDDEN, finish="content_filter"),
        says(HIDDEN, finish="length"),
        says(""),
    ],
)
def test_words_that_get_no_answer_are_no_way_out_of_the_episode(client, model, refusal):
    model.will(lambda request: refusal if "Good morning." in str(request) else says("Hello."))
    with Rollout(client.reset(DESK)) as rollout:
        told = rollout.call("say", SAY["arguments"])
        assert (told, rollout.episode.steps_taken) == ("no answer could be given to that", 1)
        assert rollout.finish().reward == 0


@pytest.mark.parametrize("status", [401, 400])
def test_a_wrong_key_or_option_is_never_the_agents_fault(client, model, status):
    model.will(fails(status, f"bad key {KEY}"))
    with Rollout(client.reset(DESK)) as rollout:
        rollout.call("say", SAY["arguments"])
        outcome = rollout.finish()
    assert (outcome.reward, outcome.error.reason) == (None, "environment_refused")
    assert f"HTTP {status}: 'bad key [key]': check its binding in --models" in str(outcome.error)


def test_a_fork_asks_the_customer_nothing(client, model):
    model.will(says("Hello."))
    episode = client.reset(DESK)
    step = episode.step(SAY)
    model.will(says("Something else."))
    assert (episode.fork().history().steps, model.requests) == ([step], [])


def test_a_play_with_supplied_answers_asks_the_customer_nothing(client, operator, model):
    played = recorded(client, operator, model)
    ((answer,),) = played.answers
    assert (answer.role, answer.model, answer.text) == ("customer", "guest", "Hello.")
    again = operator.reset(DESK, 3, answers=played.first_answers)
    assert again.step(SAY, answers=[answer.model_dump()]) == played.history.steps[0]
    assert model.requests == []


def test_a_request_for_which_no_answer_is_stored_loses_the_episode(client, operator, model):
    (answers,) = recorded(client, operator, model).answers
    with pytest.raises(EpisodeLost, match="`customer` was asked something"):
        operator.reset(DESK, 3).step(SAY | {"arguments": {"text": "Hi."}}, answers=answers)
    with pytest.raises(EpisodeLost):
        operator.reset(DESK, 3).step(SAY, answers=[])
    assert model.requests == []


def test_an_agents_token_can_neither_supply_nor_read_answers(client, operator, model):
    played = recorded(client, operator, model)
    with pytest.raises(NotAllowed):
        client.reset(DESK, 3, answers=[])
    with pytest.raises(NotAllowed):
        client.reset(DESK, 3).step(SAY, answers=played.answers[0])
    with pytest.raises(NotAllowed):
        client.played(played.id)


def test_an_unbound_role_is_the_operators_to_mend(monkeypatch):
    monkeypatch.delenv("DESKGYM_MODELS", raising=False)
    misspelt = "custmer=guest@http://127.0.0.1:1/v1"
    with (
        local_stack(environments=str(EXAMPLE), models=misspelt) as address,
        Client(address) as client,
        pytest.raises(EnvironmentFailed, match=r"customer=MODEL@URL.*only custmer") as error,
    ):
        client.reset(DESK).step(SAY)
    assert error.value.reason == "environment_refused"
