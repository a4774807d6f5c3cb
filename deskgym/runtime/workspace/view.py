"""What a command sees of this machine's files: the system's programs and the Python packages."""

import importlib.util
import os
import sys
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path

from deskgym.authoring.environment import SUBCLASSES
from deskgym.runtime.sources import Source, installed_sources

_SYSTEM = ("/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64")
# The rest of /etc may hold secrets.
_SETTINGS = ("/etc/alternatives", "/etc/ld.so.cache")
# A virtual environment may be a project's own folder, so only these parts of one are shown.
_PYTHON_PARTS = ("bin", "lib", "lib64", "pyvenv.cfg")
# Our other packages lie beside this one, and their names start with its name.
_OUR_PACKAGES = ("agent_client", "env_service", "grader_service")
_OUR_FOLDER = Path(__file__).parents[3]


def private_paths(sources: Iterable[Source], source_files: Iterable[Path]) -> set[Path]:
    """What no command may read, wherever it lies: Deskgym and the sources, which hold answers.

    Args:
        sources: Those that the service was given. Installed ones are always included.
        source_files: The modules and data of the source that this process has loaded.
    """
    paths = {Path("/usr/src"), Path.cwd(), Path(tempfile.gettempdir()), *_installed_paths()}
    paths.update(source_files)
    paths.update(_top_of(Path(place.file)) for place in SUBCLASSES.values())
    for source in sources:
        if source.kind == "module":
            paths.update(_paths_of(source.target))
        elif source.kind != "installed":
            paths.add(_top_of(Path(source.target)))
    for module in [path for path in paths if path.suffix == ".py"]:
        # Another template may compile its source later, so the folder is hidden, and must be there.
        paths.add(compiled := module.parent / "__pycache__")
        with suppress(OSError):  # Then Python can't write there either.
            compiled.mkdir(exist_ok=True)
    return {path.resolve() for path in paths if os.path.exists(path)}


def mounts(private: set[Path], read_only: Mapping[str, Path]) -> list[str]:
    """The arguments that show the system, Python and those folders, less what is private."""
    arguments: list[str] = []
    links: list[str] = []
    shown: dict[Path, Path] = {}
    for path in (*map(Path, _SYSTEM + _SETTINGS), *_python_paths()):
        if not path.exists() or any(map(path.is_relative_to, shown)):
            continue
        real = path.resolve()
        if path.is_symlink() and any(map(real.is_relative_to, shown)):  # as /bin is to /usr/bin
            links += "--symlink", str(real), str(path)
        else:
            shown[path] = real
    # The working folder may be one such as /usr/local, which has programs that commands need.
    needed = [path.resolve() for path in (Path("/bin"), *_python_paths())]
    hidden = {path for path in private if not any(it.is_relative_to(path) for it in needed)}
    for inside, real in shown.items():
        arguments += _showing(real, inside, hidden)
    for place, folder in read_only.items():
        real = folder.resolve()
        # The data in such a folder is meant to be read, though it is a part of the source.
        code = {path for path in hidden if path.is_dir() or path.suffix in (".py", ".pyc")}
        arguments += _showing(real, Path(place), code)
    return arguments + links


def _showing(real: Path, inside: Path, hidden: set[Path]) -> Iterator[str]:
    # The folders that bubblewrap makes by itself on the way to a mount are only for their owner.
    for parent in reversed(inside.parents[:-1]):
        yield from ("--dir", str(parent))
    yield from ("--ro-bind", str(real), str(inside))
    within = {path for path in hidden if real in path.parents}
    for path in sorted(within):
        if within.isdisjoint(path.parents):
            place = str(inside / path.relative_to(real))
            if path.is_dir():
                yield from ("--tmpfs", place, "--remount-ro", place)
            else:
                yield from ("--ro-bind", os.devnull, place)


def _python_paths() -> list[Path]:
    prefixes = Path(sys.base_prefix), Path(sys.executable).resolve().parents[1], Path(sys.prefix)
    return [prefix / part for prefix in dict.fromkeys(prefixes) for part in _PYTHON_PARTS]


@cache
def _installed_paths() -> list[Path]:
    modules = [source.target.partition(":")[0].strip() for source in installed_sources()]
    paths = [path for module in (*_OUR_PACKAGES, *modules) for path in _paths_of(module)]
    return [*paths, *_OUR_FOLDER.glob("deskgym*")]


def _paths_of(module: str) -> list[Path]:
    """Where a module's top-level package is. It is not imported for this."""
    with suppress(ImportError, ValueError):
        if spec := importlib.util.find_spec(module.partition(".")[0]):
            return [Path(place) for place in spec.submodule_search_locations or [spec.origin or ""]]
    return []


def _top_of(path: Path) -> Path:
    """The top-level package that a file is in, or else the file."""
    path = path.absolute()
    while (path.parent / "__init__.py").is_file():
        path = path.parent
    return path
