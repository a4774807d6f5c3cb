"""A folder on disk, which is turned into any tree and read back as one."""

import os
import posixpath
import secrets
import shutil
import stat
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from operator import attrgetter
from pathlib import Path

from deskgym.runtime.scratch import remove_folder
from deskgym.runtime.workspace.chunks import ChunkCache, children_of, content_of
from deskgym.runtime.workspace.safe_entries import MAX_DEPTH, fault_of, file_linked_to
from deskgym.runtime.workspace.tree import (
    EMPTY,
    EXTENT_BYTES,
    FIRST_SECOND,
    Entry,
    EntryKind,
    Tree,
    saved_parts,
)

_FILES = EntryKind.FILE, EntryKind.PROGRAM
_MODES = {EntryKind.FOLDER: 0o755, EntryKind.FILE: 0o644, EntryKind.PROGRAM: 0o755}
_BAD_LINK = "a link must be a relative path to a file in the folder"
# Whatever is done to a file changes one of these, so only a file with a new stamp has to be read.
_stamp_of = attrgetter("st_ino", "st_ctime_ns", "st_mtime_ns", "st_mode")


class FolderFull(Exception):
    """The folder is past its limit of bytes, files or levels."""


@dataclass
class _Survey:
    """How the disk differs from the tree."""

    changed: dict[str, os.stat_result] = field(default_factory=dict)
    gone: set[str] = field(default_factory=set)
    size: int = 0
    removed: dict[str, str] = field(default_factory=dict)
    """What could not stay, each with the reason."""


