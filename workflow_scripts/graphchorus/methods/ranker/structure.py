"""Describing pairs of nodes by the graph around them, whatever the direction of its edges."""

from collections.abc import Callable
from functools import cached_property, partial
from operator import call
from typing import NamedTuple, Self, TypeAlias

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from graphchorus.common.arrays import Floats, Ints, Pairs
from graphchorus.graph.graph import Graph
from graphchorus.kernels.likeness import BY_LINKS, likeness_by_links, products
from graphchorus.kernels.long_paths import distances, rooted_pagerank
from graphchorus.kernels.neighbourhoods import rows_in_order, sums_and_maxima
from graphchorus.kernels.short_paths import COLUMNS, SHARED, short_paths
from graphchorus.kernels.thread_pool import ThreadPool
from graphchorus.methods.low_rank import truncated_svd
from graphchorus.methods.vectors import unit_rows

Columns: TypeAlias = dict[str, Floats]
"""Named features, each with a value for every pair."""

ONWARD = 0.85
DIFFUSION_STEPS = (3, 12, 48)
TWO_STEP_PATHS = 50_000_000
"""The most that all nodes together may follow."""
LIKENESS_PATHS = 500_000_000
"""The same for `Likeness`, which does less with each."""
LOCAL_FANOUT = 32
COARSE_FROM = 200_000
"""From this many nodes and edges together, coarser limits apply."""
_EITHER_WAY = (*SHARED[:-1], "paths_3", "allocation_3", "walks_3")
"""The columns that say the same from both ends."""


class Limits(NamedTuple):
    """What bounds the work for a pair. A graph and its folds must share them."""

    fanout: int
    """The neighbours of a node that paths spread to."""
    likeness_fanout: int = 2048
    coarse: bool = False
    local: bool = False
    """Whether it goes without all that lies more than three steps from a pair."""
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
    def on(cls, graph: Graph, local: bool = False) -> Self:
        if local:
            return cls(LOCAL_FANOUT, LOCAL_FANOUT, coarse=True, local=True, reach=256)

        def within(budget: int, fanout: int) -> int:
            while fanout > 16 and graph.degrees @ graph.degrees.clip(max=fanout) > budget:
                fanout //= 2
            return fanout

        fanouts = within(TWO_STEP_PATHS, 512), within(LIKENESS_PATHS, 2048)
        if graph.n_nodes + len(graph.edges) < COARSE_FROM:
            return cls(*fanouts)
        return cls(*fanouts, True, reach=256, searched_arcs=1000, tolerance=4e-3, width=16, rank=16)


class Degrees:
    """Each end's degree, and those of the nodes around it. `step` has the chances of a walk.

    With an `order`, each row of `step` and all ties follow it, and components are left out.
    """

    def __init__(self, graph: Graph, order: Ints | None = None) -> None:
        a, degrees = graph.adjacency, graph.degrees
        self.divisors = d = degrees.clip(min=1).astype(np.float32)
        self.strengths = a.sum(axis=1) if graph.weighted or graph.directed else degrees * 1.0
        with ThreadPool(1 if order is None else 2) as pool:
            parts = partial(_step, graph, self.strengths, order), partial(_around, a, d)
            self.step, around = pool.map(call, parts)
        self.nodes: Columns = {
            "degree": degrees.astype(np.float32),
            "mean_weight": self.strengths / d / (np.median(graph.weights) if graph.weighted else 1),
        }
        self.component = None
        if order is None:
            self.component = connected_components(a, directed=False)[1]
            self.nodes["component_size"] = np.bincount(self.component)[self.component]
        self.nodes |= around
        self.places = np.arange(len(d))
        if order is not None:
            self.places[order] = self.places.copy()
        # The bits of a positive float rise with it.
        self.standing = degrees << 32 | self.nodes["mean_neighbour"].view(np.int32)
        if graph.sides is not None:
            self.standing[graph.sides] += 2**62

    @cached_property
    def linked(self) -> sparse.csr_array:
        return self.step.astype(bool).astype(np.float32)

    def lesser_first(self, pairs: Pairs) -> Pairs:
        """By side, then by degree, so that a pair and its mirror are described alike."""
        first, second = self.standing[pairs.T]
        kept = (first < second) | ((first == second) & np.less(*self.places[pairs.T]))
        return np.where(kept[:, None], pairs, pairs[:, ::-1])

    def describe(self, pairs: Pairs) -> Columns:
        u, v = self.lesser_first(pairs).T
        columns = {
            **{f"lesser_{name}": values[u] for name, values in self.nodes.items()},
            **{f"greater_{name}": values[v] for name, values in self.nodes.items()},
            "degree_product": self.nodes["degree"][u] * self.nodes["degree"][v],
            "degree_ratio": self.divisors[u] / self.divisors[v],
            "unusual_degree": np.log(self.divisors[v]) - self.nodes["usual_neighbour"][u],
        }
        if self.component is not None:
            columns["same_component"] = self.component[u] == self.component[v]
        return columns


def _around(a: sparse.csr_array, d: Floats) -> Columns:
    """The degrees `d` of each node's neighbours, in summary."""
    indptr, indices = (x.astype(np.int32, copy=False) for x in (a.indptr, a.indices))
    sums, maxima = sums_and_maxima(indptr, indices, np.column_stack([d, np.log(d), 1 / d]))
    usual = sums[:, 1:2] / d[:, None]
    return {
        "mean_neighbour": sums[:, 0] / d,
        "usual_neighbour": usual[:, 0],
        "greatest_neighbour": maxima[:, 0].copy(),
        "least_neighbour": maxima[:, 2].copy(),
        "inflow": sums[:, 2].copy(),
        "second_neighbours": sums_and_maxima(indptr, indices, usual)[0][:, 0] / d,
    }


