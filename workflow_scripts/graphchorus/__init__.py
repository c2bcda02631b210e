"""Train, combine and compare graph learners on the same leak-free splits."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from graphchorus.api import (
        classify,
        embed,
        embed_edges,
        evaluate,
        fit,
        load,
        read_graph,
        run,
        score_pairs,
    )
    from graphchorus.common.errors import InputError
    from graphchorus.graph.graph import Graph
    from graphchorus.methods.base import Classifier, Context, Embedder, LinkScorer, Regressor
    from graphchorus.tasks.base.model import Model
    from graphchorus.workflow.results import Results

__all__ = [
    "Classifier",
    "Context",
    "Embedder",
    "Graph",
    "InputError",
    "LinkScorer",
    "Model",
    "Regressor",
    "Results",
    "classify",
    "embed",
    "embed_edges",
    "evaluate",
    "fit",
    "load",
    "read_graph",
    "run",
    "score_pairs",
]
_HOMES = {
    **dict.fromkeys(
        ("Classifier", "Context", "Embedder", "LinkScorer", "Regressor"), "methods.base"
    ),
    "Graph": "graph.graph",
    "InputError": "common.errors",
    "Model": "tasks.base.model",
    "Results": "workflow.results",
}


def __getattr__(name: str) -> Any:
    # Every job imports this package, so the library loads only when someone asks for it.
    if name in __all__:
        return getattr(import_module(f"graphchorus.{_HOMES.get(name, 'api')}"), name)
    if name == "testing":
        return import_module("graphchorus.testing")
    raise AttributeError(f"module 'graphchorus' has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "testing"]
