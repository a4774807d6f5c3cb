import json
import runpy
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"


def test_ray_actors_train_a_policy_that_improves_on_seeds_it_never_saw(tmp_path):
    flags = ["--updates", "12", "--seeds", "20", "--actors", "1"]
    command = [sys.executable, EXAMPLES / "train_ray.py", *flags]
    points = map(json.loads, subprocess.check_output(command, cwd=tmp_path).splitlines())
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
