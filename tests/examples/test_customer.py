"""The example's customer, when the model that plays it misbehaves."""

from pathlib import Path

import pytest

from agent_client import Client, local_stack
from tests.mock_model import MockModel, fails, says

EXAMPLE = Path(__file__).parents[2] / "examples/environments/customer.py"
SAY = {"tool": "say", "arguments": {"text": "Good morning."}}
HIDDEN = "My booking is B1234."


@pytest.fixture(scope="module")
def model():
    with MockModel() as model:
        yield model


@pytest.fixture(scope="module")
def client(model):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CUSTOMER_URL", model.url)
        patch.setenv("CUSTOMER_MODEL", "guest")
        with local_stack(environments=str(EXAMPLE)) as address, Client(address) as client:
            yield client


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
    assert client.reset("hotel/front-desk").step(SAY).observation.message == "Hello."


@pytest.mark.parametrize(
    "fault",
    [
        says(None),
        says(" "),
        says(f"<think>{HIDDEN}"),
        says(HIDDEN, finish="length"),
        (200, {}, '{"choices": []}'),
        (200, {}, "<html>"),
        fails(401),
    ],
)
def test_a_fault_of_the_customers_model_is_an_outage_and_it_is_asked_again(client, model, fault):
    model.will(fault, says("Hello."))
    assert client.reset("hotel/front-desk").step(SAY).observation.message == "Hello."


def test_words_that_the_customers_model_refuses_use_the_agents_step(client, model):
    model.will(fails(400, "Prompt too long"))
    assert client.reset("hotel/front-desk").step(SAY).observation.is_error
