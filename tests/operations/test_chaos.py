"""A short, seeded `make chaos`."""

import re

import pytest
import uvloop

from benchmarks.chaos import layouts
from benchmarks.chaos.plays import record_plays
from benchmarks.chaos.trial import run_trial


@pytest.fixture(scope="module")
def trial(address):
    plays = uvloop.run(record_plays(address, 54, seed=0))

    def trial(store, faults, seed, broken=None):
        with layouts.running(store, broken) as layout:
            work = run_trial(layout, plays, agents=32, steps=2000, faults=faults, seed=seed)
            return uvloop.run(work)

    return trial


@pytest.mark.parametrize(("store", "faults", "seed"), [("valkey", 12, 0), ("sqlite", 10, 0)])
def test_every_episode_ends_as_it_does_undisturbed(trial, store, faults, seed):
    outcome = trial(store, faults, seed)
    assert outcome.violation is None
    assert outcome.faults.keys() == {"kill", "restart", "freeze", "cut", "lose replies"}
    assert outcome.tally.steps >= 2000


@pytest.mark.parametrize(
    ("broken", "signs"),
    [("early", "StepConflict|the log holds others"), ("twice", "differs|others|EpisodeOver")],
)
def test_a_wrong_commit_is_caught(trial, broken, signs):
    assert re.search(signs, trial("sqlite", 100, 0, broken).violation)
