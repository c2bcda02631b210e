"""The pairs worth scoring, out of all that are not linked."""

from collections.abc import Iterator

import numpy as np
from pydantic import Field

from graphchorus.common.arrays import Arrays, Bools, Ints, Pairs
from graphchorus.graph.ends import Ends, source_first
from graphchorus.graph.graph import Graph
from graphchorus.graph.negatives import (
    are_non_edges,
    count_non_edges,
    possible_ends,
    sample_non_edges,
)
from graphchorus.graph.stats import GraphStats
from graphchorus.methods.activity import activity
from graphchorus.methods.base import Context, LinkScorer, Method
from graphchorus.methods.costs import Cost
from graphchorus.methods.fitted import Fitted
from graphchorus.methods.scorers.als import Als
from graphchorus.methods.scorers.ease import Ease
from graphchorus.methods.scorers.gf_cf import GfCf
from graphchorus.methods.top_targets import ALL_PAIRS, sampled_sources, top_targets
from graphchorus.methods.vectors import unit_rows

MAX_PAIRS = 3_000_000
"""On a large graph the cap per node shrinks to stay near this, though never below 3."""
FANOUT, FRONTIER = 256, 32
ACTIVITIES = ((0.01, False), (0.05, True))
"""Two ways to find the most active nodes: a half-life, and whether only first meetings count."""
LESSER = 5
"""A retriever that only adds to the main ones proposes this many times fewer."""


