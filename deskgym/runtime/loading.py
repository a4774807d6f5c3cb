"""Imports one source, in its template, and finds the scenarios in it."""

import importlib
import importlib.util
import os
import pkgutil
import sys
import traceback
from collections.abc import Collection
from pathlib import Path
from types import ModuleType

from deskgym.authoring.definition import Definition, definition_of, is_scenario
from deskgym.authoring.environment import SUBCLASSES
from deskgym.authoring.mistakes import Mistake, Place, first_line
from deskgym.errors import SetupError, quoted
from deskgym.runtime.sources import Source, modules_in, name_taken

_OURS = os.path.join(Path(__file__).parents[1], "")


class Loaded:
    """Raises `SetupError` for a mistake in the source."""

    def __init__(self, source: Source, installed: Collection[str]) -> None:
        """`installed` names the top-level packages that are sources of their own."""
        self.definitions: list[Definition] = []
        try:
            self.module = _import(source)
            scenarios = [cls for cls in SUBCLASSES if is_scenario(cls)]
            others = set(installed) - {self.module.__name__.partition(".")[0]}
            for cls in scenarios:
                if cls.__module__.partition(".")[0] not in others:
                    self._add(definition_of(cls))
        except SetupError:
            raise
        except BaseException as error:
            raise _import_mistake(source.label, error) from None
        self.has_scenarios = bool(scenarios)

    def is_own(self, definition: Definition) -> bool:
        """Whether the class is written in the source, and not only imported by it."""
        return f"{definition.cls.__module__}.".startswith(f"{self.module.__name__}.")

    def _add(self, new: Definition) -> None:
        for old in self.definitions:
            if (old.name, old.version) == (new.name, new.version):
                raise name_taken(new.name, new.version, str(new.place), str(old.place))
        self.definitions.append(new)


def _import(source: Source) -> ModuleType:
    if source.kind == "installed":
        target = source.target.partition("[")[0].strip()
        pkgutil.resolve_name(target)
        return importlib.import_module(target.partition(":")[0])
    path = Path(source.target)
    if source.kind == "module":
        _add_to_path(Path.cwd())
        return importlib.import_module(source.target)
    if source.kind == "file":
        return _import_file(path)
    package = _import_file(path / "__init__.py")
    for file in modules_in(path):
        _import_file(file)
    return package


def _add_to_path(*folders: Path) -> None:
    """After the standard library, so that a file such as email.py hides nothing."""
    sys.path += [folder for folder in dict.fromkeys(map(str, folders)) if folder not in sys.path]


def _import_file(file: Path) -> ModuleType:
    """Under the name that its neighbours import it by, so that it is loaded only once."""
    top = file.parent if file.name == "__init__.py" else file
    names = [top.name.removesuffix(".py")]
    while (top.parent / "__init__.py").is_file():
        top = top.parent
        names.insert(0, top.name)
    _add_to_path(top.parent, Path.cwd())  # Its neighbours come before the current folder's files.
    origin = top / "__init__.py" if top.is_dir() else top
    # Another module may have that name, such as the standard library's `calendar`.
    while not _is_at(names[0], origin):
        names[0] = "_" + names[0].replace(".", "_")
        if names[0] not in sys.modules:
            spec = importlib.util.spec_from_file_location(names[0], origin)
            assert spec
            assert spec.loader
            module = sys.modules[names[0]] = importlib.util.module_from_spec(spec)
            spec.loader.exec_module(module)
    return importlib.import_module(".".join(names))


def _is_at(name: str, origin: Path) -> bool:
    spec = None if "." in name or name == "__main__" else importlib.util.find_spec(name)
    return bool(spec and spec.origin and Path(spec.origin).resolve() == origin.resolve())


def _import_mistake(source: str, error: BaseException) -> SetupError:
    """One line, with the last place in the author's own code."""
    text = f"{type(error).__name__}: {first_line(error)}"
    if isinstance(error, SyntaxError) and error.filename:
        return Mistake.at(Place(error.filename, error.lineno or 1), f"SyntaxError: {error.msg}")
    libraries = (_OURS, sys.prefix, sys.base_prefix, "<")
    frames = traceback.extract_tb(error.__traceback__)
    if own := [frame for frame in frames if not frame.filename.startswith(libraries)]:
        return Mistake.at(Place(own[-1].filename, own[-1].lineno or 1), text)
    if isinstance(error, ModuleNotFoundError) and f"{source}.".startswith(f"{error.name}."):
        return SetupError(f"--environments: there is no file, folder or module {quoted(source)}")
    return Mistake.at(source, text)