def _step(graph: Graph, strengths: Floats, order: Ints | None) -> sparse.csr_array:
    a, uniform = graph.adjacency, not (graph.weighted or graph.directed)
    indptr, indices = (x.astype(np.int32, copy=False) for x in (a.indptr, a.indices))
    weights = np.empty(0, np.float32) if uniform else a.data
    if order is not None:
        # In units of the greatest, every weight fits into a float32.
        unit = weights.max(initial=0) or 1
        weights, strengths = (weights / unit).astype(np.float32), strengths / unit
        indices, weights = rows_in_order(indptr, indices, weights, order)
    if uniform:
        chances = (1 / strengths.clip(min=1)).astype(np.float32).repeat(graph.degrees)
    else:
        chances = (weights / strengths.repeat(graph.degrees)).astype(np.float32).clip(min=1e-12)
    return sparse.csr_array((chances, indices, indptr), a.shape)


class Likeness:
    """On a two-mode graph, the votes of similar sources and of similar targets."""

    def __init__(self, degrees: Degrees, limits: Limits) -> None:
        self.degrees, self.fanout = degrees, limits.likeness_fanout
        self.rows = degrees.step.indptr.view(np.uint32), degrees.step.indices.view(np.uint32)

    def describe(self, pairs: Pairs) -> Columns:
        pairs, columns = self.degrees.lesser_first(pairs), Columns()
        for end, own in (("sources", pairs), ("targets", pairs[:, ::-1])):
            votes = _by_first_end(own, lambda p: likeness_by_links(*self.rows, p, self.fanout))
            columns |= {f"{end}_{name}": x for name, x in zip(BY_LINKS, votes, strict=True)}
        return columns


class Paths:
    """The short paths and the long walks between the ends, and their entry in a low-rank fit."""

    def __init__(
        self, graph: Graph, degrees: Degrees, limits: Limits, rng: np.random.Generator
    ) -> None:
        self.lesser_first, self.degrees = degrees.lesser_first, degrees.divisors
        self.step, self.limits = degrees.step, limits
        if not limits.local:
            self.low_rank = LowRank(degrees.linked, limits.rank, rng)
            self.unit_vectors = _diffused(self.step, degrees.strengths, limits.width, rng) | {
                f"profile_{k}": unit_rows(self.low_rank.right[:, :k]) for k in self.low_rank.ranks
            }
        # A walk of two or three steps, begun by degree, joins a pair this much oftener than chance.
        self.rarity = np.count_nonzero(graph.degrees) ** 2 / max(self.step.nnz, 1)

    def describe(self, pairs: Pairs) -> Columns:
        pairs = self.lesser_first(pairs)
        du, dv = self.degrees[pairs.T]
        lesser, greater = self._from_first(pairs), self._from_first(pairs[:, ::-1])
        # The greater end reads the shorter row, so its counts are cut short less often.
        columns = {name: greater[name] for name in _EITHER_WAY}
        common = columns["common_neighbours"]
        for end, seen in (("lesser", lesser), ("greater", greater)):
            columns |= {f"{end}_{name}": seen[name] for name in seen if name not in _EITHER_WAY}
        columns |= {
            "walked": np.log1p(
                self.rarity * (3 * columns["resource_allocation"] + 2 * columns["allocation_3"])
            ),
            "jaccard": common / (du + dv - common),
            "overlap": common / du,
            "density_between": greater["paths_3"] / (du * dv),
        }
        if self.limits.local:
            return columns
        pagerank = lesser["pagerank"] * du + greater["pagerank"] * dv
        return columns | {
            "pagerank": pagerank,
            "pagerank_by_degree": pagerank / (du * dv),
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
        if not limits.local:
            seen["pagerank"], seen["returns"] = _by_first_end(
                pairs, lambda p: rooted_pagerank(*rows, p, ONWARD, limits.tolerance, limits.reach)
            )
        du, dv = self.degrees[pairs.T]
        seen["clustering"] = seen.pop("triangles") / (du * (du - 1) / 2).clip(min=1)
        seen["covered"] = seen["covered"] / dv
        seen["mean_cosine"] = seen["cosines"] / dv
        seen["against_rival"] = seen["resource_allocation"] / seen["best_rival"].clip(min=1e-9)
        return seen


class LowRank:
    """A matrix of links rebuilt from a few singular vectors, found with its hubs damped."""

    def __init__(self, linked: sparse.csr_array, rank: int, rng: np.random.Generator) -> None:
        self.sent, self.received = (linked.sum(axis=axis).clip(min=1) ** 0.25 for axis in (1, 0))
        damped = sparse.diags_array(1 / self.sent) @ linked @ sparse.diags_array(1 / self.received)
        self.left, values, right = truncated_svd(damped, rank, rng)
        self.right, self.ranks = right * values, (8, rank)
        self.leading = {k: (self.left[:, :k].copy(), self.right[:, :k].copy()) for k in self.ranks}

    def entries(self, pairs: Pairs, rank: int) -> Floats:
        damped = products(*self.leading[rank], np.ascontiguousarray(pairs))
        return np.asarray(damped * self.sent[pairs[:, 0]] * self.received[pairs[:, 1]])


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
