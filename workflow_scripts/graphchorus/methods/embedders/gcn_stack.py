"""Several embeddings merged by a graph convolutional network that learns to tell edges."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

import numpy as np
from pydantic import Field
from scipy import sparse

from graphchorus.common.arrays import Floats, Ints
from graphchorus.common.progress import progress
from graphchorus.graph.graph import Graph
from graphchorus.graph.stats import GraphStats
from graphchorus.methods.base import Context, Embedder, Entry, Need
from graphchorus.methods.costs import Cost, table_mb
from graphchorus.methods.embedders._costs import USUAL_DIMENSIONS
from graphchorus.methods.embedders.concat import PAPER_MEMBERS, Concat
from graphchorus.methods.heads.settings import Head
from graphchorus.methods.propagation import normalised_adjacency
from graphchorus.methods.vectors import unit_rows

if TYPE_CHECKING:
    from torch import Tensor, nn


INPUT_LENGTH = 8
"""The length of each row of X. It starts tanh on its bend, whatever the members' scale."""
MOST_NODES_AT_ONCE = 50_000
"""On a larger graph, a step encodes only its batch, in pieces."""


class GCNStack(Embedder):
    """GCN stacking (Chang and Wang, 2022): Z = tanh(Â · ReLU(Â X W₀) · W₁).

    X joins the members' vectors, and Â = D^-½ (A + I) D^-½. An edge (i, j), drawn by weight, costs
    −log σ(zᵢ·zⱼ) − (1/K) Σₖ log σ(−zᵢ·zₙₖ), with noise nodes drawn by weighted degree^¾.

    Our reading: the paper prints the noise term as +log σ(zᵢ·zₙ), which ruins the ranking. The
    scaling of X and the short, slow training are ours: at a usual rate, such as 0.01, hidden
    edges rank far worse.
    """

    rule = "stack_embeddings"
    uses = frozenset({"weights"})
    gpu = True

    members: tuple[Entry, ...] = Field(PAPER_MEMBERS, exclude=True, min_length=1)
    """The embedders to merge."""
    head: Head = Field("inner_product", exclude=True)
    """How two vectors score a link: directly, or by logistic regression on a pair operator."""
    dimensions: int = Field(128, gt=0)
    """The length of each node's vector."""
    width: int = Field(256, gt=0)
    """Hidden units."""
    negatives: int = Field(5, gt=0)
    """Noise nodes that each edge is told apart from, the paper's K."""
    epochs: int = Field(60, gt=0)
    """Passes through the network, each followed by one step on one batch of edges."""
    batch_size: int = Field(4096, gt=0)
    """Edges drawn for each step."""
    learning_rate: float = Field(5e-4, gt=0)
    """Adam's step size."""

    def needs(self) -> dict[str, Need]:
        return {"concat": Need(Concat(members=self.members))}

    def cost(self, stats: GraphStats) -> Cost:
        columns = USUAL_DIMENSIONS * len(self.members)
        drawn = self.batch_size * (2 + self.negatives)
        mb = 4 * table_mb(drawn, self.dimensions)
        if stats.nodes <= MOST_NODES_AT_ONCE:
            encoded, passes = stats.nodes, 3
            mb += 4 * table_mb(stats.nodes, columns + self.width)
        else:
            encoded, passes = min(stats.nodes, drawn * 4 * stats.edges // stats.nodes), 4
            mb += 400 + table_mb(stats.nodes, 2 * columns + self.dimensions)
        products = passes * encoded * self.width * (columns + self.dimensions)
        seconds = self.epochs * (products / 6e10 + drawn * self.dimensions / 1.5e8)
        return Cost.for_torch(stats).plus(mb, seconds)

    def embed(self, graph: Graph, context: Context) -> Floats:
        if not len(graph.edges):
            return np.zeros((graph.n_nodes, self.dimensions), np.float32)

        from graphchorus.nn.training import repeatable

        fit = self._fit_whole if graph.n_nodes <= MOST_NODES_AT_ONCE else self._fit_piecewise
        with repeatable(context.rng, context.device):
            return fit(graph, context)

    def _fit_whole(self, graph: Graph, context: Context) -> Floats:
        import torch

        from graphchorus.nn.gcn_stack import StackModel
        from graphchorus.nn.sparse import SparseMatrix

        x = INPUT_LENGTH * unit_rows(context.inputs["concat"]["vectors"])
        x[graph.degrees == 0] = 0  # Without biases, zeros in give zeros out.
        inputs = torch.tensor(x, dtype=torch.float32, device=context.device)
        a_hat = SparseMatrix.from_scipy(normalised_adjacency(graph), context.device)
        model = StackModel(inputs, a_hat, self.width, self.dimensions).to(context.device)
        self._train(model, lambda batch: (model(), batch), graph, context)
        with torch.no_grad():
            return np.asarray(model().cpu().numpy())

    def _fit_piecewise(self, graph: Graph, context: Context) -> Floats:
        import torch

        from graphchorus.nn.batches import chunks
        from graphchorus.nn.gcn_stack import ROWS_AT_ONCE, PiecewiseStackModel

        x, a_hat = context.inputs["concat"]["vectors"], normalised_adjacency(graph)
        # Scaling Â's columns, and not X's rows, spares a copy of X.
        lengths = np.sqrt(np.einsum("ij,ij->i", x, x))
        scale = INPUT_LENGTH * (graph.degrees > 0) / np.where(lengths > 0, lengths, 1)
        smoothed = (a_hat @ sparse.diags_array(scale)).astype(np.float32) @ x
        model = PiecewiseStackModel(smoothed, a_hat, self.width, self.dimensions).to(context.device)

        def encode(batch: Ints) -> tuple[Tensor, Ints]:
            nodes, rows = np.unique(batch, return_inverse=True)
            return model(nodes), rows.reshape(batch.shape)

        self._train(model, encode, graph, context)
        vectors = np.empty((graph.n_nodes, self.dimensions), np.float32)
        with torch.no_grad():
            for nodes in progress(chunks(np.arange(len(x)), ROWS_AT_ONCE), "batches of nodes"):
                vectors[nodes] = model(nodes).cpu().numpy()
        return vectors

    def _train(
        self,
        model: nn.Module,
        encode: Callable[[Ints], tuple[Tensor, Ints]],
        graph: Graph,
        context: Context,
    ) -> None:
        """`encode` maps a matrix of nodes to some vectors, and to each node's row in them."""
        import torch

        from graphchorus.nn.gcn_stack import edge_loss
        from graphchorus.nn.training import train

        batches = draw_batches(graph, self.batch_size, self.negatives, context.rng)

        def losses() -> Iterator[Tensor]:
            z, rows = encode(np.hstack(next(batches)))
            edges, noise = torch.tensor(rows, device=context.device).tensor_split([2], dim=1)
            yield edge_loss(z, edges, noise)

        context.notes["curves"] = train(
            model, losses, epochs=self.epochs, learning_rate=self.learning_rate
        )


def draw_batches(
    graph: Graph, size: int, negatives: int, rng: np.random.Generator
) -> Iterator[tuple[Ints, Ints]]:
    """Endless batches of edges, either way round, and of `negatives` noise nodes for each.

    The paper draws from alias tables. These draws have the same distribution and need no compiler.
    """
    a = graph.adjacency.tocoo()
    arcs, noise = np.column_stack(a.coords), a.sum(axis=1) ** 0.75
    while True:
        yield (
            rng.choice(arcs, size, p=a.data / a.data.sum()),
            rng.choice(graph.n_nodes, (size, negatives), p=noise / noise.sum()),
        )
