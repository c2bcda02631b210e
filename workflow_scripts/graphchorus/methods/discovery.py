"""Finding methods by their files' names, so that no registry ties one method to another."""

from functools import cache
from importlib import import_module, metadata
from pathlib import Path
from typing import TypeVar

from graphchorus.common.errors import InputError
from graphchorus.common.user_code import is_reference, load_class
from graphchorus.methods.base import Component

Kind = TypeVar("Kind")

ROLE_FOLDERS = ("embedders", "classifiers", "scorers", "combiners")
PART_FOLDERS = ("heads", "ensembles", "preparations", "adapters")
"""These hold the methods that no config names, since others stand on them."""
ENTRY_POINTS = "graphchorus.methods"
NO_METHOD = (
    "is no method. Name one, or derive a class from graphchorus.LinkScorer, Classifier or Embedder."
    " A torch module goes in `{method: pyg, model: ...}`, and an estimator in `head`."
)


@cache
def method_modules(folders: tuple[str, ...] = ROLE_FOLDERS) -> dict[str, str]:
    """Each method's name and module. A file whose name starts with `_` is shared code."""
    return {
        path.stem: f"graphchorus.methods.{folder}.{path.stem}"
        for folder in folders
        for path in sorted((Path(__file__).parent / folder).glob("[!_]*.py"))
    }


def offered_methods() -> dict[str, str]:
    """The references of those that installed packages offer, by name."""
    points = metadata.entry_points(group=ENTRY_POINTS)
    return {p.name: f"{p.module}:{p.attr}" for p in points if p.name not in method_modules()}


def is_method(name: str) -> bool:
    return name in method_modules() or is_reference(name) or name in offered_methods()


def method_class(name: str) -> type[Component]:
    if name in method_modules():
        return class_in(method_modules()[name], Component)
    found = load_class(name if is_reference(name) else offered_methods()[name])
    if not issubclass(found, Component):
        raise InputError(f"{name} {NO_METHOD}")
    if missing := sorted(found.__abstractmethods__):
        raise InputError(f"{name} must define `{missing[0]}`.")
    return found


def class_in(module: str, kind: type[Kind]) -> type[Kind]:
    """The one class of this kind that a module defines."""
    (found,) = (
        value
        for value in vars(import_module(module)).values()
        if isinstance(value, type) and issubclass(value, kind) and value.__module__ == module
    )
    return found
