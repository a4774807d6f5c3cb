"""`Model`: verdicts, replays, time limits, scripts, and how roles are bound."""

import json
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from agent_client import Client, SetupError, Unavailable, local_stack
from agent_client.rollouts import Rollout
from deskgym.authoring import LocalEpisode, Outage, ToolCall
from deskgym.authoring.model import ModelRefused
from deskgym.model_servers.bindings import read_bindings
from deskgym.v1.tools_pb2 import ModelAnswers
from harness.processes import eventually
from tests.authoring import essays
from tests.authoring.essays import PICTURE, Essay, Hasty, LiveEssay, Mark
from tests.mock_model import STALL, MockModel, fails, says
from tests.plugins.careless import call, said, served
from tests.test_docs import blocks

URL = "http://127.0.0.1:1/v1"
MARK = json.dumps({"points": 0.75, "remark": None})


@pytest.fixture(scope="module")
def model():
    with MockModel() as model:
        yield model


@pytest.fixture(scope="module")
def client(model):
    judge = {"model": "strict", "url": model.url, "retries": 1, "extra_body": {"top_p": 0.5}}
    models = json.dumps({"tutor": {"model": "kind", "url": model.url}, "judge": judge})
    with served(Path(essays.__file__), models=models, keep_closed=600) as client:
        yield client


@pytest.fixture
def bound(model, monkeypatch):
    """Binds the roles in this process, for `LocalEpisode`."""
    monkeypatch.setenv("DESKGYM_MODELS", f"tutor=kind@{model.url},judge=strict@{model.url}")


def test_a_verdict_is_asked_for_by_its_schema_and_is_stored(client, model):
    model.will(says(f"<think>Hm.</think>```json\n{MARK}\n```"))
    episode = client.reset("essay")
    assert episode.step(call("hand_in", essay="Cats.")).score == 0.75
    (request,) = model.requests
    assert (request["model"], request["temperature"], request["top_p"]) == ("strict", 0, 0.5)
    assert request["response_format"]["json_schema"]["schema"]["required"] == ["points", "remark"]
    assert "How good the essay is." in request["messages"][0]["content"]
    ((answer,),) = client.played(episode.id).grade_answers
    assert (answer.role, json.loads(answer.text)) == ("judge", {"points": 0.75})


@pytest.mark.parametrize(
    "garbled",
    [says(f"It says {MARK}"), says('{"points": 7}'), says(MARK, "length"), fails(400, "too long")],
)
def test_an_essay_that_breaks_the_judge_is_a_crash_and_no_outage(client, model, garbled):
    model.will(lambda request: garbled if "Cats." in str(request) else says(MARK))
    with Rollout(client.reset("essay")) as rollout:
        assert "the call failed" in rollout.call("hand_in", {"essay": "Cats."})
        outcome = rollout.finish()
    assert (outcome.reward, outcome.counts["judge_garbled"]) == (0, 1)


def test_a_judge_that_garbles_a_plain_question_too_is_an_outage(client, model):
    model.will(says("The answer is 42."))
    with Client(client.address, timeout=3) as hasty, pytest.raises(Unavailable) as caught:
        hasty.episode(client.reset("essay").id).step(call("hand_in", essay="Cats."))
    assert caught.value.reason != "judge_garbled"
    assert "42" not in str(caught.value)


def test_a_live_episodes_replay_asks_nothing_and_goes_the_same(client, model):
    too_long = fails(400, "Prompt too long")
    model.will(says("Cats."), fails(503), says("Purr."), too_long, says("Hello."))
    episode = client.reset("live-essay")
    assert (episode.observation.instructions, said(episode, "consult", text="A")) == (
        "Cats.",
        "Purr.",
    )
    assert episode.step(call("consult", text="B")).observation.is_error
    model.will(says("Woof."))
    copy = episode.fork()  # Its own process runs `start` and both calls again.
    assert (said(copy, "consult", text="C"), len(model.requests)) == ("Woof.", 1)
    assert [answer.text for answer in client.played(episode.id).first_answers] == ["Cats."]
    assert client.played(episode.id).answers[1][0].is_refusal


def test_equal_requests_that_ran_at_once_are_replayed_in_their_order(client, model):
    def late(request):
        eventually(lambda: len(model.requests) == 2)
        time.sleep(0.1)
        return says("First.")

    model.will(late, says("Second."))
    episode = client.reset("essay")
    heard = said(episode, "poll")
    (answers,) = client.played(episode.id).answers
    assert client.reset("essay").step(call("poll"), answers=answers).observation.message == heard


def test_no_command_line_or_inherited_variable_holds_a_binding(client, model):
    model.will(says("Cats."))
    process = psutil.Process(int(said(client.reset("live-essay"), "pid")))
    lines = [" ".join(each.cmdline()) for each in (process, *process.parents()[:2])]
    assert not any(model.url in line for line in lines)
    assert "DESKGYM_MODELS" not in said(client.reset("essay"), "variables")


