"""A folder on disk is always just what its tree says, however it came to be."""

import os
import stat
import tempfile
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from deskgym.runtime.scratch import remove_folder
from deskgym.runtime.workspace.chunks import ChunkCache, ChunksMissing, chunk_of
from deskgym.runtime.workspace.folder import Folder
from deskgym.runtime.workspace.tree import BLOCK_BYTES, EXTENT_BYTES, read_tree

LIMITS = 2**30, 1000
PATHS = st.sampled_from(["a", "b", "c", "a/a", "a/b", "b/a", "a/a/c", "é"])
SIZES = st.sampled_from([0, 1, BLOCK_BYTES, BLOCK_BYTES + 1])
CHANGES = st.lists(
    st.one_of(
        st.tuples(st.just("write"), PATHS, SIZES),
        st.tuples(st.sampled_from(["mkdir", "remove", "chmod"]), PATHS, st.none()),
        st.tuples(st.sampled_from(["rename", "symlink", "link"]), PATHS, PATHS),
    ),
    max_size=8,
)


def change(folder, kind, name, detail):
    path = folder / name
    with suppress(OSError):
        if kind == "write":
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(name.encode()[:1] * detail)
        elif kind == "mkdir":
            path.mkdir(parents=True)
        elif kind == "remove":
            remove_folder(path) if path.is_dir() else path.unlink()
        elif kind == "chmod":
            path.chmod(0o700)
        elif kind == "symlink":
            path.symlink_to(detail)
        else:
            getattr(os, kind)(folder / detail, path)


def contents(folder):
    found = {}
    for parent, folders, files in os.walk(folder):
        for path in (Path(parent, name) for name in folders + files):
            status = path.lstat()
            is_file = stat.S_ISREG(status.st_mode)
            data = os.readlink(path) if path.is_symlink() else is_file and path.read_bytes()
            found[path.relative_to(folder)] = status.st_mode, status.st_mtime, status.st_nlink, data
    return found


def new_cache(scratch):
    cache = ChunkCache(scratch)
    cache.create()
    return cache


@settings(max_examples=150)
@given(st.lists(st.tuples(CHANGES, st.booleans()), max_size=5))
def test_saving_putting_back_and_changing_into_a_tree_all_agree(steps):
    with tempfile.TemporaryDirectory() as scratch:
        cache = new_cache(Path(scratch))
        played, other = (Folder(Path(scratch, name), cache) for name in ("played", "other"))
        saved = [(played.tree.root, {})]
        for changes, is_kept in steps:
            for each in changes:
                change(played.path, *each)
            if is_kept:
                played.save(*LIMITS)
                saved.append((played.tree.root, contents(played.path)))
            else:
                played.put_back(played.tree, LIMITS[1])
                assert contents(played.path) == saved[-1][1]
        for root, files in saved + saved[::-2]:
            other.become(read_tree(root, cache, {}))
            assert contents(other.path) == files
            other.save(*LIMITS)
            assert other.tree.root == root


def test_a_large_file_is_changed_from_only_its_new_extents(tmp_path):
    cache = new_cache(tmp_path)
    played, other = Folder(tmp_path / "played", cache), Folder(tmp_path / "other", cache)
    data = os.urandom(2 * EXTENT_BYTES + 5)
    (played.path / "large").write_bytes(data)
    played.save(*LIMITS)
    other.become(played.tree)
    cache.trim(most_bytes=0, kept_seconds=-1)
    with pytest.raises(ChunksMissing):
        Folder(tmp_path / "new", cache).become(played.tree)
    for changed in data + b"longer", data[: EXTENT_BYTES + 1], b"small":
        (played.path / "large").write_bytes(changed)
        played.save(*LIMITS)
        other.become(played.tree)
        assert (other.path / "large").read_bytes() == changed


def test_the_format_of_a_tree_is_that_of_the_stores(tmp_path):
    folder = Folder(tmp_path / "folder", new_cache(tmp_path))
    (folder.path / "a").mkdir()
    (folder.path / "a" / "large").write_bytes(bytes(BLOCK_BYTES + 1))
    (folder.path / "small").write_text("text")
    (folder.path / "link").symlink_to("small")
    folder.save(*LIMITS)
    assert folder.tree.root.hex()[:16] == "6deeff0bea112a31"


def test_trimming_takes_the_oldest_chunks_and_spares_the_newest(tmp_path):
    cache = new_cache(tmp_path)
    digests = [cache.add(chunk_of(bytes([number]) * 50_000)) for number in range(4)]
    for age, digest in enumerate(digests[:3]):
        os.utime(tmp_path / "chunks" / digest.hex(), (age, age))
    for most_bytes, gone in (170_000, 1), (0, 3):
        cache.trim(most_bytes)
        with pytest.raises(ChunksMissing) as missing:
            cache.require(digests)
        assert missing.value.digests == digests[:gone]
