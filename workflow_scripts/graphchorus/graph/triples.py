"""A typed graph's links as rows of source, target and relation, and the queries that they answer.

A query is a row of a node and a kind. Kind 2r asks for the node's targets under relation r, and
kind 2r + 1 for its sources. Without relations, every edge has relation 0.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy import sparse

from graphchorus.common.arrays import Bools, Ints, Pairs, places_in
from graphchorus.graph.ends import ends_of, source_first
from graphchorus.graph.graph import Graph

TWIN_SHARE, FEWEST_TWINS = 0.8, 5
"""A relation implies another if this share of its triples, and so many, have a twin there."""


def under_each_relation(pairs: Pairs, relations: int) -> Pairs:
    """Each pair's triples in turn."""
    return np.column_stack([pairs.repeat(relations, axis=0), np.tile(range(relations), len(pairs))])


def decode(graph: Graph, codes: Ints) -> Pairs:
    relations, pairs = np.divmod(codes, graph.n_nodes**2)
    return np.column_stack([graph.decode(pairs), relations])


def distinct(graph: Graph, triples: Ints) -> Pairs:
    return decode(graph, np.unique(graph.encode(triples)))


def triples_of(graph: Graph) -> Pairs:
    """Distinct, and sorted by relation."""
    return decode(graph, graph.triple_codes[:-1])


def are_among(graph: Graph, links: Ints, others: Ints) -> Bools:
    known, codes = (
        np.append(np.sort(graph.encode(others)), np.iinfo(np.int64).max),
        graph.encode(links),
    )
    return np.asarray(known[places_in(known, codes)] == codes)


def without_triples(graph: Graph, triples: Ints) -> Graph:
    """Their pairs stay linked by any other relation."""
    assert graph.rows is not None
    return graph.of_rows(graph.rows[~are_among(graph, graph.listed_triples, triples)])


def with_triples(graph: Graph, triples: Ints) -> Graph:
    """Those that it lacks are added at weight 1, and at its last time."""
    assert graph.rows is not None
    rows, added = graph.rows, triples[~graph.has_edges(triples)]
    listed, more = np.concatenate([graph.listed_triples, added]), (0, len(added))
    weights = None if rows.weights is None else np.pad(rows.weights, more, constant_values=1)
    times = None if rows.times is None else np.pad(rows.times, more, "maximum")
    pairs, relations = ends_of(listed), listed[:, 2].copy()
    return graph.of_rows(
        replace(rows, pairs=pairs, relations=relations, weights=weights, times=times)
    )


def of_relations(triples: Ints, relations: Sequence[int]) -> Bools:
    """Which have one of these. Without any, all do."""
    return np.isin(triples[:, 2], relations) | (not relations)


def triples_after(graph: Graph, start: float, end: float) -> tuple[Graph, Pairs, Pairs]:
    """The past; the stretch's new triples between nodes seen before; and its repeated ones."""
    past, times = graph.before(start), graph.times
    triples = distinct(graph, graph.listed_triples[(start <= times) & (times < end)])
    known, seen = past.has_edges(triples), (past.degrees > 0)[triples[:, :2]].all(axis=1)
    return past, triples[seen & ~known], triples[known]


def as_answers(graph: Graph, triples: Ints) -> Pairs:
    """Rows of node, kind and answer: all from their sources, and then all from their targets."""
    sources, targets, relations = source_first(graph, triples).T
    out, into = [sources, 2 * relations, targets], [targets, 2 * relations + 1, sources]
    return np.concatenate([np.column_stack(out), np.column_stack(into)])


