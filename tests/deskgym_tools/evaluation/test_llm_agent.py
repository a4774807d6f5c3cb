import json

import pytest

from deskgym.errors import SetupError
from deskgym_tools.agents.llm.settings import OPENAI_URL, api_key
from tests.evaluations import deskgym, episodes, summary
from tests.mock_model import HANG_UP, STALL, calls, fails, says

E1, E2, E3 = (
    json.dumps({"type": kind, "email_id": f"e{n}"})
    for n, kind in enumerate(("reply", "reply", "delegate"), 1)
)
BEST = [calls("handle_email", action) for action in (E1, E2, E3)]


@pytest.fixture
def llm(evaluate, mock):
    return lambda *flags: evaluate("--agent", "llm", "--base-url", mock.url, *flags)


def test_the_usual_variables_are_enough(evaluate, mock, run, monkeypatch):
    monkeypatch.setenv("API_BASE_URL", mock.url + "/")
    monkeypatch.setenv("HF_TOKEN", "hf_not_real")
    mock.will(*BEST)
    result = evaluate("--agent", "llm", "--log-steps")
    assert result.out.startswith("[START] task=classic/inbox-easy env=deskgym model=gpt-4o-mini\n")
    assert result.out.endswith("[END] success=true steps=3 score=0.906 rewards=0.50,0.41,0.26\n")
    assert set(mock.keys) == {"Bearer hf_not_real"}
    last = mock.requests[-1]
    assert [tool["function"]["name"] for tool in last["tools"]] == ["handle_email"]
    roles = [message["role"] for message in last["messages"]]
    assert roles == ["system", "user", "assistant", "tool", "assistant", "tool"]
    overall = summary(run)["overall"]
    assert (overall["input_tokens"], overall["output_tokens"]) == (300, 30)
    assert not any(b"hf_not_real" in file.read_bytes() for file in run.iterdir())


def test_flags_are_sent_and_recorded(llm, mock, run, monkeypatch):
    monkeypatch.setenv("MODEL_NAME", "mine")
    mock.will(says(E1), says(f"```json\n{E2}\n```"), says(f"<think>{E1}?</think>{E3}"))
    flags = ("--temperature", "0", "--max-tokens", "50", "--system-prompt", "Be brief.")
    assert "0.906" in llm(*flags, "--extra-body", '{"top_k": 5}', "--reply-format", "json").out
    request = mock.requests[0]
    assert request.pop("messages")[0] == {"role": "system", "content": "Be brief."}
    assert request == {"model": "mine", "temperature": 0, "max_tokens": 50, "top_k": 5}
    assert json.loads((run / "run.json").read_text())["settings"]["llm"] == {
        "model": "mine",
        "base_url": mock.url,
        "reply_format": "json",
        "temperature": 0,
        "max_tokens": 50,
        "system_prompt": "Be brief.",
        "extra_body": {"top_k": 5},
        "repair": True,
    }
    assert "<think>" in episodes(run)[0]["transcript"]["replies"][2]["content"]


@pytest.mark.parametrize(
    ("bad", "said"),
    [
        (says(refusal="I can't help with that."), "a refusal"),
        (says('{"type": "re', finish="length"), "cut off"),
        (calls("handle_email", '{"type": "re', finish="length"), "cut off"),
        (says(f"Perhaps {E1}, or", finish="length"), "cut off"),
        (calls("reset", "{}"), "unknown tool 'reset'"),
        (says("Hello \ud83d"), "holds no action"),
        (fails(400, "Failed to call a function", "tool_use_failed"), "holds no action"),
    ],
)
def test_bad_output_is_the_agents_fault_and_it_is_told_why(llm, mock, run, bad, said):
    mock.will(bad, BEST[0], bad)
    assert llm().code == 0
    [episode] = episodes(run)
    assert (episode["end"], episode["rewards"], len(episode["refusals"])) == ("unparsed", [0.5], 4)
    assert episode["score"] > 0
    refused, told = mock.requests[1]["messages"][-2:]
    assert set(refused) == {"role", "content"}
    assert said in told["content"]


def test_of_several_calls_only_the_first_is_taken_and_shown(llm, mock, run):
    mock.will(calls("handle_email", E1, E3), *BEST[1:])
    assert "0.906" in llm().out
    assert len(mock.requests[1]["messages"][2]["tool_calls"]) == 1