class Folder:
    """A folder and the tree that it holds. Nothing else may write to it while a method runs.

    Whatever is on disk after `save` is just what `become` would make of the tree in another folder.
    So no episode can tell that its folder was another's, or that it has moved to a new one.
    """

    def __init__(self, path: Path, cache: ChunkCache, owner: int | None = None) -> None:
        """`owner` is the user who is to own the files, if that is not this process's."""
        self.path, self._cache, self._owner = path, cache, owner
        self._start = f"{path}/"
        self.is_half_changed = False
        """Whether `become` or `put_back` has failed on its way, so that the folder is of no use."""
        self.tree: Tree = EMPTY
        self._make_empty()

    def save(self, most_bytes: int, most_files: int) -> dict[str, str]:
        """Takes what is on disk as the new `tree`, and gives what it had to remove, with reasons.

        Raises:
            FolderFull: No file was read, and `tree` is as it was.
        """
        survey = self._survey(most_files)
        if survey.size > most_bytes:
            raise FolderFull
        changes: dict[str, Entry | None] = dict.fromkeys(survey.gone)
        for path, status in survey.changed.items():
            changes[path] = self._read(path, status)
        for path in self._bad_links(changes):
            os.unlink(self._start + path)
            changes[path], survey.removed[path] = None, _BAD_LINK
        self._settle(changes, survey.removed)
        news = {path: entry for path, entry in changes.items() if entry != self.tree.entry(path)}
        if news:
            self.tree = self.tree.with_changes(news, self._cache)
        self.size = survey.size
        return survey.removed

    def become(self, tree: Tree) -> None:
        """Changes a folder that is as its `tree` says into another tree.

        Raises:
            ChunksMissing: Nothing was changed, unless the cache lost a chunk meanwhile.
        """
        self._apply(self.tree.changes_to(tree), self.tree, tree)

    def put_back(self, tree: Tree, most_files: int) -> None:
        """Makes the folder that tree, whatever has been done to it. Raises `ChunksMissing`."""
        try:
            survey = self._survey(most_files)
        except FolderFull:
            remove_folder(self.path)
            self._make_empty()
        else:
            spoiled = {path: self.tree.entry(path) for path in (*survey.changed, *survey.gone)}
            self._apply(spoiled, EMPTY, self.tree)
        self.become(tree)

    def _make_empty(self) -> None:
        self.path.mkdir()
        self.tree, self.size = EMPTY, 0
        self._stamps: dict[str, object] = {}
        self._links: dict[str, str] = {}
        self._set_attributes("", Entry(EntryKind.FOLDER))

    # Reading

    def _survey(self, most_files: int) -> _Survey:
        """Follows no link and opens no file. It removes what can't stay."""
        survey, stamps = _Survey(), self._stamps
        seen: list[str] = []
        folders = [""]
        self.path.chmod(_MODES[EntryKind.FOLDER])
        while folders:
            folder = folders.pop()
            descriptor = os.open(self._start + folder, os.O_RDONLY | os.O_DIRECTORY)
            try:
                names = os.listdir(descriptor)
                is_too_deep = names and folder.count("/") >= MAX_DEPTH
                if is_too_deep or len(seen) + len(survey.removed) + len(names) > most_files:
                    raise FolderFull
                for name in names:
                    path, status = folder + name, os.lstat(name, dir_fd=descriptor)
                    has_changed = stamps.get(path) != _stamp_of(status)
                    if has_changed and not self._note(path, status, survey):
                        continue
                    seen.append(path)
                    if stat.S_ISDIR(status.st_mode):
                        folders.append(path + "/")
                    else:
                        survey.size += status.st_size  # A sparse file counts with its holes.
            finally:
                os.close(descriptor)
        if survey.changed or len(seen) != len(stamps):
            survey.gone = stamps.keys() - seen
        return survey

    def _note(self, path: str, status: os.stat_result, survey: _Survey) -> bool:
        """Notes an entry that is new or has changed, and gives whether it stays."""
        if fault := fault_of(path, status):
            self._remove(path)
            survey.removed[path] = fault
            return False
        needed = stat.S_IRWXU if stat.S_ISDIR(status.st_mode) else stat.S_IRUSR
        if status.st_mode & needed != needed:
            os.chmod(self._start + path, stat.S_IMODE(status.st_mode) | needed)
        survey.changed[path] = status
        return True

    def _read(self, path: str, status: os.stat_result) -> Entry:
        place = self._start + path
        if stat.S_ISDIR(status.st_mode):
            return Entry(EntryKind.FOLDER)
        if stat.S_ISLNK(status.st_mode):
            return Entry(EntryKind.LINK, target=os.readlink(place))
        if status.st_nlink > 1:  # A tree has no hard links, so each name gets a file of its own.
            copy = self.path.with_name(f"copy-{secrets.token_hex(8)}")
            shutil.copyfile(place, copy)
            copy.rename(place)
        with open(place, "rb") as file:
            parts = saved_parts(file, status.st_size, self.tree.entry(path), self._cache)
        kind = EntryKind.PROGRAM if status.st_mode & stat.S_IXUSR else EntryKind.FILE
        modified = max(0, min(int(status.st_mtime), self.tree.clock + 1))
        return Entry(kind, modified, status.st_size, parts)

    def _bad_links(self, changes: Mapping[str, Entry | None]) -> list[str]:
        links = {path: target for path, target in self._links.items() if path not in changes}
        links |= {path: entry.target for path, entry in changes.items() if entry and entry.target}
        bad = []
        for path, target in links.items():
            linked = file_linked_to(path, target)
            entry = changes.get(linked, self.tree.entry(linked)) if linked else None
            if entry is None or entry.kind not in _FILES:
                bad.append(path)
        return bad

    # Writing

    def _apply(self, changes: Mapping[str, Entry | None], on_disk: Tree, tree: Tree) -> None:
        """`on_disk` has the files whose unchanged extents need not be written again."""
        kept = {path: _kept_parts(on_disk.entry(path), entry) for path, entry in changes.items()}
        self._require_chunks(changes, kept)
        self.is_half_changed = True
        # In this order a folder comes before what is in it, so no link is ever followed.
        for path in sorted(changes):
            entry, place = changes[path], self._start + path
            if not self._has_parent(path, tree):
                continue
            is_folder = entry is not None and entry.kind is EntryKind.FOLDER
            if not (kept[path] or (is_folder and _is_real_folder(place))):
                self._remove(path)
            if entry is None:
                continue
            if is_folder:
                Path(place).mkdir(exist_ok=True)
            elif entry.kind is EntryKind.LINK:
                os.symlink(entry.target, place)
            else:
                self._write(place, entry, kept[path])
        self.tree = tree
        self._settle(changes, ())
        self.is_half_changed = False
        if changes:
            self.size = sum(entry.size for _, entry in tree.entries())

    def _has_parent(self, path: str, tree: Tree) -> bool:
        """Whether the tree has the path's folder. If not, the path was removed with that folder."""
        parent = posixpath.dirname(path)
        return not parent or tree.entry(parent) == Entry(EntryKind.FOLDER)

    def _require_chunks(
        self, changes: Mapping[str, Entry | None], kept: Mapping[str, set[int]]
    ) -> None:
        parts, extents = [], []
        for path, entry in changes.items():
            if entry:
                new = [part for at, part in enumerate(entry.parts) if at not in kept[path]]
                parts += new
                if entry.has_extents:
                    extents += new
        self._cache.require(parts)
        self._cache.require(
            block for extent in extents for block in children_of(self._cache.read(extent))
        )

    def _write(self, place: str, entry: Entry, kept: set[int]) -> None:
        with open(place, "r+b" if kept else "xb") as file:
            for at, part in enumerate(entry.parts):
                if at in kept:
                    continue
                file.seek(at * EXTENT_BYTES)
                blocks = children_of(self._cache.read(part)) if entry.has_extents else [part]
                for block in blocks:
                    file.write(content_of(self._cache.read(block)))
            file.truncate(entry.size)

    def _remove(self, path: str) -> None:
        place = Path(self._start + path)
        if _is_real_folder(str(place)):
            remove_folder(place)
        else:
            place.unlink(missing_ok=True)

    def _settle(self, changes: Mapping[str, Entry | None], removed: Iterable[str]) -> None:
        """Gives what has changed, and the folders that it is in, their entries' attributes."""
        parents = {posixpath.dirname(path) for path in (*changes, *removed)} - {""}
        entries = {parent: self.tree.entry(parent) for parent in parents} | dict(changes)
        for path, entry in entries.items():
            self._links.pop(path, None)
            if entry is None:
                self._stamps.pop(path, None)
                continue
            self._set_attributes(path, entry)
            self._stamps[path] = _stamp_of(os.lstat(self._start + path))
            if entry.target:
                self._links[path] = entry.target
        os.utime(self.path, (FIRST_SECOND, FIRST_SECOND))

    def _set_attributes(self, path: str, entry: Entry) -> None:
        """The time is always in the past, so any write changes the file's stamp."""
        place = self._start + path
        if self._owner is not None:
            os.lchown(place, self._owner, self._owner)
        if entry.kind is not EntryKind.LINK:
            os.chmod(place, _MODES[entry.kind])
        os.utime(place, (entry.modified, entry.modified), follow_symlinks=False)


def _is_real_folder(place: str) -> bool:
    return os.path.isdir(place) and not os.path.islink(place)


def _kept_parts(old: Entry | None, new: Entry | None) -> set[int]:
    """The numbers of the parts that a file can keep as it turns from one entry into the other."""
    if old is None or new is None:
        return set()
    pairs = enumerate(zip(old.parts, new.parts, strict=False))
    return {at for at, (before, after) in pairs if before == after}
