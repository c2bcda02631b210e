"""The pairs worth scoring, out of all that are not linked."""

from collections.abc import Iterable, Iterator, Mapping

import numpy as np
from pydantic import Field

from graphchorus.common.arrays import Arrays, Bools, Ints, Pairs, first_of_each
from graphchorus.common.seeding import scrambled
from graphchorus.graph.ends import Ends, source_first
from graphchorus.graph.graph import Graph
from graphchorus.graph.negatives import (
    are_non_edges,
    count_non_edges,
    possible_ends,
    sample_non_edges,
)
from graphchorus.graph.size import THREADS
from graphchorus.graph.stats import GraphStats
from graphchorus.methods.activity import activity
from graphchorus.methods.base import Context, Divisible, LinkScorer, Shard
from graphchorus.methods.costs import Cost
from graphchorus.methods.fitted import Fitted
from graphchorus.methods.preparations._walks import Walks
from graphchorus.methods.scorers.als import Als
from graphchorus.methods.scorers.ease import Ease
from graphchorus.methods.scorers.gf_cf import GfCf
from graphchorus.methods.top_targets import ALL_PAIRS, sampled_sources, top_targets
from graphchorus.methods.vectors import unit_rows

MAX_PAIRS, MAX_TWO_MODE_PAIRS = 3_000_000, 16_000_000
"""The cap for each node shrinks to stay near this, though never below 3."""
LARGE_FRONTIER, OF_A_TARGET = 8, 3
ACTIVITIES = ((0.01, False), (0.05, True))
"""Two ways to find the most active nodes: a half-life, and whether only first meetings count."""
LESSER = 5
"""A retriever that only adds to the main ones proposes this many times fewer."""


