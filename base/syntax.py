"""Hashes of one Python file's syntax tree.

Comments, docstrings, descriptions in schemas and layout do not count, and neither does the
version of Python.
"""

import ast
from collections.abc import Iterator
from typing import Any, NamedTuple

from cgtatlas.base.digest import digest_of

_DESCRIPTION_ARGUMENT = {"Column": 2, "Table": 1}
_TYPING_MODULES = ("__future__", "collections.abc", "numpy.typing", "typing")


class Syntax(NamedTuple):
    digest: str
    untyped_digest: str
    """The same without type annotations."""
    imports: list[str]
    """Every name that may be a module which the file imports. Relative ones keep their dots."""


def syntax_of(source: bytes, filename: str) -> Syntax:
    tree = ast.parse(source, filename)
    _drop_descriptions(tree)
    digest, imports = digest_of(_outline(tree)), sorted(set(_imports(tree)))
    return Syntax(digest, digest_of(_outline(_WithoutTypes().visit(tree))), imports)


def _is_docstring(node: Any) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def _is_for_type_checkers(node: Any) -> bool:
    return isinstance(node, ast.If) and getattr(node.test, "id", None) == "TYPE_CHECKING"


def _outline(node: Any) -> Any:
    if isinstance(node, list):
        return [_outline(n) for n in node if not (_is_docstring(n) or _is_for_type_checkers(n))]
    if isinstance(node, ast.Constant):
        return ascii(node.value)
    if not isinstance(node, ast.AST):
        return node
    fields = {name: _outline(value) for name, value in ast.iter_fields(node)}
    # Later Pythons add fields, which are empty for code that earlier ones accept.
    return [type(node).__name__, {name: value for name, value in fields.items() if value}]


def _drop_descriptions(tree: ast.Module) -> None:
    # Someone else's `Table` may take an argument that matters in that place.
    ours = {
        alias.name: _DESCRIPTION_ARGUMENT[alias.name]
        for node in tree.body
        if isinstance(node, ast.ImportFrom) and (node.module or "").split(".")[0] == "cgtatlas"
        for alias in node.names
        if alias.asname is None and alias.name in _DESCRIPTION_ARGUMENT
    }
    for node in ast.walk(tree) if ours else ():
        if not isinstance(node, ast.Call):
            continue
        if place := ours.get(getattr(node.func, "id", "")):
            del node.args[place : place + 1]
            node.keywords = [word for word in node.keywords if word.arg != "description"]


class _WithoutTypes(ast.NodeTransformer):
    def visit_arg(self, node: ast.arg) -> ast.AST:
        return ast.arg(node.arg)

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        node.returns = None
        return self.generic_visit(node)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST | None:
        return ast.Assign([node.target], node.value, lineno=0) if node.value else None

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.AST:
        # In a class body an annotation declares a field, so it stays.
        node.body = [n if isinstance(n, ast.AnnAssign) else self.visit(n) for n in node.body]
        return node

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.AST | None:
        return None if node.module in _TYPING_MODULES else node


def _imports(node: ast.AST) -> Iterator[str]:
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        base = "." * node.level + (node.module or "")
        yield base
        yield from (f"{base}{'.' if node.module else ''}{alias.name}" for alias in node.names)
    elif not _is_for_type_checkers(node):
        for child in ast.iter_child_nodes(node):
            yield from _imports(child)
