"""Tells from the source whether calls read a variable that only another process may have filled.

`grade` runs in the grader, and a step may run in another worker than its episode's reset did.
Functions are followed by their bare names, and where there is doubt the code is taken to be sound.
"""

import ast
import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

from deskgym.authoring.definition import Definition
from deskgym.authoring.environment import SUBCLASSES
from deskgym.runtime.scan import name_of

# Reading one of these can't fill it, as reading a cache of a library's own class may.
_PLAINLY_EMPTY = re.compile(
    r"None|\{\}|\[\]|''|(collections\.)?"
    r"((dict|list|set|deque|Counter|OrderedDict)\(\)|defaultdict\((int|float|str)\))"
)
_READING_METHODS = ("get", "items", "keys", "values", "count", "index", "copy")
_READING_FUNCTIONS = ("len", "bool", "sum", "any", "all", "min", "max", "sorted", "set", "list")
_METHODS = ("generate", "size", "start", "tools", "after_step", "on_end", "grade", "solve")
_AT_IMPORT = "<module>"  # Any call may make a late import, and so run these statements.
_SAME_CLASS = ("self", "cls", "type(self)", "self.__class__")


class EmptyReads:
    def __init__(self, definition: Definition, modules: Iterable[ast.Module]) -> None:
        tools = {tool.attribute for tool in definition.tools.values()}
        self._entries = {*_METHODS, *tools}
        self._of_steps = {"tools", "after_step", "on_end", *tools}
        if definition.is_live:  # Its steps run where its `start` did.
            self._of_steps.add("start")
        bases = {base.__name__ for base in definition.cls.__mro__}
        self._other_classes = {cls.__name__ for cls in SUBCLASSES} - bases
        self._named: defaultdict[str, list[ast.AST]] = defaultdict(list)  # functions and values
        for module in modules:
            self._add_definitions(module)

    def reader_of(self, variable: str) -> str | None:
        """What may find a variable such as `shop.ANSWERS` empty, though a call has filled it."""
        owner, name = variable.split(".")[-2:]
        values = [ast.unparse(value) for value in self._named.get(name, ())]
        if len(values) != 1 or not _PLAINLY_EMPTY.fullmatch(values[0]):
            return None
        for reader, methods in (("`grade`", {"grade"}), ("a step", self._of_steps)):
            reached = [list(ast.walk(each)) for each in self._reached_from(methods)]
            reading = [it for it in reached if any(_is_variable(node, owner, name) for node in it)]
            if not all(self._has_fallback(nodes, name) for nodes in reading):
                may_run = _nodes_in(self._reached_from(methods | self._unnamed))
                if not _may_fill(may_run, name, is_none=values[0] == "None"):
                    return reader
        return None

    def _has_fallback(self, nodes: list[ast.AST], name: str) -> bool:
        """Whether this code can work out what others store there, as `KEY.get(k) or solve(k)` can.

        It must call the same function as they do, on the key or the instance alone.
        """
        makers = self._makers_of(name) & self._named.keys()
        keys = {ast.unparse(key) for node in nodes for key in _keys_looked_up(node, name)}
        return any(
            all(text in keys or text.startswith("self.instance") for text in _arguments_of(node))
            for node in nodes
            if isinstance(node, ast.Call) and name_of(node.func) in makers
        )

    def _makers_of(self, name: str) -> set[str]:
        """The functions whose results are stored in the variable, at once or by way of another."""
        others = [value.id for value in self._assigned[name] if isinstance(value, ast.Name)]
        values = [value for each in (name, *others) for value in self._assigned[each]]
        return {name_of(value.func) for value in values if isinstance(value, ast.Call)}

    @cached_property
    def _assigned(self) -> defaultdict[str, list[ast.expr]]:
        """What is stored in each variable, or in an entry of it."""
        assigned: defaultdict[str, list[ast.expr]] = defaultdict(list)
        for node in _nodes_in(self._definitions_of(self._named)):
            if isinstance(node, ast.Assign):
                for target in node.targets:
                    holder = target.value if isinstance(target, ast.Subscript) else target
                    assigned[name_of(holder)].append(node.value)
        return assigned

    @cached_property
    def _unnamed(self) -> set[str]:
        """Python or a library may call a function that nothing names, such as a validator."""
        return self._named.keys() - self._entries - self._names_used(self._named)

    def _add_definitions(self, scope: ast.AST) -> None:
        for node in ast.iter_child_nodes(scope):
            if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
                self._named[node.name].append(node)
            elif isinstance(node, ast.Assign | ast.AnnAssign) and node.value:
                for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
                    if isinstance(target, ast.Name):
                        self._named[target.id].append(node.value)
                    else:
                        self._named[_AT_IMPORT].append(node)
            elif isinstance(node, ast.Expr):
                self._named[_AT_IMPORT].append(node)
            elif not (isinstance(node, ast.ClassDef) and node.name in self._other_classes):
                self._add_definitions(node)

    def _definitions_of(self, names: Iterable[str]) -> list[ast.AST]:
        return [each for name in names for each in self._named.get(name, ())]

    def _names_used(self, names: Iterable[str]) -> set[str]:
        """A field often has the name of a tool, so an entry counts only where it is called."""
        nodes = _nodes_in(self._definitions_of(names))
        called = {name_of(node.func) for node in nodes if isinstance(node, ast.Call)}
        return called | (set(map(name_of, nodes)) - self._entries)

    def _reached_from(self, names: set[str]) -> list[ast.AST]:
        reached: set[str] = set()
        while names:
            reached |= names
            names = self._names_used(names) - reached
        return self._definitions_of(reached)


def _nodes_in(definitions: list[ast.AST]) -> list[ast.AST]:
    return [node for each in definitions for node in ast.walk(each)]


def _keys_looked_up(node: ast.AST, name: str) -> list[ast.expr]:
    match node:
        case ast.Subscript() if name_of(node.value) == name:
            return [node.slice]
        case ast.Call(func=ast.Attribute(value=holder, attr="get")) if name_of(holder) == name:
            return node.args[:1]
    return []


def _arguments_of(call: ast.Call) -> list[str]:
    return [ast.unparse(each) for each in (*call.args, *(it.value for it in call.keywords))]


def _is_variable(node: ast.AST, owner: str, name: str) -> bool:
    if isinstance(node, ast.Attribute):
        return node.attr == name and ast.unparse(node.value) in (owner, *_SAME_CLASS)
    return isinstance(node, ast.Name) and node.id == name


def _may_fill(nodes: list[ast.AST], name: str, is_none: bool) -> bool:
    only_read = {part for node in nodes for part in _parts_only_read(node)}
    for node in nodes:
        match node:
            case ast.Name(ctx=use) | ast.Attribute(ctx=use) if name_of(node) == name:
                if isinstance(use, ast.Store) or not (is_none or node in only_read):
                    return True
            case ast.arg(arg=text) | ast.Constant(value=text) if text == name:
                return True  # An argument hides the variable, or `setattr` may set it.
    return False


def _parts_only_read(node: ast.AST) -> list[ast.AST]:
    match node:
        case ast.Subscript(ctx=ast.Load()):
            return [node.value]
        case ast.Attribute() if node.attr in _READING_METHODS:
            return [node.value]
        case ast.Call(func=ast.Name(id=function)) if function in _READING_FUNCTIONS:
            return list(node.args)
        case ast.Compare() | ast.UnaryOp() | ast.If() | ast.For() | ast.comprehension():
            return list(ast.iter_child_nodes(node))
        case ast.IfExp():
            return [node.test]
    return []
