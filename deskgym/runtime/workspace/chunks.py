"""A chunk is some bytes and the digests of the chunks that it refers to, named by its SHA-256.

Stores and graders need to know no more than that to keep, send and free whole folders.
"""

import hashlib
import os
import secrets
import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

DIGEST_BYTES = 32
_COUNT_BYTES = 4
# A cache is cut down to this size, but keeps the chunks that calls under way may have just added.
_CACHE_BYTES, _KEPT_SECONDS = 2 * 2**30, 120
_BLOCK_BYTES = 4096


class ChunksMissing(BaseException):
    """The cache lacks these chunks. No `except Exception` of an author's stops this."""

    def __init__(self, digests: list[bytes]) -> None:
        self.digests = digests


def chunk_of(content: bytes, children: Sequence[bytes] = ()) -> bytes:
    return b"".join([len(children).to_bytes(_COUNT_BYTES), *children, content])


def digest_of(chunk: bytes) -> bytes:
    return hashlib.sha256(chunk).digest()


def children_of(chunk: bytes) -> list[bytes]:
    return split_digests(chunk[_COUNT_BYTES : _content_start(chunk)])


def content_of(chunk: bytes) -> memoryview:
    return memoryview(chunk)[_content_start(chunk) :]


def split_digests(joined: bytes) -> list[bytes]:
    return [joined[at : at + DIGEST_BYTES] for at in range(0, len(joined), DIGEST_BYTES)]


def _content_start(chunk: bytes) -> int:
    return _COUNT_BYTES + DIGEST_BYTES * int.from_bytes(chunk[:_COUNT_BYTES])


class ChunkCache:
    """The chunks that a service and one template's workers share, in a file each."""

    def __init__(self, scratch: Path) -> None:
        self._folder = str(scratch / "chunks")

    def create(self) -> None:
        os.mkdir(self._folder)

    def add(self, chunk: bytes) -> bytes:
        """Gives the chunk's digest."""
        digest = digest_of(chunk)
        path = self._path_of(digest)
        try:
            os.utime(path)
        except FileNotFoundError:
            unfinished = f"{path}.{secrets.token_hex(4)}"
            with open(unfinished, "wb") as file:
                file.write(chunk)
            os.rename(unfinished, path)
        return digest

    def read(self, digest: bytes) -> bytes:
        """Raises `ChunksMissing`."""
        try:
            with open(self._path_of(digest), "rb", buffering=0) as file:
                return file.read()
        except FileNotFoundError:
            raise ChunksMissing([digest]) from None

    def children_of(self, digest: bytes) -> list[bytes]:
        """Reads no more of the chunk than that takes. Raises `ChunksMissing`."""
        try:
            with open(self._path_of(digest), "rb", buffering=0) as file:
                count = int.from_bytes(file.read(_COUNT_BYTES))
                return split_digests(file.read(count * DIGEST_BYTES))
        except FileNotFoundError:
            raise ChunksMissing([digest]) from None

    def require(self, digests: Iterable[bytes]) -> None:
        """Raises `ChunksMissing` with all of these chunks that the cache lacks."""
        distinct = dict.fromkeys(digests)
        missing = [each for each in distinct if not os.access(self._path_of(each), os.F_OK)]
        if missing:
            raise ChunksMissing(missing)

    def trim(self, most_bytes: int = _CACHE_BYTES, kept_seconds: float = _KEPT_SECONDS) -> None:
        """Removes the oldest chunks. Only a cache whose chunks a store has may be trimmed."""
        with suppress(FileNotFoundError):  # The template has ended.
            files = []
            for file in os.scandir(self._folder):
                with suppress(FileNotFoundError):
                    status = file.stat()
                    files.append((status.st_mtime, status.st_size + _BLOCK_BYTES, file.path))
            excess = sum(size for _, size, _ in files) - most_bytes
            for added_at, size, path in sorted(files):
                if excess <= 0 or added_at > time.time() - kept_seconds:
                    break
                os.unlink(path)
                excess -= size

    def _path_of(self, digest: bytes) -> str:
        return f"{self._folder}/{digest.hex()}"
