import pytest

from agent_client import Client, local_stack
from env_service.scenarios.catalog import Catalog

SECRET = "a long and private phrase"


@pytest.fixture(scope="module")
def private():
    with local_stack(split_secret=SECRET) as address, Client(address) as client:
        yield client


def hashes(client):
    return {
        (scenario.name, split): client.reset(scenario.name, 3, split=split).instance_hash
        for scenario in client.scenarios()
        if not scenario.name.startswith("books/")  # These are slow, and need bubblewrap.
        for split in ("train", "test")
    }


def test_a_secret_changes_every_generated_instance_and_no_classic_one(client, private):
    public, secret = hashes(client), hashes(private)
    changed = {key for key in public if public[key] != secret[key]}
    assert changed == {key for key in public if key[0].startswith(("gen/", "office/"))}
    assert len({secret[key] for key in changed}) == 40


def test_only_the_same_secret_gives_the_same_instances_in_another_process(private):
    same, other = Catalog(split_secret=SECRET), Catalog(split_secret=SECRET + "!")
    for (name, split), digest in hashes(private).items():
        if name.startswith("office/"):
            continue
        assert same.get(name).draw(3, split).hash == digest
        assert (other.get(name).draw(3, split).hash == digest) == name.startswith("classic/")


def test_solve_solves_the_private_instance(private):
    episode = private.reset("gen/tasks-hard", 3, split="test")
    for action in private.solve("gen/tasks-hard", 3, split="test").actions:
        episode.step(action)
    assert episode.score() == 1
