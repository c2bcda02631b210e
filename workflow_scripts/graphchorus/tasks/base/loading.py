"""Reading a saved model. Only the package's own classes, and those handed over, are ever used."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

from graphchorus.common.errors import InputError
from graphchorus.common.user_code import GivenClasses, is_reference, load_class
from graphchorus.io.model_files import damaged, read_model
from graphchorus.methods.base import Method
from graphchorus.methods.discovery import (
    PART_FOLDERS,
    ROLE_FOLDERS,
    class_in,
    is_method,
    method_class,
    method_modules,
)
from graphchorus.methods.fitted import Fitted
from graphchorus.tasks.base.discovery import task_modules
from graphchorus.tasks.base.model import Model
from graphchorus.tasks.base.task import task_class


def load_model(path: str | PathLike[str], methods: Iterable[object], device: str) -> Model:
    content, classes = read_model(path := Path(path)), GivenClasses([*map(_class_of, methods)])
    try:
        parts: list[Fitted] = []
        for stored in content["parts"]:
            inputs = {name: parts[number] for name, number in stored["inputs"].items()}
            parts.append(Fitted(_method(stored, classes), stored["seed"], stored["arrays"], inputs))
        fitted, newer, answers = content["fitted_graph"], content["newer"], content["answers"]
        _require_known("task", content["task"], task_modules())
        return task_class(content["task"]).model(
            content["task"],
            content["method"],
            fitted,
            [parts[number] for number in content["fits"]],
            lambda: answers,
            content["members"],
            newer and replace(newer, origin=fitted.structure()),
            device,
        )
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    except (LookupError, TypeError, AttributeError):
        raise damaged(path) from None


def _class_of(given: object) -> type:
    if not isinstance(given, str):
        return given if isinstance(given, type) else type(given)
    if not is_method(given):
        raise InputError(f"methods: got {given!r}. Name a class as in my_file.py:MyMethod.")
    return load_class(given) if is_reference(given) else method_class(given)


def _method(stored: Mapping[str, Any], classes: GivenClasses) -> Method:
    name, ours = stored["method"], method_modules(ROLE_FOLDERS + PART_FOLDERS)
    if is_reference(name):
        kind = classes.find(name)
    else:
        _require_known("method", name, ours)
        kind = class_in(ours[name], Method)
    if not issubclass(kind, Method):
        raise InputError(f"{kind.__name__} is not a method.")
    return kind.restore(stored["parameters"], kind.name(), context=classes)


def _require_known(what: str, name: str, known: Mapping[str, str]) -> None:
    if name not in known:
        raise InputError(f"it has the {what} {name!r}, which is unknown here. Upgrade graphchorus.")
