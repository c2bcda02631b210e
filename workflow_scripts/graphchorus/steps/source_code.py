"""The part of a module's code that can change a result.

Comments, docstrings and layout cannot. Nor can the text of an error, a `description` of ours, or a
function of `GraphStats`, which only planning calls: cost estimates are such functions. What only
those use goes with them, if it is an import or has a private name.
"""

import ast
import hashlib
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from importlib.util import resolve_name
from pathlib import Path
from typing import NamedTuple

from graphchorus.common.caches import usual_cache
from graphchorus.common.files import load_json, save_json

_NAMES = re.compile(r"Name\(id='(\w+)', ctx=Load")


class Scan(NamedTuple):
    digest: str
    imports: list[str]
    """The modules that it imports, and `module.name` for each name imported from one."""
    modified: int


def scan(path: Path, module: str) -> Scan:
    """Parsing would take most of the planning, so each text's result is kept in the cache."""
    modified, source = path.stat().st_mtime_ns, path.read_bytes()
    package = module if path.stem == "__init__" else module.rpartition(".")[0]
    record = _records() / hashlib.sha256(f"{module} {package} ".encode() + source).hexdigest()
    with suppress(OSError, ValueError, TypeError):
        digest, imports = load_json(record)
        return Scan(digest, imports, modified)
    found = _parsed(source, module, package)
    with suppress(OSError):
        save_json(record, found)
    return Scan(*found, modified)


@cache
def _records() -> Path:
    rules = sys.version.encode() + Path(__file__).read_bytes()
    return usual_cache() / f"scans-{hashlib.sha256(rules).hexdigest()[:16]}"


def _parsed(source: bytes, module: str, package: str) -> tuple[str, list[str]]:
    tree = ast.parse(source)
    dropped: list[ast.AST] = []
    _prune(tree, dropped, ours=module.startswith("graphchorus."))
    kept = {statement: ast.dump(statement) for statement in tree.body}
    while dropped:
        orphans = {name for node in dropped for name in _NAMES.findall(ast.dump(node))}
        orphans -= set(_NAMES.findall("".join(kept.values())))
        dropped = [statement for statement in kept if _defined(statement) in orphans]
        kept = {statement: text for statement, text in kept.items() if statement not in dropped}
    imports = [name for statement in kept for name in _imports(statement, package)]
    return hashlib.sha256("".join(kept.values()).encode()).hexdigest(), imports


def _blocks(node: ast.AST) -> Iterator[list[ast.stmt]]:
    for field in ("body", "orelse", "finalbody", "handlers", "cases"):
        if block := getattr(node, field, None):
            yield block


def _prune(node: ast.AST, dropped: list[ast.AST], ours: bool) -> None:
    for block in _blocks(node):
        block[:] = [kept for statement in block for kept in _what_runs(statement, dropped, ours)]
        for statement in block:
            _prune(statement, dropped, ours)


def _what_runs(statement: ast.stmt, dropped: list[ast.AST], ours: bool) -> list[ast.stmt]:
    match statement:
        case ast.Expr(value=ast.Constant()):
            return []
        case ast.If(test=ast.Name(id="TYPE_CHECKING")):
            return statement.orelse
        case ast.ImportFrom(module=module, names=names, level=level):
            return [ast.ImportFrom(module, [name], level) for name in names]
        case ast.Raise(exc=ast.Call(func=kind) as call):
            dropped.append(call)
            return [ast.Raise(kind, None)]
        case ast.FunctionDef(name=name, args=arguments):
            kinds = {getattr(argument.annotation, "id", "") for argument in arguments.args}
            if (ours and name == "description") or "GraphStats" in kinds:
                dropped.append(statement)
                return []
    return [statement]


def _defined(statement: ast.stmt) -> str | None:
    """The name that it binds, if no other module can be using that."""
    match statement:
        case ast.ImportFrom(names=[alias]) | ast.Import(names=[alias]):
            return alias.asname or alias.name
        case ast.FunctionDef(name=name) | ast.Assign(targets=[ast.Name(id=name)]):
            return name if name.startswith("_") else None
    return None


def _imports(node: ast.AST, package: str) -> Iterator[str]:
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
        # `import a.b` also gives all that `a` holds.
        yield from (alias.name.partition(".")[0] for alias in node.names if not alias.asname)
    elif isinstance(node, ast.ImportFrom):
        module = resolve_name("." * node.level + (node.module or ""), package)
        yield from (module, f"{module}.{node.names[0].name}")
    for block in _blocks(node):
        for statement in block:
            yield from _imports(statement, package)
