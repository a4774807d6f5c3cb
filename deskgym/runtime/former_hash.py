"""The hash of a class's code as stores and runs of format 2 hold it.

It covers less than `identity` does. It serves only to tell that such an episode or run was played
by the code that is loaded now, so never change what it gives.
"""

import ast
import hashlib
import sys
from functools import cache
from pathlib import Path

from deskgym.authoring.environment import SUBCLASSES

_LARGEST_FILE = 8 * 2**20
_NO_SOURCE = (".pyc", ".md")


def former_hash(cls: type) -> str:
    """Of the files of the class and its bases: for each, its package's folder with the data there,
    or else the file with the neighbours that it imports. Where they lie doesn't count."""
    places = [SUBCLASSES[base] for base in cls.__mro__ if base in SUBCLASSES]
    digests = {_digest(file) for place in places for file in _files_with(Path(place.file))}
    return hashlib.sha256(b"".join(sorted(digests))).hexdigest()[:12]


@cache
def _files_with(file: Path) -> set[Path]:
    if not file.is_file():
        return set()
    folder = file.parent
    if (folder / "__init__.py").is_file():
        return {file} | {
            path
            for path in folder.rglob("*")
            if path.is_file() and path.stat().st_size <= _LARGEST_FILE
            if path.suffix not in _NO_SOURCE and not path.name.startswith("test_")
            if not any(part.startswith(".") for part in path.relative_to(folder).parts)
        }
    found, unread = {file}, [file]
    while unread:
        for name in _imported(unread.pop()):
            path = Path(getattr(sys.modules.get(name), "__file__", None) or "")
            if path.parent == folder and path.suffix == ".py" and path not in found:
                found.add(path)
                unread.append(path)
    return found


def _imported(file: Path) -> set[str]:
    names: set[str] = set()
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.Import):
            names |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom) and node.module:
            names.add(node.module)
    return names


@cache
def _digest(file: Path) -> bytes:
    return hashlib.sha256(file.read_bytes().replace(b"\r\n", b"\n")).digest()
