"""A short, seeded `make chaos`."""

import random
import re
from itertools import islice

import pytest
import uvloop

from agent_client import local_stack
from checks.chaos import faults, layouts
from checks.chaos.plays import ENVIRONMENTS, record_plays
from checks.chaos.trial import run_trial


@pytest.fixture(scope="module")
def trial():
    with local_stack(environments=ENVIRONMENTS) as address:
        plays = uvloop.run(record_plays(address, 42, seed=0))
    assert {play.scenario.partition("/")[0] for play in plays} >= {"gen", "office", "shop", "team"}

    def trial(store, choose, broken=None):
        with layouts.running(store, broken) as layout:
            planned = choose(list(islice(faults.schedule(layout.parts, random.Random(0)), 200)))
            work = run_trial(layout, plays, agents=32, steps=1500, faults=planned, seed=0)
            return uvloop.run(work)

    return trial


def each_quick_kind_once(planned):
    slow = faults.long_freeze, faults.silence
    return [(fault, part) for fault, part in dict(planned).items() if fault not in slow]


def only(*kinds):
    return lambda planned: [(fault, part) for fault, part in planned if fault in kinds]


@pytest.mark.parametrize(
    ("store", "kinds"),
    [("cluster", {"lose primary", "move slot", "kill workers"}), ("sqlite", {"kill workers"})],
)
def test_every_episode_ends_as_it_does_undisturbed(trial, store, kinds):
    outcome = trial(store, each_quick_kind_once)
    assert outcome.violation is None
    assert outcome.faults.keys() >= {"kill", "restart", "freeze", "cut", "lose replies", *kinds}
    assert outcome.faults["reload"]
    assert outcome.tally.steps >= 1500


@pytest.mark.parametrize(
    ("store", "broken", "fault", "signs"),
    [
        ("sqlite", "early", faults.kill, "StepConflict|the log holds others"),
        ("sqlite", "twice", faults.lose_replies, "differs|others|EpisodeOver"),
        ("cluster", "nowait", faults.lose_primary_that_is_ahead, "Conflict|NotFound|others|took"),
    ],
)
def test_a_wrong_commit_is_caught(trial, store, broken, fault, signs):
    assert re.search(signs, trial(store, only(fault), broken).violation)
