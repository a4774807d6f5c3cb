"""`Model` speaks to a real server. The model is too small to play well, so that is not asked."""

import pytest

from deskgym.authoring import LocalEpisode, ToolCall
from tests.authoring.essays import Essay

pytestmark = pytest.mark.model


class Patient(Essay):
    timeout = 200


@pytest.fixture
def episode(model_server, monkeypatch):
    binding = f"{model_server.model}@{model_server.url}"
    monkeypatch.setenv("DESKGYM_MODELS", f"tutor={binding},judge={binding}")
    return LocalEpisode(Patient)


def test_a_real_model_chats_and_gives_a_verdict(episode):
    answer = episode.step(ToolCall(tool="consult", arguments={"text": "Name one colour."}))
    assert answer.result
    assert not answer.is_error
    episode.call("hand_in", essay="Cats purr when they are glad.")
    assert episode.done


def test_words_that_overflow_its_context_use_the_agents_step(episode):
    assert episode.step(ToolCall(tool="consult", arguments={"text": "Why? " * 20_000})).is_error
