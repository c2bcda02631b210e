"""Vectors that stay the same when some of the graph's features and edges are dropped."""

import numpy as np
from pydantic import Field

from graphchorus.common.arrays import Floats
from graphchorus.graph.features import model_input
from graphchorus.graph.graph import Graph
from graphchorus.graph.stats import GraphStats
from graphchorus.methods.base import Context, Embedder
from graphchorus.methods.classifiers._inputs import InputSize
from graphchorus.methods.costs import Cost, table_mb
from graphchorus.methods.propagation import normalised_adjacency


class CCASSG(Embedder):
    """CCA-SSG (Zhang et al., 2021): a GCN whose vectors agree between two random views of a graph.

    It needs no labels and no negative pairs: a penalty keeps the dimensions uncorrelated.

    Departures: the paper has settings for each dataset, and 512 dimensions. Entries of Â are
    dropped after it is normalised, and the vectors are centred.
    """

    uses = frozenset({"features", "weights"})
    gpu = True

    dimensions: int = Field(256, gt=0)
    """The length of each node's vector, and the hidden units."""
    decorrelation: float = Field(0.002, ge=0)
    """The penalty's weight λ."""
    feature_dropout: float = Field(0.2, ge=0, lt=1)
    """The share of the features that a view drops."""
    edge_dropout: float = Field(0.4, ge=0, lt=1)
    """The share of Â's entries that a view drops."""
    epochs: int = Field(40, gt=0)
    """Steps, each on the whole graph."""
    learning_rate: float = Field(0.001, gt=0)
    """Adam's step size."""

    def cost(self, stats: GraphStats) -> Cost:
        inputs, width = InputSize.of(stats), self.dimensions
        products = width * (stats.nodes * (60 + width / 4) + 2 * stats.edges + inputs.entries / 2)
        held_mb = 18 * table_mb(stats.nodes, width)
        return inputs.cost(stats, width).plus(held_mb, self.epochs * products / 1.3e9)

    def embed(self, graph: Graph, context: Context) -> Floats:
        import torch

        from graphchorus.nn.cca import CCAEncoder, cca_loss
        from graphchorus.nn.sparse import to_torch
        from graphchorus.nn.training import repeatable, train

        device, rates = context.device, (self.feature_dropout, self.edge_dropout)
        x, context.notes["features"] = model_input(graph, "l2")
        with repeatable(context.rng, device):
            inputs = to_torch(x, device), to_torch(normalised_adjacency(graph), device)
            model = CCAEncoder(x.shape[1], self.dimensions, *rates).to(device)
            context.notes["curves"] = train(
                model,
                lambda: [cca_loss(model(*inputs), model(*inputs), self.decorrelation)],
                epochs=self.epochs,
                learning_rate=self.learning_rate,
            )
            with torch.no_grad():
                vectors = np.asarray(model(*inputs).cpu().numpy())
        vectors -= vectors.mean(axis=0)
        if graph.features is None:
            vectors[graph.degrees == 0] = 0
        return vectors
