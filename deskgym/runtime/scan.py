"""What a module's source mentions, wherever in it: in a function that is called late, too."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

# The modes of `open` that write, and the other calls that write a file.
_MODE = re.compile(r"[awx][bt+]*|r[bt]?\+b?")
_WRITER = re.compile(r"^write_(text|bytes)$|FileHandler$|^basicConfig$")
_STARTERS = ("subprocess", "create_subprocess_exec", "create_subprocess_shell", "system")


class Scan:
    def __init__(self, file: Path) -> None:
        self.file, self._source = file, file.read_bytes()
        self.imports: list[tuple[int, str]] = []  # how many dots it starts with, and the name
        self.names: set[str] = set()
        """The names and attributes that it uses."""
        self.texts: set[str] = set()
        """Its string constants."""
        self.lone_texts: set[str] = set()
        """Those that are an argument or a variable's value, and not an entry in some data."""
        self.docstrings: set[str] = set()
        self.reseeded: set[str] = set()
        """The names on which it calls `.seed`."""
        self.reads_history = False
        self._assigned: defaultdict[str, list[ast.expr]] = defaultdict(list)
        self._appended_to: list[ast.expr] = []
        self._read_from: list[ast.expr] = []
        self._written_to: list[ast.expr] = []
        self._types_taken = 0
        for node in ast.walk(self.tree()):
            self._note(node)

    def tree(self) -> ast.Module:
        """Of the file as it was when it was scanned."""
        try:
            return ast.parse(self._source)
        except (SyntaxError, ValueError):  # Such a file is in the package, and nothing imports it.
            return ast.Module([], [])

    @property
    def compares_types(self) -> bool:
        """Whether it takes a value's exact type for more than its name."""
        return self._types_taken > 0

    @property
    def starts_programs(self) -> bool:
        imported = {name.partition(".")[0] for _, name in self.imports}
        return not (self.names | imported).isdisjoint(_STARTERS)

    @property
    def logs(self) -> set[str]:
        """The names of the files that it appends to."""
        return self._names_in(self._appended_to)

    @property
    def only_read(self) -> set[str]:
        """The names, or the ends of the names, of the files that it reads and doesn't write."""
        return self._names_in(self._read_from) - self._names_in(self._written_to)

    def _names_in(self, targets: list[ast.expr]) -> set[str]:
        parts = [part for target in targets for part in ast.walk(target)]
        values = [value for part in parts for value in self._assigned.get(name_of(part), ())]
        parts += [part for value in values for part in ast.walk(value)]
        return {Path(text).name for text in _texts_among(parts)}

    def _note(self, node: ast.AST) -> None:
        if type(node) is ast.Name:
            self.names.add(node.id)
        elif type(node) is ast.Constant and isinstance(node.value, str):
            self.texts.add(node.value)
        elif type(node) is ast.Attribute:
            self.names.add(node.attr)
            self.reads_history |= node.attr == "history" and type(node.value) is ast.Name
            self._types_taken += _takes_type(node)
            self._types_taken -= node.attr == "__name__" and _takes_type(node.value)
        elif type(node) is ast.Call:
            self._note_call(node)
        elif isinstance(node, ast.Assign | ast.AnnAssign) and node.value:
            for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
                if name := name_of(target):
                    self._assigned[name].append(node.value)
            self.lone_texts.update(_texts_among([node.value]))
        elif type(node) is ast.Expr:
            self.docstrings.update(_texts_among([node.value]))
        elif type(node) is ast.arguments:
            self.lone_texts.update(_texts_among([*node.defaults, *node.kw_defaults]))
        elif type(node) is ast.BinOp:
            self.lone_texts.update(_texts_among([node.right]))
        elif type(node) is ast.Import:
            self.imports += [(0, alias.name) for alias in node.names]
        elif type(node) is ast.ImportFrom:
            prefix = f"{node.module}." if node.module else ""
            self.imports += [(node.level, prefix + alias.name) for alias in node.names]

    def _note_call(self, call: ast.Call) -> None:
        texts = _texts_among([*call.args, *(keyword.value for keyword in call.keywords)])
        self.lone_texts.update(texts)
        self._types_taken += _takes_type(call)
        receiver = [call.func.value] if type(call.func) is ast.Attribute else []
        name = name_of(call.func)
        modes = "".join(filter(_MODE.fullmatch, texts)) if name == "open" else ""
        if name == "seed":
            self.reseeded.update(map(name_of, receiver))
        if "a" in modes:
            self._appended_to += [*receiver, *call.args[:1]]
        if modes or _WRITER.search(name):
            self._written_to += [*receiver, *call.args[:1], *(it.value for it in call.keywords)]
        elif name in ("open", "read_text", "read_bytes"):
            self._read_from += [*receiver, *call.args[:1]]


def _takes_type(node: ast.AST) -> bool:
    if type(node) is ast.Call:
        return type(node.func) is ast.Name and node.func.id == "type" and len(node.args) == 1
    return type(node) is ast.Attribute and node.attr == "__class__"


def name_of(node: ast.AST) -> str:
    if type(node) is ast.Name:
        return node.id
    return node.attr if type(node) is ast.Attribute else ""


def _texts_among(nodes: Iterable[ast.AST | None]) -> list[str]:
    constants = (node.value for node in nodes if type(node) is ast.Constant)
    return [value for value in constants if isinstance(value, str)]
