"""Describing pairs of nodes by the graph around them, whatever the direction of its edges."""

from collections.abc import Callable
from typing import NamedTuple, Self, TypeAlias

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from graphchorus.common.arrays import Floats, Pairs
from graphchorus.graph.graph import Graph
from graphchorus.kernels.long_paths import distances, rooted_pagerank
from graphchorus.kernels.short_paths import COLUMNS, SHARED, short_paths
from graphchorus.methods.low_rank import truncated_svd
from graphchorus.methods.vectors import in_batches, unit_rows

Columns: TypeAlias = dict[str, Floats]
"""Named features, each with a value for every pair."""

ONWARD = 0.85
DIFFUSION_STEPS = (3, 12, 48)
TWO_STEP_PATHS = 50_000_000
"""The most that all nodes together may follow."""
LARGE = 200_000
"""From this many nodes and edges together, coarser limits apply."""
_EITHER_WAY = (*SHARED[:-1], "paths_3", "allocation_3", "walks_3")
"""The columns that say the same from both ends."""


class Limits(NamedTuple):
    """What bounds the work for a pair. A graph and its folds must share them."""

    fanout: int
    """The neighbours of a node that paths spread to."""
    reach: int = 512
    """The neighbours of the far end that are looked at."""
    searched_arcs: int = 2000
    """In the search for a shortest path."""
    tolerance: float = 5e-4
    """Of rooted PageRank."""
    width: int = 64
    """Of the diffused random vectors."""
    rank: int = 48

    @classmethod
    def on(cls, graph: Graph) -> Self:
        d, fanout = graph.degrees, 512
        while fanout > 16 and d @ d.clip(max=fanout) > TWO_STEP_PATHS:
            fanout //= 2
        if graph.n_nodes + len(graph.edges) < LARGE:
            return cls(fanout)
        return cls(fanout, reach=256, searched_arcs=1000, tolerance=4e-3, width=16, rank=16)


class Structure:
    """One graph, made ready to describe any number of pairs."""

    def __init__(self, graph: Graph, limits: Limits, rng: np.random.Generator) -> None:
        a, self.limits = graph.adjacency, limits
        linked = a.astype(bool).astype(np.float32)
        self.degrees = d = graph.degrees.clip(min=1).astype(np.float32)
        strengths = a.sum(axis=1)
        chances = (a.data / np.repeat(strengths, graph.degrees)).astype(np.float32)
        self.step = sparse.csr_array((chances.clip(min=1e-12), a.indices, a.indptr), a.shape)
        self.component = connected_components(linked, directed=False)[1]
        self.nodes: Columns = {
            "degree": graph.degrees.astype(np.float32),
            "mean_weight": strengths / d / (np.median(graph.weights) if a.nnz else 1),
            "component_size": np.bincount(self.component)[self.component],
            "mean_neighbour": linked @ d / d,
            "greatest_neighbour": (linked * d).max(axis=1).toarray(),
            "least_neighbour": (linked * (1 / d)).max(axis=1).toarray(),
            "inflow": linked @ (1 / d),
            "second_neighbours": linked @ (linked @ np.log(d) / d) / d,
        }
        side = np.zeros(len(d), bool) if graph.sides is None else graph.sides
        self.place = np.argsort(np.lexsort((self.nodes["mean_neighbour"], graph.degrees, side)))
        self.low_rank = LowRank(linked, limits.rank, rng)
        self.unit_vectors = _diffused(self.step, strengths, limits.width, rng) | {
            f"profile_{k}": unit_rows(self.low_rank.right[:, :k]) for k in self.low_rank.ranks
        }

    def lesser_first(self, pairs: Pairs) -> Pairs:
        """By side, then by degree, so that a pair and its mirror are described alike."""
        return np.where(self.place[pairs[:, :1]] < self.place[pairs[:, 1:]], pairs, pairs[:, ::-1])

    def describe(self, pairs: Pairs) -> Columns:
        pairs = self.lesser_first(pairs)
        (u, v), (du, dv) = pairs.T, self.degrees[pairs.T]
        lesser, greater = self._from_first(pairs), self._from_first(pairs[:, ::-1])
        # The greater end reads the shorter row, so its counts are cut short less often.
        columns = {name: greater[name] for name in _EITHER_WAY}
        common = columns["common_neighbours"]
        pagerank = lesser["pagerank"] * du + greater["pagerank"] * dv
        for end, seen in (("lesser", lesser), ("greater", greater)):
            columns |= {f"{end}_{name}": seen[name] for name in seen if name not in _EITHER_WAY}
        return columns | {
            "degree_product": self.nodes["degree"][u] * self.nodes["degree"][v],
            "degree_ratio": du / dv,
            "jaccard": common / (du + dv - common),
            "overlap": common / du,
            "density_between": greater["paths_3"] / (du * dv),
            "pagerank": pagerank,
            "pagerank_by_degree": pagerank / (du * dv),
            "same_component": self.component[u] == self.component[v],
            "distance": distances(
                self.step.indptr, self.step.indices, pairs, self.limits.searched_arcs
            ),
            **{
                f"rebuilt_{k}": self.low_rank.entries(pairs, k)
                + self.low_rank.entries(pairs[:, ::-1], k)
                for k in self.low_rank.ranks
            },
            **{name: products(z, z, pairs) for name, z in self.unit_vectors.items()},
        }

    def _from_first(self, pairs: Pairs) -> Columns:
        """Each pair's first end, and how the second looks from there."""
        rows, limits = (self.step.indptr, self.step.indices), self.limits
        paths = _by_first_end(
            pairs, lambda p: short_paths(*rows, self.step.data, p, limits.fanout, limits.reach)
        )
        seen = dict(zip(COLUMNS, paths, strict=True))
        seen["pagerank"], seen["returns"] = _by_first_end(
            pairs, lambda p: rooted_pagerank(*rows, p, ONWARD, limits.tolerance, limits.reach)
        )
        du, dv = self.degrees[pairs.T]
        seen["clustering"] = seen.pop("triangles") / (du * (du - 1) / 2).clip(min=1)
        seen["covered"] = seen["covered"] / dv
        seen["mean_cosine"] = seen["cosines"] / dv
        seen["against_rival"] = seen["resource_allocation"] / seen["best_rival"].clip(min=1e-9)
        return seen | {name: values[pairs[:, 0]] for name, values in self.nodes.items()}


