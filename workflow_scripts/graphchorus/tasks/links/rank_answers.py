"""Ranking each held-out triple's target among all nodes, and then its source."""

import numpy as np

from graphchorus.common.arrays import Arrays
from graphchorus.evaluation.filtered import filtered_ranks
from graphchorus.graph.triples import AnswerIndex, as_answers, queries_of
from graphchorus.methods.answering import TypedGraph, blocks
from graphchorus.methods.base import LinkScorer
from graphchorus.steps.fitting import MethodStep
from graphchorus.steps.step import Artifact, Inputs, Output, Outputs
from graphchorus.tasks.links.filtered import true_answers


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
        asked, true = (
            as_answers(graph, triples),
            true_answers(graph, inputs.load(self.truth)["true"]),
        )
        index, ranks = AnswerIndex(graph, asked), np.empty(len(asked))
        for queries in blocks(graph, queries_of(graph, asked)[0]):
            ruled_out, (owners, rows) = TypedGraph.of(graph).ruled_out(queries), index.rows(queries)
            table = np.where(ruled_out, -np.inf, call.answer(model, queries).table)
            cells = owners, index.answers[rows]
            ranks[index.order[rows]] = filtered_ranks(table, cells, true.cells(queries))
        return {self.ranks: {"ranks": ranks}}
