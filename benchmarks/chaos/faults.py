"""What can go wrong with a part, and a seeded order in which it does."""

import itertools
import random
import time
from collections.abc import Callable, Iterator, Sequence

from benchmarks.chaos.layouts import Part

# Longer than anyone waits for a silent peer, so that callers give up on it and it wakes up late.
_LONG_FREEZE = 6.0


def kill(part: Part, pause: float) -> None:
    part.process.kill()
    time.sleep(pause)
    part.process.start()


def restart(part: Part, pause: float) -> None:
    if code := part.process.stop():
        raise RuntimeError(f"{part.name} ended with code {code} after SIGTERM")
    part.process.start()


def freeze(part: Part, pause: float) -> None:
    part.process.freeze()
    time.sleep(0.2 + pause)
    part.process.thaw()


def cut(part: Part, pause: float) -> None:
    part.proxy.cut()


def lose_replies(part: Part, pause: float) -> None:
    part.proxy.lose_replies()
    time.sleep(0.1 + pause / 2)
    part.proxy.cut()


def long_freeze(part: Part, pause: float) -> None:
    freeze(part, _LONG_FREEZE)


def silence(part: Part, pause: float) -> None:
    part.proxy.silence()


Fault = Callable[[Part, float], None]

_QUICK: Sequence[Fault] = (kill, restart, freeze, cut, lose_replies)
# Each of these holds agents up for five seconds or more, so each part meets them only once.
_SLOW: Sequence[Fault] = (long_freeze, silence)


def schedule(parts: Sequence[Part], rng: random.Random) -> Iterator[tuple[Fault, Part]]:
    """Rounds in which each part meets each quick fault. The second round adds the slow ones."""

    for number in itertools.count(1):
        faults = [*_QUICK, *_SLOW] if number == 2 else _QUICK
        pairs = [(fault, part) for fault in faults for part in parts]
        rng.shuffle(pairs)
        yield from pairs