class LowRank:
    """A matrix of links rebuilt from a few singular vectors, found with its hubs damped."""

    def __init__(self, linked: sparse.csr_array, rank: int, rng: np.random.Generator) -> None:
        self.sent, self.received = (linked.sum(axis=axis).clip(min=1) ** 0.25 for axis in (1, 0))
        damped = sparse.diags_array(1 / self.sent) @ linked @ sparse.diags_array(1 / self.received)
        self.left, values, right = truncated_svd(damped, rank, rng)
        self.right, self.ranks = right * values, (8, rank)

    def entries(self, pairs: Pairs, rank: int) -> Floats:
        damped = products(self.left[:, :rank], self.right[:, :rank], pairs)
        return np.asarray(damped * self.sent[pairs[:, 0]] * self.received[pairs[:, 1]])


def products(left: Floats, right: Floats, pairs: Pairs) -> Floats:
    """left[u] · right[v] for each pair (u, v)."""
    sums = in_batches(pairs, lambda u, v: np.einsum("ij,ij->i", left[u], right[v]))
    return sums.astype(np.float32)


def _by_first_end(pairs: Pairs, table_for: Callable[[Pairs], Floats]) -> Floats:
    """Columns × pairs, from a kernel that saves work on pairs that start alike."""
    order = np.argsort(pairs[:, 0])
    table = table_for(pairs[order])
    table[order] = table.copy()
    return table.T


def _diffused(
    step: sparse.csr_array, strengths: Floats, width: int, rng: np.random.Generator
) -> dict[str, Floats]:
    """Random vectors averaged along lazy walks: nodes whose walks overlap end up alike."""
    n_nodes, present = len(strengths), (strengths > 0)[:, None]
    lazy = ((2 * step + sparse.eye_array(n_nodes)) / 3).astype(np.float32)
    stationary = (strengths / (strengths.sum() or 1)).astype(np.float32)
    z = rng.standard_normal((n_nodes, width), np.float32)
    z /= np.sqrt(np.diff(step.indptr).clip(min=1))[:, None]
    unit_vectors = {}
    for steps in range(1, DIFFUSION_STEPS[-1] + 1):
        z = lazy @ z
        if steps in DIFFUSION_STEPS:
            z -= stationary @ z
            unit_vectors[f"diffusion_{steps}"] = unit_rows(z * present)
    return unit_vectors