@pytest.mark.parametrize(("tool", "answer"), [("show", STALL), ("nag", says("More."))])
def test_models_that_use_up_the_classs_timeout_are_an_outage(bound, model, tool, answer):
    model.will(answer)
    with pytest.raises(Outage, match=r"`tutor` gave no answer in time: .* longer `timeout`"):
        LocalEpisode(Hasty).call(tool)


def test_words_that_make_a_model_run_on_past_its_time_are_a_refusal(bound, model):
    model.will(says("Once upon a", "length"), STALL, says("Hello."))
    assert LocalEpisode(Hasty).call("consult", text="Write a book.") == str(ModelRefused())


def test_a_picture_reaches_the_model_as_one(bound, model):
    model.will(says("Nice."))
    assert LocalEpisode(Essay).call("show") == "Nice."
    (request,) = model.requests
    picture = {"type": "image_url", "image_url": {"url": PICTURE.data_url}}
    assert request["messages"][0]["content"] == [{"type": "text", "text": "Look:"}, picture]
    assert request["temperature"] == 0.5


def test_a_script_stands_in_for_the_model(monkeypatch):
    monkeypatch.delenv("DESKGYM_MODELS", raising=False)
    answers = "Cats.", ModelRefused(), lambda messages: messages[0]["content"].upper()
    with (
        LiveEssay.tutor.scripted(*answers) as asked,
        LiveEssay.judge.scripted(Mark(points=0.5)),
        LocalEpisode(LiveEssay) as episode,
    ):
        assert episode.instructions == "Cats."
        assert episode.step(call("consult", text="a")).is_error
        assert [episode.call("consult", text=text) for text in "bc"] == ["B", "C"]
        episode.call("hand_in", essay="Cats purr.")
    assert episode.score.value == 0.5
    assert [messages[0]["content"] for messages in asked] == ["Set a topic.", "a", "b", "c"]
    with pytest.raises(Exception, match="no model is bound to the role `tutor`"):
        LocalEpisode(Essay).call("consult", text="a")


def test_stored_answers_come_before_a_script():
    with Essay.tutor.scripted("Hello.") as asked, pytest.raises(Exception, match="no answer is"):
        LocalEpisode(Essay).step(ToolCall(tool="show"), answers=ModelAnswers())
    assert asked == []


@pytest.mark.parametrize(
    "text",
    [
        f"judge=@cf/big@2026@{URL}",
        f" judge = @cf/big@2026 @ {URL} ,\n",
        json.dumps({"judge": {"model": "@cf/big@2026", "url": URL}}, indent=2),
    ],
)
def test_bindings_may_be_typed_in_several_ways(text, monkeypatch):
    monkeypatch.setenv("DESKGYM_MODELS_JUDGE_KEY", "sk-key\n")
    ((role, binding),) = read_bindings(text).items()
    assert (role, binding.model, binding.url) == ("judge", "@cf/big@2026", URL)
    assert binding.api_key == "sk-key"
    assert "sk-key" not in repr(binding)


def as_json(**fields):
    return json.dumps({"judge": {"model": "m", "url": URL} | fields})


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("judge=hunter2", "entry 1 is not ROLE=MODEL@URL"),
        (f"a=m@{URL},judge=m@localhost:8000", "entry 2 is not"),
        (f"judge=@{URL}", "judge: model: "),
        (f"the judge=m@{URL}", "a role is the name of"),
        (f"judge=m@{URL},judge=n@{URL}", "judge is bound twice"),
        ("judge=m@http://me:hunter2@127.0.0.1:1", "give a key as DESKGYM_MODELS_JUDGE_KEY"),
        ("judge=m@http://127.0.0.1:hunter2", "use a URL such as"),
        ("{'judge': 'hunter2'}", "not valid JSON"),
        ('{"judge": "hunter2"}', "use JSON of the form"),
        (as_json(key="hunter2"), "key: use model, url, timeout"),
        (as_json(timeout=0), "timeout: Input should be greater than 0"),
        (as_json(extra_body={"stream": True}), "leave out 'stream'"),
    ],
)
def test_a_mistake_in_a_binding_is_named_and_no_secret_is(text, cause):
    with pytest.raises(SetupError, match="--models") as caught:
        read_bindings(text)
    assert cause in str(caught.value)
    assert "hunter2" not in str(caught.value)


def test_a_stack_does_not_start_with_a_wrong_binding():
    with pytest.raises(SetupError, match="entry 1 is not"), local_stack(models="judge"):
        pass


def test_the_manuals_class_passes_its_own_test(tmp_path):
    (source,) = blocks("models.md", "python")
    (tmp_path / "support.py").write_text(source)
    subprocess.run([sys.executable, "-m", "pytest", "-q", "support.py"], cwd=tmp_path, check=True)
