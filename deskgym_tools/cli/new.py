"""`deskgym new`"""

import keyword
import re
import sys
from importlib.metadata import packages_distributions
from importlib.resources import files
from pathlib import Path
from string import Template
from typing import Annotated

import typer

from deskgym.errors import SetupError, quoted


def new(
    name: Annotated[str, typer.Argument(help="The scenario's name, such as shop/restock.")],
    folder: Annotated[Path, typer.Option(help="Where to write the files.")] = Path(),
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
    targets = {"environment": folder / f"{module}.py", "test": folder / f"test_{module}.py"}
    for path in targets.values():
        if path.exists():
            raise SetupError(f"{path} is there already: choose another name or --folder")
    folder.mkdir(parents=True, exist_ok=True)
    for kind, path in targets.items():
        template = files("deskgym_tools") / "templates" / f"{kind}.py.txt"
        path.write_text(Template(template.read_text("utf-8")).substitute(blanks), "utf-8")
    file, test = targets.values()
    print(f"Wrote {file} and {test}. Next:\n")
    print(f"  deskgym check {file}")
    print(f"  deskgym eval --environments {file} --seeds 0-19")
    print(f"  pytest {test}")
