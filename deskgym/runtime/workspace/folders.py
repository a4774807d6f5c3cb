"""The folders that one process has on disk. Each serves one call at a time, of any episode."""

import errno
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from deskgym.authoring.definition import Definition
from deskgym.authoring.environment import Outage
from deskgym.authoring.workspace import OPEN_WORKSPACE
from deskgym.errors import EnvironmentFailed
from deskgym.runtime.scratch import Scratch, remove_folder
from deskgym.runtime.workspace.chunks import ChunkCache
from deskgym.runtime.workspace.folder import Folder
from deskgym.runtime.workspace.opened import OpenedFolder
from deskgym.runtime.workspace.sandbox import Account, Sandbox, workspace_fault
from deskgym.runtime.workspace.tree import Tree, read_tree

# The folders that a process keeps for later calls: how many, and their bytes together.
_IDLE_FOLDERS, _IDLE_BYTES = 32, 2**30


class _Place(NamedTuple):
    folder: Folder
    account: Account


class Folders:
    """It is made in a template, and each worker that is forked from that has folders of its own."""

    def __init__(
        self, scratch: Path, definitions: Iterable[Definition], private: set[Path]
    ) -> None:
        """`private` has the paths that commands must not read."""
        self._scratch, self._cache = scratch.resolve(), ChunkCache(scratch)
        self._cache.create()
        self._sandboxes = {
            definition: Sandbox(definition.workspace, private)
            for definition in definitions
            if definition.workspace and not workspace_fault(definition.workspace)
        }
        self._own_scratch: Scratch | None = None
        self._idle: list[_Place] = []  # The longest idle is first.

    @contextmanager
    def opened(self, definition: Definition, root: bytes) -> Iterator[OpenedFolder]:
        """Makes a folder with that root the call's `self.workspace`.

        Raises:
            ChunksMissing: The cache lacks a part of the folder.
            EnvironmentFailed: This machine can't run a sandbox.
            Outage: The disk is full.
        """
        assert definition.workspace
        if fault := workspace_fault(definition.workspace):
            raise EnvironmentFailed(fault, "environment_refused")
        with _full_disk_as_outage():
            place = self._take(root)
            opened = OpenedFolder(*place, self._sandboxes[definition], definition.cls.timeout)
            token = OPEN_WORKSPACE.set(opened)
            try:
                yield opened
            except BaseException:
                opened.give_up()
                raise
            finally:
                OPEN_WORKSPACE.reset(token)
                if opened.close():
                    self._keep_idle(place)
                else:
                    _remove(place)

    def copy_of(self, root: bytes) -> Path:
        """A new folder with that root, which no call will use."""
        folder = self._new_place().folder
        folder.become(read_tree(root, self._cache, {}))
        return folder.path

    def close(self) -> None:
        """Removes this process's folders."""
        if self._own_scratch:
            self._own_scratch.remove()

    def _take(self, root: bytes) -> _Place:
        for place in reversed(self._idle):
            if place.folder.tree.root == root:
                self._idle.remove(place)
                return place
        known = {page.digest: page for it in self._idle for page in it.folder.tree.pages}
        tree = read_tree(root, self._cache, known)
        place = self._take_nearest(tree) or self._new_place()
        try:
            place.folder.become(tree)
        except BaseException:
            if place.folder.is_half_changed:
                _remove(place)
            else:
                self._idle.append(place)
            raise
        return place

    def _take_nearest(self, tree: Tree) -> _Place | None:
        """An idle folder that is quicker to change than a new one is to fill."""
        pages = {page.digest for page in tree.pages}

        def shared_pages(place: _Place) -> int:
            return sum(page.digest in pages for page in place.folder.tree.pages)

        nearest = max(self._idle, key=shared_pages, default=None)
        if nearest is None:
            return None
        if 2 * shared_pages(nearest) < len(pages):
            empty = [place for place in self._idle if not place.folder.tree.root]
            if not empty and len(self._idle) < _IDLE_FOLDERS:
                return None
            nearest = (empty or self._idle)[0]
        self._idle.remove(nearest)
        return nearest

    def _new_place(self) -> _Place:
        # Making a scratch folder also removes those of workers that have ended.
        self._own_scratch = self._own_scratch or Scratch(self._scratch)
        place = Path(tempfile.mkdtemp(dir=self._own_scratch.path))
        account = Account()
        return _Place(Folder(place / "files", self._cache, account.own_user), account)

    def _keep_idle(self, place: _Place) -> None:
        self._idle.append(place)
        while len(self._idle) > _IDLE_FOLDERS or (
            len(self._idle) > 1 and sum(it.folder.size for it in self._idle) > _IDLE_BYTES
        ):
            _remove(self._idle.pop(0))


@contextmanager
def _full_disk_as_outage() -> Iterator[None]:
    """The folder's own limit gives no such error, so the fault is the machine's."""
    try:
        yield
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise Outage("the disk that has the workspaces is full") from None
        raise


def _remove(place: _Place) -> None:
    remove_folder(place.folder.path.parent)
