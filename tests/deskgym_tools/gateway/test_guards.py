"""Other sites' pages, and limits."""

import json
import socket as sockets
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from http.client import HTTPResponse

import httpx
import pytest
from websockets import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from deskgym_tools.gateway import callers, connections, guard
from deskgym_tools.gateway.inputs import MAX_MESSAGE_BYTES
from harness.processes import eventually, free_port
from tests.gateways import bearer, gateway_to


def socket_to(url, **options):
    return connect(url.replace("http", "ws") + "/ws", **options)


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://other.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
        {"Host": "rebound.example", "Sec-Fetch-Site": "same-origin"},
    ],
    ids=str,
)
def test_another_sites_request_starts_nothing(http, client, headers):
    before = client.activity(0).live_episodes
    for method, path in [
        ("GET", "/inbox/reset"),
        ("POST", "/reset"),
        ("POST", "/web/api/episodes"),
    ]:
        assert http.request(method, path, headers=headers).status_code == 403
    assert client.activity(0).live_episodes == before


def test_a_browser_that_does_not_say_who_asked_must_reset_by_post(http, url):
    browser = {"User-Agent": "Mozilla/5.0"}
    assert "use POST" in http.get("/inbox/reset", headers=browser).json()["detail"]
    assert http.post("/inbox/reset", headers=browser | {"Origin": url}).is_success
    assert http.get("/inbox/reset", headers=browser | {"Sec-Fetch-Site": "none"}).is_success


def test_a_websocket_opens_only_from_our_own_origin(url):
    with pytest.raises(InvalidStatus, match="403"):
        socket_to(url, origin="https://other.example")
    with socket_to(url, origin=url) as socket:
        socket.send('{"type": "state"}')
        assert json.loads(socket.recv())["type"] == "state"


def test_another_site_may_link_to_the_dashboard_but_not_frame_it(http):
    page = http.get("/web", headers={"Sec-Fetch-Site": "cross-site"})
    assert page.is_success
    assert page.headers["Content-Security-Policy"].endswith("frame-ancestors 'none'")


def test_it_answers_to_the_names_that_it_is_given_and_to_a_spaces(address, monkeypatch):
    monkeypatch.setenv("SPACE_HOST", "team-deskgym.hf.space")
    with gateway_to(address, hosts=" Gym.Example, https://b.example:8443/,") as url:
        for name in ("team-deskgym.hf.space", "gym.example:80", "b.example", "[::1]:8000"):
            headers = {"Host": name, "Origin": f"https://{name}"}
            assert httpx.post(url + "/reset", headers=headers).is_success
        assert "--http-hosts" in httpx.get(url, headers={"Host": "c.example"}).json()["detail"]
        assert httpx.get(url).headers["Content-Security-Policy"].endswith("https://huggingface.co")


def test_health_gives_a_loopback_address_only_to_callers_on_loopback(http, address):
    assert http.get("/health").json() == {"status": "healthy", "grpc_address": address}
    assert http.get("/health", headers={"Host": "192.0.2.1"}).json()["grpc_address"] is None


@pytest.mark.parametrize("path", ["/step", "/inbox/step", "/mcp"])
def test_a_body_over_the_limit_is_refused_even_with_no_length(http, path):
    chunks = iter([b" " * MAX_MESSAGE_BYTES, b"{}"])
    assert http.post(path, content=chunks).status_code == 413


def test_a_message_over_the_limit_ends_its_websocket(url):
    with socket_to(url) as socket, pytest.raises(ConnectionClosed):  # noqa: PT012
        socket.send(" " * (MAX_MESSAGE_BYTES + 1))
        socket.recv()


def test_a_body_is_read_whatever_its_content_type_and_byte_order_mark(http):
    body = '\ufeff{"scenario": "classic/life-week"}\r\n'.encode()
    assert http.post("/reset", content=body).json()["metadata"]["scenario"] == "classic/life-week"


@pytest.mark.parametrize(("module", "limit"), [(callers, "MAX_CLIENTS"), (guard, "MAX_OPEN")])
def test_past_a_limit_callers_are_told_to_come_back(address, monkeypatch, module, limit):
    monkeypatch.setattr(module, limit, 2)
    with gateway_to(address) as url, httpx.Client(base_url=url) as http:
        with ExitStack() as held:
            for token in "ab":
                socket = held.enter_context(socket_to(url, additional_headers=bearer(token)))
                socket.send('{"type": "reset"}')
                socket.recv()
            refused = http.post("/reset", headers=bearer("c"))
            assert (refused.status_code, refused.headers["Retry-After"]) == (429, "1")
        eventually(lambda: http.post("/reset", headers=bearer("c")).is_success)


def test_a_token_keeps_its_current_episode_when_its_client_makes_room(address, monkeypatch):
    monkeypatch.setattr(callers, "MAX_CLIENTS", 2)
    with gateway_to(address, one_user=True) as url, httpx.Client(base_url=url) as http:
        started = [http.post("/inbox/reset", headers=bearer(t)).json() for t in "abcd"]
        states = [http.get("/inbox/state", headers=bearer(t)).json() for t in "abcd"]
    assert [s["episode_id"] for s in states] == [s["episode_id"] for s in started]


