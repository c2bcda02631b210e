"""What the setting `head` can be: one of our own, or any scikit-learn classifier."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from inspect import signature
from typing import Annotated, Any, Literal, TypeAlias, get_args

import numpy as np
from pydantic import BeforeValidator, Field, ValidationInfo, field_validator, model_validator

from graphchorus.common.errors import InputError, suggest
from graphchorus.common.settings import Settings
from graphchorus.common.user_code import ClassName, is_reference, load_class

OwnHead: TypeAlias = Literal[
    "inner_product",
    "cosine",
    "centred_cosine",
    "logistic_hadamard",
    "logistic_average",
    "logistic_l1",
    "logistic_l2",
]


class Estimator(Settings):
    """A scikit-learn estimator as plain data: its class, and the parameters that differ."""

    estimator: ClassName
    parameters: dict[str, Any] = Field(default_factory=dict)

    @model_validator(mode="before")
    @classmethod
    def _take_any_form(cls, value: Any) -> Any:
        if isinstance(value, str | type):
            value = {"estimator": value}
        elif hasattr(value, "get_params"):
            value = {"estimator": type(value), "parameters": _changed_parameters(value)}
        if not isinstance(value, dict):
            return value
        others = {k: v for k, v in value.items() if k not in cls.model_fields}
        kind = value.get("estimator")
        if isinstance(kind, type) and kind is _library().get(kind.__name__):
            kind = kind.__name__
        return {"estimator": kind, "parameters": {**value.get("parameters", {}), **others}}

    @field_validator("parameters")
    @classmethod
    def _be_plain(cls, parameters: dict[str, Any], info: ValidationInfo) -> Any:
        return _plain(parameters, info.context)

    def modules(self) -> tuple[str, ...]:
        return tuple(_class_of(name).__module__ for name in _names(self.model_dump()))

    def build(self, seed: int) -> Any:
        """Unfitted, and seeded wherever the user gave no seed."""
        built = _built(self.model_dump())
        unset = (k for k, v in built.get_params().items() if v is None)
        return built.set_params(**{k: seed for k in unset if k.endswith("random_state")})

    @contextmanager
    def explained(self) -> Iterator[None]:
        """It judges its parameters and its rows only when it is fitted or asked."""
        try:
            yield
        except ValueError as error:
            raise InputError(f"The head {self.estimator} failed: {error}") from error

    def check(self, where: str, of_numbers: bool = False) -> None:
        from sklearn.base import is_classifier, is_regressor

        try:
            built = self.build(0)
        except (TypeError, ValueError, AttributeError) as error:
            raise InputError(f"{where}.head: {error}") from None
        if not (is_regressor if of_numbers else is_classifier)(built):
            kind = "regressor" if of_numbers else "classifier"
            raise InputError(f"{where}.head: {self.estimator} is not a {kind}.")


def _as_head(value: object) -> object:
    if value in get_args(OwnHead):
        return value
    if isinstance(value, str) and not is_reference(value) and not value[:1].isupper():
        raise ValueError(f"unknown value {value!r}. {suggest(value, get_args(OwnHead))}")
    return Estimator.parse(value)


Head: TypeAlias = Annotated[OwnHead | Estimator, BeforeValidator(_as_head)]


@cache
def _library() -> dict[str, type]:
    from sklearn.utils import all_estimators

    return dict(all_estimators())


def _class_of(name: str) -> type:
    if is_reference(name):
        return load_class(name)
    if name not in _library():
        raise InputError(f"scikit-learn has no estimator {name!r}. {suggest(name, _library())}")
    return _library()[name]


def _changed_parameters(estimator: Any) -> dict[str, Any]:
    usual = {k: repr(p.default) for k, p in signature(type(estimator)).parameters.items()}
    return {k: v for k, v in estimator.get_params(deep=False).items() if repr(v) != usual.get(k)}


def _is_estimator(value: object) -> bool:
    return isinstance(value, dict) and isinstance(value.get("estimator"), str | type)


def _plain(value: Any, context: object) -> Any:
    if hasattr(value, "get_params") or _is_estimator(value):
        return Estimator.parse(value, context=context).model_dump()
    if isinstance(value, dict):
        return {str(key): _plain(item, context) for key, item in value.items()}
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    if isinstance(value, list | tuple):
        return [_plain(item, context) for item in value]
    if not isinstance(value, str | float | int | None):
        raise ValueError(f"{value!r} cannot be saved. Give numbers, text, lists or estimators.")
    return value


def _built(value: Any) -> Any:
    if _is_estimator(value):
        kind, given = _class_of(value["estimator"]), _built(value["parameters"])
        # JSON has lists for tuples, which `feature_range` and its like refuse.
        tuples = {k for k, p in signature(kind).parameters.items() if isinstance(p.default, tuple)}
        return kind(
            **{k: tuple(v) if k in tuples and type(v) is list else v for k, v in given.items()}
        )
    if isinstance(value, dict):
        # JSON's keys are text, where `class_weight` wants the classes' numbers.
        return {int(k) if k.isdecimal() else k: _built(item) for k, item in value.items()}
    return list(map(_built, value)) if isinstance(value, list) else value


def _names(value: object) -> Iterator[str]:
    if isinstance(value, dict) and _is_estimator(value):
        yield value["estimator"]
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _names(item)
