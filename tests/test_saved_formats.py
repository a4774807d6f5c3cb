"""Stores and scenario files of every released format still open. Never edit one to pass a test.

The saved run is opened in tests/deskgym_tools/evaluation/test_report.py.
"""

import base64
import json
import shutil
from pathlib import Path

import pytest
from redis import Redis

from agent_client import Client, EpisodeNotFound
from deskgym.v1.episode_pb2 import Instance
from env_service.scenarios.catalog import Catalog
from tests.fixtures.make_stores import LONGEST_EXPIRY

FIXTURES = Path(__file__).with_name("fixtures")
STORES = FIXTURES / "stores-format-1"


def sqlite_store(processes):
    return f"sqlite:///{shutil.copy(STORES / 'sqlite.db', processes.folder)}"


def valkey_store(processes):
    url = processes.valkey().url
    keys = json.loads((STORES / "valkey.json").read_text())
    with Redis.from_url(url) as server:
        for key, fields in keys["hashes"].items():
            server.hset(key, mapping=fields)
        for key, scores in keys["sorted_sets"].items():
            server.zadd(key, scores)
        for key, entries in keys["lists_in_base64"].items():
            server.rpush(key, *map(base64.b64decode, entries))
    return url


def assert_same(step, saved):
    grade = {name: value for name, value in saved.items() if name != "action"}
    assert {name: getattr(step, name) for name in grade} == grade


@pytest.mark.parametrize(("kind", "restore"), [("sqlite", sqlite_store), ("valkey", valkey_store)])
def test_a_saved_store_gives_its_histories_and_plays_on(processes, kind, restore):
    expected = json.loads((STORES / f"{kind}.expected.json").read_text())
    service, _ = processes.pair(store=restore(processes), expiry_seconds=LONGEST_EXPIRY)
    with Client(service.address) as client:
        live = {episode.id for episode in client.activity().episodes}
        assert live == {saved["about"]["id"] for saved in expected.values()}
        for saved in expected.values():
            episode = client.episode(saved["about"]["id"])
            assert {name: getattr(episode, name) for name in saved["about"]} == saved["about"]
            history = episode.history()
            for action, step, was in zip(
                history.actions, history.steps, saved["steps"], strict=True
            ):
                assert action == type(action)(**was["action"])
                assert_same(step, was)
        for name in "inbox", "tasks":
            episode = client.episode(name)
            for was in expected[name]["next"]:
                assert_same(episode.step(was["action"]), was)
            assert (episode.terminated, episode.score()) == (True, 1)
        with pytest.raises(EpisodeNotFound):
            client.reset("classic/tasks-easy", episode_id="closed")


@pytest.fixture(scope="module")
def catalog():
    return Catalog(FIXTURES / "scenarios-format-1")


def drawn(catalog, scenario, seed=0):
    return Instance.FromString(catalog.get(scenario).draw(seed, "train").data)


# Saved runs hold these hashes, and `rescore` and `compare` find their instances by them.
@pytest.mark.parametrize(
    ("family", "content"),
    [("inbox", "f9a44c2bbc90"), ("tasks", "ca192a6a4714")],
)
def test_a_saved_scenario_file_gives_the_same_instance(catalog, family, content):
    assert catalog.get(f"custom/{family}").version.partition("+")[2] == content


def test_a_saved_life_file_opens(catalog):
    life = drawn(catalog, "custom/life").life
    assert life.user_message.startswith("I write best in the morning.")
    assert [task.task_id for task in life.tasks] == ["chapter", "run"]


def test_a_saved_situations_file_still_reaches_the_generator(catalog):
    inboxes = (drawn(catalog, "gen/inbox-hard", seed).inbox for seed in range(30))
    assert any("Broken again" in email.subject for inbox in inboxes for email in inbox.emails)
