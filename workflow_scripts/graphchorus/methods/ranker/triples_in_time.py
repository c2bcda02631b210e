"""Times on a typed graph: the features and the model of repeats of pairs, by relation."""

from dataclasses import replace
from typing import Any

import numpy as np
from scipy import sparse
from scipy.special import log_expit

from graphchorus.common.arrays import Arrays, Floats, Ints, Pairs
from graphchorus.graph.graph import Graph
from graphchorus.graph.triples import all_answers, as_triples
from graphchorus.methods.answering import Answers, TypedGraph
from graphchorus.methods.ranker.examples import default_links, earlier_cuts
from graphchorus.methods.ranker.history import History, extent
from graphchorus.methods.ranker.repeats import fit_repeats, repeat_odds

HALF_LIVES = (0.01, 0.1)
"""As shares of the rows."""
TELLING = ("count", "last_rows", "decayed_1", "decayed_3", "common", "fast", "slow")
"""The endings of the features of `History` that are kept."""


class Recency:
    """A retriever of nodes that have lately been answers of a kind, with `History`'s details."""

    def __init__(self, graph: Graph) -> None:
        self.history, self.kinds = History(graph, extent(graph)), TypedGraph.of(graph).kinds
        assert graph.rows is not None
        answers = all_answers(graph, graph.listed_triples)
        cells, shape = tuple(answers[:, 1:].T), (self.kinds + 1, graph.n_nodes)
        self.activity = [
            sparse.csr_array(
                (np.resize(graph.rows.decay(each), len(answers)), cells), shape, np.float32
            )
            for each in HALF_LIVES
        ]

    def answer(self, queries: Pairs) -> Answers:
        fast, slow = (own[queries[:, 1].clip(max=self.kinds)].toarray() for own in self.activity)

        def details(rows: Ints, nodes: Ints) -> Floats:
            pairs = as_triples(np.column_stack([queries[rows], nodes]))[:, :2].copy()
            kept = [x for name, x in self.history.describe(pairs).items() if name.endswith(TELLING)]
            return np.column_stack([fast[rows, nodes], queries[rows, 1] % 2, *kept])

        return Answers(slow, details)


def fit_repeated_triples(graph: Graph, rng: np.random.Generator) -> Arrays:
    return fit_repeats(earlier_cuts(_by_relation(graph)[0], default_links(False)), rng)


def repeat_chances(graph: Graph, model: Arrays, known: Pairs, memory: dict[str, Any]) -> Floats:
    """The log of the chance that each known row of node, kind and answer occurs again."""
    if "by_relation" not in memory:
        memory["by_relation"] = _by_relation(graph)
    apart, codes = memory["by_relation"]
    pairs = np.searchsorted(codes, _ends(graph, as_triples(known)))
    return np.asarray(log_expit(repeat_odds(apart, model, pairs, memory)))


def log_relation_shares(graph: Graph, triples: Pairs, times: Floats) -> Floats:
    """The log of each relation's share of its pair's earlier events.

    That is smoothed towards its share at the two ends, and that towards its share of all events.
    """
    events = graph.listed_triples
    moments, base = np.unique(graph.times), int(max(events[:, 2].max(), triples[:, 2].max())) + 1
    then, now = (np.searchsorted(moments, own) for own in (graph.times, times))

    def earlier(of_events: Ints, asked: Ints) -> Ints:
        keys = np.unique(np.append(of_events, asked), return_inverse=True)[1] * (len(moments) + 1)
        ordered, own = np.sort(keys[: len(events)] + then), keys[len(events) :]
        return np.searchsorted(ordered, own + now) - np.searchsorted(ordered, own)

    def counts(key: Any) -> Ints:
        both = key(events), key(triples)
        typed = both[0] * base + events[:, 2], both[1] * base + triples[:, 2]
        return np.array([earlier(*typed), earlier(*both)])

    own, total = counts(lambda rows: 0 * rows[:, 0])
    share = (own + 1) / (total + 2)
    at_ends = counts(lambda rows: rows[:, 0]) + counts(lambda rows: rows[:, 1])
    for own, total in (at_ends, counts(lambda rows: graph.encode(rows[:, :2]))):
        share = (own + share) / (total + 1)
    return np.asarray(np.log(share))


def _by_relation(graph: Graph) -> tuple[Graph, Ints]:
    """A plain graph with a node for each node and relation, so that every triple is an edge."""
    assert graph.rows is not None
    codes, pairs = np.unique(_ends(graph, graph.listed_triples), return_inverse=True)
    bare = Graph.from_pairs(len(codes), np.empty(0, int), directed=graph.directed)
    return bare.of_rows(replace(graph.rows, pairs=pairs.reshape(-1, 2), relations=None)), codes


def _ends(graph: Graph, triples: Pairs) -> Pairs:
    return np.asarray(triples[:, :2] + triples[:, 2:] * graph.n_nodes)
