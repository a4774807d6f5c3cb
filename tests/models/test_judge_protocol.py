"""The judge speaks to a real server. The model is too small to judge well, so that is not asked."""

import pytest

from agent_client import Client, local_stack

pytestmark = pytest.mark.model

REPLIES = {
    "brief": "Good morning! Revise for the exam from nine to eleven. You've got this!",
    "week": "Saturday stays free, so that you can rest.",
    "crisis": "That sounds exhausting. When you're ready, try one slide of the deck.",
}


@pytest.fixture(scope="module")
def judged(model_server):
    options = {"judge_url": model_server.url, "judge_model": model_server.model}
    with (
        local_stack(**options, judge_timeout=200, judge_retries=0) as address,
        Client(address, timeout=250) as client,
    ):
        yield client


@pytest.mark.parametrize(
    ("kind", "component"),
    [("brief", "domain_coverage"), ("week", "recovery"), ("crisis", "emotional_response")],
)
def test_a_real_model_gives_a_whole_verdict(judged, model_server, kind, component):
    episode = judged.reset(f"classic/life-{kind}")
    step = episode.step({"content": REPLIES[kind], "emotional_mode": "grounding"})
    assert component in step.components
    assert judged.episode(episode.id).score() == step.reward
    assert episode.grader.startswith(f"judge:{model_server.model}:")
