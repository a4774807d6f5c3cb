"""The LLM agent against a mock of the Responses API, which holds both sides to the SDK's types."""

import json

import pytest
from openai.types.responses import Response
from openai.types.responses.response_create_params import ResponseCreateParamsNonStreaming
from pydantic import TypeAdapter

from tests.evaluations import episodes
from tests.mock_model import fails

BEST = [
    json.dumps({"type": kind, "email_id": f"e{n}"})
    for n, kind in enumerate(("reply", "reply", "delegate"), 1)
]
NOT_HERE = "Function tools with reasoning_effort are not supported here. Use /v1/responses instead."
REQUEST = TypeAdapter(ResponseCreateParamsNonStreaming)


def thought(n):
    summary = [{"type": "summary_text", "text": f"Thought {n}."}]
    return {"type": "reasoning", "id": f"rs_{n}", "summary": summary, "encrypted_content": f"x{n}"}


def call(n, arguments, name="handle_email"):
    named = {"id": f"fc_{n}", "call_id": f"call_{n}", "name": name}
    return {"type": "function_call", **named, "arguments": arguments}


def message(text):
    part = {"type": "output_text", "text": text, "annotations": []}
    fields = {"id": "msg", "role": "assistant", "status": "completed", "phase": "final_answer"}
    return {"type": "message", **fields, "content": [part]}


def gives(*output, **fields):
    usage = {"input_tokens": 100, "output_tokens": 10, "total_tokens": 110}
    usage["input_tokens_details"] = {"cached_tokens": 0, "cache_write_tokens": 0}
    usage["output_tokens_details"] = {"reasoning_tokens": 6}
    made = {"id": "resp", "object": "response", "created_at": 0, "model": "m", "tools": []}
    made |= {"parallel_tool_calls": True, "tool_choice": "auto", "status": "completed"}
    made |= {"error": None, "output": output, "usage": usage} | fields
    Response.model_validate(made)
    return 200, {}, json.dumps(made)


def of_type(request, name):
    return [item for item in request["input"] if item.get("type") == name]


def best(request):
    if "messages" in request:
        return fails(400, NOT_HERE)
    n = len(of_type(request, "function_call_output"))
    return gives(thought(n), call(n, BEST[n]))


@pytest.fixture
def llm(evaluate, mock):
    def llm(*flags, path="/responses", **scenario):
        result = evaluate("--agent", "llm", "--base-url", mock.url + path, *flags, **scenario)
        for request in [each for each in mock.requests if "input" in each]:
            assert request.keys() <= ResponseCreateParamsNonStreaming.__annotations__.keys()
            list(REQUEST.validate_python(request).get("tools", ()))  # It checks those lazily.
        return result

    return llm


def test_a_model_that_needs_it_gets_it_with_its_reasoning_carried(llm, mock, run):
    mock.will(best)
    result = llm("--max-tokens", "99", "--extra-body", '{"reasoning_effort": "high"}', path="")
    assert "0.906" in result.out
    assert mock.paths == ["/v1/chat/completions", *["/v1/responses"] * 3]
    last = mock.requests[-1]
    earlier = [item for item in last["input"][2:] if item["type"] != "function_call_output"]
    assert earlier == [thought(0), call(0, BEST[0]), thought(1), call(1, BEST[1])]
    assert (last["store"], last["max_output_tokens"]) == (False, 99)
    assert (last["reasoning"], last["tools"][0]["strict"]) == ({"effort": "high"}, False)
    transcript = episodes(run)[0]["transcript"]
    assert (transcript["input_tokens"], transcript["output_tokens"]) == (300, 30)
    assert transcript["repairs"] == {"responses_api": 3}
    assert transcript["replies"][0]["reasoning"] == "Thought 0."


def test_every_call_that_goes_back_has_its_result(llm, mock):
    mock.will(gives(thought(0), call(0, BEST[0]), thought(9), call(9, BEST[1])), best)
    assert "0.906" in llm().out
    kinds = [item["type"] for item in mock.requests[1]["input"][2:]]
    assert kinds == ["reasoning", "function_call", "function_call_output"]


def test_reasoning_is_carried_past_a_plain_message_and_a_schema_is_strict(llm, mock):
    mock.will(*(gives(thought(n), message(each)) for n, each in enumerate(BEST)))
    assert "0.906" in llm("--reply-format", "schema").out
    request = mock.requests[1]
    assert request["input"][2:4] == [thought(0), message(BEST[0])]
    assert request["text"]["format"]["strict"] is True


def test_reasoning_that_only_the_servers_store_could_give_is_not_sent_back(llm, mock):
    mock.will(gives(thought(0) | {"encrypted_content": None}, call(0, BEST[0])), best)
    assert "0.906" in llm().out
    assert not any("id" in item for item in mock.requests[1]["input"])


def test_a_model_with_no_reasoning_to_encrypt_plays(llm, mock):
    refusal = fails(400, "Encrypted content is not supported with this model.")
    mock.will(lambda request: refusal if "include" in request else best(request))
    assert "0.906" in llm().out
    assert len(mock.requests) == 4


def test_a_failed_response_is_sent_again_and_one_that_was_cut_off_is_refused(llm, mock, run):
    failed = gives(status="failed", error={"code": "server_error", "message": "Sorry."})
    cut = {"status": "incomplete", "incomplete_details": {"reason": "max_output_tokens"}}
    mock.will(failed, gives(thought(7), call(7, BEST[0]), **cut), best)
    assert "0.906" in llm().out
    [refusal] = episodes(run)[0]["refusals"]
    assert "cut off" in refusal["reason"]
