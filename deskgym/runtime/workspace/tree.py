"""A folder's state as chunks. This is a part of the stores' format.

The root refers to pages, among which the entries are spread by a hash of their paths. A page refers
to the parts of its files. A small file's one part is its bytes. A larger file's parts are extents,
each of which refers to blocks of bytes. So a small change makes few new chunks, all of them small.
"""

from collections.abc import Iterator, Mapping
from enum import IntEnum
from typing import BinaryIO, NamedTuple
from zlib import crc32

from msgspec import Struct, msgpack

from deskgym.runtime.workspace.chunks import (
    ChunkCache,
    children_of,
    chunk_of,
    content_of,
    digest_of,
)

BLOCK_BYTES = 64 * 1024
_BLOCKS_IN_EXTENT = 64
EXTENT_BYTES = BLOCK_BYTES * _BLOCKS_IN_EXTENT
# A folder's clock starts at the first second of 2020, and gains a second with each change.
FIRST_SECOND = 1_577_836_800


class EntryKind(IntEnum):
    FOLDER = 0
    FILE = 1
    PROGRAM = 2
    LINK = 3


class Entry(Struct, array_like=True, frozen=True, gc=False):
    kind: EntryKind
    modified: int = FIRST_SECOND
    size: int = 0
    parts: tuple[bytes, ...] = ()
    target: str = ""
    """Where a link points."""

    @property
    def has_extents(self) -> bool:
        return self.size > BLOCK_BYTES


class Page(NamedTuple):
    digest: bytes
    entries: dict[str, Entry]


_read_entries = msgpack.Decoder(dict[str, Entry]).decode


class Tree(NamedTuple):
    """It never changes."""

    root: bytes
    clock: int
    pages: list[Page]

    def entry(self, path: str) -> Entry | None:
        return self.pages[_page_number(path, len(self.pages))].entries.get(path)

    def entries(self) -> Iterator[tuple[str, Entry]]:
        for page in self.pages:
            yield from page.entries.items()

    def changes_to(self, other: "Tree") -> dict[str, Entry | None]:
        """What the other tree has at each path at which the two differ."""
        ours, theirs = self._entries_not_in(other), other._entries_not_in(self)
        gone: dict[str, Entry | None] = dict.fromkeys(ours.keys() - theirs.keys())
        return gone | {path: entry for path, entry in theirs.items() if ours.get(path) != entry}

    def with_changes(self, changes: Mapping[str, Entry | None], cache: ChunkCache) -> "Tree":
        """The next tree, whose new pages and root are added to the cache."""
        count = sum(len(page.entries) for page in self.pages)
        count += sum(bool(entry) - bool(self.entry(path)) for path, entry in changes.items())
        page_count = 2 ** (count.bit_length() // 2)  # about as many as a page has entries
        pages = self.pages.copy()
        edited: dict[int, dict[str, Entry]] = {}
        if page_count != len(pages):
            changes = dict(self.entries()) | dict(changes)
            pages = EMPTY.pages * page_count
            edited = {number: {} for number in range(page_count)}
        for path, entry in changes.items():
            number = _page_number(path, page_count)
            if number not in edited:
                edited[number] = pages[number].entries.copy()
            if entry:
                edited[number][path] = entry
            else:
                edited[number].pop(path, None)
        for number, entries in edited.items():
            pages[number] = _saved_page(entries, cache)
        clock = self.clock + 1
        root = cache.add(chunk_of(msgpack.encode(clock), [page.digest for page in pages]))
        return Tree(root, clock, pages)

    def _entries_not_in(self, other: "Tree") -> dict[str, Entry]:
        shared = {page.digest for page in other.pages}
        entries: dict[str, Entry] = {}
        for page in self.pages:
            if page.digest not in shared:
                entries |= page.entries
        return entries


# A folder that has never had a file. It has no chunks.
EMPTY = Tree(b"", FIRST_SECOND, [Page(b"", {})])


def read_tree(root: bytes, cache: ChunkCache, known: Mapping[bytes, Page]) -> Tree:
    """Reads only the pages that are not among those `known`. Raises `ChunksMissing`."""
    if not root:
        return EMPTY
    chunk = cache.read(root)
    digests = children_of(chunk)
    cache.require(digest for digest in digests if digest not in known)
    pages = [
        known.get(digest) or Page(digest, _read_entries(content_of(cache.read(digest))))
        for digest in digests
    ]
    return Tree(root, msgpack.decode(content_of(chunk), type=int), pages)


def saved_parts(
    file: BinaryIO, size: int, earlier: Entry | None, cache: ChunkCache
) -> tuple[bytes, ...]:
    """Adds a file's parts to the cache, but for the extents that its earlier entry has."""
    if size <= BLOCK_BYTES:
        return (cache.add(chunk_of(file.read(size))),) if size else ()
    known = set(earlier.parts) if earlier else set()
    parts = []
    for start in range(0, size, EXTENT_BYTES):
        offsets = range(start, min(size, start + EXTENT_BYTES), BLOCK_BYTES)
        blocks = [chunk_of(file.read(BLOCK_BYTES)) for _ in offsets]
        extent = chunk_of(b"", [digest_of(block) for block in blocks])
        parts.append(digest_of(extent))
        if parts[-1] not in known:
            for chunk in (*blocks, extent):
                cache.add(chunk)
    return tuple(parts)


def _saved_page(entries: dict[str, Entry], cache: ChunkCache) -> Page:
    entries = dict(sorted(entries.items()))
    parts = dict.fromkeys(part for entry in entries.values() for part in entry.parts)
    return Page(cache.add(chunk_of(msgpack.encode(entries), list(parts))), entries)


def _page_number(path: str, page_count: int) -> int:
    return crc32(path.encode()) % page_count
