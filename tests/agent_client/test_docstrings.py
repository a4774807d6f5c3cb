"""Every public class, method and function, as docs/client.md lists them, explains itself."""

import ast
import inspect
import re
import textwrap
from importlib import import_module
from pathlib import Path

import pytest

import agent_client

ROOT = Path(agent_client.__file__).parent
Function = ast.FunctionDef | ast.AsyncFunctionDef
# The classes that users call, whose docstrings must also name each argument.
CALLED = (
    *("Client", "AsyncClient", "Episode", "AsyncEpisode", "Rollout", "AsyncRollout", "Curriculum"),
    *("ScoreRange", "DeskgymEnv", "DeskgymVectorEnv", "ToolEnvironment"),
)

# The public modules outside the client, each with its public names if those are not its `__all__`.
OTHER_MODULES = {
    "deskgym.authoring": None,
    "deskgym.hosting": None,
    "deskgym_office": None,
    "deskgym_books": None,
    "deskgym_tools.agents": ["Agent", "Turn"],
    "deskgym_tools.local_ray": None,
    "deskgym_tools.programs": None,
    "deskgym.model_servers.reasoning": ["said"],
    "deskgym.model_servers.dialects": ["Response"],
}
# The modules whose docstrings must also name each argument.
EXPLAIN_ARGUMENTS = ("deskgym.authoring", "deskgym.hosting")


def exported():
    """The names in any `__all__`, and the bases that lend them members."""
    names = {"Handle", "Calls", "_Play", "ResetOptions", "Options", "Settings"}
    for file in ROOT.rglob("*.py"):
        for node in ast.parse(file.read_text()).body:
            if isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) == "__all__":
                names.update(ast.literal_eval(node.value))
    return names


EXPORTS = exported()


def faults(source, exports, is_public_module=True):
    found = []
    for node in ast.parse(source).body:
        if not isinstance(node, ast.ClassDef | Function):
            continue
        is_exported = node.name in exports
        if not (is_exported or (is_public_module and not node.name.startswith("_"))):
            continue
        found += fault_of(node, node.name, is_exported and isinstance(node, Function))
        for member in node.body if isinstance(node, ast.ClassDef) else ():
            if isinstance(member, Function) and not member.name.startswith("_"):
                found += fault_of(member, f"{node.name}.{member.name}", node.name in CALLED)
    return found


def fault_of(node, name, names_its_arguments):
    if any(ast.unparse(each) == "overload" for each in node.decorator_list):
        return []
    docstring = ast.get_docstring(node)
    if not docstring:
        return [f"{name} has no docstring"]
    if not names_its_arguments:
        return []
    arguments = [each.arg for each in (*node.args.args, *node.args.kwonlyargs)]
    unnamed = [
        each
        for each in arguments
        if each not in ("self", "cls") and not re.search(rf"`{each}\b|\b{each}:", docstring)
    ]
    return [f"{name} does not explain {each}" for each in unnamed]


@pytest.mark.parametrize("file", sorted(ROOT.rglob("*.py")), ids=lambda file: file.stem)
def test_no_docstring_is_missing(file):
    is_public = file.name == "__init__.py" or not file.name.startswith("_")
    assert faults(file.read_text(), EXPORTS, is_public) == []


def public_objects(module_name):
    """The public classes and functions of a module, with the project's classes that they extend."""
    module, found = import_module(module_name), {}
    for name in OTHER_MODULES[module_name] or module.__all__:
        value = getattr(module, name)
        if inspect.isclass(value):
            found |= {base: None for base in value.__mro__ if base.__module__.startswith("deskgym")}
        elif inspect.isfunction(value):
            found[value] = None
    return list(found)


def faults_of_object(value, names_its_arguments):
    node = ast.parse(textwrap.dedent(inspect.getsource(value))).body[0]
    if isinstance(node, Function):
        return fault_of(node, node.name, names_its_arguments)
    found = [] if node.name.startswith("_") else fault_of(node, node.name, False)
    for member in node.body:
        if isinstance(member, Function) and not member.name.startswith("_"):
            found += fault_of(member, f"{node.name}.{member.name}", names_its_arguments)
    return found


@pytest.mark.parametrize("module_name", OTHER_MODULES)
def test_no_docstring_is_missing_in_the_other_packages(module_name):
    objects, is_strict = public_objects(module_name), module_name in EXPLAIN_ARGUMENTS
    assert objects
    assert [fault for value in objects for fault in faults_of_object(value, is_strict)] == []


def test_every_module_that_the_manual_calls_public_is_checked():
    section = (ROOT.parent / "docs" / "client.md").read_text().partition("## What is public")[2]
    assert set(re.findall(r"`(deskgym[\w.]+)`", section)) == set(OTHER_MODULES)


def test_a_missing_docstring_is_found_in_an_imported_class():
    class Bare:
        def method(self):
            pass

    assert faults_of_object(Bare, False) == [
        "Bare has no docstring",
        "Bare.method has no docstring",
    ]


def test_a_missing_docstring_or_argument_is_found():
    source = 'class Client:\n def a(self): pass\n def b(self, x, y):\n  """Takes `x`."""'
    assert faults(source, {"Client"}) == [
        "Client has no docstring",
        "Client.a has no docstring",
        "Client.b does not explain y",
    ]
