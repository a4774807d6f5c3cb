"""What each revision of MCP's specification asks of a server over HTTP."""

from base64 import b64encode

import pytest

WITH_SESSIONS = ["2025-03-26", "2025-06-18", "2025-11-25"]
STATELESS = "2026-07-28"
PREFIX = "io.modelcontextprotocol/"
META = {PREFIX + "protocolVersion": STATELESS, PREFIX + "clientCapabilities": {}}
NOTIFICATION = {"jsonrpc": "2.0", "method": "notifications/initialized"}


def request(method, number=1, **params):
    return {"jsonrpc": "2.0", "id": number, "method": method, "params": params}


def reply_to(email, number):
    arguments = {"type": "reply", "email_id": email}
    return request("tools/call", number, name="handle_email", arguments=arguments)


def session(http, version):
    opened = http.post("/mcp", json=request("initialize", protocolVersion=version))
    assert opened.json()["result"]["protocolVersion"] == version
    return {"Mcp-Session-Id": opened.headers["Mcp-Session-Id"], "MCP-Protocol-Version": version}


def refusal(response):
    return response.status_code, response.json()["error"]["code"]


@pytest.mark.parametrize("version", WITH_SESSIONS)
def test_a_session_from_its_start_to_its_end(http, version):
    headers = session(http, version)
    for accepted in (NOTIFICATION, {"jsonrpc": "2.0", "id": 1, "result": {}}):
        response = http.post("/mcp", json=accepted, headers=headers)
        assert (response.status_code, response.content) == (202, b"")
    assert http.post("/mcp", json=request("ping"), headers=headers).json()["result"] == {}
    assert http.get("/mcp", headers=headers).status_code == 405

    without = {"MCP-Protocol-Version": version}
    for message in (request("tools/list"), request("ping"), NOTIFICATION):
        assert http.post("/mcp", json=message, headers=without).status_code == 400
    assert http.delete("/mcp", headers=without).status_code == 400

    assert http.delete("/mcp", headers=headers).status_code == 204
    for method in ("tools/list", "ping"):
        assert http.post("/mcp", json=request(method), headers=headers).status_code == 404


@pytest.mark.parametrize("version", ["1900-01-01", "2099-01-01", "latest"])
def test_an_unknown_version_is_refused_with_those_that_are_known(http, version):
    headers = session(http, "2025-11-25") | {"MCP-Protocol-Version": version}
    response = http.post("/mcp", json=request("tools/list"), headers=headers)
    assert refusal(response) == (400, -32022)
    data = response.json()["error"]["data"]
    assert (sorted(data["supported"]), data["requested"]) == ([*WITH_SESSIONS, STATELESS], version)
    assert http.delete("/mcp", headers=headers).status_code == 400


def test_the_first_revision_alone_has_batches(http):
    batch = [reply_to("e1", 1), NOTIFICATION, 5, reply_to("e2", "two")]
    headers = session(http, "2025-03-26")
    del headers["MCP-Protocol-Version"]  # That revision has no such header.
    first, junk, second = http.post("/mcp", json=batch, headers=headers).json()
    assert (first["id"], junk["error"]["code"], second["id"]) == (1, -32600, "two")
    assert [r["result"]["_meta"]["reward"] for r in (first, second)] == pytest.approx([0.5, 0.41])
    assert http.post("/mcp", json=[NOTIFICATION], headers=headers).status_code == 202
    for wrong in ([], [request("initialize")], [request("ping")] * 101):
        assert refusal(http.post("/mcp", json=wrong, headers=headers)) == (400, -32600)
    for version in WITH_SESSIONS[1:]:
        response = http.post("/mcp", json=batch, headers=session(http, version))
        assert refusal(response) == (400, -32600)


@pytest.mark.parametrize(
    ("body", "query", "expected"),
    [
        ("{", "", (400, -32700)),
        ('{"id": 1}', "", (400, -32600)),
        ('{"jsonrpc": "2.0", "id": null, "method": "initialize"}', "", (400, -32600)),
        ('{"jsonrpc": "2.0", "id": 1, "method": "prompts/list"}', "", (200, -32601)),
        ('{"jsonrpc": "2.0", "id": 1, "method": "initialize"}', "?seed=x", (200, -32602)),
        ('{"jsonrpc": "2.0", "id": 1, "method": "initialize"}', "?scenario=x", (200, -32000)),
    ],
)
def test_a_bad_request_gets_a_json_rpc_error(http, body, query, expected):
    assert refusal(http.post("/mcp" + query, content=body)) == expected


def stateless(http, path, method, changed=None, meta=META, **params):
    headers = {"MCP-Protocol-Version": STATELESS, "Mcp-Method": method}
    headers |= {"Mcp-Name": params.get("name")} | (changed or {})
    sent = {name: value for name, value in headers.items() if value}
    return http.post(path, json=request(method, _meta=meta, **params), headers=sent)


def test_the_stateless_revision_has_no_session_and_marks_its_results(http, client):
    path = f"/mcp?episode_id={client.reset('classic/inbox-easy').id}"
    encoded = {"Mcp-Name": f"=?base64?{b64encode(b'observe').decode()}?=", "Mcp-Session-Id": "x"}
    responses = [
        stateless(http, path, "server/discover"),
        stateless(http, path, "tools/list"),
        stateless(http, path, "tools/call", encoded, name="observe"),
    ]
    discovered, listed, called = results = [response.json()["result"] for response in responses]
    assert not any("Mcp-Session-Id" in response.headers for response in responses)
    assert {result["resultType"] for result in results} == {"complete"}
    assert {result["_meta"][PREFIX + "serverInfo"]["name"] for result in results} == {"deskgym"}
    assert discovered["supportedVersions"][0] == STATELESS
    assert (listed["ttlMs"], listed["cacheScope"], called["isError"]) == (0, "private", False)
    assert http.delete(path, headers={"MCP-Protocol-Version": STATELESS}).status_code == 405


@pytest.mark.parametrize(
    ("method", "changed", "meta", "expected"),
    [
        ("tools/list", {"MCP-Protocol-Version": None}, META, (400, -32020)),
        ("tools/list", {"MCP-Protocol-Version": "2025-11-25"}, META, (400, -32020)),
        ("tools/list", {"Mcp-Method": "tools/call"}, META, (400, -32020)),
        ("tools/call", {"Mcp-Name": None}, META, (400, -32020)),
        ("tools/call", {"Mcp-Name": "other"}, META, (400, -32020)),
        ("tools/list", {}, {PREFIX + "protocolVersion": STATELESS}, (400, -32602)),
        ("tools/list", {}, None, (400, -32602)),
        ("ping", {}, META, (404, -32601)),
        ("initialize", {}, META, (404, -32601)),
    ],
)
def test_the_stateless_revision_checks_headers_against_the_body(
    http, method, changed, meta, expected
):
    assert refusal(stateless(http, "/mcp", method, changed, meta, name="observe")) == expected


def test_a_handle_that_is_wrong_is_the_models_mistake(http):
    for handle in ("gone", "not an id!", 5, None):
        arguments = {"type": "reply", "email_id": "e1", "deskgym_episode": handle}
        response = stateless(http, "/mcp", "tools/call", name="handle_email", arguments=arguments)
        assert response.json()["result"]["isError"]
