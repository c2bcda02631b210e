"""WLNM: a perceptron on the adjacency matrix of the few nodes nearest to a pair."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
from pydantic import Field

from graphchorus.common.arrays import Arrays, Floats, Ints, Pairs
from graphchorus.graph.graph import Graph
from graphchorus.graph.stats import GraphStats
from graphchorus.methods.base import Context, LinkScorer, Need
from graphchorus.methods.costs import Cost, usual_epochs
from graphchorus.methods.preparations.training_pairs import TrainingPairs
from graphchorus.methods.vectors import in_batches

if TYPE_CHECKING:
    from torch import nn


MAX_CANDIDATES = 500
"""Around a hub, the nodes are chosen from a sample of this many."""
PAIRS_AT_ONCE = 256


class Wlnm(LinkScorer):
    """The Weisfeiler-Lehman neural machine (Zhang and Chen, 2017).

    Rings are added around the pair until there are enough nodes. Palette-WL orders them, and the
    upper triangle of the first ones' adjacency matrix, without the pair's own entry, feeds hidden
    layers of 32, 32 and 16. Entries are 0 or 1, and ties in the order are broken at random.
    """

    gpu = True

    nodes: int = Field(10, gt=2, le=50)
    """The nodes that describe a pair, its own two included."""
    max_links: int = Field(10_000, gt=0, exclude=True)
    """The most visible links to learn from, with as many non-links."""
    epochs: int = Field(100, gt=0)
    """The most passes over the training pairs."""
    patience: int = Field(20, gt=0)
    """Stop after this many epochs without a lower loss on a tenth of the pairs, kept apart."""
    batch_size: int = Field(128, gt=0)
    """Pairs in each step."""
    learning_rate: float = Field(0.002, gt=0)
    """Adam's step size."""

    def needs(self) -> dict[str, Need]:
        return {"pairs": Need(TrainingPairs(max_links=self.max_links))}

    def cost(self, stats: GraphStats) -> Cost:
        pairs = 2 * min(self.max_links, stats.edges)
        steps = usual_epochs(self.epochs, self.patience) * pairs / self.batch_size
        return self.scoring_cost(stats, pairs).plus(pairs * self.nodes**2 / 2**18, steps * 7e-4)

    def scoring_cost(self, stats: GraphStats, pairs: int) -> Cost:
        return Cost.for_torch(stats).plus(80 + pairs / 12_000, 0.5 + pairs * 3e-5)

    def fit(self, graph: Graph, context: Context) -> Arrays:
        import torch

        from graphchorus.nn.pair_training import train_on_pairs
        from graphchorus.nn.state import state_arrays
        from graphchorus.nn.training import repeatable

        training, seed = context.inputs["pairs"], int(context.rng.integers(2**62))
        x = torch.tensor(self._describe(graph, training["pairs"], seed), device=context.device)
        with repeatable(context.rng, context.device):
            model = self._perceptron().to(context.device)
            context.notes["curves"] = train_on_pairs(
                model,
                lambda rows: x[rows],
                training,
                context.rng,
                epochs=self.epochs,
                patience=self.patience,
                batch_size=self.batch_size,
                learning_rate=self.learning_rate,
            )
        return {**state_arrays(model), "seed": np.array(seed)}

    def score(self, graph: Graph, model: Arrays, pairs: Pairs, context: Context) -> Floats:
        import torch

        from graphchorus.nn.pair_training import logits
        from graphchorus.nn.state import restored
        from graphchorus.nn.training import repeatable

        def score_batch(u: Ints, v: Ints) -> Floats:
            x = self._describe(graph, np.column_stack([u, v]), int(model["seed"]))
            return logits(fitted, torch.tensor(x, dtype=torch.float64, device=context.device))

        with repeatable(context.rng, context.device):
            fitted = restored(self._perceptron(), model, context.device).double()
            return in_batches(pairs, score_batch)

    def _describe(self, graph: Graph, pairs: Pairs, seed: int) -> Floats:
        """Pairs × inputs of the perceptron."""
        from graphchorus.kernels.palette_wl import ordered_adjacencies
        from graphchorus.kernels.subgraphs import Reach, enclosing_subgraphs

        a = graph.adjacency
        reach = Reach(hops=self.nodes, enough_nodes=self.nodes, max_nodes=MAX_CANDIDATES, seed=seed)
        rows, columns = (index[1:] for index in np.triu_indices(self.nodes, 1))
        x = np.empty((len(pairs), len(rows)), np.float32)
        for start in range(0, len(pairs), PAIRS_AT_ONCE):
            part = slice(start, start + PAIRS_AT_ONCE)
            subgraphs = enclosing_subgraphs(a.indptr, a.indices, pairs[part], reach)
            x[part] = ordered_adjacencies(subgraphs, self.nodes)[:, rows, columns]
        return x

    def _perceptron(self) -> nn.Module:
        from torch import nn

        return nn.Sequential(
            *(nn.Linear(self.nodes * (self.nodes - 1) // 2 - 1, 32), nn.ReLU()),
            *(nn.Linear(32, 32), nn.ReLU()),
            *(nn.Linear(32, 16), nn.ReLU()),
            *(nn.Linear(16, 1), nn.Flatten(0)),
        )
