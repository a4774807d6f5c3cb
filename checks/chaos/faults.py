"""What can go wrong with a part, and a seeded order in which it does."""

import itertools
import random
import signal
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Any

import psutil
from redis.crc import key_slot

from checks.chaos.layouts import AnyPart, Deployment, Part, Shards
from harness.processes import eventually
from harness.valkey_cluster import ask

# Longer than anyone waits for a silent peer, so that callers give up on it and it wakes up late.
_LONG_FREEZE = 6.0
_LONGEST_PAUSE = 0.5


def _pause(rng: random.Random) -> float:
    return rng.uniform(0, _LONGEST_PAUSE)


def kill(part: Part, rng: random.Random) -> None:
    part.process.kill()
    time.sleep(_pause(rng))
    part.process.start()


def restart(part: Part, rng: random.Random) -> None:
    if code := part.process.stop():
        raise RuntimeError(f"{part.name} ended with code {code} after SIGTERM")
    part.process.start()


def freeze(part: Part, rng: random.Random, least: float = 0.2) -> None:
    part.process.freeze()
    time.sleep(least + _pause(rng))
    part.process.thaw()


def cut(part: Part, rng: random.Random) -> None:
    part.proxy.cut()


def lose_replies(part: Part, rng: random.Random) -> None:
    part.proxy.lose_replies()
    time.sleep(0.1 + _pause(rng) / 2)
    part.proxy.cut()


def long_freeze(part: Part, rng: random.Random) -> None:
    freeze(part, rng, _LONG_FREEZE)


def silence(part: Part, rng: random.Random) -> None:
    part.proxy.silence()


def kill_workers(part: Part, rng: random.Random) -> None:
    """The processes that run environments' code, and now and then their templates too."""
    service = psutil.Process(part.process.pid)

    def workers() -> list[psutil.Process]:
        return list(set(service.children(recursive=True)) - set(service.children()))

    victims = eventually(workers, 120)  # They start when they are first needed.
    for victim in victims + (service.children() if rng.random() < 0.25 else []):
        with suppress(psutil.NoSuchProcess):
            victim.kill()
    time.sleep(_pause(rng))


def reload(part: Deployment, rng: random.Random) -> None:
    """New code that plays as the old does. The services hear of it one by one."""
    edited = part.file.with_suffix(".tmp")
    edited.write_text(f"{part.file.read_text()}# {rng.getrandbits(64)}\n")
    edited.replace(part.file)
    for service in rng.sample(part.services, len(part.services)):
        # Another fault may have it down, or be about to start it again.
        eventually(service.listens, 120)
        service.popen.send_signal(signal.SIGHUP)
        time.sleep(_pause(rng) / 2)


def lose_primary(part: Shards, rng: random.Random) -> None:
    part.cluster.lose_primary(rng.choice(part.cluster.shards))


def lose_primary_that_is_ahead(part: Shards, rng: random.Random) -> None:
    part.cluster.lose_primary(
        rng.choice(part.cluster.shards), lambda: time.sleep(0.3 + _pause(rng))
    )


def freeze_primary(part: Shards, rng: random.Random) -> None:
    part.cluster.freeze_primary(rng.choice(part.cluster.shards))


def kill_and_start_a_server(part: Shards, rng: random.Random) -> None:
    """A primary or a replica, which is back before a fail-over, or during one."""
    server = rng.choice(part.cluster.servers)
    server.kill()
    time.sleep(_pause(rng))
    server.start()
    part.cluster.settle()


def move_slot(part: Shards, rng: random.Random) -> None:
    """One that holds episodes, from the shard that has the most of those."""
    held = [
        sorted(map(key_slot, ask(part.cluster.primary_of(shard), "KEYS", "*:totals")))
        for shard in part.cluster.shards
    ]
    source = max(range(len(held)), key=lambda number: len(held[number]))
    target = rng.choice([s for number, s in enumerate(part.cluster.shards) if number != source])
    part.cluster.move_slot(rng.choice(held[source]), target, lambda: time.sleep(_pause(rng)))


def cut_from_primary(part: Shards, rng: random.Random) -> None:
    primary = part.cluster.primary_of(rng.choice(part.cluster.shards))
    ask(primary, "CLIENT", "KILL", "TYPE", "normal")


Fault = Callable[[Any, random.Random], None]

_QUICK: Sequence[Fault] = (kill, restart, freeze, cut, lose_replies)
# Each of these holds agents up for five seconds or more, so only one round in ten has them.
_SLOW: Sequence[Fault] = (long_freeze, silence)
_OF_A_CLUSTER: Sequence[Fault] = (
    lose_primary,
    lose_primary_that_is_ahead,
    freeze_primary,
    kill_and_start_a_server,
    move_slot,
    move_slot,
    cut_from_primary,
)


def schedule(parts: Sequence[AnyPart], rng: random.Random) -> Iterator[tuple[Fault, AnyPart]]:
    """Rounds in which each part meets each of its faults."""

    def faults_of(part: AnyPart, has_slow_ones: bool) -> Sequence[Fault]:
        if isinstance(part, Shards):
            return _OF_A_CLUSTER
        if isinstance(part, Deployment):
            return reload, reload
        chosen = list(_QUICK)
        if part.has_workers:
            chosen.append(kill_workers)
        if has_slow_ones:
            chosen += _SLOW
        return chosen

    for number in itertools.count(1):
        pairs = [(fault, part) for part in parts for fault in faults_of(part, number % 10 == 2)]
        rng.shuffle(pairs)
        yield from pairs