class Candidates(Method):
    """The union of what the retrievers propose: `pairs`, each with the best of its `ranks` there.

    Walks of two or three steps give each node the non-neighbours that they reach most often. On a
    two-mode graph, three recommenders do so for the sources. Features give each node those most
    like it and its neighbours. A directed graph adds the reverse of every one-way edge, and
    proposes each pair both ways. A forecast adds pairs of the most active nodes. A graph small
    enough gives all non-edges between linked nodes.
    """

    rule = "propose_candidates"

    per_node: int = Field(50, gt=0)
    """The most candidates that one retriever proposes for one node."""

    def retrievers(self, stats: GraphStats) -> dict[str, LinkScorer]:
        """The methods whose `top_targets` it is handed."""
        suited = stats.bipartite and stats.sources * stats.targets <= ALL_PAIRS
        return {f"retriever_{k}": own for k, own in enumerate((GfCf(), Ease(), Als())) if suited}

    def count(self, stats: GraphStats) -> int:
        """About how many there are, at most."""
        if self.retrievers(stats):
            return min(
                stats.non_edges, self.per_node * (2 * stats.sources + stats.targets // LESSER)
            )
        lists = (1 + stats.directed) * (1 + stats.timed / 2)
        return min(stats.non_edges, int(self._cap(stats.nodes) * stats.nodes * lists))

    def cost(self, stats: GraphStats) -> Cost:
        count, compared = self.count(stats), min(stats.nodes**2, ALL_PAIRS) * bool(stats.features)
        seconds = 0.3 + stats.nodes / 10**5 + count / 3e6 + compared / 3e8
        return Cost.for_size(stats).plus(count / 10_000, seconds)

    def fit(self, graph: Graph, context: Context) -> Arrays:
        rng, lists = context.rng, dict(context.inputs)
        found = [*self._lists(graph, lists, rng)]
        pairs, ranks = (np.concatenate([own[k] for own in found]) for k in ("pairs", "ranks"))
        if graph.directed and graph.sides is None:
            pairs = np.concatenate([pairs, pairs[:, ::-1], graph.edges[:, ::-1]])
            ranks = np.concatenate([ranks, ranks, np.zeros(len(graph.edges), ranks.dtype)])
        order = np.argsort(ranks, kind="stable")
        codes, first = np.unique(graph.encode(source_first(graph, pairs))[order], return_index=True)
        pairs, ranks = source_first(graph, graph.decode(codes)), ranks[order[first]]
        kept = rng.permutation(np.flatnonzero(are_listable(graph, pairs)))
        return {"pairs": pairs[kept], "ranks": ranks[kept].astype(np.int32)}

    def _lists(
        self, graph: Graph, given: dict[str, Arrays], rng: np.random.Generator
    ) -> Iterator[Arrays]:
        asked, linked = given.pop("asked", {}).get("nodes"), graph.degrees > 0
        for own in given.values():
            yield {name: own[name][own["scores"] > 0] for name in ("pairs", "ranks")}
        if asked is None:
            yield self._nearby(graph, bool(given), rng)
        if graph.forecasts:
            yield from self._active(graph, rng)
        if graph.features is not None:
            yield from self._alike(graph, asked, rng)
        if (count := count_non_edges(graph, linked)) <= self.per_node * linked.sum():
            rest = sample_non_edges(graph, count, rng, linked)
            yield {"pairs": rest, "ranks": np.full(len(rest), self.per_node)}

    def _cap(self, n_nodes: int) -> int:
        return min(self.per_node, max(MAX_PAIRS // n_nodes, 3))

    def _nearby(self, graph: Graph, only_targets: bool, rng: np.random.Generator) -> Arrays:
        from graphchorus.kernels.candidates import nearest_unlinked

        # Shuffling each row, and not the nodes, keeps whatever locality the numbering has.
        order, a = rng.permutation(graph.n_nodes), graph.adjacency
        shuffled = order[a[:, order].sorted_indices().indices].astype(np.int32)
        side = np.zeros(len(order), bool) if graph.sides is None else graph.sides
        cap = max(self.per_node // LESSER, 3) if only_targets else self._cap(graph.n_nodes)
        found = nearest_unlinked(a.indptr.astype(np.int32), shuffled, side, cap, FANOUT, FRONTIER)
        nodes, ranks = np.nonzero((found >= 0) & (side | (not only_targets))[:, None])
        # A target's best source need not stand high in that source's own list.
        return {
            "pairs": np.column_stack([nodes, found[nodes, ranks]]),
            "ranks": ranks + only_targets * self.per_node,
        }

    def _active(self, graph: Graph, rng: np.random.Generator) -> Iterator[Arrays]:
        """The ith most active source with the jth most active target, for ij up to a bound."""
        seen = graph.degrees > 0
        budget = self._cap(graph.n_nodes) * int(seen.sum()) // len(ACTIVITIES)
        bound, ends = budget / np.log(budget + 3), possible_ends(graph, seen)
        for half_life, first_meetings in ACTIVITIES:
            levels = activity(graph, half_life, first_meetings)
            sources, targets = (
                nodes[np.lexsort([rng.random(len(nodes)), -own[nodes]])]
                for nodes, own in zip(ends, levels, strict=True)
            )
            sizes = np.minimum(np.ceil(bound / np.arange(1, len(sources) + 1)), len(targets))
            i = np.arange(len(sources)).repeat(sizes.astype(int))
            j = np.arange(len(i)) - np.searchsorted(i, i)
            ranks = (self.per_node * (i + 1) * (j + 1) / bound).astype(int)
            yield {"pairs": np.column_stack([sources[i], targets[j]]), "ranks": ranks}

    def _alike(
        self, graph: Graph, asked: Ints | None, rng: np.random.Generator
    ) -> Iterator[Arrays]:
        """By the cosines of their features, and of each one's with the other's neighbours'."""
        from graphchorus.methods.ranker.attributes import topics_of

        topics, cap = topics_of(graph, rng), self._cap(graph.n_nodes)
        around = unit_rows(graph.adjacency.astype(bool).astype(np.float32) @ topics)
        left, right = np.hstack([topics, around]), np.hstack([topics + around, topics])
        ends = Ends.of(graph)
        ways = [ends, Ends(ends.targets, ends.sources, ends.places, ends.links.T.tocsr())]
        for way in ways[: 1 + (graph.sides is not None)]:
            nodes, theirs = way.sources if asked is None else asked, right[way.targets].T
            nodes = nodes[np.isin(nodes, way.sources) & left[nodes].any(axis=1)]
            cold = graph.degrees[nodes] == 0
            for own, count in ((nodes[cold], cap), (nodes[~cold], max(cap // LESSER, 1))):
                if len(own) * len(way.targets) <= ALL_PAIRS:
                    best = top_targets(way, own, count, lambda u, z=theirs: left[u] @ z, rng)  # type: ignore[misc]
                    yield {name: best[name][best["scores"] > 0] for name in ("pairs", "ranks")}


def are_listable(graph: Graph, pairs: Pairs) -> Bools:
    """Non-edges; across two sides, with one end linked, as no backtest has two new nodes."""
    known = (graph.degrees[pairs] > 0).any(axis=1) | (graph.sides is None)
    return np.asarray(are_non_edges(graph, pairs) & known)


def proposed(proposer: Fitted, graph: Graph, asked: Ints | None = None) -> Arrays:
    """The candidates, from fitted retrievers. It may propose only those of the `asked` sources."""
    method = proposer.method
    assert isinstance(method, Candidates)
    if method.asks_members:
        return proposer.call(graph).fit()[0]
    sources = sampled_sources(graph, graph.n_nodes) if asked is None else asked
    inputs = {
        name: retriever.call(graph).top_targets(retriever.arrays, sources, method.per_node)
        for name, retriever in proposer.inputs.items()
    }
    if inputs and asked is not None:
        inputs["asked"] = {"nodes": asked}
    return proposer.call(graph, inputs).fit()[0]
