"""Measuring the filtered ranks of held-out triples, in all and by relation."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from graphchorus.common.arrays import Floats, Ints, Pairs
from graphchorus.graph.graph import Graph
from graphchorus.graph.triples import AnswerIndex, all_answers, as_answers, distinct, queries_of
from graphchorus.methods.answering import TypedGraph


def best_trial(valid: Sequence[Floats]) -> tuple[int, Floats]:
    """From each trial's validation ranks; and the ranks of the trial best without each fifth."""
    table = np.reshape(valid, (len(valid), 2, -1))
    own, folds = (1 / table).sum(axis=1), np.arange(table.shape[2]) % 5
    winners = np.array([own[:, folds != k].sum(axis=1).argmax() for k in range(5)])[folds]
    return int(own.sum(axis=1).argmax()), table[winners, :, np.arange(len(folds))].T.ravel()


def by_relation(names: Sequence[str], triples: Pairs, found: Floats) -> list[tuple[Any, ...]]:
    """Rows of relation, triples, and the mean of `found` for both ends, targets and sources."""
    counts = np.bincount(triples[:, 2])
    sums = np.array([np.bincount(triples[:, 2], own) for own in (found.mean(axis=0), *found)])
    return [
        (names[r], int(counts[r]), *(sums[:, r] / counts[r]))
        for r in np.flatnonzero(counts).tolist()
    ]


def count_rivals(visible: Graph, triples: Pairs, hidden: Pairs) -> Ints:
    """For each of `as_answers`: the nodes of a suitable type that are no answers."""
    typed, nodes = TypedGraph.of(visible), np.arange(visible.n_nodes)
    queries, places = queries_of(visible, as_answers(visible, triples))
    kinds, of_query = np.unique(queries[:, 1:] ^ 1, return_inverse=True)
    suitable = np.array([typed.may_have(nodes, kind).sum() for kind in kinds[:, None]], int)
    true = np.bincount(true_answers(visible, hidden).rows(queries)[0], minlength=len(queries))
    itself = typed.may_have(queries[:, 0], queries[:, 1] ^ 1)
    return np.asarray((suitable[of_query.ravel()] - true - itself).clip(min=0)[places])


def true_answers(visible: Graph, hidden: Pairs) -> AnswerIndex:
    triples = distinct(visible, np.concatenate([TypedGraph.of(visible).triples, hidden]))
    return AnswerIndex(visible, all_answers(visible, triples))
