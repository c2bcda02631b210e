"""The methods and their parameters in words, read from their classes."""

import json
from collections.abc import Sequence
from inspect import getdoc
from typing import Literal, get_args, get_origin

from pydantic.fields import FieldInfo

from graphchorus.common.errors import InputError, suggest
from graphchorus.common.settings import Settings
from graphchorus.methods.base import ByRole, Classifier, Component, Embedder, LinkScorer, Regressor
from graphchorus.methods.discovery import is_method, method_class, method_modules, offered_methods
from graphchorus.methods.heads.settings import OwnHead

ROLES: dict[type[Component], str] = {
    ByRole: "Scores links, and classifies nodes.",
    Embedder: "Embeds nodes, and so serves every task.",
    Regressor: "Predicts numbers.",
    Classifier: "Classifies nodes.",
    LinkScorer: "Scores links.",
}


def describe_methods(names: Sequence[str] = ()) -> str:
    """Markdown that also reads well in a terminal; all methods if none is named."""
    known = [*method_modules(), *offered_methods()]
    for name in names:
        if not is_method(name):
            raise InputError(f"Unknown method {name!r}. {suggest(name, known)}")
    return "\n\n".join(_describe_method(name, method_class(name)) for name in names or known)


def describe_settings(settings: type[Settings]) -> str:
    fields, texts = settings.model_fields, settings.reference_texts()
    return "\n".join(_describe_field(k, fields[k], texts[k]) for k in fields if k != "kind")


def _describe_method(name: str, method: type[Component]) -> str:
    role = next(text for role, text in ROLES.items() if issubclass(method, role))
    if not issubclass(method, Regressor | Embedder) and method.plays(Regressor):
        role += " Predicts numbers too."
    parts = [f"## {name}", f"{role} {getdoc(method)}", describe_settings(method)]
    return "\n\n".join(filter(None, parts))


def _describe_field(key: str, field: FieldInfo, text: str) -> str:
    default = ""
    if field.is_required():
        default = " (required)"
    elif field.default is not None and field.default_factory is None:
        default = f": {json.dumps(field.default)}".replace('"', "")
    kind = OwnHead if key == "head" else field.annotation
    choices = get_args(kind) if get_origin(kind) is Literal else ()
    choices += ("or a scikit-learn estimator",) * (key == "head")
    among = f" One of {', '.join(map(str, choices))}." if len(choices) > 1 else ""
    return f"- `{key}{default}` {text}{among}"
