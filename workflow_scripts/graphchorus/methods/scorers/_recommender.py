"""What the recommenders share: a table of sources × targets that is a sum of matrix products."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from scipy import sparse

from graphchorus.common.arrays import Arrays, Floats, Ints, Pairs, stable_order
from graphchorus.evaluation.top_lists import best_first
from graphchorus.graph.ends import Ends, is_symmetric, source_first
from graphchorus.graph.graph import Graph
from graphchorus.graph.heavy_weights import compressed
from graphchorus.methods.base import Context, LinkScorer
from graphchorus.methods.costs import Cost
from graphchorus.methods.vectors import unit_rows

if TYPE_CHECKING:
    from graphchorus.graph.stats import GraphStats
    from graphchorus.kernels.chains import Csr

FANOUT = 128
"""Of a source's targets, those whose vectors a further target's is compared with."""


def interactions(graph: Graph) -> Ends:
    """Its `links` are log₂(1 + w), with each weight w in units of the median: 1 without weights."""
    # A method is handed compressed weights, but its graph's origin keeps them as read.
    ends, fitted = Ends.of(graph), (compressed(graph.origin) if graph.origin else graph).weights
    links = ends.links.sorted_indices()
    links.data = np.log2(1 + links.data / (np.median(fitted) if len(fitted) else 1))
    return ends._replace(links=links.astype(np.float32))


def degree_powers(links: sparse.csr_array, sources: float, targets: float) -> sparse.csr_array:
    """Each entry times its row's sum and its column's, raised to these powers."""
    rows, columns = (
        sparse.diags_array(x**p) for x, p in zip(sums(links), (sources, targets), strict=True)
    )
    return (rows @ links @ columns).tocsr()


def sums(links: sparse.csr_array) -> tuple[Floats, Floats]:
    """Of the rows and of the columns, with 1 for an empty one."""
    rows, columns = (np.asarray(links.sum(axis=axis), np.float32) for axis in (1, 0))
    return rows + (rows == 0), columns + (columns == 0)


def for_kernels(matrix: sparse.sparray) -> Csr:
    m = matrix.tocsr()
    return m.indptr.astype(np.uint32), m.indices.astype(np.uint32), m.data.astype(np.float32)


def origin_places(graph: Graph, nodes: Ints) -> Ints:
    """Where these sources or targets stood among those of the graph's origin, or −1."""
    assert graph.origin is not None
    return np.asarray(graph.from_origin(Ends.of(graph.origin).places, -1)[nodes])


def from_origin(graph: Graph, nodes: Ints, rows: Any, fill: int = 0) -> Any:
    """The `rows` of the origin's sources or targets, for these ones of the newer graph."""
    padded = np.concatenate([rows, np.full((1, rows.shape[1]), fill, rows.dtype)])
    return padded[origin_places(graph, nodes)]


class Chain:
    """The product of three sparse matrices."""

    def __init__(self, first: sparse.sparray, second: sparse.sparray, third: sparse.sparray):
        self.start, self.third = (for_kernels(first), for_kernels(second)), third

    def add_rows(self, rows: Ints, table: Floats) -> None:
        from graphchorus.kernels.chains import add_rows

        add_rows(*self.start, self._by_row, rows, table)

    def entries(self, cells: Pairs) -> Floats:
        from graphchorus.kernels.chains import entries

        order, found = np.argsort(cells[:, 0]), np.empty(len(cells), np.float32)
        found[order] = entries(*self.start, self._by_column, self.third.shape[0], cells[order])
        return found

    @cached_property
    def _by_row(self) -> Csr:
        return for_kernels(self.third)

    @cached_property
    def _by_column(self) -> Csr:
        return for_kernels(self.third.T)


