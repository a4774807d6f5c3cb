"""Gives each call its own draws from `random` and `numpy.random`, which outside code uses."""

import importlib.machinery
import multiprocessing.util
import random
import sys
import tempfile
import zlib
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from types import ModuleType
from typing import Any

from deskgym.authoring.environment import MOMENT, Moment

# The end of the key of the call in which `generate` runs.
GENERATING = b"generate"


class _CallsRandom(random.Random):
    """Stands in for `random`'s global generator, and passes each draw to the present call's own.

    So calls that take turns in one process don't share a generator, and a call that draws nothing
    pays for no seeding.
    """

    def random(self) -> float:
        return _own_generator().random()

    def getrandbits(self, bits: int, /) -> int:
        return _own_generator().getrandbits(bits)

    def seed(self, *arguments: Any, **options: Any) -> None:
        _own_generator().seed(*arguments, **options)

    def getstate(self) -> Any:
        return _own_generator().getstate()

    def setstate(self, state: Any) -> None:
        _own_generator().setstate(state)

    def gauss(self, mu: float = 0.0, sigma: float = 1.0) -> float:
        return _own_generator().gauss(mu, sigma)  # It keeps half of each pair for the next call.


class _NumpyFinder:
    """Finds `numpy.random`, and has it take its entropy from the present call."""

    def find_spec(self, name: str, path: Any, target: object = None) -> Any:
        spec: Any = name == "numpy.random" and importlib.machinery.PathFinder.find_spec(name, path)
        if not spec:
            return None
        run_module = spec.loader.exec_module

        def run_and_seed(module: ModuleType) -> None:
            run_module(module)
            module.bit_generator.randbits = random.getrandbits  # as `default_rng()` asks for it
            module.seed(zlib.crc32(_key_of(_latest)) if _latest else 0)

        spec.loader.exec_module = run_and_seed
        return spec


_outside_calls = random.Random()
_follows_calls = False
_calls_take_turns = False
# The call whose state NumPy's generator has. A thread that has no context belongs to it too.
_latest: Moment | None = None


def follow_calls() -> None:
    """For a template, before it imports any code that may do `from random import choice`."""
    global _follows_calls
    _follows_calls = True
    shared, own = vars(random)["_inst"], _CallsRandom()
    for name, value in list(vars(random).items()):
        if getattr(value, "__self__", None) is shared:
            setattr(random, name, getattr(own, name))
    vars(random)["_inst"] = own  # Libraries such as NetworkX use this.
    # As ever in Python, the processes that a call starts don't all draw the same numbers.
    multiprocessing.util.register_after_fork(own, _CallsRandom.seed)
    sys.meta_path.insert(0, _NumpyFinder())
    real_submit = ThreadPoolExecutor.submit

    def submit(pool: Any, work: Callable[..., Any], /, *arguments: Any, **options: Any) -> Any:
        return real_submit(pool, _run_for, MOMENT.get(), partial(work, *arguments, **options))

    ThreadPoolExecutor.submit = submit  # type: ignore[method-assign]


@contextmanager
def import_seeded() -> Iterator[None]:
    """What an import draws must be the same in both services, even from a generator of its own."""
    tempfile.NamedTemporaryFile().close()  # This makes its generator, whose names must differ.
    _outside_calls.seed(0)
    real_seed, seeds = random.Random.seed, random.Random(1)

    def seed(generator: random.Random, a: Any = None, version: int = 2) -> None:
        real_seed(generator, seeds.getrandbits(128) if a is None else a, version)

    random.Random.seed = seed  # type: ignore[method-assign,assignment]
    try:
        yield
    finally:
        random.Random.seed = real_seed  # type: ignore[method-assign]


def begin_call(moment: Moment) -> None:
    global _latest
    MOMENT.set(moment)
    if not _follows_calls:
        random.seed(int.from_bytes(_key_of(moment)))
    if "numpy" in sys.modules:
        _set_numpy_state_aside()
        sys.modules["numpy"].random.seed(zlib.crc32(_key_of(moment)))
    _latest = moment


def resume_call() -> None:
    """NumPy has one global generator, so an `async` call brings its state back on each turn."""
    global _calls_take_turns, _latest
    _calls_take_turns = True
    moment = MOMENT.get()
    if moment is not None and moment is not _latest:
        if "numpy" in sys.modules:
            _set_numpy_state_aside()
            generator = sys.modules["numpy"].random
            if moment.numpy_state is None:  # NumPy was imported while the call waited.
                generator.seed(zlib.crc32(_key_of(moment)))
            else:
                generator.set_state(moment.numpy_state)
        _latest = moment


def keep_generator(moment: Moment) -> None:
    """Makes the generator now, so that a live episode's later calls all draw on from it."""
    moment.random = moment.random or random.Random(int.from_bytes(_key_of(moment)))


@contextmanager
def callers_draws_kept() -> Iterator[None]:
    """For calls in someone else's process, whose own draws must go on as if they had not run."""
    states = _global_states()
    try:
        yield
    finally:
        _set_global_states(*states)


class GlobalDraws:
    """A live episode's own states of the global generators, in someone else's process."""

    def __init__(self) -> None:
        self._states: tuple[Any, Any] | None = None

    @contextmanager
    def in_use(self) -> Iterator[None]:
        with callers_draws_kept():
            if self._states:
                _set_global_states(*self._states)
            try:
                yield
            finally:
                self._states = _global_states()


def _global_states() -> tuple[Any, Any]:
    numpy = sys.modules.get("numpy")
    return random.getstate(), numpy and numpy.random.get_state(legacy=False)


def _set_global_states(python_state: Any, numpy_state: Any) -> None:
    random.setstate(python_state)
    if numpy_state:
        sys.modules["numpy"].random.set_state(numpy_state)
    elif "numpy" in sys.modules:  # It was imported meanwhile, so it would have been unseeded.
        sys.modules["numpy"].random.seed()


def _set_numpy_state_aside() -> None:
    if _calls_take_turns and _latest is not None:
        _latest.numpy_state = sys.modules["numpy"].random.get_state(legacy=False)


def _run_for(moment: Moment | None, work: Callable[[], object]) -> object:
    """Runs a pool's work as part of the call that handed it in."""
    MOMENT.set(moment)
    return work()


def _own_generator() -> random.Random:
    moment = MOMENT.get() or _latest
    if moment is None:
        return _outside_calls
    if moment.random is None:
        moment.random = random.Random(int.from_bytes(_key_of(moment)))
    return moment.random


def _key_of(moment: Moment) -> bytes:
    """Not the key of `self.draws`, or the two would give the same numbers."""
    return moment.key if moment.key.endswith(GENERATING) else moment.key + b"globals"
