import numpy as np
from pydantic import Field
from scipy import sparse

from graphchorus.common.arrays import Arrays, Floats, Pairs
from graphchorus.common.errors import InputError
from graphchorus.graph.graph import Graph
from graphchorus.methods.base import Context
from graphchorus.methods.scorers._columns import rounded
from graphchorus.methods.scorers._walk_sums import WalkSums, arcs

SLOWEST_DECAY = 0.99
"""The largest ratio of one term to the last. The solver's time grows as 1 / (1 − ratio)."""


class Katz(WalkSums):
    """The Katz index (Katz, 1953): s(u, v) = Σ βˡ × the number of walks of l ≥ 1 steps from u to v.

    Walks follow direction, and ignore weights. A pair that no walk joins scores exactly 0.
    """

    uses = frozenset({"direction"})

    beta: float | None = Field(None, gt=0, lt=1)
    """A step's discount. By default 0.001, or 0.5 / the largest eigenvalue if that is less."""

    def sweeps(self) -> float:
        return 25

    def score(self, graph: Graph, model: Arrays, pairs: Pairs, context: Context) -> Floats:
        a = arcs(graph).astype(bool).astype(np.float64)
        growth = _growth_of_walks(a)
        beta = self.beta or min(0.001, 0.5 / max(growth, 1))
        if beta * growth > SLOWEST_DECAY:
            raise InputError(
                f"katz: beta is {beta:g}, but this graph has about {growth:.3g} times more "
                "walks with each step, so their sum converges too slowly or not at all. "
                f"Set beta to {0.9 / growth:.2g} or less."
            )
        return rounded(self.walk_sums(graph, beta * a, graph.decode(graph.encode(pairs))))


def _growth_of_walks(a: sparse.csr_array, steps: int = 200) -> float:
    """‖Aᵏ‖^(1/k), which bounds the largest eigenvalue from above and tends to it (Gelfand)."""
    walks, growth = np.ones(a.shape[0]), 1.0
    for _ in range(steps):
        walks = a @ walks
        if not (most := walks.max()):
            return 0.0
        walks /= most
        growth *= most ** (1 / steps)
    return growth
