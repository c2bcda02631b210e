"""Several embeddings merged by a graph convolutional network that learns to tell edges."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np
from pydantic import Field

from graphchorus.arrays import Floats, Ints
from graphchorus.methods.base import Context, Embedder, Entry, Head, Need
from graphchorus.methods.costs import Cost
from graphchorus.methods.embedders.concat import PAPER_MEMBERS, Concat
from graphchorus.methods.vectors import unit_rows

if TYPE_CHECKING:
    from torch import Tensor

    from graphchorus.data.facts import Facts
    from graphchorus.data.network import Network

INPUT_LENGTH = 8
"""The length of each row of X. It starts tanh on its bend, whatever the members' scale."""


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

    def cost(self, facts: Facts) -> Cost:
        linear = Cost.for_size(facts)
        return linear._replace(mem_mb=linear.mem_mb + facts.nodes * self.width // 30_000)

    def embed(self, network: Network, context: Context) -> Floats:
        if not len(network.edges):
            return np.zeros((network.n_nodes, self.dimensions), np.float32)

        import torch

        from graphchorus.methods.propagation import normalised_adjacency
        from graphchorus.nn.gcn_stack import StackModel, edge_loss
        from graphchorus.nn.sparse import SparseMatrix
        from graphchorus.nn.training import repeatable, train

        rng, device = context.rng, context.device
        x = INPUT_LENGTH * unit_rows(context.inputs["concat"]["vectors"])
        x[network.degrees == 0] = 0  # Without biases, zeros in give zeros out.
        batches = draw_batches(network, self.batch_size, self.negatives, rng)

        def losses() -> Iterator[Tensor]:
            edges, noise = (torch.tensor(nodes, device=device) for nodes in next(batches))
            yield edge_loss(model(), edges, noise)

        with repeatable(rng, device):
            a_hat = SparseMatrix.from_scipy(normalised_adjacency(network), device)
            inputs = torch.tensor(x, dtype=torch.float32, device=device)
            model = StackModel(inputs, a_hat, self.width, self.dimensions).to(device)
            context.notes["curves"] = train(
                model, losses, epochs=self.epochs, learning_rate=self.learning_rate
            )
            with torch.no_grad():
                return np.asarray(model().cpu().numpy())


def draw_batches(
    network: Network, size: int, negatives: int, rng: np.random.Generator
) -> Iterator[tuple[Ints, Ints]]:
    """Endless batches of edges, either way round, and of `negatives` noise nodes for each.

    The paper draws from alias tables. These draws have the same distribution and need no compiler.
    """
    a = network.adjacency.tocoo()
    arcs, noise = np.column_stack(a.coords), a.sum(axis=1) ** 0.75
    while True:
        yield (
            rng.choice(arcs, size, p=a.data / a.data.sum()),
            rng.choice(network.n_nodes, (size, negatives), p=noise / noise.sum()),
        )
