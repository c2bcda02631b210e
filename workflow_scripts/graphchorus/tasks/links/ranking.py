"""All candidate links in the order of their scores, with what the backtests say of each rank."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from graphchorus.common.arrays import Arrays, Bools, Floats, Ints
from graphchorus.common.seeding import generator
from graphchorus.evaluation.lists import TOP, Backtest, backtest_precision, hits_by_rank
from graphchorus.graph.graph import Graph
from graphchorus.graph.negatives import count_non_edges
from graphchorus.steps.step import Artifact, Chosen, Inputs, Output, Outputs, Step


class Ranking(NamedTuple):
    """Best first."""

    sources: Ints
    targets: Ints
    scores: Floats
    backtest_precision: Floats
    agreement: NDArray[np.uint8]
    """A bit for each member of an ensemble, packed down the rows: it too ranks the pair high."""

    @classmethod
    def of(cls, pairs: Ints, scored: Arrays, precision: Floats) -> Self:
        order = np.lexsort([generator(0, "ties").random(len(pairs)), -scored["scores"]])
        agreed = [agrees(scores[order]) for scores in scored.get("members", ())]
        sources, targets = np.ascontiguousarray(pairs[order].T, np.int32)
        bits = np.packbits(np.reshape(agreed, (len(agreed), len(order))).astype(bool), axis=0)
        return cls(sources, targets, scored["scores"][order], precision.round(4).astype("f4"), bits)

    def pairs(self, rows: Ints | slice = slice(None)) -> Ints:
        return np.column_stack([self.sources[rows], self.targets[rows]]).astype(np.int64)

    def precision_at(self, scores: Floats) -> Floats:
        """That of the list down to each of these scores."""
        if not len(self.scores):
            return np.full(len(scores), np.nan)
        ranks = len(self.scores) - np.searchsorted(
            self.scores[::-1], scores.astype(self.scores.dtype)
        )
        return np.asarray(self.backtest_precision[(ranks - 1).clip(min=0)])


def agrees(scores: Floats) -> Bools:
    """Where a member's own rank is at most twice the list's, or within its own top 100.

    `scores` are the member's, in the list's order. Tied scores share the mean rank, and one in the
    lower half is never agreement.
    """
    _, tie, sizes = np.unique(-scores, return_inverse=True, return_counts=True)
    ranks, top = (sizes.cumsum() - (sizes - 1) / 2)[tie], min(TOP, len(scores) // 10)
    return np.asarray(ranks <= np.clip(2 * np.arange(1, len(scores) + 1), top, len(scores) / 2))


class RankLinks(Step):
    rule = "predict_links"
    ranking = Output[Arrays]("ranking.npz")
    notes = Output[dict[str, Any]]("notes.json")

    whole: Artifact[Graph]
    pairs: Artifact[Arrays]
    scores: Chosen[Sequence[Artifact[Arrays]]]
    """Of the candidates, and then of each backtest's."""
    backtests: Sequence[Artifact[Arrays]]
    members: Mapping[str, Sequence[str]]

    def run(self, inputs: Inputs) -> Outputs:
        graph, choice = inputs.load(self.whole), inputs.load(self.scores.choice)
        pairs, members = inputs.load(self.pairs)["pairs"], self.members.get(choice["winner"], [])
        final, *earlier = self.scores.of_winner(inputs)
        scored, labels = inputs.load(final), list(map(inputs.load, self.backtests))
        hits = [
            hits_by_rank(own["hidden"], inputs.load(scores)["scores"])
            for own, scores in zip(labels, earlier, strict=True)
        ]
        precision = backtest_precision(hits, len(pairs)) if hits else np.full(len(pairs), np.nan)
        notes = choice | {"members": members, "weights": scored.get("weights", ())}
        if hits:
            unlinked = count_non_edges(graph, graph.degrees > 0)
            chances = [float(own["held_out"] / (unlinked + own["held_out"])) for own in labels]
            notes["backtest"] = Backtest.of(hits, chances)
            notes["recall"] = np.mean([own["hidden"].sum() / own["held_out"] for own in labels])
        return {self.ranking: Ranking.of(pairs, scored, precision)._asdict(), self.notes: notes}
