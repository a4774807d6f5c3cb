"""What may stay in a folder. An agent makes the files, and trusted code then reads them."""

import os
import posixpath
import re
import stat

MAX_PATH_BYTES, MAX_DEPTH = 1024, 32
# Control characters, and the surrogates that stand for bytes which are not UTF-8.
_ODD_CHARACTER = re.compile("[\x00-\x1f\x7f\ud800-\udfff]")


def fault_of(path: str, status: os.stat_result) -> str:
    """Why the entry can't stay, or nothing. A link must also have a `file_linked_to`."""
    if _ODD_CHARACTER.search(path):
        return "a name must be UTF-8 with no control characters"
    if len(path.encode()) > MAX_PATH_BYTES:
        return f"a path has at most {MAX_PATH_BYTES} bytes"
    if stat.S_IFMT(status.st_mode) not in (stat.S_IFREG, stat.S_IFDIR, stat.S_IFLNK):
        return "pipes and sockets are not kept"
    return ""


def file_linked_to(path: str, target: str) -> str | None:
    """The path within the folder that a link names, if it plainly names one.

    The link is safe if there is a regular file at that path. Links to folders could make a reader
    go round for ever. A `..` after a name is refused, since that name could be a link.
    """
    names = [name for name in target.split("/") if name != "."]
    while names and names[0] == "..":
        del names[0]
    if ".." in names or "" in names or _ODD_CHARACTER.search(target):
        return None
    linked = posixpath.normpath(posixpath.join(posixpath.dirname(path), target))
    return None if linked.partition("/")[0] == ".." else linked
