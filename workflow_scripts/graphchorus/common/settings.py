"""The base of everything a user can configure, with errors written for that user."""

import ast
import inspect
import re
from collections.abc import Mapping
from itertools import pairwise
from textwrap import dedent
from typing import Any, Self, cast

from pydantic import BaseModel, ConfigDict, ValidationError, model_validator
from pydantic_core import ErrorDetails

from graphchorus.common.errors import InputError, suggest


class Settings(BaseModel):
    """Frozen, typed settings. Each field's docstring is its reference text."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False, defer_build=True)

    @classmethod
    def parse(cls, values: object, where: str = "", context: object = None) -> Self:
        """Validate a user's `values`, found at the setting `where`, or raise an `InputError`."""
        try:
            return cls.model_validate(values, context=context)
        except ValidationError as error:
            problems = dict.fromkeys(_explain(problem, where) for problem in error.errors())
            raise InputError("\n".join(problems)) from None

    @classmethod
    def restore(cls, dumped: Mapping[str, Any], where: str = "", context: object = None) -> Self:
        """From `model_dump`. A default stays unvalidated, as it was: it may be `inf` or `None`."""
        usual = {name: repr(field.default) for name, field in cls.model_fields.items()}
        changed = {key: value for key, value in dumped.items() if repr(value) != usual.get(key)}
        return cls.parse(changed, where, context)

    @classmethod
    def reference_texts(cls) -> dict[str, str]:
        """By field. pydantic would read every class's on import, which slows each command."""
        texts = {}
        for own in reversed(cls.__mro__[: cls.__mro__.index(Settings)]):
            try:
                (source,) = ast.parse(dedent(inspect.getsource(own))).body
            except OSError:
                continue  # A class that a function made has no source.
            for pair in pairwise(cast(ast.ClassDef, source).body):
                match pair:
                    case ast.AnnAssign(ast.Name(key)), ast.Expr(ast.Constant(str(text))):
                        texts[key] = " ".join(text.split())
        return {key: own.description or texts.get(key, "") for key, own in cls.model_fields.items()}

    def modules(self) -> tuple[str, ...]:
        """Those whose code it stands for."""
        return (type(self).__module__,)

    @model_validator(mode="before")
    @classmethod
    def _refuse_unknown_keys(cls, values: Any) -> Any:
        for key in values if isinstance(values, dict) else ():
            if key not in cls.model_fields:
                raise ValueError(f"unknown key {key!r}. {suggest(key, cls.model_fields)}")
        return values


def _explain(problem: ErrorDetails, where: str) -> str:
    # Pydantic also lists the arm of a union that it tried, which is no part of the setting's name.
    path = [str(part) for part in problem["loc"] if not _UNION_ARM.fullmatch(str(part))]
    given = problem["input"]
    match problem["type"]:
        case "value_error":
            text = str(problem["ctx"]["error"])
        case "missing":
            text = "is required."
        case "model_type" | "dict_type":
            text = f"got {given!r}, but it should be a mapping of keys to values."
        case "literal_error" if isinstance(given, str) and "'" in problem["ctx"]["expected"]:
            valid = [
                choice.strip("'") for choice in re.split(", | or ", problem["ctx"]["expected"])
            ]
            text = f"unknown value {given!r}. {suggest(given, valid)}"
        case _:
            wanted = problem["msg"].removeprefix("Input ").replace("valid tuple", "list")
            text = f"got {given!r}, but it {wanted}." if wanted.startswith("should") else wanted
    setting = ".".join(filter(None, [where, *path]))
    return f"{setting}: {text}" if setting else text


_UNION_ARM = re.compile(r"bool|int|float|str|constrained-\w+|.*\[.*\]")
