"""A graph as a table of sources and targets, such as users and items."""

from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from graphchorus.common.arrays import Floats, Ints, Pairs, stable_order
from graphchorus.graph.graph import Graph
from graphchorus.graph.negatives import possible_ends


class Ends(NamedTuple):
    """Without sides, every node is both a source and a target."""

    sources: Ints
    targets: Ints
    places: NDArray[np.int64]
    """Each node's place among the sources or the targets."""
    links: sparse.csr_array
    """Sources × targets: the weights. An undirected edge without sides is there both ways."""

    @classmethod
    def of(cls, graph: Graph) -> Self:
        sources, targets = possible_ends(graph, np.ones(graph.n_nodes, bool))
        places = np.empty(graph.n_nodes, np.int64)
        places[sources], places[targets] = np.arange(len(sources)), np.arange(len(targets))
        if graph.sides is not None:
            return cls(sources, targets, places, graph.adjacency[sources][:, targets])
        return cls(sources, targets, places, graph.one_way() if graph.directed else graph.adjacency)


def source_first(graph: Graph, pairs: Ints) -> Pairs:
    """On a two-mode graph, each pair with its end of the first side first."""
    if graph.sides is not None:
        pairs = np.where(graph.sides[pairs[:, :1]], mirrored(pairs), pairs)
    return np.asarray(pairs, np.int64)


def mirrored(pairs: Ints) -> Ints:
    """With their ends swapped. Triples keep their relations."""
    return pairs[:, [1, 0, 2][: pairs.shape[1]]]


def ends_of(pairs: Ints) -> Pairs:
    """Without the relations, if they are triples."""
    return np.ascontiguousarray(pairs[:, :2])


def from_each_source(graph: Graph, pairs: Ints) -> Pairs:
    """The pairs as (source, target). Without sides or direction, each follows again, mirrored."""
    if is_symmetric(graph):
        return np.concatenate([pairs, pairs[:, ::-1]])
    return source_first(graph, pairs)


def places_by_source(graph: Graph, rng: np.random.Generator) -> Floats:
    """A draw for each edge, such that those under s are a share s of each source's, or nearly.

    One edge of each source gets 1 or more, so that no source loses all.
    """
    edges = rng.permuted(graph.edges, axis=1) if is_symmetric(graph) else graph.edges
    sources = source_first(graph, edges)[:, 0]
    order = np.argsort(rng.random(len(sources)))
    order = order[stable_order(sources[order])]
    owners, sizes = sources[order], np.bincount(sources)
    ranks = np.arange(len(order)) - np.searchsorted(owners, owners)
    places = np.empty(len(order))
    places[order] = (ranks + rng.random(graph.n_nodes)[owners]) / sizes[owners]
    places[order[ranks == sizes[owners] - 1]] += 1
    return places


def is_symmetric(graph: Graph) -> bool:
    """Whether either end of a link can be its source."""
    return graph.sides is None and not graph.directed
