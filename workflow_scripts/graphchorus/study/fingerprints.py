"""Digests of what a result depends on: settings, code and library versions."""

import ast
import hashlib
import json
import sys
from collections.abc import Iterator
from functools import cache
from importlib import metadata
from pathlib import Path

PACKAGE = Path(__file__).parents[1]
DISTRIBUTIONS = {"sklearn": "scikit-learn", "yaml": "pyyaml"}
"""The libraries that are installed under another name than they are imported by."""
PLUMBING = {"platformdirs", "pooch", "pydantic", "pydantic_core", "threadpoolctl", "yaml"}
"""The libraries whose version cannot change a result."""


def digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]


@cache
def code_digest(*modules: str) -> str:
    """A digest of these modules and all they import, blind to comments, docstrings and layout."""
    return digest({name: _fingerprint(name) for name in imported_by(*modules)})


def imported_by(*modules: str) -> set[str]:
    """These modules, the ones of ours that they reach, and the libraries that any of them use."""
    reached, pending = set(), list(modules)
    while pending:
        if (name := pending.pop()) not in reached:
            reached.add(name)
            pending += _scan(name)[1] if _source(name) else []
    return reached


@cache
def _fingerprint(name: str) -> str:
    if _source(name):
        return _scan(name)[0]
    try:
        return metadata.version(DISTRIBUTIONS.get(name, name))
    except metadata.PackageNotFoundError:
        return "absent"


@cache
def _source(name: str) -> Path | None:
    package, *parts = name.split(".")
    path = PACKAGE.joinpath(*parts).with_suffix(".py")
    return path if package == PACKAGE.name and path.is_file() else None


@cache
def _scan(module: str) -> tuple[str, list[str]]:
    source = _source(module)
    assert source is not None
    tree = _KeepWhatRuns().visit(ast.parse(source.read_bytes()))
    names = list(_imported_names(tree))
    libraries = {name.partition(".")[0] for name in names}
    libraries -= {PACKAGE.name, *sys.stdlib_module_names, *PLUMBING}
    return digest(ast.dump(tree)), [*filter(_source, names), *libraries]


def _imported_names(tree: ast.AST) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield str(node.module)
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


class _KeepWhatRuns(ast.NodeTransformer):
    """Drops docstrings, and imports that only a type checker follows."""

    def visit_Expr(self, node: ast.Expr) -> ast.AST | None:
        return None if isinstance(node.value, ast.Constant) else node

    def visit_If(self, node: ast.If) -> ast.AST | list[ast.stmt]:
        only_for_types = isinstance(node.test, ast.Name) and node.test.id == "TYPE_CHECKING"
        return node.orelse if only_for_types else self.generic_visit(node)
