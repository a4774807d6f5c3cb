"""A request that names no episode never reads or steps another caller's."""

import json
import time
from contextlib import closing, suppress
from http.client import HTTPConnection

import httpx
import pytest

from deskgym.episode_ids import new_episode_id
from deskgym.errors import SetupError
from deskgym.rpc.address import Address
from deskgym_tools.gateway import connections
from tests.gateways import bearer, gateway_to

REPLY = {"type": "reply", "email_id": "e1"}
ACTIONS = {
    "": {"action": REPLY},
    "/env/classic/inbox-easy": {"action": REPLY},
    "/inbox": REPLY,
    "/life": {"content": "Rest now."},
    "/tasks": {"action": {"command": "list"}},
}


class Caller:
    """Keeps its connection, its cookie, both or neither."""

    def __init__(self, url, base, keeps="", headers=()):
        self.connection = HTTPConnection(url.removeprefix("http://"), timeout=60)
        self.base, self.keeps, self.headers = base, keeps, dict(headers)
        if "connection" not in keeps:
            self.headers["Connection"] = "close"

    def send(self, method, route, fields=None):
        self.connection.request(method, self.base + route, json.dumps(fields or {}), self.headers)
        with closing(self.connection.getresponse()) as response:
            if "cookie" in self.keeps and (cookie := response.getheader("set-cookie")):
                self.headers["Cookie"] = cookie.partition(";")[0]
            return response.status, json.loads(response.read())

    def reset(self, **fields):
        _, opening = self.send("POST", "/reset", fields)
        return opening.get("metadata", opening)["episode_id"]

    def step(self, **fields):
        return self.send("POST", "/step", ACTIONS[self.base] | fields)[0]

    def sees(self):
        state = self.send("GET", "/state")[1]
        return state.get("episode_id"), state.get("step_count", 0)


@pytest.fixture
def own_url(address):
    with gateway_to(address) as url:
        yield url


@pytest.fixture(params=ACTIONS)
def caller(request, own_url):
    made = []

    def make(keeps="", **options):
        made.append(Caller(own_url, request.param, keeps, **options))
        return made[-1]

    yield make
    for each in made:
        each.connection.close()


def test_one_request_at_a_time_needs_no_id(caller):
    curl = caller()
    for _ in range(2):
        episode_id = curl.reset()
        assert (curl.step(), curl.sees()) == (200, (episode_id, 1))


def test_an_episode_that_was_given_an_id_is_never_current(caller):
    curl, owner = caller(), caller("connection, cookie")
    owner.reset(episode_id=new_episode_id())
    assert (curl.sees(), curl.step()) == ((None, 0), 404)

    unnamed = curl.reset()
    owner.reset()
    named = owner.reset(episode_id=new_episode_id())
    assert (owner.step(), owner.step(episode_id=named)) == (422, 200)
    assert curl.sees() == (unnamed, 0)


@pytest.mark.parametrize("keeps", ["connection", "cookie"])
def test_callers_that_keep_something_each_have_their_own(caller, keeps):
    first, second, stranger = caller(keeps), caller(keeps), caller()
    ids = first.reset(), second.reset()
    assert first.step() == 200
    assert (first.sees(), second.sees()) == ((ids[0], 1), (ids[1], 0))
    assert (stranger.sees(), stranger.step()) == ((None, 0), 404)


def test_a_caller_that_reconnects_keeps_its_episode_only_if_it_is_alone(own_url):
    def reconnect(caller):
        caller.connection.request("GET", "/metadata", headers={"Connection": "close"})
        caller.connection.getresponse().read()
        httpx.get(f"{own_url}/metadata")  # By its answer, the gateway has seen the close.

    first, second = Caller(own_url, "", "connection"), Caller(own_url, "", "connection")
    with closing(first.connection), closing(second.connection):
        episode_id = first.reset()
        first.step()
        assert Caller(own_url, "").sees() == (None, 0)
        reconnect(first)
        assert first.sees() == (episode_id, 1)

        first.reset(), second.reset()
        first.step()
        reconnect(first)
        assert first.step() == 404


def test_a_connection_with_an_episode_may_idle_but_not_stall(own_url, monkeypatch):
    monkeypatch.setattr(connections, "REQUEST_SECONDS", 1)
    caller = Caller(own_url, "", "connection")
    with closing(caller.connection):
        episode_id = caller.reset()
        time.sleep(5.5)  # Past uvicorn's own limit too.
        assert caller.sees() == (episode_id, 0)
        caller.connection.sock.sendall(b"GET /sta")
        with suppress(ConnectionResetError):
            assert caller.connection.sock.recv(1) == b""


def test_each_caller_goes_round_the_tasks_by_itself(own_url):
    with httpx.Client(base_url=own_url) as first, httpx.Client(base_url=own_url) as second:
        played = [
            http.post("/tasks/reset").json()["metadata"]["scenario"].rpartition("-")[2]
            for http in (first, second, first, second, first)
        ]
    # A caller's first reset has no cookie yet, and so goes on from anyone's last.
    assert (played[::2], played[1::2]) == (["easy", "medium", "hard"], ["medium", "hard"])


@pytest.mark.parametrize("base", ACTIONS)
@pytest.mark.parametrize("how", ["token", "beyond loopback", "proxy"])
@pytest.mark.parametrize("one_user", [False, True])
def test_elsewhere_an_id_is_required_unless_there_is_one_user(
    address, monkeypatch, base, how, one_user
):
    headers = {"token": bearer("a-token"), "proxy": {"X-Forwarded-For": "192.0.2.1"}}.get(how, {})
    if how == "beyond loopback":
        monkeypatch.setattr(Address, "is_local", False)
    with gateway_to(address, allow_anonymous=True, one_user=one_user) as url:
        caller = Caller(url, base, "" if one_user else "cookie", headers)
        episode_id = caller.reset()
        if one_user:
            assert (caller.step(), caller.sees()) == (200, (episode_id, 1))
        else:
            assert (caller.step(), caller.sees()) == (422, (None, 0))
            assert caller.step(episode_id=episode_id) == 200


def test_the_two_flags_exclude_each_other(address):
    both = gateway_to(address, one_user=True, require_id=True)
    with pytest.raises(SetupError, match="pass one of them"), both:
        pass
