"""Which of the files around an author's code are its data. What running it leaves is not."""

import os
import re
from collections.abc import Collection, Iterator
from itertools import product
from pathlib import Path

from deskgym.file_marks import RUN_MANIFEST, RUN_MANIFEST_KEY, STORE_MARK
from deskgym.runtime.scan import Scan

_NEVER_DATA = (".pyc", "-wal", "-shm", "-journal", ".aof", ".rdb", ".aof.manifest")
LEFT_BY_RUNNING = (".log", ".out", ".tmp", ".swp", "~")
_ABOUT_THE_CODE = re.compile(
    r"(test_.*|conftest)\.py$|(readme|changelog|licen[cs]e)(\.|$)", re.IGNORECASE
)
# A SQLite file has its application id at this place in its header.
_STORE_MARK_AT = 68
_LISTS_FOLDERS = {"iterdir", "listdir", "scandir", "walk"}
_PATH = re.compile(r"[^\n\0]{1,300}")
# As in "sqlite:///shop.db" and "file:shop.db?mode=ro".
_AROUND_A_PATH = re.compile(r"^(sqlite:///|file:)|\?\w+=.*")
_FOLDER_NAME = re.compile(r"\w[\w .-]{0,99}")


def is_data(file: Path) -> bool:
    """Whether a file that the code has not yet read may be data."""
    is_other = _ABOUT_THE_CODE.match(file.name) or file.name.endswith(LEFT_BY_RUNNING)
    return not is_other and is_input(file)


def is_input(file: Path) -> bool:
    """Whether a file that the code has read counts. A hidden one holds a machine's settings."""
    if file.name.startswith(".") or file.name.endswith(_NEVER_DATA):
        return False
    try:
        if not file.is_file() or _is_run_folder(file.parent):
            return False
        with file.open("rb") as stream:
            header = stream.read(_STORE_MARK_AT + len(STORE_MARK))
    except OSError:
        return False
    # An empty file may be a store or a run that is just being made.
    return bool(header or file.suffix == ".py") and header[_STORE_MARK_AT:] != STORE_MARK


def files_in(folder: Path) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not is_left_out(Path(parent, name))]
        yield from filter(is_data, (Path(parent, name) for name in names))


def named_files(scan: Scan) -> Iterator[Path]:
    """The data that a module's text names, which it may read at any time.

    A file that is in no package may lie among any number of unrelated ones, so those count only if
    the code could mean them: as "rates.json", `f"{split}.csv"`, "*.txt" or a folder's name.
    """
    module, texts, names = scan.file, scan.texts, scan.names
    paths = [Path(_AROUND_A_PATH.sub("", text)) for text in texts if _PATH.fullmatch(text)]
    folders = [module.parent]
    while (folders[-1] / "__init__.py").is_file():
        folders.append(folders[-1].parent)
    with_suffix = [path for path in paths if "." in path.name.strip(".") or path.match(".[a-z]*")]
    yield from data_at(folders, with_suffix)
    lone_texts = {_AROUND_A_PATH.sub("", text) for text in scan.lone_texts}
    lone = [path for path in with_suffix if str(path) in lone_texts or len(path.parts) > 1]
    yield from data_at([Path.cwd()], lone)
    if "__file__" not in names:
        return
    above = folders[-1].parent  # as in `HERE.parent / "data" / "rates.json"`
    yield from data_at([above], lone)
    beside = [above / text for text in texts if _FOLDER_NAME.fullmatch(text)]
    yield from data_at([folder for folder in beside if os.path.isdir(folder)], with_suffix)
    # What is left of a name whose start is a wildcard, or is computed.
    endings = tuple(re.split(r"[*?}]|%s", path.name)[-1] for path in with_suffix)
    endings = tuple(ending for ending in endings if "." in ending.rstrip("."))
    takes_all = not _LISTS_FOLDERS.isdisjoint(names) or "*" in texts
    for file in module.parent.iterdir():
        if file.suffix != ".py" and (takes_all or file.name.endswith(endings)) and is_data(file):
            yield file
    for name in {path.parts[0] for path in paths if path.parts} - {"..", "/"}:
        for folder in folders:
            inner = folder / name
            if os.path.isdir(inner) and not (
                is_left_out(inner) or (inner / "__init__.py").exists()
            ):
                yield from files_in(inner)


def data_at(folders: Collection[Path], paths: Collection[Path]) -> Iterator[Path]:
    for folder, path in product(folders, paths):
        if path.suffix != ".py" and is_data(file := folder / path):
            yield Path(os.path.abspath(file))


def is_left_out(folder: Path) -> bool:
    is_hidden = folder.name.startswith(".") or folder.name in ("__pycache__", "node_modules")
    return is_hidden or (folder / "pyvenv.cfg").exists() or _is_run_folder(folder)


def _is_run_folder(folder: Path) -> bool:
    manifest = folder / RUN_MANIFEST
    return manifest.is_file() and f'"{RUN_MANIFEST_KEY}"'.encode() in manifest.read_bytes()
