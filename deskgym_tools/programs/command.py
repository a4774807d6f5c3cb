"""From a command as the user typed it to the words that run it in a scratch folder."""

import hashlib
import os
import shlex
import shutil
from pathlib import Path

from deskgym.errors import SetupError, quoted

_SHELL_WORDS = ("|", "||", "&&", "&", ";", "<", ">", ">>", "2>", "2>&1")
_MAX_HASHED_BYTES = 16 * 1024 * 1024


def command_words(command: str, folder: str) -> list[str]:
    """The program and its arguments, with each path in `folder` made absolute.

    Raises:
        SetupError: The command can't be split into words, needs a shell, or names no program.
    """
    try:
        words = shlex.split(command)
    except ValueError as error:
        raise SetupError(f"--command: {str(error).lower()} in {quoted(command)}") from None
    if not words:
        raise SetupError("--command: name a program, such as 'python agent.py'")
    for word in words:
        if word in _SHELL_WORDS or word.startswith("$DESKGYM_"):
            raise SetupError(f"--command: no shell reads {quoted(word)}: put it in a script")
    words = [_absolute(word, folder) for word in words]
    program = shutil.which(words[0])
    if program is None:
        raise SetupError(
            f"--command: {quoted(words[0])} is no program on PATH, and no executable file"
        )
    return [os.path.abspath(program), *words[1:]]


def files_hash(command: str, folder: str) -> str | None:
    """A hash of the files that the command names, such as a script. None if it names none."""
    paths = (Path(_absolute(word, folder)) for word in shlex.split(command))
    files = [path for path in paths if path.is_absolute() and os.path.isfile(path)]
    digests = [
        hashlib.sha256(file.read_bytes()).digest()
        for file in files
        if file.stat().st_size <= _MAX_HASHED_BYTES
    ]
    return hashlib.sha256(b"".join(digests)).hexdigest()[:16] if digests else None


def _absolute(word: str, folder: str) -> str:
    """A word such as `run` is no path, even if the folder has a file of that name."""
    path = os.path.join(folder, os.path.expanduser(word))
    looks_like_a_path = word != "." and ("/" in word or "." in word)
    return path if looks_like_a_path and os.path.exists(path) else word
