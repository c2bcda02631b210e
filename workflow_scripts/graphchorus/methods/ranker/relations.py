"""What the relations say about a query and an answer, whatever the members think."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from scipy import sparse

from graphchorus.common.arrays import Floats, Ints, Pairs
from graphchorus.graph.graph import Graph
from graphchorus.kernels.arcs import count_answers, role_fits, spread
from graphchorus.methods.answering import Answers, Cells, TypedGraph

STEPS, LEAST_SHARE = 5, 1e-4
MOST_COUNTED = 30


class Relations:
    """Node types are inferred softly: a node fits a kind if those that share its kinds have it."""

    def __init__(self, graph: Graph) -> None:
        typed = TypedGraph.of(graph)
        self.graph, self.arcs, self.unseen = graph, typed.arcs, typed.kinds
        arcs, width = self.arcs, typed.kinds + 2
        sizes, shape = np.diff(arcs.starts), (graph.n_nodes, width)
        has = sparse.csr_array((np.ones(len(sizes), np.float32), arcs.kinds, arcs.groups), shape)
        together = (has.T @ has).toarray()
        self.shares = np.ascontiguousarray(together / (together.diagonal() + 1), np.float32)
        exactly = np.zeros((width, MOST_COUNTED + 2))
        np.add.at(exactly, (arcs.kinds, sizes.clip(max=MOST_COUNTED + 1)), 1)
        at_least = exactly[:, ::-1].cumsum(axis=1)[:, ::-1]
        self.further = (at_least[:, 1:] + 0.01) / (at_least[:, :-1] + 1)

        nodes, kinds, answers = typed.answers.T
        _, pair, arcs_between = np.unique(
            nodes * graph.n_nodes + answers, return_inverse=True, return_counts=True
        )
        total = np.bincount(kinds, minlength=width) + 1
        own = np.column_stack(
            [together.diagonal(), total / (at_least[:, 1] + 1), exactly[:, 1] / total]
        )
        overlap = np.bincount(kinds, arcs_between[pair] > 1, width) / total
        self.of_kinds = np.column_stack([total, overlap, own, own[np.arange(width) ^ 1]])
        self.variety = np.diff(arcs.groups)
        self.degrees = np.bincount(nodes, minlength=graph.n_nodes)

    def nearby(self, queries: Pairs) -> Answers:
        """A retriever by short walks, whose details are all the features of this group."""
        nodes, kinds = queries[:, 0].copy(), self._seen(queries[:, 1])
        table = spread(self.arcs, nodes, LEAST_SHARE, *self._cells.cleared(len(nodes)))

        def details(rows: Ints, answers: Ints) -> Floats:
            walked, degrees = self._cells.at(rows, answers), self.degrees[answers]
            back = walked * (self.degrees[nodes[rows]] / (degrees + 1))[:, None]
            asking = np.hstack([self._roles(nodes, kinds), self.of_kinds[kinds]])
            between = (walked[:, 0] * self.degrees[nodes[rows]]).round()
            answering = self._roles(answers.astype(np.int64), kinds[rows] ^ 1)
            return np.column_stack([between, walked[:, 1:], back[:, 1:], answering, asking[rows]])

        return Answers(table, details)

    def open_queries(
        self, relations: Sequence[int], most: int, rng: np.random.Generator
    ) -> tuple[Pairs, Floats, float]:
        """All queries of these relations that suit their node's type, or a sample of at `most`.

        Also how often a node like each, with so many answers, has another; and the share sampled.
        """
        typed, linked = TypedGraph.of(self.graph), np.flatnonzero(self.degrees)
        kinds = np.unique(self.arcs.kinds).astype(np.int64)
        kinds = kinds[np.isin(kinds // 2, relations) | (not relations)]
        count = len(kinds) * len(linked)
        codes = np.arange(count) if count <= most else np.unique(rng.integers(count, size=most))
        queries = np.column_stack([linked[codes % len(linked)], kinds[codes // len(linked)]])
        queries = queries[typed.may_have(*queries.T)]
        parts = np.split(queries, range(2**18, len(queries), 2**18))
        chances = np.concatenate([self._roles(*own.T.copy())[:, 0].astype("f4") for own in parts])
        return queries, chances, len(codes) / max(count, 1)

    def _roles(self, nodes: Ints, kinds: Ints) -> Floats:
        counts, reverse = (count_answers(self.arcs, nodes, own) for own in (kinds, kinds ^ 1))
        fits, degrees = role_fits(self.arcs, self.shares, nodes, kinds), self.degrees[nodes]
        more = np.where(counts, self.further[kinds, counts.clip(max=MOST_COUNTED)], fits[:, 1])
        share, variety = counts / self.of_kinds[kinds, 0], self.variety[nodes]
        return np.column_stack([more, counts, reverse, share, degrees, variety, fits])

    def _seen(self, kinds: Ints) -> Ints:
        return np.minimum(kinds, self.unseen + kinds % 2)

    @cached_property
    def _cells(self) -> Cells:
        return Cells(self.graph, STEPS)
