"""A fitted model: what a method learned from a whole graph, ready to answer questions."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Self

from graphchorus.common.arrays import Arrays
from graphchorus.common.errors import InputError
from graphchorus.common.notebooks import html_table
from graphchorus.common.progress_bar import progress_bar
from graphchorus.common.user_code import reference_to
from graphchorus.graph.graph import Graph
from graphchorus.graph.labels import KnownLabels
from graphchorus.graph.sentences import without_sentences
from graphchorus.methods.base import Embedder
from graphchorus.methods.fitted import Fitted
from graphchorus.methods.vectors import edge_vectors

if TYPE_CHECKING:
    import pandas as pd

    from graphchorus.io.newer_graphs import Changes


class Questions(NamedTuple):
    """What `graphchorus predict` asks."""

    nodes: Sequence[str] = ()
    pairs: Path | None = None
    top: int | None = None
    direction: Literal["out", "in"] = "out"
    repeats: bool = False
    relations: Sequence[str] = ()
    all_tables: bool = False
    """Whether there is room for more than the main one."""


@dataclass(frozen=True, eq=False, repr=False)
class Model:
    """Arrays and JSON, which know nothing of how they were scheduled."""

    task: str
    method: str
    """The name of the method that answers."""
    fitted_graph: Graph
    fits: Sequence[Fitted]
    """One, or one for each fold of the labels."""
    answers: Callable[[], Arrays]
    """What the task worked out on the fitted graph. Only the first call may take time."""
    members: Sequence[str] = ()
    newer: Graph | None = None
    device: str = "cpu"

    @property
    def graph(self) -> Graph:
        """The one that it answers about."""
        return self.newer or self.fitted_graph

    def with_graph(self, graph: Graph) -> Self:
        """The same model on a newer graph, which holds all its edges. Nothing is trained again.

        A timed graph may hold only the latest events, which are then added to the model's.
        """
        from graphchorus.io.newer_events import with_earlier_events
        from graphchorus.io.newer_graphs import matched
        from graphchorus.steps.embed_texts import with_sentences_like

        if not isinstance(graph, Graph):
            kind = type(graph).__name__
            raise InputError(f"with_graph: got a {kind}. Read it with `read_graph` first.")
        if not graph.relation_names and any(fit.method.asks_members for fit in self.fits):
            raise InputError(
                "The model was fitted on triples, and the newer graph has no relations. Name their "
                "column with the key `relation`."
            )
        held, _ = without_sentences(self.graph)
        newer = with_earlier_events(matched(graph, self.fitted_graph), held)
        model = replace(self, newer=with_sentences_like(self.fitted_graph, newer, self.device))
        if model.changes and model.changes.refit_due:
            warnings.warn(str(model.changes), stacklevel=2)
        return model

    @cached_property
    def changes(self) -> Changes | None:
        """How much of its graph is new since the fit, if it was given a newer one."""
        from graphchorus.io.newer_graphs import Changes

        return Changes.of(self.newer, self.fitted_graph) if self.newer else None

    def save(self, path: str | PathLike[str]) -> None:
        """One file, with its graph. `graphchorus.load` reads it."""
        from graphchorus.io.model_files import write_model

        parts = list(dict.fromkeys(part for fit in self.fits for part in fit.walk()))
        numbers = {part: number for number, part in enumerate(parts)}
        content = {
            "task": self.task,
            "method": self.method,
            "members": self.members,
            "parts": [_stored(part, numbers) for part in parts],
            "fits": [numbers[fit] for fit in self.fits],
            "answers": dict(self.answers()),
            "fitted_graph": self.fitted_graph,
            "newer": self.newer and replace(self.newer, origin=None),
        }
        write_model(Path(path), content)

    def vectors(self) -> pd.DataFrame:
        """Every node's vector, indexed by id."""
        from graphchorus.io.vector_tables import node_table

        return node_table(self.graph, self._embedding["vectors"])

    def edge_vectors(self) -> pd.DataFrame:
        """Every edge's vector, indexed by its ends' ids: its own, or else the mean of its ends'."""
        from graphchorus.io.vector_tables import edge_table

        return edge_table(self.graph, edge_vectors(self.graph, self._embedding))

    def tables(self, questions: Questions) -> dict[str, pd.DataFrame]:
        """The answers of the command, by the names of their files."""
        return {"edge_vectors": self.edge_vectors().reset_index()}

    def __repr__(self) -> str:
        new = f", {self.changes.new_nodes:,} nodes new" if self.changes else ""
        return f"Model({self.task}, {self.method}, {self.graph}{new})"

    def _repr_html_(self) -> str:
        rows = {
            "Task": self.task,
            "Method": self.method,
            "Members": ", ".join(self.members),
            "Graph": repr(self.graph),
            "Since the fit": str(self.changes or ""),
        }
        return html_table("Model", rows)

    def warm_up(self) -> None:
        """Load what its answers need, so that the first is as quick as the rest."""

    def labels_of(self, fit: int) -> KnownLabels | None:
        """Those that this fit may see in the newer graph."""
        return None

    @cached_property
    def structure(self) -> Graph:
        """All of its graph that a method is given."""
        return self.graph.structure()

    @cached_property
    def current(self) -> Sequence[Fitted]:
        """The fits, on its own graph."""
        return self.carried(self.fits)

    def carried(self, fits: Sequence[Fitted]) -> Sequence[Fitted]:
        if not self.newer:
            return fits
        done: dict[Fitted, Fitted] = {}
        with progress_bar("graphchorus: carrying the model over", len(fits)) as advance:
            for k, fit in enumerate(fits):
                fit.carried(self.structure, self.labels_of(k), self.device, done)
                advance(1, "")
        return [done[fit] for fit in fits]

    @property
    def _embedding(self) -> Arrays:
        if not isinstance(self.fits[0].learner.method, Embedder):
            raise InputError(f"{self.method} cannot embed nodes. Fit an embedder such as node2vec.")
        return self.current[0].learner.arrays


def _stored(part: Fitted, numbers: Mapping[Fitted, int]) -> dict[str, Any]:
    """All its parameters are written, so that a later change of a default does not reach it."""
    method = part.method
    return {
        "method": method.name() if method.is_built_in() else reference_to(type(method)),
        "parameters": method.model_dump(mode="json"),
        "seed": part.seed,
        "arrays": dict(part.arrays),
        "inputs": {name: numbers[each] for name, each in part.inputs.items()},
    }
