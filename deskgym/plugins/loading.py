"""Imports what `--environments` and the entry points name, and finds the scenarios in it."""

import importlib
import importlib.util
import os
import sys
import traceback
from collections.abc import Callable, Iterator
from functools import partial
from importlib.metadata import entry_points
from pathlib import Path
from types import ModuleType

from deskgym.authoring.definition import Definition, definition_of, is_scenario
from deskgym.authoring.environment import SUBCLASSES
from deskgym.authoring.mistakes import Mistake, Place, first_line
from deskgym.errors import SetupError, quoted

GROUP = "deskgym.environments"
Definitions = dict[tuple[str, int], Definition]

_OURS = os.path.join(Path(__file__).parents[1], "")


class Loaded:
    """A mistake in what the user named raises `SetupError`. An installed package's is only a
    warning, since one that is broken must not take the others with it."""

    def __init__(self, sources: str) -> None:
        self.definitions: Definitions = {}
        self.warnings: list[str] = []
        self._seen: set[type] = set()
        for point in sorted(entry_points(group=GROUP), key=lambda point: point.name):
            try:
                self.definitions = self._with(point.value, point.load)
            except SetupError as error:
                self.warnings.append(f"the installed environment {point.name} failed: {error}")
                self._seen |= SUBCLASSES.keys()
        self.installed = set(self.definitions)
        # Last on the path, so that a file such as email.py hides nothing.
        sys.path.append(os.getcwd())
        for source in filter(None, (part.strip() for part in sources.split(","))):
            before, modules = len(self.definitions), []
            for load in _loaders(source):
                self.definitions = self._with(source, lambda: modules.append(load()))  # noqa: B023
            exposed = [value for m in modules for value in vars(m).values() if is_scenario(value)]
            if len(self.definitions) == before and not exposed:
                raise Mistake.at(source, "it has no subclass of Environment with a `name`")

    def _with(self, source: str, load: Callable[[], object]) -> Definitions:
        definitions = dict(self.definitions)
        try:
            load()
            for cls in [cls for cls in SUBCLASSES if cls not in self._seen and is_scenario(cls)]:
                self._seen.add(cls)
                new = definition_of(cls)
                if (old := definitions.setdefault((new.name, new.version), new)) is not new:
                    raise Mistake.at(
                        new.place,
                        f"{old.place} has the name {new.name} and version {new.version} already:"
                        " change one of them",
                    )
        except SetupError:
            raise
        except BaseException as error:
            raise _import_mistake(source, error) from None
        return definitions


def _loaders(source: str) -> Iterator[Callable[[], ModuleType]]:
    path = Path(source).expanduser().absolute()
    if path.is_dir():
        files = [path / "__init__.py", *sorted([*path.glob("*.py"), *path.glob("*/__init__.py")])]
        for file in dict.fromkeys(files):
            if file.is_file() and (file == files[0] or _is_wanted(file.relative_to(path))):
                yield partial(_import_file, file)
    elif path.is_file():
        if path.suffix != ".py":
            raise Mistake.at(source, "an environment's file must end in .py")
        yield partial(_import_file, path)
    elif all(part.isidentifier() for part in source.split(".")) and path.suffix != ".py":
        yield partial(importlib.import_module, source)
    else:
        raise SetupError(f"--environments: there is no file or folder {source}")


def _is_wanted(file: Path) -> bool:
    name = file.parts[0].removesuffix(".py")
    is_test = name.startswith("test_") or name.endswith("_test") or name in ("tests", "conftest")
    return not (is_test or name.startswith((".", "_")) or name == "setup")


def _import_file(file: Path) -> ModuleType:
    """Under the name that its neighbours import it by, so that it is loaded only once."""
    top = file.parent if file.name == "__init__.py" else file
    names = [top.name.removesuffix(".py")]
    while (top.parent / "__init__.py").is_file():
        top = top.parent
        names.insert(0, top.name)
    if str(top.parent) not in sys.path:
        sys.path.append(str(top.parent))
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
