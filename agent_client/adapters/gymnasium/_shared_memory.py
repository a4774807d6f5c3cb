"""Lets `AsyncVectorEnv` pass `AnyText` observations through shared memory, its default."""

import multiprocessing
from collections.abc import Sequence
from ctypes import c_char, c_int64
from typing import Any

from gymnasium.vector.utils import (
    create_shared_memory,
    read_from_shared_memory,
    write_to_shared_memory,
)

from agent_client import SetupError
from agent_client.adapters.gymnasium._spaces import AnyText

_ROOM = 1024 * 1024  # bytes for each environment

_Memory = tuple[Any, Any]  # the length of each text, and their bytes


class _Texts(Sequence[str]):
    """Gymnasium reads the memory once, and then hands out copies of what it got."""

    def __init__(self, memory: _Memory) -> None:
        self._lengths, self._data = memory

    def __len__(self) -> int:
        return len(self._lengths)

    def __getitem__(self, place: Any) -> Any:
        if isinstance(place, slice):
            return tuple(self)[place]
        start = range(len(self))[place] * _ROOM
        return self._data[start : start + self._lengths[place]].decode()

    def __deepcopy__(self, memo: object) -> tuple[str, ...]:
        return tuple(self)


def register() -> None:
    """Teaches Gymnasium's `AsyncVectorEnv` to pass `AnyText` through shared memory."""
    create_shared_memory.register(AnyText, _create)
    read_from_shared_memory.register(AnyText, _read)
    write_to_shared_memory.register(AnyText, _write)


def _create(space: AnyText, n: int = 1, ctx: Any = multiprocessing) -> _Memory:
    return ctx.RawArray(c_int64, n), ctx.RawArray(c_char, n * _ROOM)


def _read(space: AnyText, shared_memory: _Memory, n: int = 1) -> Any:
    return _Texts(shared_memory)


def _write(space: AnyText, index: int, value: str, shared_memory: _Memory) -> None:
    (lengths, data), text = shared_memory, value.encode()
    if len(text) > _ROOM:
        raise SetupError(
            f"an observation of {len(text):,} bytes is over shared memory's {_ROOM:,}: pass"
            " vector_kwargs={'shared_memory': False}"
        )
    data[index * _ROOM : index * _ROOM + len(text)] = text
    lengths[index] = len(text)
