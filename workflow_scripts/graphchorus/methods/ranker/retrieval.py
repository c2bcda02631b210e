"""The first stage on a typed graph: the union of each retriever's best answers, described."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from graphchorus.common.arrays import Floats, Ints, Pairs
from graphchorus.common.seeding import scrambled
from graphchorus.graph.graph import Graph
from graphchorus.graph.triples import as_triples
from graphchorus.kernels.top_columns import top_columns
from graphchorus.methods.answering import Answers, TripleScorer, TypedGraph
from graphchorus.methods.fitted import Fitted
from graphchorus.methods.ranker.relations import Relations
from graphchorus.methods.ranker.triples_in_time import Recency

LESSER = 3
"""A control and the short walks propose this many times fewer answers than a member."""


class Retrieved(NamedTuple):
    """Candidates, sorted by query."""

    rows: Ints
    nodes: Ints
    ranks: Ints
    """The best in any retriever's list, from 0."""
    columns: list[Floats]
    """Candidates × features: those of the graph, and then each member's."""
    rest: Floats
    """Queries × nodes: a rough order of all, from 0 to 1, or −∞ for what cannot be an answer."""


class Retrieval:
    """A member that ignores relations proposes nothing, and scores the candidates' two ends."""

    def __init__(self, graph: Graph, members: Sequence[Fitted], count: int) -> None:
        self.graph, self.members, self.count = graph, members, count
        self.relations, self.keys = Relations(graph), scrambled(np.arange(1, graph.n_nodes + 1)) | 1
        self.recency = Recency(graph) if graph.forecasts else None

    def of(self, queries: Pairs) -> Retrieved:
        graph, ruled_out = self.graph, TypedGraph.of(self.graph).ruled_out(queries)
        answered = {-1: (self.relations.nearby(queries), self.count // LESSER)}
        if self.recency:
            answered[-2] = self.recency.answer(queries), self.count // LESSER
        for k, member in enumerate(self.members):
            if isinstance(member.method, TripleScorer):
                count = self.count // (LESSER if member.method.control else 1)
                answered[k] = member.answer(graph, queries), count
        ranks = np.full(ruled_out.shape, 2**14, np.int16)
        if graph.n_nodes <= 2 * self.count:
            ranks[~ruled_out] = self.count
        rest, best = np.zeros(ruled_out.shape, np.float32), {}
        for k, ((table, _), count) in answered.items():
            free = np.where(ruled_out | (table == 0), np.float32(-np.inf), table)
            top = top_columns(free, max(count, 1), self.keys[queries[:, 0]], self.keys)
            best[k] = np.where(top >= 0, np.take_along_axis(table, top, axis=1), -np.inf)
            rows, places = np.nonzero(top >= 0)
            np.minimum.at(ranks, (rows, top[rows, places]), places.astype(np.int16))
            rest += table / (len(answered) * (np.abs(table).max(axis=1, keepdims=True) + 1e-9))
        rows, nodes = np.nonzero(ranks < 2**14)
        rest[ruled_out] = -np.inf
        columns = [
            _described(answered[k][0], best[k], rows, nodes)
            if k in answered
            else self._by_ends(self.members[k], queries, rows, nodes)
            for k in range(-1, len(self.members))
        ]
        if self.recency:
            columns[0] = np.hstack([columns[0], _described(answered[-2][0], best[-2], rows, nodes)])
        return Retrieved(rows, nodes, ranks[rows, nodes], columns, rest)

    def _by_ends(self, member: Fitted, queries: Pairs, rows: Ints, nodes: Ints) -> Floats:
        """Its scale differs between fits, so only a candidate's standing in its list counts."""
        triples = as_triples(np.column_stack([queries[rows], nodes]))
        scores = member.score(self.graph, triples, "cpu")["scores"].astype(np.float64)
        columns = np.zeros((len(rows), 2), np.float32)
        for own in filter(len, np.split(np.arange(len(rows)), np.flatnonzero(np.diff(rows)) + 1)):
            x = scores[own]
            columns[own, 0] = (x - x.mean()) / (x.std() or 1)
            columns[own, 1] = np.searchsorted(np.sort(-x), -x)
        return columns


def _described(answers: Answers, best: Floats, rows: Ints, nodes: Ints) -> Floats:
    """The score, its lead over the best other answer, its rank among the `best`, and details."""
    scores, (first, second) = (
        answers.table[rows, nodes],
        np.nan_to_num(best[:, [0, 1 % best.shape[1]]], neginf=0).T,
    )
    lead = scores - np.where(scores >= first[rows], second[rows], first[rows])
    ranks = (best[rows] >= scores[:, None]).sum(axis=1)
    details = [answers.details(rows, nodes)] if answers.details else []
    return np.column_stack([scores, lead, ranks, *details]).astype(np.float32)
