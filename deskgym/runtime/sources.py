"""What there is to load. A source is one file, package, module or entry point."""

import os
from collections.abc import Iterator
from importlib.metadata import entry_points
from pathlib import Path
from typing import Literal, NamedTuple

from deskgym.authoring.mistakes import Mistake
from deskgym.errors import SetupError

GROUP = "deskgym.environments"
# How the names of our own packages' scenarios begin.
_OUR_PREFIXES = {"deskgym_books": "books/", "deskgym_office": "office/"}


class Source(NamedTuple):
    kind: Literal["file", "package", "module", "installed"]
    target: str
    """A file's or a package's absolute path, a module's name, or an entry point's value."""
    label: str
    """The entry of `--environments` that it came from, or the entry point's name."""

    def may_have(self, scenario: str) -> bool:
        """As far as that is known without loading it."""
        return scenario.startswith(_OUR_PREFIXES.get(self.target, ""))


def named_sources(setting: str) -> list[Source]:
    """Those of `--environments`. Raises `SetupError` for an entry that can't be one."""
    found: dict[str, Source] = {}
    for entry in filter(None, (part.strip() for part in setting.split(","))):
        sources = list(_sources_in(entry))
        if not sources:
            raise no_scenarios(entry)
        for source in sources:
            found.setdefault(source.target, source)
    return list(found.values())


def installed_sources() -> list[Source]:
    points = sorted(entry_points(group=GROUP), key=lambda point: point.name)
    return [Source("installed", point.value, point.name) for point in points]


def modules_in(folder: Path) -> list[Path]:
    """A folder's modules, and the `__init__.py` of its packages, but for tests and hidden ones."""
    files = sorted([*folder.glob("*.py"), *folder.glob("*/__init__.py")])
    return [file for file in files if file.is_file() and _is_wanted(file.relative_to(folder))]


def no_scenarios(entry: str) -> SetupError:
    return Mistake.at(entry, "it has no subclass of Environment with a `name`")


def name_taken(name: str, version: int, place: str, first_place: str) -> SetupError:
    text = f"{first_place} has the name {name} and version {version} already: change one of them"
    return Mistake.at(place, text)


def _sources_in(entry: str) -> Iterator[Source]:
    path = Path(os.path.abspath(os.path.expanduser(entry)))
    if (path / "__init__.py").is_file():
        yield Source("package", str(path), entry)
    elif path.is_dir():
        for file in modules_in(path):
            yield Source("file", str(file), entry)
    elif path.is_file():
        if path.suffix != ".py":
            raise Mistake.at(entry, "an environment's file must end in .py")
        yield Source("file", str(path), entry)
    elif all(part.isidentifier() for part in entry.split(".")) and path.suffix != ".py":
        yield Source("module", entry, entry)
    else:
        raise SetupError(f"--environments: there is no file or folder {entry}")


def _is_wanted(file: Path) -> bool:
    name = file.parts[0].removesuffix(".py")
    is_test = name.startswith("test_") or name.endswith("_test") or name in ("tests", "conftest")
    return not (is_test or name.startswith((".", "_")) or name == "setup")
