"""Holding a method of your own to the promises that the built-in ones keep."""

from typing import Any

from graphchorus.common.errors import InputError
from graphchorus.contract.checks import CHECKS
from graphchorus.contract.trials import communities, noise
from graphchorus.methods.base import Classifier, LinkScorer, Regressor, as_entry
from graphchorus.methods.grids import entry_name
from graphchorus.methods.registry import Registry

__all__ = ["check_method"]


def check_method(method: object) -> None:
    """Raise `AssertionError` with each promise that it breaks, in each role that it plays.

    `method` is a class, an instance, or an entry of a config such as `my_file.py:MyMethod`.
    """
    entry: Any = as_entry(method)
    if not isinstance(entry, str | dict):
        roles_named = "LinkScorer, Classifier, Regressor or Embedder"
        raise InputError(f"Got {method!r}. Derive it from {roles_named}.")
    # The method may have been edited since an earlier check.
    noise.cache_clear()
    communities.cache_clear()
    broken, configured = [], Registry().method(entry, "method")
    roles = [*filter(configured.plays, (LinkScorer, Classifier))] or [Regressor]
    for role in roles:
        spec = Registry().spec(entry, role, "method")
        for check in CHECKS:
            try:
                problem = "" if check(spec) else check.__doc__
            except Exception as error:
                problem = f"It raised {type(error).__name__}: {error}"
            if problem:
                broken.append(f"- As a {role.__name__}, {check.__name__}: {problem}")
    if broken:
        raise AssertionError("\n".join([f"{entry_name(entry)} breaks the contract:", *broken]))
