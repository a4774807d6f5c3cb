"""Every public class, method and function of the client explains itself in an editor."""

import ast
import re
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


def test_a_missing_docstring_or_argument_is_found():
    source = 'class Client:\n def a(self): pass\n def b(self, x, y):\n  """Takes `x`."""'
    assert faults(source, {"Client"}) == [
        "Client has no docstring",
        "Client.a has no docstring",
        "Client.b does not explain y",
    ]
