"""What a torch-geometric model has in either role: its settings, its inputs and its making."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
from pydantic import Field, model_validator

from graphchorus.common.arrays import Floats, Ints
from graphchorus.common.errors import InputError
from graphchorus.common.user_code import ClassName, is_reference, load_class
from graphchorus.graph.features import NARROW, model_input
from graphchorus.graph.graph import Graph
from graphchorus.graph.stats import GraphStats
from graphchorus.methods.base import Component
from graphchorus.methods.costs import Cost, table_mb
from graphchorus.methods.low_rank import truncated_svd

if TYPE_CHECKING:
    from torch import nn

    from graphchorus.nn.pyg import Inputs

MOST_CELLS, REDUCED = 50_000_000, 128
"""Features beyond so many cells, or a list of neighbours in their place, get so many columns."""


class PygSettings(Component):
    model: ClassName = "GCN"
    """A name in `torch_geometric.nn.models`, or your own module as `my_file.py:MyNet`."""
    hidden_channels: int = Field(64, gt=0)
    """Hidden units per layer. This and the next two are passed where the constructor names them."""
    num_layers: int = Field(2, gt=0)
    """Layers."""
    dropout: float | None = Field(None, ge=0, lt=1)
    """By default 0.5 in a classifier, and 0 in an encoder."""
    arguments: dict[str, Any] = Field(default_factory=dict)
    """Further arguments of the constructor. Any other key, such as `heads: 4`, is one."""
    epochs: int = Field(200, gt=0)
    """The most passes over the graph."""
    learning_rate: float = Field(0.01, gt=0)
    """Adam's step size."""

    @model_validator(mode="before")
    @classmethod
    def _gather_arguments(cls, values: Any) -> Any:
        if not isinstance(values, dict):
            return values
        own = {key: value for key, value in values.items() if key in cls.model_fields}
        if isinstance(kind := own.get("model"), type) and _is_stock(kind):
            own["model"] = kind.__name__
        others = {key: value for key, value in values.items() if key not in own}
        return own | {"arguments": {**own.get("arguments", {}), **others}} if others else own

    def modules(self) -> tuple[str, ...]:
        own = [load_class(self.model).__module__] if is_reference(self.model) else []
        return (*super().modules(), *own)

    def network(self, n_in: int, n_out: int, degrees: Ints, dropout: float) -> nn.Module:
        from graphchorus.nn.pyg import build

        usual = {
            "in_channels": n_in,
            "hidden_channels": self.hidden_channels,
            "out_channels": n_out,
            "num_layers": self.num_layers,
            "depth": self.num_layers,
            "dropout": float(dropout) if self.dropout is None else self.dropout,
        }
        return build(self.model, usual, self.arguments, degrees)

    def try_out(self) -> None:
        """Refuse, before any job, a model that does not give a row for each node of a ring."""
        import torch

        from graphchorus.nn.pyg import Inputs

        ring = Graph.from_pairs(9, np.column_stack([range(9), np.roll(range(9), 1)]))
        try:
            with torch.random.fork_rng([]):
                model = self.network(5, 64, ring.degrees, 0)
                shape = (
                    Inputs(np.ones((9, 5)), ring.edges, ring.weights, "cpu").through(model).shape
                )
        except InputError:
            raise
        except Exception as error:
            raise InputError(
                f"pyg: {self.model} fails with {type(error).__name__}: {error}. A model is made "
                "with `in_channels` and `out_channels`, and called with `x` and `edge_index`."
            ) from error
        if shape != (9, 64):
            raise InputError(f"pyg: {self.model} must give `out_channels` values for each node.")

    def network_cost(self, stats: GraphStats, epochs: int) -> Cost:
        whole = stats.features >= NARROW and stats.features * stats.nodes <= MOST_CELLS
        width = (stats.features if whole else REDUCED) + self.num_layers * self.hidden_channels
        cells = (stats.nodes + 2 * stats.edges) * width
        return Cost.for_torch(stats).plus(200 + 3 * table_mb(cells, 1), 3 + epochs * cells / 3e8)


def _is_stock(kind: type) -> bool:
    from torch_geometric.nn import models

    return getattr(models, kind.__name__, None) is kind


def input_basis(graph: Graph, rng: np.random.Generator) -> Floats:
    """What reduces the columns, since PyG's models take dense features. Empty if all are kept."""
    from scipy import sparse

    x = model_input(graph, "l2").matrix
    given = 0 if graph.features is None else graph.features.shape[1]
    if given >= NARROW and graph.n_nodes * given <= MOST_CELLS:
        return np.empty(0)
    # The columns of a narrow table stay, beside the leading directions of the neighbours.
    kept = given * (given < NARROW)
    basis = np.zeros((x.shape[1], kept + REDUCED), np.float32)
    basis[:kept, :kept] = np.eye(kept)
    basis[kept:, kept:] = truncated_svd(sparse.csr_array(x[:, kept:]), REDUCED, rng)[2]
    return basis


def inputs_of(graph: Graph, basis: Floats, device: str) -> Inputs:
    from scipy import sparse

    from graphchorus.nn.pyg import Inputs

    x, a = model_input(graph, "l2").matrix, sparse.triu(graph.adjacency, format="coo")
    dense = x @ basis if basis.size else sparse.csr_array(x).toarray()
    weights = a.data / np.median(a.data) if a.nnz else a.data
    return Inputs(dense, np.column_stack(a.coords).astype(np.int64), weights, device)
