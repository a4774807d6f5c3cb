from msgspec.structs import replace

from deskgym.v1.log_pb2 import Head
from env_service.cache import Cache
from env_service.episode import Episode
from env_service.scenarios.catalog import Catalog

catalog = Catalog()


def episode(name, scenario="classic/inbox-hard", seed=0):
    return Episode.first(name, 1, Head(), catalog.get(scenario).draw(seed, "train"))


def kept(cache, count):
    return [n for n in range(count) if cache.get(str(n))]


def test_it_forgets_the_episodes_stepped_longest_ago():
    cache = Cache(0.1)
    for n in range(1000):
        cache.put(episode(str(n)))
        cache.put(episode("0"))
    first, *rest = kept(cache, 1000)
    assert first == 0
    assert 10 < len(rest) < 500
    assert rest == list(range(1000 - len(rest), 1000))


def test_episodes_with_instances_of_their_own_take_more_room():
    shared, apart = Cache(0.2), Cache(0.2)
    for n in range(100):
        shared.put(episode(str(n)))
        apart.put(episode(str(n), "gen/inbox-hard", n))
    assert len(kept(shared, 100)) == 100
    assert 0 < len(kept(apart, 100)) < 20


def test_an_ended_episode_gives_its_room_back():
    cache = Cache(0.1)
    cache.put(episode("0"))
    for n in range(1, 50):
        cache.put(playing := episode(str(n), "gen/inbox-hard", n))
        cache.put(replace(playing, done=True))
    assert kept(cache, 50) == [0]


def test_long_actions_take_room_until_their_episode_ends():
    cache = Cache(0.2)
    for n in range(100):
        cache.put(episode(str(n)))
    cache.put(wordy := replace(episode("99"), state_memory=120_000))
    assert 10 < len(kept(cache, 100)) < 90
    cache.put(replace(wordy, done=True))
    for n in range(100):
        cache.put(episode(str(n)))
    assert len(kept(cache, 100)) == 100
