"""Ranking each held-out triple's target among all nodes, and then its source."""

import numpy as np

from graphchorus.common.arrays import Arrays, Ints, Pairs
from graphchorus.evaluation.filtered import filtered_ranks
from graphchorus.graph.graph import Graph
from graphchorus.graph.triples import AnswerIndex, all_answers, as_answers, distinct, queries_of
from graphchorus.methods.answering import TypedGraph, blocks
from graphchorus.methods.base import LinkScorer
from graphchorus.steps.fitting import MethodStep
from graphchorus.steps.step import Artifact, Inputs, Output, Outputs


class RankAnswers(MethodStep):
    """The method is handed the queries alone."""

    rule = "score_pairs"
    ranks = Output[Arrays]("ranks.npz")

    method: LinkScorer
    model: Artifact[Arrays] | None
    pairs: Artifact[Arrays]
    """The held-out triples, shuffled."""
    truth: Artifact[Arrays]
    """All that are `true` but not visible."""
    count: int
    """How many of them are ranked."""

    def run(self, inputs: Inputs) -> Outputs:
        call, model = self.call(inputs), inputs.load(self.model) if self.model else {}
        graph, triples = call.graph, inputs.load(self.pairs)["pairs"][: self.count]
        asked, true = as_answers(graph, triples), _true(graph, inputs.load(self.truth)["true"])
        index, ranks = AnswerIndex(graph, asked), np.empty(len(asked))
        for queries in blocks(graph, queries_of(graph, asked)[0]):
            ruled_out, (owners, rows) = TypedGraph.of(graph).ruled_out(queries), index.rows(queries)
            table = np.where(ruled_out, -np.inf, call.answer(model, queries).table)
            cells = owners, index.answers[rows]
            ranks[index.order[rows]] = filtered_ranks(table, cells, true.cells(queries))
        return {self.ranks: {"ranks": ranks}}


def count_rivals(visible: Graph, triples: Pairs, hidden: Pairs) -> Ints:
    """For each of `as_answers`: the nodes of a suitable type that are no answers."""
    typed, nodes = TypedGraph.of(visible), np.arange(visible.n_nodes)
    queries, places = queries_of(visible, as_answers(visible, triples))
    kinds, of_query = np.unique(queries[:, 1:] ^ 1, return_inverse=True)
    suitable = np.array([typed.may_have(nodes, kind).sum() for kind in kinds[:, None]], int)
    true = np.bincount(_true(visible, hidden).rows(queries)[0], minlength=len(queries))
    itself = typed.may_have(queries[:, 0], queries[:, 1] ^ 1)
    return np.asarray((suitable[of_query.ravel()] - true - itself).clip(min=0)[places])


def _true(visible: Graph, hidden: Pairs) -> AnswerIndex:
    triples = distinct(visible, np.concatenate([TypedGraph.of(visible).triples, hidden]))
    return AnswerIndex(visible, all_answers(visible, triples))
