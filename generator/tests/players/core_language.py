"""Holds the files that are named to the Python that the smallest MicroPython builds have.

The Unix port has far more, so running a player there does not show this. The lists below were
checked against MicroPython 1.9.2 as the micro:bit V1 configures it, and against the feature level
"core", which the micro:bit V2 and the SAMD21 include. Check anything that you add against both.
"""

import ast
import builtins
import sys

SYNTAX = """
    Module alias ClassDef FunctionDef arguments arg keyword Return Assign AugAssign Expr
    For While If Break Try ExceptHandler Raise
    BoolOp And Or BinOp Add Sub Mult FloorDiv Mod LShift RShift BitOr BitXor BitAnd
    UnaryOp Invert Not USub Compare Eq NotEq Lt LtE Gt GtE Is IsNot In NotIn IfExp
    Call Constant Attribute Subscript Slice Name Load Store List Tuple Dict ListComp GeneratorExp
    comprehension
""".split()
BUILTINS = """
    AttributeError ValueError all bin bool bytes chr divmod enumerate input int isinstance len list
    max min object print range sorted str sum tuple zip
""".split()
METHODS = "append count join lower replace split strip".split()
IMPORTS = ["from random import getrandbits"]

# One of each kind of fault, to show that the check can fail.
FAULTS = [
    'f"{1}"',
    "a: int = 1",
    "(a := 1)",
    "a = [*b]",
    "a = b[::-1]",
    "a = 0.5",
    "a = 1_000",
    "a = property(b)",
    "a.__dict__",
    "a.bit_length()",
    "import typing",
    "def a(b, /): return b",
]


def faults(source: str, own_source: str = "") -> "list[str]":
    """What goes beyond the lists. Attributes that either source defines are allowed."""
    nodes, lines = list(ast.walk(ast.parse(source))), source.encode().splitlines()
    own = set(METHODS)
    for node in nodes + list(ast.walk(ast.parse(own_source))):
        if isinstance(node, (ast.FunctionDef, ast.ClassDef)):
            own.add(node.name)
        elif isinstance(node, (ast.Attribute, ast.Name)) and isinstance(node.ctx, ast.Store):
            own.add(node.attr if isinstance(node, ast.Attribute) else node.id)

    def is_allowed(node: ast.AST) -> bool:
        match node:
            case ast.Name(id=name):
                return name in BUILTINS or not hasattr(builtins, name)
            case ast.Attribute(attr=name):
                return name in own
            case ast.Import() | ast.ImportFrom():
                return ast.unparse(node) in IMPORTS
            case ast.Constant(value=int()):
                return b"_" not in lines[node.lineno - 1][node.col_offset : node.end_col_offset]
            case ast.Constant(value=value):
                return value is None or isinstance(value, (str, bytes))
            case ast.Slice(step=step):
                return step is None
            case ast.arguments(posonlyargs=positional):
                return not positional
        return type(node).__name__ in SYNTAX

    return [ast.unparse(node) for node in nodes if not is_allowed(node)]


def example(source: str) -> str:
    """The program in a player's opening comment."""
    lines = [line[6:] for line in source.splitlines() if line.startswith("#     ")]
    assert lines[0].startswith("import "), lines
    return "\n".join(lines[1:])


for fault in FAULTS:
    assert faults(fault), fault
for path in sys.argv[1:]:
    with open(path, encoding="utf-8") as file:
        player = file.read()
    if found := faults(player) + faults(example(player), player):
        sys.exit(f"{path} goes beyond MicroPython's core: {found}")
print(len(sys.argv) - 1, "players keep to the core language")
