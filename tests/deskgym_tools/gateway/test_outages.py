"""A failure is an error in every protocol, and never a reward."""

from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from openenv.core.generic_client import GenericEnvClient

from harness.processes import eventually
from tests.gateways import gateway_to

REPLY = {"type": "reply", "email_id": "e1"}
ADD = {"command": "add", "title": "Milk"}


def test_with_the_grader_down_steps_fail_and_with_it_back_they_count_once(processes):
    env, grader = processes.pair()
    with (
        gateway_to(env.address, timeout=2) as url,
        httpx.Client(base_url=url, timeout=60) as http,
        GenericEnvClient(url + "/tasks").sync() as tasks,
    ):

        def status():
            return http.get("/health").json()["status"]

        eventually(lambda: status() == "healthy")
        episode_id = eventually(lambda: http.post("/inbox/reset").json().get("episode_id"))
        tasks.reset()
        call = {"name": "handle_email", "arguments": REPLY, "session_id": episode_id}
        request = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": call}

        grader.kill()
        with ThreadPoolExecutor() as pool:
            plain = pool.submit(http.post, "/inbox/step", json=REPLY)
            mcp = pool.submit(http.post, "/mcp", json=request)
            with pytest.raises(RuntimeError, match="EXECUTION_ERROR"):
                tasks.step(ADD)
        assert plain.result().status_code == 503
        assert plain.result().json().keys() == {"detail", "reason"}
        assert mcp.result().json().keys() == {"jsonrpc", "id", "error"}
        eventually(lambda: status() == "degraded")

        grader.start()
        eventually(lambda: status() == "healthy")
        assert tasks.step(ADD).reward == 0.4
        assert http.post("/inbox/step", json=REPLY | {"index": 0}).json()["reward"] == 0.5

        env.kill()
        eventually(lambda: status() == "unhealthy")
        assert http.get("/health").status_code == 503


def test_a_session_that_gives_up_after_an_outage_has_no_score(processes):
    env, grader = processes.pair()
    with gateway_to(env.address, timeout=2) as url, httpx.Client(base_url=url, timeout=60) as http:

        def rpc(method, **params):
            request = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
            return http.post("/mcp", json=request).json()

        def start():
            return eventually(lambda: rpc("openenv/session/create").get("result"))["session_id"]

        def step(session):
            return rpc("tools/call", name="handle_email", arguments=REPLY, session_id=session)

        def score(session):
            return rpc("openenv/session/close", session_id=session)["result"]["score"]

        gives_up, goes_on = start(), start()
        grader.kill()
        assert "error" in step(gives_up)
        assert "error" in step(goes_on)
        grader.start()
        eventually(lambda: "result" in step(goes_on))
        assert score(gives_up) is None
        assert score(goes_on) > 0
