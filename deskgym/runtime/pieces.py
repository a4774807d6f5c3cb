"""A state's JSON as pieces of the one before it, so that a record holds only what changed.

It works on the bytes, so whatever is in them comes back exactly, the order of a dict included.
"""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct


class Piece(Struct, array_like=True, gc=False):
    """New text, and then a stretch of the old state."""

    text: bytes
    start: int = 0
    length: int = 0


_STORED_WHOLE = 512  # Writing that much costs less than looking for what changed.
_SMALL = 192
_ANCHOR = 32
_MOST_SEARCHES = 64


def pieces_of(new: bytes, old: bytes) -> list[Piece]:
    if len(new) <= _STORED_WHOLE:
        return [Piece(new)]
    if new == old:
        return [Piece(b"", 0, len(old))]
    stretches: list[tuple[int, int, int]] = []  # the start in new, the start in old, the length
    spans, searches = [(0, len(new), 0, len(old))], 0
    # What a span starts and ends with stays. If much differs between, something from the middle
    # that is in both splits it in two.
    for begin, end, old_begin, old_end in spans:
        same = _same_start(new[begin:end], old[old_begin:old_end])
        stretches.append((begin, old_begin, same))
        begin, old_begin = begin + same, old_begin + same
        same = _same_start(new[begin:end][::-1], old[old_begin:old_end][::-1])
        end, old_end = end - same, old_end - same
        stretches.append((end, old_end, same))
        if min(end - begin, old_end - old_begin) <= _SMALL:
            continue
        for quarter in (2, 1, 3):
            if (searches := searches + 1) > _MOST_SEARCHES:
                break
            at = begin + (end - begin) * quarter // 4
            if (found := old.find(new[at : at + _ANCHOR], old_begin, old_end)) >= 0:
                spans += [(begin, at, old_begin, found), (at, end, found, old_end)]
                break
    pieces, covered = [], 0
    for begin, old_begin, length in sorted(stretch for stretch in stretches if stretch[2]):
        pieces.append(Piece(new[covered:begin], old_begin, length))
        covered = begin + length
    return [*pieces, Piece(new[covered:])] if covered < len(new) else pieces


def joined(pieces: Iterable[Any], old: bytes) -> bytes:
    """The new state. The pieces may also be those of a stored record."""
    parts: list[bytes] = []
    for piece in pieces:
        start = piece.start
        parts += (piece.text, old[start : start + piece.length])
    return b"".join(parts)


def _same_start(first: bytes, second: bytes) -> int:
    same, step = 0, 2048
    while first[same : same + step] == second[same : same + step] and same + step < len(first):
        same += step
    size = min(step, len(first) - same, len(second) - same)
    differences = int.from_bytes(first[same : same + size]) ^ int.from_bytes(
        second[same : same + size]
    )
    return same + size - (differences.bit_length() + 7) // 8