def as_triples(answers: Ints) -> Pairs:
    """From rows of node, kind and answer."""
    ends = np.where(answers[:, 1:2] % 2, answers[:, [2, 0]], answers[:, [0, 2]])
    return np.column_stack([ends, answers[:, 1] // 2])


def all_answers(graph: Graph, triples: Ints) -> Pairs:
    """As `as_answers`, but where either end can be the source, each is."""
    if not graph.directed and graph.sides is None:
        triples = np.concatenate([triples, triples[:, [1, 0, 2]]])
    return as_answers(graph, triples)


def queries_of(graph: Graph, answers: Ints) -> tuple[Pairs, Ints]:
    """The distinct queries, sorted by kind, and each row's place among them."""
    codes, places = np.unique(answers[:, 1] * graph.n_nodes + answers[:, 0], return_inverse=True)
    return np.column_stack(np.divmod(codes, graph.n_nodes)[::-1]), places


class AnswerIndex:
    """Finds the answers of queries among some rows of node, kind and answer."""

    def __init__(self, graph: Graph, answers: Ints) -> None:
        self.n_nodes, codes = graph.n_nodes, answers[:, 1] * graph.n_nodes + answers[:, 0]
        self.order = np.argsort(codes, kind="stable")
        self.codes, self.answers = codes[self.order], answers[self.order, 2]

    def rows(self, queries: Ints) -> tuple[Ints, Ints]:
        """Each answer's place in `queries`, and its row here."""
        codes = queries[:, 1] * self.n_nodes + queries[:, 0]
        first, last = (np.searchsorted(self.codes, codes, side) for side in ("left", "right"))
        owners = np.arange(len(queries)).repeat(last - first)
        return owners, np.arange(len(owners)) + (last - (last - first).cumsum())[owners]

    def cells(self, queries: Ints) -> tuple[Ints, Ints]:
        """Where the answers lie in a table of these queries × all nodes."""
        owners, rows = self.rows(queries)
        return owners, self.answers[rows]


class Twin(NamedTuple):
    """A triple of `relation` nearly always comes with one of `other` between the same nodes."""

    relation: int
    other: int
    reverse: bool


def find_twins(graph: Graph) -> list[Twin]:
    """The symmetric, inverse and duplicate relations."""
    triples = triples_of(graph)
    count, sizes = len(triples), np.bincount(triples[:, 2])
    both = graph.encode(np.concatenate([triples[:, :2], triples[:, 1::-1]]))
    pairs, found = np.unique(both, return_inverse=True)[1].reshape(2, count), []
    forward, backward = (
        sparse.csr_array((np.ones(count), (triples[:, 2], own)), (len(sizes), 2 * count))
        for own in pairs
    )
    for reverse in (False, True)[: 1 + graph.directed]:
        shared = (forward @ (backward if reverse else forward).T).tocoo()
        for r, other, both_ways in zip(shared.row, shared.col, shared.data, strict=True):
            if (reverse or r != other) and both_ways >= max(TWIN_SHARE * sizes[r], FEWEST_TWINS):
                found.append((int(r), int(other), reverse))
    # A relation that only implies a much wider one, as `capital_of` does `city_in`, is no twin.
    mutual = set(found)
    return sorted(Twin(*each) for each in found if (each[1], each[0], each[2]) in mutual)


def twins_of(triples: Ints, twins: list[Twin]) -> tuple[Ints, Pairs]:
    """All that would restate these triples, each after the row of the one that it restates."""
    owners, found = [np.empty(0, np.int64)], [np.empty((0, 3), np.int64)]
    for twin in twins:
        owners.append(rows := np.flatnonzero(triples[:, 2] == twin.relation))
        ends = triples[rows, 1::-1] if twin.reverse else triples[rows, :2]
        found.append(np.column_stack([ends, np.full(len(rows), twin.other)]))
    return np.concatenate(owners), np.concatenate(found)


def twin_groups(graph: Graph, triples: Ints, twins: list[Twin]) -> Ints:
    """A number for each of the distinct, sorted triples, which it shares with its twins."""
    from scipy.sparse.csgraph import connected_components

    (owners, restated), codes = twins_of(triples, twins), graph.encode(triples)
    rows = np.searchsorted(codes, wanted := graph.encode(restated)) % len(codes)
    there = codes[rows] == wanted
    joins = np.ones(there.sum()), (owners[there], rows[there])
    return np.asarray(connected_components(sparse.csr_array(joins, (len(codes),) * 2))[1])
