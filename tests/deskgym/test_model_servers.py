"""The wordings are servers' own, shortened."""

import json

import pytest

from deskgym.errors import SetupError
from deskgym.model_servers.dialects import Demands, Response
from deskgym.model_servers.proxies import Route

KINDS = {
    "overflow": [
        (400, "This model's maximum context length is 16384 tokens. However, you requested"),
        (400, "max_tokens must be at least 1, got -140. (parameter=max_tokens, value=-140)"),
        (400, "Input prompt (2664 tokens) is too long and exceeds limit of 2048"),
        (400, "Requested token count exceeds the model's maximum context length of 256000"),
        (400, "Input length (35000 tokens) exceeds the maximum allowed length (32768 tokens)"),
        (400, "the request exceeds the available context size, try increasing it"),
        (422, "Input validation error: `inputs` must have less than 4095 tokens"),
        (400, "Range of input length should be [1, 8192]"),
        (400, "Prompt too long"),
        (400, "Prompt exceeds max length"),
        (400, "Your request exceeded model token limit: 262144"),
        (400, "prompt token count of 70000 exceeds the limit of 64000"),
        (400, "Input length 9000 exceeds the maximum allowed input length of 8192 tokens"),
        (400, "Your input exceeds the context window of this model"),
        (200, "invalid params, context window exceeds limit"),
    ],
    "bad_output": [
        (500, 'error parsing tool call: raw=\'{"note": "the context length was flagged"\''),
        (500, "XML syntax error on line 8: element <function> closed by </parameter>"),
        (500, "expected element type <function> but have <parameter>"),
        (500, "Failed to parse tool call arguments as JSON: parse error at line 1"),
        (500, "unexpected tokens remaining in message header"),
        (400, "Unexpected token 12606 while expecting start token 200006"),
    ],
    "filtered": [
        (403, "This model requires moderation on OpenAI. Your input was flagged."),
        (400, "The response was filtered due to the content management policy"),
    ],
    "passing": [
        (500, "Context size has been exceeded."),
        (429, "Reduce the length of your prompts, or wait"),
        (503, "The moderation service is down"),
    ],
    "setup": [(401, "no"), (404, "no"), (307, ""), (429, "insufficient_quota")],
    "rejected": [(403, "no"), (400, "max_completion_tokens is too large: 4096.")],
}


@pytest.mark.parametrize(
    ("kind", "status", "message"), [(kind, *each) for kind in KINDS for each in KINDS[kind]]
)
def test_whose_fault_an_error_is(kind, status, message):
    assert Response(status, json.dumps({"error": {"message": message}})).kind == kind


@pytest.mark.parametrize(
    "body", ['{"error": {"message": "No."}}', '{"error": "No."}', '{"message": "No."}', "No."]
)
def test_the_servers_message_is_found(body):
    assert Response(400, body).told(None) == "HTTP 400: 'No.'"


def test_geminis_error_is_found_in_its_list():
    assert Response(400, '[{"error": {"message": "No."}}]').told(None) == "HTTP 400: 'No.'"


RETRY_INFO = {"@type": "type.googleapis.com/google.rpc.RetryInfo", "retryDelay": "34s"}
GEMINI = json.dumps([{"error": {"code": 429, "message": "Quota.", "details": [RETRY_INFO]}}])


@pytest.mark.parametrize(
    ("body", "headers", "seconds"),
    [
        (GEMINI, {}, 34),
        (json.dumps({"error": {"metadata": {"raw": GEMINI}}}), {}, 34),
        (GEMINI, {"retry-after": "2"}, 2),
        ("Please retry in 7.5s.", {}, 7.5),
        ("Please try again in 1m2.5s.", {}, 62.5),
        ("Please try again in 20ms.", {}, 0.02),
        ("Please retry after 9 seconds.", {}, 9),
        ('"retryDelay": "86400s"', {}, 600),
        ("Please try again in a while.", {}, 0),
    ],
)
def test_a_retry_delay_is_in_a_header_or_else_in_the_body(body, headers, seconds):
    assert Response(429, body, headers).retry_after() == seconds


def test_an_error_inside_a_200_is_one():
    assert Response(200, '{"error": {"code": 403, "message": "moderation"}}').kind == "filtered"
    assert Response(200, '{"choices": [{"finish_reason": "error"}]}').kind is None


SYSTEM, USER = {"role": "system", "content": "A"}, {"role": "user", "content": "B"}
PLAIN = {"role": "assistant", "content": "C"}


@pytest.mark.parametrize(
    ("messages", "error", "wanted"),
    [
        ([SYSTEM, USER], "System role not supported", [USER | {"content": "A\n\nB"}]),
        ([PLAIN], "reasoning_content is missing", [PLAIN | {"reasoning_content": " "}]),
        ([PLAIN | {"reasoning": "D"}], "property 'reasoning' is unsupported", [PLAIN]),
        ([PLAIN | {"reasoning_content": "D"}], "Remove the reasoning_content field", [PLAIN]),
    ],
)
async def test_a_demand_is_kept_only_if_it_helped(messages, error, wanted):
    demands, sent = Demands(keep_temperature=True), []

    async def never(request):
        sent.append(request["messages"])
        return Response(400, error)

    async def if_met(request):
        refusal = await never(request)
        return Response(200, "") if request["messages"] == wanted else refusal

    results = [await demands.send({"messages": messages}, each) for each in (never, if_met, if_met)]
    assert [(response.status, len(made)) for response, made in results] == [
        (400, 1),
        (200, 1),
        (200, 1),
    ]
    assert sent == [messages, wanted, messages, wanted, wanted]


@pytest.fixture
def variables(monkeypatch):
    for name in ("http_proxy", "https_proxy", "all_proxy", "no_proxy"):
        monkeypatch.delenv(name, raising=False)
        monkeypatch.delenv(name.upper(), raising=False)
    return monkeypatch.setenv


@pytest.mark.parametrize(
    ("host", "is_direct"),
    [
        *((host, True) for host in ("localhost", "127.0.0.2", "[::1]", "0.0.0.0")),
        *((host, True) for host in ("gpu.lab.invalid", "192.0.2.7")),
        *((host, False) for host in ("model.invalid", "localhost.invalid", "198.51.100.7")),
    ],
)
def test_a_proxy_is_for_other_hosts(variables, host, is_direct):
    variables("HTTP_PROXY", "me:secret@127.0.0.1:1")
    variables("NO_PROXY", "lab.invalid, 192.0.2.0/24")
    route = Route(f"http://{host}:8000/v1")
    assert ("proxy" not in route.options) == is_direct
    assert route.note == ("" if is_direct else " through the proxy http://127.0.0.1:1 (HTTP_PROXY)")


def test_a_proxy_that_cannot_be_used_is_named(variables):
    variables("ALL_PROXY", "socks4://me:secret@127.0.0.1:1")
    with pytest.raises(SetupError, match=r"the proxy socks4://127.0.0.1:1 \(ALL_PROXY\)"):
        Route("https://model.invalid/v1")
