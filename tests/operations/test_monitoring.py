"""Metrics, traces and health, read as their own tools read them."""

import re
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest
from opentelemetry.sdk.trace import TracerProvider

from agent_client import Client, EpisodeNotFound, EpisodeOver
from harness.processes import Processes, eventually, free_port
from tests.episodes import SCENARIO, finish, step
from tests.scrape import is_serving, metric, samples


class Collector(BaseHTTPRequestHandler):
    def do_POST(self):
        assert self.path == "/v1/traces"
        body = self.rfile.read(int(self.headers["Content-Length"]))
        for group in ExportTraceServiceRequest.FromString(body).resource_spans:
            names = {each.key: each.value.string_value for each in group.resource.attributes}
            for scope in group.scope_spans:
                self.server.spans += [(names["service.name"], span) for span in scope.spans]
        self.send_response(200)
        self.send_header("Content-Length", "0")
        self.end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def collector():
    with HTTPServer(("127.0.0.1", 0), Collector) as server:
        server.spans = []
        threading.Thread(target=server.serve_forever, args=(0.05,)).start()
        yield server
        server.shutdown()


@pytest.fixture(scope="module")
def stack(tmp_path_factory, collector):
    def options():
        endpoint = f"http://127.0.0.1:{collector.server_port}"
        return {"metrics": f"127.0.0.1:{free_port()}", "otlp_endpoint": endpoint}

    with (
        Processes(tmp_path_factory.mktemp("monitoring")) as processes,
        pytest.MonkeyPatch.context() as patch,
    ):
        patch.setenv("OTEL_BSP_SCHEDULE_DELAY", "50")
        grader = processes.grader(wait=False, **options())
        yield processes.env(grader, **options()), grader.wait()


def test_metrics_count_what_happened(stack, undisturbed):
    env, grader = stack
    eventually(lambda: is_serving(env))
    series = [
        (env, "steps_total", {}),
        (grader, "steps_total", {}),
        (env, "call_seconds_count", {"method": "step"}),
        (grader, "call_seconds_count", {"method": "grade_step"}),
        (env, "hop_seconds_count", {"hop": "grader"}),
        (env, "hop_seconds_count", {"hop": "store"}),
        (env, "batch_size_sum", {"of": "calls"}),
        (env, "batch_size_sum", {"of": "writes"}),
        (env, "errors_total", {"method": "step", "reason": "episode_over"}),
    ]
    before = [metric(process, name, **labels) for process, name, labels in series]
    with Client(env.address) as client:
        episode = client.reset(SCENARIO)
        finish(episode)
        with pytest.raises(EpisodeOver):
            episode.step(undisturbed.actions[0])
        after = [metric(process, name, **labels) for process, name, labels in series]
        live = client.activity(0).live_episodes
        eventually(lambda: metric(env, "live_episodes") == live)
    n = len(undisturbed.steps)
    growth = [now - then for now, then in zip(after, before, strict=True)]
    assert growth == [n, n, n + 1, n, n, n + 1, n + 3, n + 1, 1]


def test_the_manual_names_every_metric(stack):
    address = stack[0].command[stack[0].command.index("--metrics") + 1]
    with Client(stack[0].address) as client:
        step(client.reset(SCENARIO))
        with pytest.raises(EpisodeNotFound):
            client.episode("nowhere")
    names = {re.sub("_(bucket|count|sum)$", "", sample.name) for sample in samples(address)}
    manual = (Path(__file__).parents[2] / "docs/monitoring.md").read_text()
    ours = {name for name in names if name.startswith("deskgym") and not name.endswith("created")}
    assert ours == set(re.findall(r"^\| `(deskgym_\w+)`", manual, re.MULTILINE))


def test_a_trace_follows_a_step_from_the_agent_through_both_services(stack, collector):
    with Client(stack[0].address) as client:
        episode = client.reset(SCENARIO)
        with TracerProvider().get_tracer("agent").start_as_current_span("rollout") as rollout:
            step(episode)
    root = rollout.get_span_context()

    def both_spans():
        ours = {
            s: span for s, span in collector.spans if span.trace_id == root.trace_id.to_bytes(16)
        }
        return len(ours) == 2 and ours

    spans = eventually(both_spans)
    stepped, graded = spans["deskgym-env"], spans["deskgym-grader"]
    assert stepped.name == "deskgym.v1.EnvService/Step"
    assert stepped.parent_span_id == root.span_id.to_bytes(8)
    assert graded.name == "deskgym.v1.GraderService/GradeStep"
    assert graded.parent_span_id == stepped.span_id


def test_health_checks_make_no_traces(stack, collector):
    with Client(stack[0].address) as client:
        finish(client.reset(SCENARIO))
    eventually(lambda: any(service == "deskgym-grader" for service, _ in collector.spans))
    assert not [span for _, span in collector.spans if span.name.endswith("Identify")]


def test_the_health_command_fails_when_the_grader_is_gone(stack):
    env, grader = stack
    assert is_serving(grader)
    grader.kill()
    try:
        eventually(lambda: not is_serving(env))
        command = [sys.executable, "-m", "deskgym_tools", "health", env.address]
        done = subprocess.run(command, capture_output=True, text=True)
    finally:
        grader.start()
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr == f"error: {env.address} is not serving: its log says why\n"
    assert ("not serving", "grader_unavailable") in [
        (event["event"], event.get("reason")) for event in env.events()
    ]
    eventually(lambda: is_serving(env))
