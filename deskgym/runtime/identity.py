"""The hash that names a source's code: of its modules, its data and the libraries that it hosts."""

import hashlib
import importlib.metadata
import os
import site
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache, cached_property
from pathlib import Path
from types import ModuleType

from deskgym.authoring.environment import SUBCLASSES
from deskgym.authoring.hosted import surveys_taken
from deskgym.runtime.data_files import files_in, is_data, is_input, named_files
from deskgym.runtime.indirect_files import (
    files_listed_in,
    logs_read_as_data,
    named_scripts,
    read_by_script,
)
from deskgym.runtime.scan import Scan

# Deskgym's own version, and those of the libraries that it brings, are no part of the code.
_OURS = ("deskgym", "agent_client", "deskgym_tools", "env_service", "grader_service")
_BROUGHT = (*_OURS, "pydantic", "pydantic_core", "typing_extensions", "annotated_types", "yaml")
_LIBRARIES = tuple(
    os.path.join(folder, "")
    for folder in (
        *(sysconfig.get_path(name) for name in ("stdlib", "platstdlib", "purelib", "platlib")),
        *site.getsitepackages(),
        site.getusersitepackages(),
        *(str(Path(__file__).parents[2] / name) for name in _OURS),
    )
)
_SYSTEM = ("/proc/", "/sys/", "/dev/", "/etc/", "/usr/share/", "/usr/lib/", "/run/")


class Identity:
    """What a source's code is, taken when it has been loaded. Where its files lie doesn't count.

    Args:
        main: The module that the source names.
        read: The files that loading has read, its modules among them.
        written: The files that loading has written.
    """

    def __init__(self, main: ModuleType, read: Iterable[Path], written: set[Path]) -> None:
        self._main = _plain(main.__file__ or next(iter(main.__path__)) + "/__init__.py")
        classes = {_plain(place.file) for place in SUBCLASSES.values()}
        homes = {file for file in (self._main, *classes) if file.is_file()}
        self._roots = tuple({_root_of(file) for file in homes})
        packages = {file.parent for file in homes if _is_in_package(file)}
        files = homes | {file for folder in packages for file in files_in(folder)}
        inputs = {file for file in read if self._is_authors(file) and is_input(file)}
        files.update(files_listed_in(file for file in inputs if file.suffix != ".py"))
        self._surveys = list(surveys_taken().values())
        inputs |= {file for survey in self._surveys for file in survey.files}
        self.scans = self._scan_with_imports(homes | inputs)
        for scan in self.scans:
            files |= {scan.file, *named_files(scan), *logs_read_as_data(scan)}
        logs = {name for scan in self.scans for name in scan.logs}
        files = {file for file in files - written if file.name not in logs} | inputs
        named = {script for scan in self.scans for script in named_scripts(scan)}
        scripts = self._scan_with_imports(named - written - {scan.file for scan in self.scans})
        self.files = files
        """The source's own modules and data, without the scripts that it only names."""
        of_scripts = {file for scan in scripts for file in (scan.file, *read_by_script(scan))}
        self.digests = [(file, digest_of(file)) for file in sorted(files | (of_scripts - written))]
        self.reseeded = {name for scan in self.scans for name in scan.reseeded}
        self.compares_types = self.imports("deepdiff") or any(
            scan.compares_types for scan in self.scans
        )

    @cached_property
    def hash(self) -> str:
        """Twelve hex digits, which change with any file, hosted version or hosted tool."""
        lines = [f"{self._name_of(file)} {digest.hex()}" for file, digest in self.digests]
        lines += [f"{name} {version}" for name, version in self._hosted_versions()]
        lines += [fact for survey in self._surveys for fact in survey.facts]
        text = "\n".join(sorted(lines)).encode(errors="replace")
        return hashlib.sha256(text).hexdigest()[:12]

    def imports(self, library: str) -> bool:
        """Whether the source imports a top-level module anywhere, even inside a function."""
        return library in self._imported

    def reads_history(self, cls: type) -> bool:
        """Whether the class seems to: in the files that it is written in, or in one of no class."""
        written_in = {_plain(SUBCLASSES[base].file) for base in cls.__mro__ if base in SUBCLASSES}
        of_others = {_plain(place.file) for place in SUBCLASSES.values()} - written_in
        return any(scan.reads_history and scan.file not in of_others for scan in self.scans)

    def is_own(self, module: ModuleType) -> bool:
        """Whether a module is part of the source, and not a library that the source uses."""
        name = vars(module).get("__file__")
        if not isinstance(name, str) or os.path.abspath(name) not in self._hashed:
            return False
        folders = {root if root.is_dir() else root.parent for root in self._roots} | {Path.cwd()}
        is_near = any(map(_plain(name).is_relative_to, folders))
        return is_near or not _versions_of(module.__name__.partition(".")[0])

    @cached_property
    def _hashed(self) -> set[str]:
        return {str(file) for file, _ in self.digests}

    @cached_property
    def _imported(self) -> set[str]:
        imports = (each for scan in self.scans for each in scan.imports)
        return {name.partition(".")[0] for dots, name in imports if not dots}

    def _is_authors(self, file: Path) -> bool:
        if any(map(file.is_relative_to, self._roots)):
            return True
        folders = set(Path(self._relative(file)).parent.parts) - {".."}
        is_hidden = any(name.startswith(".") for name in folders)
        return not (is_hidden or str(file).startswith((*_LIBRARIES, *_SYSTEM)))

    def _scan_with_imports(self, files: set[Path]) -> list[Scan]:
        unread = [file for file in files if file.suffix == ".py"]
        found, scans = set(unread), []
        while unread:
            scans.append(scan := Scan(unread.pop()))
            for file in _modules_imported_by(scan):
                if file not in found and self._is_authors(file):
                    found.add(file)
                    unread.append(file)
        return scans

    def _hosted_versions(self) -> Iterator[tuple[str, str]]:
        own = {scan.file for scan in self.scans}
        packages = {root.stem for root in self._roots}
        hosted = {name.partition(".")[0] for survey in self._surveys for name in survey.modules}
        for name in (self._imported | hosted) - sys.stdlib_module_names - set(_BROUGHT) - packages:
            if own.isdisjoint(_module_files(0, name, self._main)):
                for version in _versions_of(name):
                    yield name, version

    def _name_of(self, file: Path) -> str:
        """Enough of a path to notice that two files have changed places."""
        if file == self._main:
            return ""
        for root in self._roots:
            if root.is_dir() and file.is_relative_to(root):
                return str(file.relative_to(root))
        relative = self._relative(file)
        return file.name if relative.startswith("..") else relative

    def _relative(self, file: Path) -> str:
        return os.path.relpath(file, self._main.parent)


