"""Train, combine and compare graph learners on the same leak-free splits."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from graphchorus.api import (
        Graph,
        InputError,
        Model,
        classify,
        embed,
        embed_edges,
        fit,
        read_graph,
        score_pairs,
    )

__all__ = [
    "Graph",
    "InputError",
    "Model",
    "classify",
    "embed",
    "embed_edges",
    "fit",
    "read_graph",
    "score_pairs",
]


def __getattr__(name: str) -> Any:
    # Every job imports this package, so the library loads only when someone asks for it.
    if name in __all__:
        return getattr(import_module("graphchorus.api"), name)
    raise AttributeError(f"module 'graphchorus' has no attribute {name!r}")
