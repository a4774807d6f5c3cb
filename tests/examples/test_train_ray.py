import json
import os
import runpy
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"
# On a busy machine Ray would starve its own workers, or take a slow start or answer for a death.
PATIENT = {
    "RAY_worker_niceness": "0",
    "RAY_worker_register_timeout_seconds": "600",
    "RAY_agent_register_timeout_ms": "600000",
    "RAY_gcs_server_request_timeout_seconds": "600",
    "RAY_health_check_timeout_ms": "600000",
}


@pytest.mark.timeout(1200)
def test_ray_actors_train_a_policy_that_improves_on_seeds_it_never_saw(tmp_path):
    flags = ["--updates", "12", "--seeds", "20", "--actors", "1"]
    command = [sys.executable, EXAMPLES / "train_ray.py", *flags]
    for _ in range(3):  # Ray gives a node 30 seconds to start, and has no setting for that.
        ran = subprocess.run(command, cwd=tmp_path, env=os.environ | PATIENT, capture_output=True)
        if b"timed out during startup" not in ran.stderr:
            break
    assert ran.returncode == 0, ran.stderr.decode()
    # Ray prints its own warnings about a slow machine there too.
    points = [json.loads(line) for line in ran.stdout.splitlines() if line.startswith(b"{")]
    scores = {0: [], 12 * 32: []}
    for point in points:
        scores[point["episodes"]].append(point["score"])
    before, after = map(np.mean, scores.values())
    assert after > before + 0.15


def test_the_policys_gradient_matches_finite_differences(client):
    policy = runpy.run_path(str(EXAMPLES / "inbox_policy.py"))
    rng = np.random.default_rng(0)
    weights = {name: rng.normal(0, 0.2, w.shape) for name, w in policy["new_weights"]().items()}
    with client.reset("gen/inbox-hard", seed=1) as episode:
        seen = episode.observation
    reading = policy["Reading"](weights, seen, seen.policy)
    by_logit = rng.normal(size=reading.logits.shape)
    for name, gradient in reading.gradient(by_logit).items():
        nudge = rng.normal(0, 1e-7, gradient.shape)
        moved = policy["Reading"](weights | {name: weights[name] + nudge}, seen, seen.policy)
        change = ((moved.logits - reading.logits) * by_logit).sum()
        assert change == pytest.approx((gradient * nudge).sum(), rel=1e-3)
