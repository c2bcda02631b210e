"""Digests of what a result depends on: settings, code and library versions."""

import hashlib
import json
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import yaml

from graphchorus.methods.base import Component
from graphchorus.steps.source_code import Scan, scan

PACKAGE = Path(__file__).parents[1]
DISTRIBUTIONS = {"sklearn": "scikit-learn"}
"""Spares the slow search for a library that is installed under another name."""
NO_EFFECT = {
    *("platformdirs", "pooch", "pydantic", "pydantic_core", "threadpoolctl", "tqdm", "yaml"),
    *(
        "graphchorus.common.caches",
        "graphchorus.common.errors",
        "graphchorus.common.notebooks",
        "graphchorus.common.progress",
        "graphchorus.common.progress_bar",
        "graphchorus.common.units",
    ),
    *("graphchorus.methods.costs", "graphchorus.steps.keys"),
}
"""The libraries and the modules that cannot change a result."""
_ENVIRONMENT: list[str] = []


def digest(value: object, default: Callable[[Any], object] | None = None) -> str:
    return hashlib.sha256(json.dumps(value, default=default).encode()).hexdigest()[:16]


@cache
def code_digest(*modules: str) -> str:
    """A digest of the code that these modules run, in themselves and in all that they import."""
    return digest({name: _fingerprint(name) for name in sorted(imported_by(*modules))})


def imported_by(*modules: str) -> set[str]:
    """These modules, those with a source that they reach, and the libraries that any one uses."""
    reached, pending = set(), list(_resolved(modules))
    while pending:
        if (name := pending.pop()) not in reached:
            reached.add(name)
            pending += _imports(name)
    return reached


@cache
def sources(*modules: str) -> dict[str, tuple[str, int, str]]:
    """For each file behind these modules' digest: its module, modification time and digest."""
    files = ((name, path) for name in imported_by(*modules) if (path := _source(name)))
    return {str(path): (name, _scan(name).modified, _scan(name).digest) for name, path in files}


def edited(planned: Mapping[str, Sequence[Any]]) -> Iterator[Path]:
    """Those of the `sources` whose code has changed since."""
    for file, (name, modified, known) in planned.items():
        path = Path(file)
        try:
            if path.stat().st_mtime_ns != modified and scan(path, name).digest != known:
                yield path
        except (OSError, SyntaxError):
            yield path


def use_versions_of(environment: Path) -> None:
    """Have digests stand for the libraries of a conda environment, not of this interpreter."""
    listed = yaml.safe_load(environment.read_bytes())["dependencies"]
    _ENVIRONMENT[:] = [
        pin for own in listed for pin in (own["pip"] if isinstance(own, dict) else [own])
    ]
    _fingerprint.cache_clear()
    code_digest.cache_clear()


def conda_pins() -> list[str]:
    """The packages of the conda environment that the jobs run in, if they do."""
    return list(_ENVIRONMENT)


def is_absent(library: str) -> bool:
    """Whether the jobs would not find it."""
    return _fingerprint(library) == "absent"


@cache
def _fingerprint(name: str) -> str:
    if _source(name):
        return _scan(name).digest
    if _ENVIRONMENT:
        return digest(_ENVIRONMENT)
    try:
        return metadata.version(DISTRIBUTIONS.get(name, name))
    except metadata.PackageNotFoundError:
        providers = metadata.packages_distributions().get(name, ()) if _is_installed(name) else ()
        return " ".join(map(metadata.version, providers)) or "absent"


@cache
def _imports(name: str) -> list[str]:
    return list(_resolved(_scan(name).imports)) if _source(name) else []


def _resolved(names: Sequence[str]) -> Iterator[str]:
    """Modules with a source as they are, and installed libraries by their top name."""
    for name in names:
        top = name.partition(".")[0]
        if not {name, top} & NO_EFFECT and top not in sys.stdlib_module_names:
            yield from [name] if _source(name) else [] if _root(top) else [top]


@cache
def _scan(name: str) -> Scan:
    path = _source(name)
    assert path is not None
    return scan(path, name)


@cache
def _source(name: str) -> Path | None:
    """The file of one of our modules, or of a user's that is not installed."""
    top, *parts = name.split(".")
    if (root := _root(top)) is None:
        return None
    place = root.joinpath(*parts)
    # Our packages' `__init__.py` files hold no logic.
    files = [place.with_suffix(".py"), *[place / "__init__.py"] * (root != PACKAGE)]
    return next(filter(Path.is_file, files), None)


@cache
def _root(top: str) -> Path | None:
    if top == PACKAGE.name:
        return PACKAGE
    place = _place(top)
    # A method's package is followed even where it is installed, as its version may lag its code.
    followed = not _is_installed(top) or top in _packages_of(Component)
    return place if followed else None


def _packages_of(kind: type) -> set[str]:
    return {kind.__module__.partition(".")[0]}.union(*map(_packages_of, kind.__subclasses__()))


def _is_installed(name: str) -> bool:
    place = _place(name.partition(".")[0])
    return place is not None and not {"site-packages", "dist-packages"}.isdisjoint(place.parts)


@cache
def _place(top: str) -> Path | None:
    """A package's folder or a module's file, found without importing it."""
    made_in_memory = top in sys.modules and not getattr(sys.modules[top], "__spec__", None)
    if top == "__main__" or made_in_memory or (spec := find_spec(top)) is None:
        return None
    return Path(next(iter(spec.submodule_search_locations or ()), spec.origin or ""))
