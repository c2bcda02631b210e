"""The triples worth scoring, out of all that a typed graph lacks."""

import numpy as np

from graphchorus.common.arrays import Arrays
from graphchorus.evaluation.top_lists import ranks_by_source
from graphchorus.graph.ends import source_first
from graphchorus.graph.graph import Graph
from graphchorus.graph.stats import GraphStats
from graphchorus.graph.triples import as_triples, decode, twin_groups
from graphchorus.methods.answering import TypedGraph, affordable, blocks
from graphchorus.methods.base import Context, LinkScorer
from graphchorus.methods.costs import Cost
from graphchorus.methods.preparations.candidates import LESSER, Candidates
from graphchorus.methods.scorers.rules import Rules

CONSIDERED, ASKED = 10_000_000, 40_000
"""The most queries whose plausibility is worked out, and the most that are answered."""
BEST, FOR_EACH_SOURCE, FOR_ALL_SOURCES = 10_000, 3, 15_000


class TripleCandidates(Candidates):
    """The rules' best answers to the queries that most plausibly lack one, each node's first.

    It keeps the best of all, and each source's best, but none whose twin is known or listed.
    """

    asks_members = True

    relations: tuple[int, ...] = ()
    """By default all."""

    def retrievers(self, stats: GraphStats) -> dict[str, LinkScorer]:
        return {"retriever_0": Rules()}

    def count(self, stats: GraphStats) -> int:
        return affordable(BEST + min(FOR_EACH_SOURCE * stats.nodes, FOR_ALL_SOURCES), stats.nodes)

    def cost(self, stats: GraphStats) -> Cost:
        queries = 2 * stats.nodes * (len(self.relations) or stats.relations)
        seconds = min(queries, affordable(ASKED, stats.nodes)) * (
            Rules().answering_seconds(stats) + stats.nodes / 2e8
        )
        return (
            Rules().cost(stats)._replace(seconds=1 + seconds).plus(min(queries, CONSIDERED) / 2e4)
        )

    def fit(self, graph: Graph, context: Context) -> Arrays:
        from graphchorus.kernels.top_columns import top_columns
        from graphchorus.methods.ranker.relations import Relations

        rng, typed, rules = context.rng, TypedGraph.of(graph), context.fitted["retriever_0"]
        queries, chances, _ = Relations(graph).open_queries(self.relations, CONSIDERED, rng)
        most, best_of_all, of_sources = (
            affordable(n, graph.n_nodes) for n in (ASKED, BEST, FOR_ALL_SOURCES)
        )
        rows = rng.permutation(len(chances))
        rows = rows[np.argsort(-chances[rows], kind="stable")[: 20 * most]]
        turns = ranks_by_source(queries[rows, 0], chances[rows])
        rows = np.sort(rows[np.argsort(turns, kind="stable")[:most]])
        keys = rng.integers(2**64, size=graph.n_nodes, dtype=np.uint64) | np.uint64(1)
        answers, merits = [np.empty((0, 3), np.int64)], [np.empty(0)]
        for block in blocks(graph, rows):
            table = rules.answer(graph, asked := queries[block]).table
            table[typed.ruled_out(asked)] = table[typed.implied.cells(asked)] = -np.inf
            best = top_columns(table, max(self.per_node // LESSER, 1), keys[asked[:, 0]], keys)
            owners, nodes = np.nonzero(best >= 0)[0], best[best >= 0]
            answers.append(np.column_stack([asked[owners], nodes]))
            merits.append((table[owners, nodes] + 1e-3) * np.sqrt(chances[block][owners] + 0.01))
        order = rng.permutation(len(merit := np.concatenate(merits)))
        order = order[np.argsort(-merit[order], kind="stable")]
        triples = as_triples(np.concatenate(answers))[order]
        if not len(triples):
            return {"pairs": triples, "ranks": np.empty(0, np.int32)}
        codes, places = np.unique(graph.encode(triples), return_inverse=True)
        groups = twin_groups(graph, triples := decode(graph, codes), typed.twins)[places]
        triples = source_first(
            graph, triples[places[np.sort(np.unique(groups, return_index=True)[1])]]
        )
        ranks = ranks_by_source(triples[:, 0], -np.arange(len(triples), dtype=float))
        turns = np.argsort(ranks, kind="stable")[:of_sources]
        kept = np.union1d(
            np.arange(len(ranks))[:best_of_all], turns[ranks[turns] < FOR_EACH_SOURCE]
        )
        kept = rng.permutation(kept)
        return {"pairs": triples[kept], "ranks": ranks[kept].astype(np.int32)}