def test_with_ids_required_a_bare_request_reaches_nobodys_episode(address):
    with gateway_to(address, require_id=True) as url, httpx.Client(base_url=url) as http:
        mine = http.post("/reset").json()["metadata"]["episode_id"]
        http.post("/inbox/reset")
        action = {"type": "reply", "email_id": "e1"}
        assert http.get("/state").json()["episode_id"] is None
        for refused in (
            http.post("/step", json={"action": action}),
            http.post("/inbox/step", json=action),
            http.get("/inbox/state"),
            http.get("/inbox/grade"),
        ):
            assert (refused.status_code, refused.json()["detail"][:10]) == (422, "episode_id")
        assert http.post("/step", json={"action": action, "episode_id": mine}).json()["reward"]


UPLOAD = b"POST /step HTTP/1.1\r\nHost: localhost\r\nContent-Length: 100\r\n\r\n{"

OFFERS_HTTP2 = (
    b"POST /reset HTTP/1.1\r\nHost: localhost\r\nConnection: Upgrade, HTTP2-Settings\r\n"
    b"Upgrade: h2c\r\nHTTP2-Settings: AAE\r\nContent-Length: 14\r\n\r\n"
)


def stalled(url, sent):
    caller = sockets.create_connection(("127.0.0.1", int(url.rpartition(":")[2])), timeout=60)
    caller.sendall(sent)
    return caller


def wait_for_the_end(caller):
    with caller, suppress(ConnectionResetError):
        while caller.recv(65536):
            pass


def test_a_request_that_stalls_anywhere_is_cut_off_and_a_websocket_is_not(address, monkeypatch):
    monkeypatch.setattr(connections, "REQUEST_SECONDS", 1.5)
    answered = b"GET /metadata HTTP/1.1\r\nHost: localhost\r\n\r\n"
    unread = UPLOAD.replace(b"POST /step", b"GET /metadata")
    with gateway_to(address) as url, socket_to(url) as socket:
        starts = [b"", UPLOAD[:20], UPLOAD, unread, answered + UPLOAD, answered + UPLOAD[:20]]
        starts += [b"\r\n", OFFERS_HTTP2 + b"{"]
        for caller in [stalled(url, sent) for sent in starts]:
            wait_for_the_end(caller)
        socket.send('{"type": "state"}')
        assert json.loads(socket.recv())["type"] == "state"


def test_a_request_that_offers_http2_as_javas_do_keeps_its_body(url):
    with stalled(url, b"") as caller:
        for seed in (7001, 7002):
            caller.sendall(OFFERS_HTTP2 + b'{"seed": %d}' % seed)
            response = HTTPResponse(caller)
            response.begin()
            assert json.load(response)["metadata"]["seed"] == seed


@pytest.mark.parametrize(
    "sent",
    [
        b"GET /metadata HTTP/1.1\r\nHost: localhost\r\nCookie: " + b"x" * 66_000,
        b"GET /" + b"x" * 66_000,
        b"CONNECT localhost:1 HTTP/1.1\r\nHost: localhost\r\n\r\n",
        b"Hello\r\n\r\n",
    ],
    ids=["headers", "url", "connect", "junk"],
)
def test_what_is_no_request_of_a_sound_size_gets_400(url, sent):
    with stalled(url, sent) as caller:
        assert caller.recv(12) == b"HTTP/1.1 400"


def test_a_stop_does_not_wait_for_a_stalled_upload(address, monkeypatch, capfd):
    monkeypatch.setattr(connections, "REQUEST_SECONDS", 3600)
    monkeypatch.setattr("deskgym_tools.gateway.server._DRAIN_SECONDS", 3600)
    with gateway_to(address) as url:
        caller = stalled(url, UPLOAD)
        assert httpx.get(url + "/metadata").is_success
    wait_for_the_end(caller)
    assert "Traceback" not in capfd.readouterr().err


def test_large_bodies_are_limited_together_and_small_ones_go_on(address, monkeypatch):
    monkeypatch.setattr(guard, "MAX_HELD_BYTES", 150_000)
    large = b" " * 100_000
    with gateway_to(address) as url, httpx.Client(base_url=url, timeout=60) as http:

        def is_refused():
            with stalled(url, UPLOAD.replace(b"100", b"200000") + large):
                assert http.post("/reset").is_success
                return http.post("/reset", content=large).status_code == 429

        eventually(is_refused)
        eventually(lambda: http.post("/reset", content=large).is_success)


def test_a_request_that_outlasts_the_drain_is_told_so(monkeypatch, capfd):
    monkeypatch.setattr("deskgym_tools.gateway.server._DRAIN_SECONDS", 0.1)
    with sockets.create_server(("127.0.0.1", free_port())) as silent, ThreadPoolExecutor() as pool:
        with gateway_to(f"127.0.0.1:{silent.getsockname()[1]}") as url:
            waiting = pool.submit(httpx.post, url + "/reset", timeout=60)
            connection, _ = silent.accept()
        connection.close()
        assert waiting.result().status_code == 503
    assert "Traceback" not in capfd.readouterr().err
