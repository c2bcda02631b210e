"""Finding methods by their files' names, so that no registry ties one method to another."""

from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TypeVar

from graphchorus.methods.base import Component

Kind = TypeVar("Kind")

ROLE_FOLDERS = ("embedders", "classifiers", "scorers", "combiners")


@cache
def method_modules() -> dict[str, str]:
    """Each method's name and module. A file whose name starts with `_` is shared code."""
    return {
        path.stem: f"graphchorus.methods.{folder}.{path.stem}"
        for folder in ROLE_FOLDERS
        for path in sorted((Path(__file__).parent / folder).glob("[!_]*.py"))
    }


def method_class(name: str) -> type[Component]:
    return class_in(method_modules()[name], Component)


def class_in(module: str, kind: type[Kind]) -> type[Kind]:
    """The one class of this kind that a module defines."""
    (found,) = (
        value
        for value in vars(import_module(module)).values()
        if isinstance(value, type) and issubclass(value, kind) and value.__module__ == module
    )
    return found
