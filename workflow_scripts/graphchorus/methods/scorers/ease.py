from collections.abc import Sequence

import numpy as np
from pydantic import Field
from scipy import sparse

from graphchorus.common.arrays import Arrays, Floats, Ints
from graphchorus.common.progress import progress
from graphchorus.graph.graph import Graph
from graphchorus.graph.stats import GraphStats
from graphchorus.methods.base import Context
from graphchorus.methods.costs import Cost
from graphchorus.methods.scorers._recommender import (
    Chain,
    Recommender,
    degree_powers,
    for_kernels,
    from_origin,
    interactions,
    origin_places,
    sums,
    two_step_paths,
)

CELLS_AT_ONCE = 2**23


class Ease(Recommender):
    """EASE (Steck, 2019): each target's column of R is a ridge regression on the others, R ≈ R B.

    R is the matrix of sources × targets. The paper inverts a table of targets × targets. Here a
    target is regressed only on those most like it, which is the same where they are all that it
    shares a source with. The scores are R B + `onward` R B².
    """

    neighbours: int = Field(64, gt=0, le=1024)
    """The targets that each is regressed on."""
    regularisation: float = Field(1.25, gt=0)
    """The ridge penalty, in units of the targets' mean degree."""
    dropout: float = Field(1 / 3, ge=0, lt=1)
    """Adds the penalty that dropping this share of the links would (Steck, 2020)."""
    onward: float = Field(2, ge=0)
    """The weight of a second step, which reaches beyond a target's own neighbours."""

    def cost(self, stats: GraphStats) -> Cost:
        targets, size = stats.second_side or stats.nodes, self.neighbours
        seconds = two_step_paths(stats) * size / 2e9 + targets * size**2 / 1e8
        return Cost.for_size(stats).plus(150 + stats.nodes * size / 40_000, seconds)

    def fit(self, graph: Graph, context: Context) -> Arrays:
        links = interactions(graph).links
        return self._regressed(links, np.arange(links.shape[1]), context.rng)

    def carry(self, graph: Graph, fitted: Arrays, context: Context) -> Arrays:
        """The old targets keep their weights, and each new one gets its regression."""
        ends = interactions(graph)
        before = origin_places(graph, ends.targets)
        now = np.full(len(fitted["others"]) + 1, -1, np.int32)
        now[before[before >= 0]] = np.flatnonzero(before >= 0)
        carried = {
            "others": now[from_origin(graph, ends.targets, fitted["others"], -1)],
            "weights": from_origin(graph, ends.targets, fitted["weights"]),
        }
        if len(new := np.flatnonzero(before < 0)):
            for name, rows in self._regressed(ends.links, new, context.rng).items():
                carried[name][new] = rows
        return carried

    def terms(self, links: sparse.csr_array, model: Arrays) -> Sequence[Chain]:
        used, size = model["others"] >= 0, links.shape[1]
        cells = model["others"][used], used.nonzero()[0].astype(np.int32)
        b = sparse.csr_array((model["weights"][used], cells), (size, size))
        return [Chain(links, b, sparse.eye_array(size)), Chain(links, b, self.onward * b)]

    def _regressed(
        self, links: sparse.csr_array, targets: Ints, rng: np.random.Generator
    ) -> Arrays:
        from graphchorus.kernels.least_squares import neighbour_systems

        # Long rows and columns are cut short, and ties are settled, in the order of the numbers.
        sources, order = map(rng.permutation, links.shape)
        # A source with many links says less about any two of them.
        x = degree_powers(links, -0.1, 0)[sources][:, order].sorted_indices()
        ridge = self.regularisation * np.square(x.data).sum() / max(len(np.unique(x.indices)), 1)
        merit = ((1 + sums(links)[1][order]) ** -0.5 * rng.uniform(1, 1.001, len(order))).astype(
            "f4"
        )
        matrices, size = (for_kernels(x), for_kernels(x.T)), self.neighbours
        others = np.empty((len(targets), size), np.int32)
        weights: Floats = np.empty((len(targets), size), np.float32)
        numbers, step, diagonal = np.argsort(order)[targets], CELLS_AT_ONCE // size**2, range(size)
        for start in progress(range(0, len(targets), step), "blocks of targets"):
            block = slice(start, start + step)
            chosen, grams, sides = neighbour_systems(*matrices, numbers[block], merit, size)
            grams[:, diagonal, diagonal] /= 1 - self.dropout
            grams[:, diagonal, diagonal] += ridge or 1
            others[block] = np.where(chosen >= 0, order[chosen], -1)
            weights[block] = _solved(grams, sides, (chosen >= 0).sum(axis=1))
        return {"others": others, "weights": weights}


def _solved(grams: Floats, sides: Floats, sizes: Ints) -> Floats:
    """In a sparse graph most systems are far smaller than their padding."""
    solutions, widths = np.zeros_like(sides), -(-sizes // 8) * 8
    for width in np.unique(widths[widths > 0]):
        rows = np.flatnonzero(widths == width)
        found = np.linalg.solve(grams[rows, :width, :width], sides[rows, :width, None])
        solutions[rows, :width] = found[..., 0]
    return solutions
