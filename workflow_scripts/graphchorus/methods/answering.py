"""Methods that know relations. They answer queries, as `graph/triples.py` defines those."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from graphchorus.common.arrays import Arrays, Bools, Floats, Ints, Pairs
from graphchorus.common.progress import progress
from graphchorus.graph.graph import Graph
from graphchorus.graph.triples import (
    AnswerIndex,
    Twin,
    all_answers,
    as_answers,
    as_triples,
    decode,
    find_twins,
    queries_of,
    triples_of,
    twins_of,
    under_each_relation,
)
from graphchorus.methods.base import Context, LinkScorer
from graphchorus.methods.costs import Cost

if TYPE_CHECKING:
    from graphchorus.graph.stats import GraphStats
    from graphchorus.kernels.arcs import Arcs

MOST_NODES = 3_000_000


class Answers(NamedTuple):
    table: Floats
    """Queries × nodes. A row must not depend on the other queries."""
    details: Callable[[Ints, Ints], Floats] | None = None
    """Gives some cells × further values that a chorus may learn from, until the next call."""


class TripleScorer(LinkScorer):
    """A triple's score is the mean of those that its two ends give each other."""

    uses = frozenset({"relations", "direction"})

    @abstractmethod
    def answer(self, graph: Graph, model: Arrays, queries: Pairs, context: Context) -> Answers:
        """For at most `block_size` queries."""

    def score(self, graph: Graph, model: Arrays, pairs: Pairs, context: Context) -> Floats:
        """A pair without a relation gets the score of its likeliest."""
        if pairs.shape[1] == 3:
            return self.score_triples(graph, model, pairs, context)
        triples = under_each_relation(pairs, TypedGraph.of(graph).kinds // 2)
        return np.asarray(
            self.score_triples(graph, model, triples, context).reshape(len(pairs), -1).max(axis=1)
        )

    def score_triples(
        self, graph: Graph, model: Arrays, triples: Pairs, context: Context
    ) -> Floats:
        asked = as_answers(graph, decode(graph, graph.encode(triples)))
        index, scores = AnswerIndex(graph, asked), np.empty(len(asked), np.float32)
        for queries in blocks(graph, queries_of(graph, asked)[0]):
            table, (owners, rows) = (
                self.answer(graph, model, queries, context)[0],
                index.rows(queries),
            )
            scores[index.order[rows]] = table[owners, index.answers[rows]]
        return np.asarray(scores.reshape(2, -1).mean(axis=0))

    def obstacle(self, stats: GraphStats) -> str | None:
        why = f"scores every node for each query, and so takes at most {MOST_NODES:,} nodes"
        return why if stats.nodes > MOST_NODES else None

    def scoring_cost(self, stats: GraphStats, pairs: int) -> Cost:
        queries = min(2 * pairs, 2 * stats.nodes * max(stats.relations, 1))
        seconds = 1 + stats.edges / 500_000 + queries * self.answering_seconds(stats)
        return Cost.for_pairs(stats, 5 * (pairs + stats.edges)).plus(200, seconds)

    def answering_seconds(self, stats: GraphStats) -> float:
        """For one query."""
        return 1e-5 + stats.nodes / 2e8


def answers_by(score: Callable[[Pairs], Floats], graph: Graph, queries: Pairs) -> Answers:
    """From the score of every triple that is not ruled out."""
    rows, nodes = np.nonzero(~TypedGraph.of(graph).ruled_out(queries))
    table = np.zeros((len(queries), graph.n_nodes))
    table[rows, nodes] = score(as_triples(np.column_stack([queries[rows], nodes])))
    return Answers(table)


def affordable(queries: int, nodes: int) -> int:
    """A query takes time for every node, so beyond 50,000 nodes a budget of them shrinks."""
    return int(queries * np.clip(50_000 / nodes, 0.1, 1))


def block_size(graph: Graph) -> int:
    return int(np.clip(2**20 // graph.n_nodes // 16 * 16, 16, 256))


def blocks(graph: Graph, queries: Pairs) -> Iterator[Pairs]:
    for start in progress(range(0, len(queries), size := block_size(graph)), "blocks of queries"):
        yield queries[start : start + size]


class TypedGraph:
    """The forms of a graph that answering needs, each made once."""

    def __init__(self, graph: Graph) -> None:
        self.graph = graph

    @classmethod
    def of(cls, graph: Graph) -> TypedGraph:
        """Cached on the graph like its adjacency, so that all methods share it."""
        typed: TypedGraph = vars(graph).get("_typed") or cls(graph.structure())
        vars(graph)["_typed"] = typed
        return typed

    @cached_property
    def triples(self) -> Pairs:
        return triples_of(self.graph)

    @cached_property
    def answers(self) -> Pairs:
        return all_answers(self.graph, self.triples)

    @cached_property
    def kinds(self) -> int:
        return 2 * int(self.triples[:, 2].max(initial=0)) + 2

    @cached_property
    def known(self) -> AnswerIndex:
        return AnswerIndex(self.graph, self.answers)

    @cached_property
    def twins(self) -> list[Twin]:
        return find_twins(self.graph) if len(self.triples) else []

    @cached_property
    def implied(self) -> AnswerIndex:
        """The answers that only restate a known twin."""
        restated = twins_of(self.triples, self.twins)[1]
        return AnswerIndex(self.graph, all_answers(self.graph, restated))

    @cached_property
    def arcs(self) -> Arcs:
        from graphchorus.kernels.arcs import arcs_of

        return arcs_of(self.graph.n_nodes, self.answers)

    def ruled_out(self, queries: Pairs) -> Bools:
        """Queries × nodes: the known answers, and the nodes that cannot be answers."""
        table = ~self.may_have(np.arange(self.graph.n_nodes), queries[:, 1:2] ^ 1)
        table[self.known.cells(queries)] = table[np.arange(len(queries)), queries[:, 0]] = True
        return table

    def may_have(self, nodes: Ints, kinds: Ints) -> Bools:
        """Whether any node of the same type and side has an arc of that kind. It broadcasts."""
        if self._joined is None:
            return np.ones(np.broadcast_shapes(nodes.shape, kinds.shape), bool)
        types, seen = self._joined
        return np.asarray(seen[kinds.clip(max=self.kinds), types[nodes]] | self._untyped[nodes])

    @cached_property
    def _untyped(self) -> Bools:
        """In a newer graph, the nodes that have none of the fitted types, and so may have any."""
        graph, origin = self.graph, self.graph.origin
        if origin is None or origin.node_types is None or graph.node_types is None:
            return np.zeros(graph.n_nodes, bool)
        return np.asarray((graph.node_types > origin.node_types.max()) & (graph.sides is None))

    @cached_property
    def _joined(self) -> tuple[Ints, Bools] | None:
        graph = self.graph
        if graph.node_types is None and graph.sides is None:
            return None
        types = np.zeros(graph.n_nodes, int) if graph.node_types is None else graph.node_types
        types = 2 * types + (0 if graph.sides is None else graph.sides)
        seen = np.zeros((self.kinds + 1, types.max() + 1), bool)
        seen[self.answers[:, 1], types[self.answers[:, 0]]] = True
        return types, seen | ~seen.any(axis=1, keepdims=True)


class Cells:
    """Room for some values of the nodes that a kernel reaches from each query of a block."""

    def __init__(self, graph: Graph, columns: int) -> None:
        # Only the pages that a kernel writes to take memory.
        self._slots = np.zeros((block_size(graph), graph.n_nodes + 1), np.int32)
        self._values = np.zeros((*self._slots.shape, columns), np.float32)

    def cleared(self, queries: int) -> tuple[Ints, Floats]:
        """The slots and the values, as `kernels.arcs.slot_of` takes them."""
        self._slots[:queries] = 0
        return self._slots[:queries], self._values[:queries]

    def at(self, rows: Ints, nodes: Ints) -> Floats:
        return self._values[rows, self._slots[rows, nodes]]
