"""Files that decide what code does, though they don't look like its data.

A file that a run writes must not be among them, or the hash would change while the code doesn't.
"""

import glob
import os
import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import product
from pathlib import Path

from deskgym.runtime.data_files import LEFT_BY_RUNNING, data_at, is_input, is_left_out
from deskgym.runtime.scan import Scan

_PATH_IN_DATA = re.compile(r"(?<![\w./-])[\w-][\w./-]{0,300}\.[A-Za-z]\w{0,7}\b")
_CHARACTERS_SEARCHED = 4 * 2**20
# A setting such as `metrics: runs/1.jsonl` says where something is to be written.
_ABOUT_OUTPUT = re.compile(
    r"(?<![a-z])(out|output|log|metric|result|save|run|cache|checkpoint|ckpt)s?(?![a-z])", re.I
)
_LENGTH_OF_A_KEY = 24


def named_scripts(scan: Scan) -> Iterator[Path]:
    """The Python files that a module may run as programs, or read as an agent's hidden tests."""
    if not (scan.starts_programs or "__file__" in scan.names):
        return
    texts, inner = scan.texts - scan.docstrings, _named_folders(scan)
    if "pytest" in scan.names or any("pytest" in text or "unittest" in text for text in texts):
        for folder in inner:
            yield from filter(is_input, [*folder.glob("test_*.py"), folder / "conftest.py"])
    scripts = [text.split()[-1].lstrip("/") for text in texts if text.endswith(".py")]
    for folder, script in product([scan.file.parent, *inner], scripts):
        if is_input(file := folder / script):
            yield Path(os.path.abspath(file))


def read_by_script(scan: Scan) -> Iterator[Path]:
    return data_at([scan.file.parent], list(map(Path, scan.only_read)))


def logs_read_as_data(scan: Scan) -> Iterator[Path]:
    """Files that look as if a run had left them, but that a module reads and can't have written."""
    for name in () if scan.starts_programs else scan.only_read:
        if name.endswith(LEFT_BY_RUNNING):
            yield from filter(is_input, [scan.file.parent / name])
            for folder in _named_folders(scan):
                yield from filter(is_input, folder.glob(f"*{glob.escape(name)}"))


def files_listed_in(data_files: Iterable[Path]) -> Iterator[Path]:
    """The files that these name, as a manifest or an index of documents does."""
    room, names_in = _CHARACTERS_SEARCHED, cache(_names_in)
    # The smallest come first, so that a large table leaves a manifest room.
    for listing in sorted(data_files, key=lambda file: (file.stat().st_size, file.name)):
        with listing.open(encoding="utf-8", errors="replace") as stream:
            text = stream.read(room)
        room -= len(text)
        neighbours = names_in(listing.parent)
        near = (it for it in _PATH_IN_DATA.finditer(text) if it[0].partition("/")[0] in neighbours)
        yield from data_at([listing.parent], {Path(it[0]) for it in near if not _is_output(it)})


def _names_in(folder: Path) -> set[str]:
    try:
        return set(os.listdir(folder))
    except PermissionError:
        return set()


def _is_output(found: re.Match[str]) -> bool:
    before = found.string[max(0, found.start() - _LENGTH_OF_A_KEY) : found.start()]
    key = re.split(r"[\n,{]", before)[-1]
    return bool(_ABOUT_OUTPUT.search(key + found[0]))


def _named_folders(scan: Scan) -> list[Path]:
    names = [text for text in scan.lone_texts if text[:1].isalnum()]
    folders = [os.path.join(scan.file.parent, name) for name in names]
    found = (Path(os.path.abspath(folder)) for folder in folders if os.path.isdir(folder))
    return [folder for folder in found if not is_left_out(folder)]