@pytest.mark.parametrize(
    "overflow",
    [
        fails(400, "Too many tokens", "context_length_exceeded"),
        fails(400, "This model's maximum context length is 4096 tokens."),
    ],
)
def test_overflowing_the_context_is_the_agents_fault(llm, mock, run, overflow):
    mock.will(BEST[0], overflow)
    result = llm()
    assert (result.code, summary(run)["overall"]["ends"]) == (0, {"context_overflow": 1})
    assert "1 episode overflowed" in result.out


def test_passing_faults_cost_nothing(llm, mock, run):
    mock.will(fails(500), BEST[0], HANG_UP, BEST[1], (200, {}, "<html>"), BEST[2])
    assert llm().code == 0
    assert [(e["rewards"], e["refusals"]) for e in episodes(run)] == [([0.5, 0.41, 0.26], [])]


def test_a_rate_limit_is_waited_out_even_past_the_timeout(llm, mock):
    mock.will(fails(429, "Reduce the length, or wait", headers={"retry-after": "1"}), *BEST)
    assert "0.906" in llm("--timeout", "0.9").out
    assert mock.times[1] - mock.times[0] >= 1


@pytest.mark.parametrize(
    ("fault", "flags"), [(fails(429), []), (fails(500), []), (STALL, ["--model-timeout", "0.5"])]
)
def test_an_outage_is_unscored_until_a_resume(llm, mock, run, fault, flags):
    mock.will(BEST[0], fault)
    result = llm("--timeout", "1", *flags)
    [episode] = episodes(run)
    assert (result.code, episode["status"], episode["score"]) == (1, "unscored", None)
    assert summary(run)["overall"]["score"] is None
    assert "1 episode unscored, and in no mean (model_unavailable: 1)" in result.out
    mock.will(*BEST)
    assert llm().code == 0
    assert [episode["status"] for episode in episodes(run)] == ["scored"]


@pytest.mark.parametrize(
    ("fault", "said"),
    [
        (fails(401, "Incorrect API key: sk-not-real"), "check the key"),
        (fails(404, "No such model"), "check the model's name"),
        (fails(400, "Invalid model"), "check the model's name"),
        (fails(429, "Out of credit", "insufficient_quota"), "credit"),
    ],
)
def test_a_wrong_key_or_model_stops_the_run_at_once(llm, mock, run, fault, said):
    mock.will(fault)
    result = llm("--seeds", "0-999", "--api-key", "sk-not-real", "--concurrency", "2")
    assert (result.code, episodes(run)) == (1, [])
    assert len(mock.requests) <= 2
    assert said in result.err
    assert "sk-not-real" not in result.err
    mock.will(*BEST)
    assert llm("--model", "the-right-one").code == 0


def test_a_key_goes_only_where_it_belongs(monkeypatch):
    monkeypatch.setenv("HF_TOKEN", "hf_one")
    with pytest.raises(SetupError, match="no key for OpenAI"):
        api_key(None, OPENAI_URL)
    monkeypatch.setenv("OPENAI_API_KEY", "sk-two\n")
    assert api_key(None, OPENAI_URL) == "sk-two"
    assert api_key(None, "https://router.huggingface.co/v1") == "hf_one"


@pytest.mark.parametrize(
    "flags",
    [
        ("--extra-body", "[1]"),
        ("--extra-body", '{"stream": true}'),
        ("--base-url", "127.0.0.1:8000"),
        ("--base-url", "http://me:secret@127.0.0.1:1/v1"),
        ("--temperature", "inf"),
    ],
)
def test_a_wrong_flag_is_named(llm, mock, flags):
    result = llm(*flags)
    assert (result.code, mock.requests) == (1, [])
    assert flags[0] in result.err


def test_the_chat_export_leaves_out_refused_replies(llm, mock, run):
    mock.will(says("Hm."), BEST[0], says("Er."), BEST[1], says("No."))
    llm()
    deskgym("report", run, "--format", "chat")
    chat = json.loads((run / "chat.jsonl").read_text())
    roles = [message["role"] for message in chat["messages"]]
    assert roles == ["system", "user", "assistant", "tool", "assistant"]
    assert chat["tools"] == mock.requests[0]["tools"]
