"""Digests of what a result depends on: settings, code and library versions."""

import ast
import hashlib
import json
import sys
from collections.abc import Iterator
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

import yaml

PACKAGE = Path(__file__).parents[1]
DISTRIBUTIONS = {"sklearn": "scikit-learn", "yaml": "pyyaml"}
"""The libraries that are installed under another name than they are imported by."""
PLUMBING = {"platformdirs", "pooch", "pydantic", "pydantic_core", "threadpoolctl", "yaml"}
"""The libraries whose version cannot change a result."""
_ENVIRONMENT: list[str] = []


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
            pending += _scan(path).imports if (path := _source(name)) else []
    return reached


def edited(*modules: str) -> list[Path]:
    """The files behind these modules' digest whose code has changed since it was made."""
    return [path for path in _sources_behind(*modules) if _scan(path).is_outdated(path)]


def use_versions_of(environment: Path) -> None:
    """Have digests stand for the libraries of a conda environment, not of this interpreter."""
    _ENVIRONMENT[:] = yaml.safe_load(environment.read_bytes())["dependencies"]
    _fingerprint.cache_clear()
    code_digest.cache_clear()


def conda_pins() -> list[str]:
    """The packages of the conda environment that the jobs run in, if they do."""
    return list(map(str, _ENVIRONMENT))


def is_absent(library: str) -> bool:
    """Whether the jobs would not find it."""
    return _fingerprint(library) == "absent"


@cache
def _fingerprint(name: str) -> str:
    if path := _source(name):
        return _scan(path).digest
    if _ENVIRONMENT:
        return digest(_ENVIRONMENT)
    try:
        return metadata.version(DISTRIBUTIONS.get(name, name))
    except metadata.PackageNotFoundError:
        return "absent"


@cache
def _sources_behind(*modules: str) -> list[Path]:
    return sorted(filter(None, map(_source, imported_by(*modules))))


@cache
def _source(name: str) -> Path | None:
    package, *parts = name.split(".")
    path = PACKAGE.joinpath(*parts).with_suffix(".py")
    return path if package == PACKAGE.name and path.is_file() else None


class _Scan(NamedTuple):
    digest: str
    imports: list[str]
    modified: int

    def is_outdated(self, path: Path) -> bool:
        try:
            touched = path.stat().st_mtime_ns != self.modified
            return touched and _scan.__wrapped__(path).digest != self.digest
        except (OSError, SyntaxError):
            return True


@cache
def _scan(path: Path) -> _Scan:
    modified = path.stat().st_mtime_ns
    tree = ast.parse(path.read_bytes())
    names = list(_prune_and_list_imports(tree))
    libraries = {name.partition(".")[0] for name in names}
    libraries -= {PACKAGE.name, *sys.stdlib_module_names, *PLUMBING}
    return _Scan(digest(ast.dump(tree)), [*filter(_source, names), *libraries], modified)


def _prune_and_list_imports(node: ast.AST) -> Iterator[str]:
    """Drop docstrings, and imports that only a type checker follows. Expressions hold neither."""
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        yield str(node.module)
        yield from (f"{node.module}.{alias.name}" for alias in node.names)
    for field in ("body", "orelse", "finalbody", "handlers", "cases"):
        if block := getattr(node, field, None):
            block[:] = [kept for statement in block for kept in _what_runs(statement)]
            for statement in block:
                yield from _prune_and_list_imports(statement)


def _what_runs(statement: ast.stmt) -> list[ast.stmt]:
    match statement:
        case ast.Expr(value=ast.Constant()):
            return []
        case ast.If(test=ast.Name(id="TYPE_CHECKING")):
            return statement.orelse
    return [statement]