def digest_of(file: Path) -> bytes:
    """A file's SHA-256. Line endings don't count, since a checkout may change them."""
    digest, rest = hashlib.sha256(), b""
    with file.open("rb") as stream:
        while block := stream.read(2**20):
            block = rest + block
            rest = b"\r" if block.endswith(b"\r") else b""
            digest.update(block.removesuffix(rest).replace(b"\r\n", b"\n"))
    digest.update(rest)
    return digest.digest()


def _plain(path: str) -> Path:
    """Absolute and with no `..`, so that a file has one name."""
    return Path(os.path.abspath(path))


def _is_in_package(file: Path) -> bool:
    return (file.parent / "__init__.py").is_file()


def _root_of(file: Path) -> Path:
    """The folder of the top-level package that a file is in, or else the file."""
    while _is_in_package(file):
        file = file.parent
    return file


def _modules_imported_by(scan: Scan) -> Iterator[Path]:
    for dots, name in scan.imports:
        yield from _module_files(dots, name, scan.file)
    if scan.names & {"import_module", "__import__", "spec_from_file_location", "run_path"}:
        yield from filter(is_data, scan.file.parent.glob("*.py"))  # The name may be any of these.


def _module_files(dots: int, name: str, importer: Path) -> Iterator[Path]:
    """The files that an import would run, found without running them."""
    top = name.partition(".")[0]
    if dots:
        folder = importer.parents[min(dots, len(importer.parents)) - 1]
    elif top not in sys.stdlib_module_names:
        folder = _folder_with(top) or importer.parent  # A script imports its neighbours.
    else:
        return
    yield from files_of_module(folder, name)


def files_of_module(folder: Path, name: str) -> Iterator[Path]:
    """The files under a folder that importing a dotted name from there would run."""
    for part in name.split("."):
        folder /= part
        yield from filter(Path.is_file, (folder / "__init__.py", folder.with_name(f"{part}.py")))


@cache
def _folder_with(module: str) -> Path | None:
    for folder in map(_plain, sys.path):
        if (folder / f"{module}.py").is_file() or (folder / module).is_dir():
            return folder
    return None


def _versions_of(module: str) -> list[str]:
    with suppress(importlib.metadata.PackageNotFoundError):
        return [importlib.metadata.version(module)]  # Most have the name of their module.
    return [importlib.metadata.version(name) for name in _distributions().get(module, ())]


_distributions = cache(importlib.metadata.packages_distributions)
