"""All candidate links in the order of their scores, with what the backtests say of each rank."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from graphchorus.common.arrays import Arrays, Bools, Floats, Ints
from graphchorus.common.seeding import generator
from graphchorus.evaluation.lists import (
    TOP,
    Backtest,
    at_most_the_latest,
    backtest_precision,
    hit_chances,
    hits_by_rank,
    precision_by_rank,
    tie_sizes,
)
from graphchorus.evaluation.top_lists import LISTED, best_first, ranks_by_source
from graphchorus.graph.graph import Graph
from graphchorus.steps.step import Artifact, Chosen, Inputs, Output, Outputs, Step


class Ranking(NamedTuple):
    """Best first."""

    sources: Ints
    targets: Ints
    scores: Floats
    backtest_precision: Floats
    hit_chance: Floats
    agreement: NDArray[np.uint8]
    """A bit for each member of an ensemble, packed down the rows: it too ranks the pair high."""
    relations: Ints
    """One row where the links are triples, and otherwise none."""

    @classmethod
    def stored(cls, arrays: Arrays, prefix: str = "") -> Self:
        own = {name: arrays[prefix + name] for name in cls._fields if prefix + name in arrays}
        return cls(**{"relations": np.empty((0, len(own["scores"])), np.int32), **own})

    @classmethod
    def of(cls, pairs: Ints, scored: Arrays, precision: Floats, chances: Floats) -> Self:
        """Ranks beyond the given `precision` and `chances` have none."""
        order = np.argsort(generator(0, "ties").random(len(pairs)))
        order = order[best_first(scored["scores"][order])]
        agreed = [agrees(scores[order]) for scores in scored.get("members", ())]
        links = np.array([column[order] for column in pairs.T.astype(np.int32)])
        bits = np.packbits(np.reshape(agreed, (len(agreed), len(order))).astype(bool), axis=0)
        by_rank = (
            np.append(x, np.full(len(order), np.nan))[: len(order)] for x in (precision, chances)
        )
        precision, chances = (x.round(4).astype(np.float32) for x in by_rank)
        return cls(links[0], links[1], scored["scores"][order], precision, chances, bits, links[2:])

    def including(self, links: Ints, scores: Floats) -> Self:
        """With known links in their places. The backtests say nothing of those, nor do members."""
        order = np.argsort(-scores, kind="stable")
        at = np.searchsorted(-self.scores, -scores[order])
        added = (*links[order].T[:2], scores[order], np.nan, np.nan, 0, links[order].T[2:])
        return type(self)(*(np.insert(x, at, y, -1) for x, y in zip(self, added, strict=True)))

    def pairs(self, rows: Ints | slice = slice(None)) -> Ints:
        columns = [self.sources[rows], self.targets[rows], *self.relations[:, rows]]
        return np.column_stack(columns).astype(np.int64)

    def of_relations(self, relations: Ints) -> Self:
        return type(self)._make(x[..., np.isin(self.relations[0], relations)] for x in self)

    def rows_at(self, scores: Floats) -> Ints:
        """The last row that scores as high as each of these, or the first."""
        below = (
            np.searchsorted(self.scores[::-1], scores.astype(self.scores.dtype))
            if len(scores)
            else 0
        )
        return np.asarray(np.full(len(scores), len(self.scores) - 1) - below).clip(min=0)

    def trust(self, rows: Ints) -> dict[str, Floats]:
        """The columns that the backtests give these rows."""
        columns = {"backtest_precision": self.backtest_precision, "hit_chance": self.hit_chance}
        if not len(self.scores):
            return {name: np.full(len(rows), np.nan) for name in columns}
        return {name: x[rows].astype(np.float64).round(4) for name, x in columns.items()}


def agrees(scores: Floats) -> Bools:
    """Where a member's own rank is at most twice the list's, or within its own top 100.

    `scores` are the member's, in the list's order. Tied scores share the mean rank, and one in the
    lower half is never agreement.
    """
    order = np.argsort(-scores)
    sizes, ranks, top = tie_sizes(scores[order]), np.empty(len(order)), min(TOP, len(order) // 10)
    ranks[order] = (sizes.cumsum() - (sizes - 1) / 2).repeat(sizes)
    return np.asarray(ranks <= np.clip(2 * np.arange(1, len(scores) + 1), top, len(scores) / 2))


def _by_score(final: Floats, earlier: Sequence[Floats], hits: Sequence[Floats]) -> list[Floats]:
    """The precision and the chance down a list whose scores mean the same in every fit.

    A backtest lacks more than the graph does, so it has more good candidates at the same rank.
    """
    from scipy.optimize import isotonic_regression

    scores, hit = np.concatenate([np.sort(own)[::-1] for own in earlier]), np.concatenate(hits)
    order = np.argsort(-scores, kind="stable")
    # A band of ranks may span a cliff in the scores, below which nothing was a hit.
    sharp = isotonic_regression(hit[order], increasing=False).x
    curve = np.append(np.minimum(hit_chances([hit[order]], len(order)), sharp), 0)
    chances = curve[np.searchsorted(-scores[order], -final)]
    return [np.minimum.accumulate(precision_by_rank(chances)), chances]


class RankLinks(Step):
    rule = "predict_links"
    ranking = Output[Arrays]("ranking.npz")
    notes = Output[dict[str, Any]]("notes.json")

    whole: Artifact[Graph]
    pairs: Artifact[Arrays]
    scores: Chosen[Sequence[Artifact[Arrays]]]
    """Of the candidates, and then of each backtest's."""
    backtests: Sequence[Artifact[Arrays]]
    by_source: Sequence[Artifact[Arrays]]
    """The backtests' pairs, where each source has a list of its own."""
    members: Mapping[str, Sequence[str]]

    def run(self, inputs: Inputs) -> Outputs:
        graph, choice = inputs.load(self.whole), inputs.load(self.scores.choice)
        pairs, members = inputs.load(self.pairs)["pairs"], self.members.get(choice["winner"], [])
        final, *earlier = self.scores.of_winner(inputs)
        scored, labels = inputs.load(final), list(map(inputs.load, self.backtests))
        scores = [inputs.load(each)["scores"] for each in earlier]
        hits = [hits_by_rank(own["hidden"], x) for own, x in zip(labels, scores, strict=True)]
        notes: dict[str, Any] = choice | {"members": members, "weights": scored.get("weights", ())}
        trust: list[Floats] = [np.empty(0)] * 2
        if hits:
            usual = at_most_the_latest(hits) if graph.forecasts else hits
            trust = [backtest_precision(usual, len(pairs)), hit_chances(usual, len(pairs))]
            if members and pairs.shape[1] == 3 and not graph.forecasts:
                trust = _by_score(np.sort(scored["scores"])[::-1], scores, hits)
            chances = [float(own["held_out"] / max(own["eligible"], 1)) for own in labels]
            notes["backtest"], notes["base_rate"] = Backtest.of(hits, chances), np.mean(chances)
            notes["recall"] = np.mean(
                [own["hidden"].sum() / max(own["held_out"], 1) for own in labels]
            )
        if hits and self.by_source:
            sources = (inputs.load(each)["pairs"][:, 0] for each in self.by_source)
            ranks = list(map(ranks_by_source, sources, scores))
            # As in one list, a short one is judged by its top quarter.
            targets = 0 if graph.sides is None else int(graph.sides.sum())
            depth = max(min(LISTED, targets // 4), 1)
            found = sum(
                own["hidden"][at < depth].sum() for own, at in zip(labels, ranks, strict=True)
            )
            guessed = sum(p * (at < depth).sum() for p, at in zip(chances, ranks, strict=True))
            notes["backtest"] = Backtest.judged(depth, found, guessed, len(hits))._replace(
                by_source=True
            )
        if hits:
            notes["backtest"] = notes["backtest"]._replace(cuts=len(hits) * graph.forecasts)
        return {self.ranking: Ranking.of(pairs, scored, *trust)._asdict(), self.notes: notes}
