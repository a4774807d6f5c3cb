"""`deskgym new`"""

import keyword
import re
import sys
from importlib.metadata import packages_distributions
from importlib.resources import files
from importlib.util import find_spec
from pathlib import Path
from string import Template
from typing import Annotated, Literal

import typer

from deskgym.errors import SetupError, quoted

Kind = Literal["plain", "live", "workspace", "model", "openenv", "gymnasium", "mcp"]

_KIND_HELP = (
    "plain keeps its state as JSON, live as objects in a process, and workspace as a folder with a"
    " sandbox. model has a customer that a model plays. The others host code for that library."
)
# The file that each of a kind's templates makes.
_FILES = {
    "environment.py.txt": "{}.py",
    "hosted.py.txt": "{}_hosted.py",
    "server.py.txt": "{}_server.py",
    "test.py.txt": "test_{}.py",
}
# The extra of each kind that is named for a library.
_EXTRAS = {"openenv": "openenv", "gymnasium": "gym", "mcp": "mcp"}


def new(
    name: Annotated[str, typer.Argument(help="The scenario's name, such as shop/restock.")],
    folder: Annotated[Path, typer.Option(help="Where to write the files.")] = Path(),
    kind: Annotated[Kind, typer.Option(help=_KIND_HELP)] = "plain",
) -> None:
    """Write a working environment and its test, to start your own from."""
    from deskgym.authoring.definition import name_fault

    name = name.removesuffix(".py")
    if fault := name_fault(name):
        raise SetupError(f"{quoted(name)} can't be a scenario's name: {fault}")
    words = re.findall(r"[A-Za-z0-9]+", name.rpartition("/")[2])
    module = "_".join(words).lower()
    # A test could not import a file that is named like another module, or like a test.
    taken = {*sys.stdlib_module_names, *packages_distributions(), "setup", "conftest", "tests"}
    is_like_a_test = "test" in (words[0].lower(), words[-1].lower())
    if module in taken or is_like_a_test or keyword.iskeyword(module) or module[0].isdigit():
        module = f"my_{module}_env"
    blanks = {
        "name": name,
        "module": module,
        "file": f"{module}.py",
        "class_name": module.title().replace("_", "") + "Task",
    }
    templates = files("deskgym_tools") / "templates" / kind
    targets = {
        template: folder / pattern.format(module)
        for template, pattern in _FILES.items()
        if (templates / template).is_file()
    }
    for path in targets.values():
        if path.exists():
            raise SetupError(f"{path} is there already: choose another name or --folder")
    folder.mkdir(parents=True, exist_ok=True)
    for template, path in targets.items():
        text = (templates / template).read_text("utf-8")
        path.write_text(Template(text).substitute(blanks), "utf-8")
    file, *others, test = targets.values()
    print(f"Wrote {', '.join(map(str, [file, *others]))} and {test}. Next:\n")
    if kind in _EXTRAS and find_spec(kind) is None:
        print(f"  pip install 'deskgym[{_EXTRAS[kind]}]'")
    if kind == "model":
        print("  export DESKGYM_MODELS=customer=MODEL@URL")
    print(f"  deskgym check {file}")
    print(f"  deskgym eval --environments {file} --seeds 0-19")
    print(f"  pytest {test}")
