"""The LLM agent against servers that mangle, refuse and demand things."""

import json
import time

import pytest

from agent_client.tools import as_tool_call
from harness.processes import free_port
from tests.evaluations import episodes
from tests.mock_model import calls, fails, says

BEST = [
    json.dumps({"type": kind, "email_id": f"e{n}"})
    for n, kind in enumerate(("reply", "reply", "delegate"), 1)
]
TOO_LONG = fails(400, "This model's maximum context length is 8192 tokens. You requested 9000.")


def turns(request):
    return [message for message in request["messages"] if message["role"] == "assistant"]


def best(request, **message):
    return calls("handle_email", BEST[len(turns(request))], **message)


@pytest.fixture
def llm(evaluate, mock):
    def llm(*flags, **scenario):
        return evaluate("--agent", "llm", "--base-url", mock.url, *flags, **scenario)

    return llm


def test_a_first_prompt_that_never_fits_stops_the_run(llm, mock, run):
    mock.will(TOO_LONG)
    result = llm("--max-tokens", "8192", "--seeds", "0-99")
    assert (result.code, episodes(run)) == (1, [])
    assert "You requested 9000" in result.err


@pytest.mark.parametrize(
    "refusal", [TOO_LONG, fails(403, "Your input was flagged by moderation"), fails(403)]
)
def test_one_refused_prompt_is_unscored_even_if_it_comes_first(llm, mock, run, refusal):
    def once_another_waits(request):
        while len(mock.requests) < 2:
            time.sleep(0.01)
        return refusal

    def a_little_later(request):
        time.sleep(0.1)
        return best(request)

    mock.will(once_another_waits, a_little_later, best)
    assert llm("--repeats", "2").code == 1
    causes = {episode["fault"] and episode["fault"]["cause"] for episode in episodes(run)}
    assert causes == {None, "model_rejected"}


def test_a_limit_that_came_out_negative_is_an_overflow(llm, mock, run):
    mock.will(best, best, fails(400, "max_tokens must be at least 1, got -17."))
    assert llm().code == 0
    assert [(e["end"], len(e["actions"])) for e in episodes(run)] == [("context_overflow", 2)]


def test_an_error_about_the_models_own_call_is_its_mistake(llm, mock, run):
    mock.will(fails(500, "error parsing tool call: raw='{'"))
    assert llm().code == 0
    [episode] = episodes(run)
    assert (episode["end"], len(mock.requests)) == ("unparsed", 3)
    assert "error parsing tool call" in episode["transcript"]["replies"][0]["error"]


def test_a_mangled_best_play_scores_in_full_and_its_repairs_are_counted(llm, mock, run, client):
    actions = client.solve("gen/tasks-hard", 0).actions
    spelled = [{"priority": "", "deadline": "None"} | as_tool_call(a).arguments for a in actions]
    name = "use_task_list<|channel|>commentary"
    mock.will(*(calls(name, json.dumps(json.dumps(each))) for each in spelled))
    assert llm(scenario="gen/tasks-hard").code == 0
    [episode] = episodes(run)
    not_given = sum(value in ("", "None") for each in spelled for value in each.values())
    assert (episode["score"], episode["refusals"]) == (1, [])
    assert episode["transcript"]["repairs"] == {
        "tool_name": len(actions),
        "encoded_twice": len(actions),
        "not_given": not_given,
    }
    assert turns(mock.requests[-1])[0]["tool_calls"][0]["function"]["name"] == "use_task_list"


def test_a_reasoning_model_plays(llm, mock, run):
    def server(request):
        if "max_tokens" in request:
            return fails(400, "'max_tokens' is not supported. Use 'max_completion_tokens' instead.")
        thoughts = [turn.get("reasoning_content") for turn in turns(request)]
        if thoughts != list(map(str, range(len(thoughts)))):
            return fails(400, "The reasoning_content must be passed back to the API.")
        return best(request, reasoning_content=str(len(thoughts)))

    mock.will(server)
    assert "0.906" in llm("--max-tokens", "99").out
    assert (len(mock.requests), mock.requests[-1]["max_completion_tokens"]) == (4, 99)
    assert episodes(run)[0]["transcript"]["repairs"] == {"max_completion_tokens": 3}


def test_a_temperature_that_is_refused_stops_the_run(llm, mock):
    mock.will(fails(400, "'temperature' does not support 0 with this model"))
    result = llm("--temperature", "0")
    assert (result.code, len(mock.requests)) == (1, 1)
    assert "does not support 0" in result.err


def changed(answer, **fields):
    status, headers, body = answer
    return status, headers, json.dumps(json.loads(body) | fields)


@pytest.mark.parametrize(
    ("fields", "status"),
    [
        ({"usage": {"prompt_tokens": 9}}, "unscored"),
        ({"usage": {"prompt_tokens": 9}, "provider": "another"}, "scored"),
        ({"usage": {"prompt_tokens": 9, "prompt_tokens_details": {"cached_tokens": 99}}}, "scored"),
    ],
)
def test_a_model_whose_prompt_was_cut_short_is_not_scored(llm, mock, run, fields, status):
    mock.will(best, lambda request: changed(best(request), **fields), best)
    llm()
    [episode] = episodes(run)
    assert episode["status"] == status
    assert status == "scored" or "cutting prompts short" in episode["fault"]["message"]


@pytest.mark.parametrize(
    "full",
    [
        says(finish="model_context_window_exceeded"),
        (200, {}, '{"choices": null, "base_resp": {"status_msg": "context window exceeds limit"}}'),
    ],
)
def test_a_full_context_may_come_with_a_status_of_200(llm, mock, run, full):
    mock.will(best, full)
    assert llm().code == 0
    assert [(e["end"], len(e["actions"])) for e in episodes(run)] == [("context_overflow", 1)]


def reasoned(tokens):
    return {"completion_tokens_details": {"reasoning_tokens": tokens}}


@pytest.mark.parametrize(
    ("more", "totals"),
    [
        ({"total_tokens": 110, **reasoned(7)}, (100, 10)),
        ({"total_tokens": 1010, **reasoned(900)}, (100, 910)),
        ({"total_tokens": 115, **reasoned(5)}, (100, 15)),
        ({"total_tokens": 1010}, (100, 910)),
        (reasoned(900), (100, 910)),
        ({"total_tokens": 610, "prompt_tokens_details": {"cached_tokens": 500}}, (600, 10)),
    ],
)
def test_tokens_add_up_to_the_servers_total(llm, mock, run, more, totals):
    usage = {"prompt_tokens": 100, "completion_tokens": 10} | more
    mock.will(lambda request: changed(best(request), usage=usage))
    llm()
    transcript = episodes(run)[0]["transcript"]
    assert (transcript["input_tokens"] / 3, transcript["output_tokens"] / 3) == totals


def test_proxies_are_passed_by_or_used_or_named(llm, mock, run, monkeypatch, tmp_path):
    dead = f"127.0.0.1:{free_port()}"
    monkeypatch.setenv("no_proxy", "")
    monkeypatch.setenv("all_proxy", f"socks5://{dead}")
    monkeypatch.setenv("http_proxy", f"http://{dead}")
    mock.will(best)
    assert "0.906" in llm().out
    elsewhere = ("--base-url", "http://model.invalid/v1", "--out", tmp_path / "other")
    assert f"the proxy http://{dead} (HTTP_PROXY)" in llm(*elsewhere, "--timeout", "1").err
    monkeypatch.setenv("http_proxy", mock.url.removesuffix("/v1"))
    assert "0.906" in llm(*elsewhere).out
