"""The part of a graph that a method may see: numbered nodes, edges and features."""

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import numpy as np
from scipy import sparse

from graphchorus.common.arrays import Arrays, Bools, Floats, Ints, Pairs
from graphchorus.common.files import load_arrays


@dataclass(frozen=True, eq=False)
class Graph:
    """Nodes 0 to n − 1, without ids or labels. Build one with `from_pairs`."""

    n_nodes: int
    edges: Pairs
    """Distinct and sorted, without self-loops; the lesser node comes first unless `directed`."""
    weights: Floats
    """Positive, one for each edge."""
    directed: bool = False
    features: sparse.csr_array | None = None
    """Nodes × features, float32, as read."""
    sides: Bools | None = None
    """In a bipartite graph, which nodes are on the second side."""
    compress_weights: bool = True
    """Whether methods get heavy-tailed weights compressed."""

    @classmethod
    def from_pairs(
        cls, n_nodes: int, pairs: Ints, weights: Floats | None = None, **fields: Any
    ) -> Self:
        """Drop self-loops and merge repeats: their weights add up, or without weights stay 1."""
        empty = cls(n_nodes, np.empty((0, 2), np.int64), np.empty(0), **fields)
        pairs = np.asarray(pairs, np.int64).reshape(-1, 2)
        proper = pairs[:, 0] != pairs[:, 1]
        codes, edge_of_row = np.unique(empty.encode(pairs[proper]), return_inverse=True)
        merged = np.ones(len(codes))
        if weights is not None:
            merged[:] = np.bincount(edge_of_row, np.asarray(weights)[proper], len(codes))
        return replace(empty, edges=empty.decode(codes), weights=merged)

    def encode(self, pairs: Ints) -> Ints:
        """One number for each pair, the same for a pair and its mirror unless `directed`."""
        u, v = np.asarray(pairs, np.int64).T
        if not self.directed:
            u, v = np.minimum(u, v), np.maximum(u, v)
        return np.asarray(u * self.n_nodes + v)

    def decode(self, codes: Ints) -> Pairs:
        return np.column_stack(np.divmod(codes, self.n_nodes)).astype(np.int64, copy=False)

    def has_edges(self, pairs: Ints) -> Bools:
        codes = self.encode(pairs)
        return np.asarray(self._edge_codes[np.searchsorted(self._edge_codes, codes)] == codes)

    def without(self, pairs: Ints) -> Self:
        """The same nodes, with these edges hidden."""
        kept = ~np.isin(self.encode(self.edges), self.encode(pairs))
        return replace(self, edges=self.edges[kept], weights=self.weights[kept])

    def including(self, pairs: Ints) -> Self:
        """The same nodes, with those of `pairs` that are not yet edges added at weight 1."""
        added = self.only(pairs[~self.has_edges(pairs)])
        edges = np.concatenate([self.edges, added.edges])
        order = np.argsort(self.encode(edges))
        weights = np.concatenate([self.weights, added.weights])
        return replace(self, edges=edges[order], weights=weights[order])

    def only(self, pairs: Ints) -> Self:
        """The same nodes, with `pairs` as their edges, at weight 1."""
        return self.from_pairs(
            self.n_nodes, pairs, directed=self.directed, features=self.features, sides=self.sides
        )

    @cached_property
    def adjacency(self) -> sparse.csr_array:
        """The weights as a symmetric matrix with sorted rows and int32 indices.

        Direction is ignored: the weights of a → b and b → a add up.
        """
        one_way = self.one_way()
        return (one_way + one_way.T).sorted_indices()

    def one_way(self) -> sparse.csr_array:
        """The weights as a matrix with one entry for each row of `edges`."""
        u, v = self.edges.astype(np.int32).T
        return sparse.csr_array((self.weights, (u, v)), shape=(self.n_nodes, self.n_nodes))

    @cached_property
    def degrees(self) -> Ints:
        """Each node's number of neighbours, whatever the direction."""
        return np.asarray(np.diff(self.adjacency.indptr), np.int64)

    @cached_property
    def _edge_codes(self) -> Ints:
        # The last entry exceeds every code, so that a search always lands inside the array.
        return np.append(self.encode(self.edges), self.n_nodes**2)

    def to_arrays(self) -> Arrays:
        arrays = {
            "n_nodes": np.array(self.n_nodes),
            "edges": self.edges,
            "weights": self.weights,
            "directed": np.array(self.directed),
            "compress_weights": np.array(self.compress_weights),
        }
        if self.sides is not None:
            arrays["sides"] = self.sides
        if (features := self.features) is not None:
            arrays |= {f"features_{part}": np.asarray(getattr(features, part)) for part in _CSR}
        return arrays

    @classmethod
    def load(cls, path: Path) -> Self:
        return cls.from_arrays(load_arrays(path))

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        features = None
        if "features_data" in arrays:
            *contents, shape = (arrays[f"features_{part}"] for part in _CSR)
            features = sparse.csr_array(tuple(contents), shape=tuple(shape))
        return cls(
            n_nodes=int(arrays["n_nodes"]),
            edges=arrays["edges"],
            weights=arrays["weights"],
            directed=bool(arrays["directed"]),
            features=features,
            sides=arrays.get("sides"),
            compress_weights=bool(arrays["compress_weights"]),
        )


_CSR = ("data", "indices", "indptr", "shape")
