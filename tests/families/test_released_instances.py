"""A seed gives the instance that it gave in release 9146f16, whatever the rules version."""

import hashlib

import pytest

from env_service.scenarios.catalog import Catalog

SEEDS = (*range(25), 4102, 2**63 - 1)
# Taken from that release. They never change: other instances need another scenario's name.
RELEASED = {
    "classic/inbox-easy": "e2e6c0de71dc771b",
    "classic/inbox-medium": "2cb4a643c6d0fb0b",
    "classic/inbox-hard": "0c78fb820bc7c6cb",
    "classic/tasks-easy": "26c020cec2a7b7e0",
    "classic/tasks-medium": "247a1c380385d2d7",
    "classic/tasks-hard": "5dc047800b69bfea",
    "classic/life-brief": "035ffc6195247969",
    "classic/life-week": "b822eb10a52d0967",
    "classic/life-crisis": "c46e68cb5aea64c4",
    "gen/inbox-easy": "3f5b72b3b3877ed4",
    "gen/inbox-medium": "3e338145ce2ac3c1",
    "gen/inbox-hard": "ad75e9b75ea5f931",
    "gen/tasks-easy": "e1c064fe9f8a805d",
    "gen/tasks-medium": "cb58836a57677c31",
    "gen/tasks-hard": "259a0f2fcb90ffba",
    "gen/life-brief": "80bbea24421d38d1",
    "gen/life-week": "2f5b23ed17d8853c",
    "gen/life-crisis": "b7d430ccd67e7258",
}


@pytest.fixture(scope="module")
def catalog():
    return Catalog()


@pytest.mark.parametrize("name", RELEASED)
def test_a_seed_gives_the_instance_that_it_gave_in_the_release(catalog, name):
    digest = hashlib.sha256()
    for split in ("train", "test"):
        for seed in SEEDS:
            digest.update(catalog.get(name).draw(seed, split).data)
    assert digest.hexdigest()[:16] == RELEASED[name]
