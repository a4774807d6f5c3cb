"""Sees each file that an author's code opens or imports, so none is read under a wrong hash."""

import builtins
import importlib.machinery
import importlib.util
import io
import os
import subprocess
from collections.abc import Iterable
from contextlib import suppress
from functools import partial, update_wrapper
from pathlib import Path
from typing import Any

from deskgym.runtime.identity import digest_of

_SCRIPTS = (".py", ".sh")


class FileWasChanged(BaseException):
    """No `except Exception` of an author's stops this."""


class FileReads:
    """It wraps `open`, the importer and `Popen`. An audit hook would slow every call of `id`."""

    def __init__(self) -> None:
        self.changed: str | None = None
        """A file that is no longer as it was hashed, if a call has tried to read one."""
        self._read: dict[str, object] = {}  # while loading: each file's stamp when it was read
        self._written: set[str] = set()
        self._hashed: dict[str, tuple[object, bytes]] | None = None
        real_open, real_get_data = io.open, importlib.machinery.SourceFileLoader.get_data
        real_popen = subprocess.Popen.__init__

        def watched_open(file: Any, mode: str = "r", *more: Any, **options: Any) -> Any:
            if isinstance(file, str | os.PathLike):
                self._on_open(os.path.abspath(os.fsdecode(file)), is_read="r" in mode)
            return real_open(file, mode, *more, **options)

        def watched_get_data(loader: Any, path: str) -> bytes:
            self._on_open(os.path.abspath(_source_of(path)), is_read=True)
            return real_get_data(loader, path)

        def watched_popen(child: Any, args: Any, *more: Any, **options: Any) -> None:
            self._on_program(args, options.get("cwd") or "")
            real_popen(child, args, *more, **options)

        # As a partial it doesn't turn into a method when a class has it as an attribute.
        builtins.open = io.open = update_wrapper(partial(watched_open), real_open)
        importlib.machinery.SourceFileLoader.get_data = watched_get_data  # type: ignore[method-assign,assignment]
        subprocess.Popen.__init__ = watched_popen  # type: ignore[method-assign,assignment]

    def read_so_far(self) -> list[Path]:
        """The files that the import has read, without those that it wrote afterwards."""
        return [Path(path) for path in self._read]

    def written_so_far(self) -> set[Path]:
        return {Path(path) for path in self._written}

    def guard(self, digests: Iterable[tuple[Path, bytes]]) -> bool:
        """From now on these files can be read only as they are. False if one has just changed."""
        self._hashed = {str(path): (self._read.get(str(path)), digest) for path, digest in digests}
        return all(stamp == _stamp(path) for path, (stamp, _) in self._hashed.items())

    def _on_open(self, path: str, is_read: bool) -> None:
        if self._hashed is None:
            if is_read:
                self._read.setdefault(path, _stamp(path))
            else:
                self._written.add(path)
                self._read.pop(path, None)
        elif not is_read:
            self._hashed.pop(path, None)  # What the code itself writes is not its data.
        elif path in self._hashed and self._hashed[path][0] != _stamp(path):
            self._check_content(self._hashed, path)

    def _on_program(self, command: object, folder: Any) -> None:
        """A script that a command names may run any other. Its data files may be its output."""
        words = command if isinstance(command, list | tuple) else str(command).split()
        names = [name for name in map(os.fsdecode, words) if name.endswith(_SCRIPTS)]
        scripts = [os.path.abspath(os.path.join(os.fsdecode(folder), name)) for name in names]
        if self._hashed and not self._hashed.keys().isdisjoint(scripts):
            for path in [path for path in self._hashed if path.endswith(_SCRIPTS)]:
                self._on_open(path, is_read=True)

    def _check_content(self, hashed: dict[str, tuple[object, bytes]], path: str) -> None:
        """A deployment may write a file again with the same content."""
        stamp, (old_stamp, digest) = _stamp(path), hashed.pop(path)
        is_same = stamp is not None and digest_of(Path(path)) == digest
        hashed[path] = (stamp if is_same else old_stamp), digest
        if not is_same:
            self.changed = path
            raise FileWasChanged(path)


def _stamp(path: str) -> object:
    try:
        status = os.stat(path)
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


def _source_of(path: str) -> str:
    """A module's source, for its source or its compiled copy.

    Python takes a copy to be fresh by the source's size and whole second, which a quick edit leaves
    as they were. Raising `OSError` makes it compile the source again.
    """
    if not path.endswith(".pyc"):
        return path
    with suppress(ValueError):
        source = importlib.util.source_from_cache(path)
        if os.stat(source).st_mtime_ns > os.stat(path).st_mtime_ns:
            raise OSError("the compiled copy is older than its source")
        return source
    return path