class Factors:
    """A vector for each source and each target, whose product is their entry."""

    def __init__(self, sources: Floats, targets: Floats) -> None:
        self.sources, self.targets = (np.ascontiguousarray(z, "f4") for z in (sources, targets))

    def add_rows(self, rows: Ints, table: Floats) -> None:
        from scipy.linalg.blas import sgemm

        sgemm(1, self.targets.T, self.sources[rows].T, 1, table.T, trans_a=True, overwrite_c=True)

    def entries(self, cells: Pairs) -> Floats:
        from graphchorus.kernels.likeness import products

        return products(self.sources, self.targets, cells)

    def details(self, links: Csr, cells: Pairs) -> list[Floats]:
        """The vectors' lengths, and how alike the target's is to those of the source's targets."""
        from graphchorus.kernels.likeness import likeness_by_vectors

        units, lengths = self._units
        alike = likeness_by_vectors(*links[:2], units, cells[:, ::-1].copy(), FANOUT)
        return [*alike.T, *(own[end] for own, end in zip(lengths, cells.T, strict=True))]

    @cached_property
    def _units(self) -> tuple[Floats, list[Floats]]:
        lengths = [np.linalg.norm(z, axis=1) for z in (self.sources, self.targets)]
        return unit_rows(self.targets), lengths


class Table(NamedTuple):
    ends: Ends
    terms: Sequence[Chain | Factors]
    links: Csr


class Recommender(LinkScorer):
    """R is the matrix of sources × targets. Where a link has no direction, both ways add up."""

    uses = frozenset({"weights", "direction"})

    @abstractmethod
    def terms(self, links: sparse.csr_array, model: Arrays) -> Sequence[Chain | Factors]:
        """The tables whose sum is that of the scores."""

    @classmethod
    def refits_quickly(cls) -> bool:
        return True

    def scores_tables(self, stats: GraphStats) -> bool:
        return stats.bipartite or stats.directed

    def scoring_cost(self, stats: GraphStats, pairs: int) -> Cost:
        return Cost.for_pairs(stats, 3 * pairs).plus(100 + stats.nodes / 500, stats.edges / 1e6)

    def score(self, graph: Graph, model: Arrays, pairs: Pairs, context: Context) -> Floats:
        return self.describe(graph, model, pairs, context)[0]

    def describe(
        self, graph: Graph, model: Arrays, pairs: Pairs, context: Context
    ) -> Sequence[Floats]:
        ends, terms, links = self._table(graph, model, context)

        def columns(cells: Pairs) -> Floats:
            parts = [term.entries(cells) for term in terms]
            details = [x for t in terms if isinstance(t, Factors) for x in t.details(links, cells)]
            return np.array([sum(parts), *(parts if len(parts) > 1 else ()), *details])

        found = columns(cells := ends.places[source_first(graph, pairs)])
        return list(np.add(found, columns(cells[:, ::-1].copy())) if is_symmetric(graph) else found)

    def score_targets(self, graph: Graph, model: Arrays, sources: Ints, context: Context) -> Floats:
        if is_symmetric(graph):
            return super().score_targets(graph, model, sources, context)
        ends, terms, _ = self._table(graph, model, context)
        table = np.zeros((len(sources), len(ends.targets)), np.float32)
        for term in terms:
            term.add_rows(ends.places[sources], table)
        return table

    def _table(self, graph: Graph, model: Arrays, context: Context) -> Table:
        if "table" not in context.memory:
            ends = interactions(graph)
            # Only a row's first entries are compared with, so they go by rarity and not by number.
            entries = ends.links.tocoo()
            order = best_first(-sums(ends.links)[1][entries.col])
            order = order[stable_order(entries.row[order])]
            indptr, indices, data = for_kernels(ends.links)
            by_rarity = indptr, indices[order], data[order]
            context.memory["table"] = Table(ends, self.terms(ends.links, model), by_rarity)
        table: Table = context.memory["table"]
        return table


def two_step_paths(stats: GraphStats) -> float:
    """About how many there are, from one side back to it."""
    return stats.edges * min(stats.max_degree, 3 * stats.edges / max(stats.nodes, 1) + 40)