class Candidates(Divisible):
    """The union of what the retrievers propose: `pairs`, each with the best of its `ranks` there.

    Walks of two or three steps give each node the non-neighbours that they reach most often. On a
    two-mode graph, three recommenders do so for the sources. Features give each node those most
    like it and its neighbours. A directed graph adds the reverse of every one-way edge, and
    proposes each pair both ways. A forecast adds pairs of the most active nodes. A graph small
    enough gives all non-edges between linked nodes.

    They come in a random order. On a large graph they come by community, which describes faster.
    """

    rule = "propose_candidates"

    per_node: int = Field(50, gt=0)
    """The most candidates that one retriever proposes for one node."""
    large: bool = False
    """Whether the dataset is. All its views and folds then propose alike, whatever their size."""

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
        if stats.bipartite and self.large:
            return (
                self._of_a_source(stats.sources) * stats.sources
                + OF_A_TARGET * stats.targets
                + MAX_PAIRS * stats.timed // 3
            )
        nearby = self._cap(stats.nodes) * stats.nodes
        lists = (1 + stats.directed) * (1 + stats.timed / 2)
        return min(
            stats.non_edges, int(nearby * lists) + stats.directed * min(stats.edges, MAX_PAIRS)
        )

    def cost(self, stats: GraphStats) -> Cost:
        count, compared = self.count(stats), min(stats.nodes**2, ALL_PAIRS) * bool(stats.features)
        if self.large:
            seconds = stats.nodes / 2.5e5 + stats.edges / 5e6 + count / 2e6
            return Cost(250 + stats.edges / 25_000 + count / 12_000, seconds).on_threads(THREADS)
        seconds = 0.3 + stats.nodes / 10**5 + count / 3e6 + compared / 3e8
        return Cost.for_size(stats).plus(count / 10_000, seconds)

    @property
    def most_shards(self) -> int:
        return 1 if self.asks_members else MAX_PAIRS

    def fit_shard(self, graph: Graph, shard: Shard, context: Context) -> Arrays:
        """What the walks from its share of the nodes propose."""
        asked, retrieved = _given(context.inputs)
        if asked is not None and retrieved:
            return {"pairs": graph.edges[:0], "ranks": np.empty(0, np.int32)}
        nodes = np.arange(graph.n_nodes) if asked is None else asked
        found = self._walks(graph, nodes, bool(retrieved)).proposals(graph, shard, context.rng)
        if graph.sides is None or not (retrieved or self.large):
            return found
        # A target's best source need not stand high in that source's own list.
        pairs, ranks, of_targets = found["pairs"], found["ranks"], graph.sides[found["pairs"][:, 0]]
        kept = ~of_targets | (ranks < OF_A_TARGET) | bool(retrieved)
        return {
            "pairs": pairs[kept],
            "ranks": np.where(of_targets, ranks + self.per_node, ranks)[kept],
        }

    def _walks(self, graph: Graph, nodes: Ints, retrieved: bool) -> Walks:
        if graph.sides is not None and retrieved:
            return Walks(
                nodes[graph.sides], max(self.per_node // LESSER, 3), by_community=self.large
            )
        if not self.large:
            return Walks(nodes, self._cap(graph.n_nodes))
        if graph.sides is None:
            return Walks(nodes, self._cap(graph.n_nodes), LARGE_FRONTIER, by_community=True)
        # With no recommender beside them, the walks are damped like `item_walk`'s.
        return Walks(
            nodes, self._of_a_source(int((~graph.sides).sum())), power=0.5, by_community=True
        )

    def gather(self, graph: Graph, shards: Iterable[Arrays], context: Context) -> Arrays:
        rng, (asked, retrieved) = context.rng, _given(context.inputs)
        if asked is None or not retrieved:
            rng.permutation(graph.n_nodes)  # The shards have used this draw.
        found: list[Arrays] = [
            {k: own[k][own["scores"] > 0] for k in ("pairs", "ranks")} for own in retrieved
        ]
        found += [*shards, *self._further(graph, asked, rng)]
        pairs, ranks = (np.concatenate([own[k] for own in found]) for k in ("pairs", "ranks"))
        del found
        if graph.directed and graph.sides is None:
            returned = _likeliest_returned(graph, asked)[:, ::-1]
            pairs = np.concatenate([pairs, pairs[:, ::-1], returned])
            ranks = np.concatenate([ranks, ranks, np.zeros(len(returned), ranks.dtype)])
        rows = first_of_each(graph.encode(pairs := source_first(graph, pairs)), ranks)
        rows = rows[are_listable(graph, pairs[rows])]
        rows = np.sort(rows) if self.large else rng.permutation(rows)
        pairs = source_first(graph, graph.decode(graph.encode(pairs[rows])))
        return {"pairs": pairs, "ranks": ranks[rows].astype(np.int32)}

    def _further(
        self, graph: Graph, asked: Ints | None, rng: np.random.Generator
    ) -> Iterator[Arrays]:
        linked = graph.degrees > 0
        if graph.forecasts:
            yield from self._active(graph, rng)
        if graph.features is not None:
            yield from self._alike(graph, asked, rng)
        if (count := count_non_edges(graph, linked)) <= self.per_node * linked.sum():
            rest = sample_non_edges(graph, count, rng, linked)
            yield {"pairs": rest, "ranks": np.full(len(rest), self.per_node)}

    def _cap(self, n_nodes: int) -> int:
        return min(self.per_node, max(MAX_PAIRS // n_nodes, 3))

    def _of_a_source(self, sources: int) -> int:
        """On a large two-mode graph, where each source's list is the answer."""
        return min(self.per_node, max(MAX_TWO_MODE_PAIRS // sources, 3))

    def _active(self, graph: Graph, rng: np.random.Generator) -> Iterator[Arrays]:
        """The ith most active source with the jth most active target, for ij up to a bound."""
        seen = graph.degrees > 0
        budget = self._cap(graph.n_nodes) * int(seen.sum()) // len(ACTIVITIES)
        if self.large:
            budget = min(budget, MAX_PAIRS // 3 // len(ACTIVITIES))
        bound, ends = budget / np.log(budget + 3), possible_ends(graph, seen)
        for half_life, first_meetings in ACTIVITIES:
            # Telling a large graph's first meetings would take longer than all its walks.
            levels = activity(graph, half_life, first_meetings and not self.large)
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


def _given(inputs: Mapping[str, Arrays]) -> tuple[Ints | None, list[Arrays]]:
    """The only nodes that propose, if not all do; and the retrievers' lists."""
    return inputs.get("asked", {}).get("nodes"), [x for k, x in inputs.items() if k != "asked"]


def _likeliest_returned(graph: Graph, asked: Ints | None) -> Pairs:
    """The edges; or where they are too many, those whose ends have the most mutual links."""
    edges = graph.edges if asked is None else graph.edges[np.isin(graph.edges[:, 1], asked)]
    if len(edges) <= MAX_PAIRS:
        return edges
    arcs = np.bincount(graph.edges.ravel(), minlength=graph.n_nodes)
    shares = ((arcs - graph.degrees + 0.5) / (graph.degrees + 1)).astype(np.float32)
    edges = edges[~graph.has_edges(edges[:, ::-1])]
    merits = shares[edges[:, 0]] * shares[edges[:, 1]]
    return edges[np.lexsort([scrambled(graph.encode(edges)), -merits])[:MAX_PAIRS]]


def are_listable(graph: Graph, pairs: Pairs) -> Bools:
    """Non-edges; across two sides, with one end linked, as no backtest has two new nodes."""
    known = (graph.degrees[pairs] > 0).any(axis=1) | (graph.sides is None)
    return np.asarray(are_non_edges(graph, pairs) & known)


def proposed(proposer: Fitted, graph: Graph, asked: Ints | None = None) -> Arrays:
    """The candidates, from fitted retrievers. It may propose only those of the `asked` nodes."""
    method = proposer.method
    assert isinstance(method, Candidates)
    if method.asks_members:
        return proposer.call(graph).fit()[0]
    sources = sampled_sources(graph, graph.n_nodes) if asked is None else asked
    inputs = {
        name: retriever.call(graph).top_targets(retriever.arrays, sources, method.per_node)
        for name, retriever in proposer.inputs.items()
    }
    if asked is not None:
        inputs["asked"] = {"nodes": asked}
    return proposer.call(graph, inputs).fit()[0]
