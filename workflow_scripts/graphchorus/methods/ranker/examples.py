"""What a ranker learns from: links that are hidden a fold at a time, and non-edges beside them."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from math import ceil
from typing import NamedTuple

import numpy as np

from graphchorus.common.arrays import Arrays, Bools, Floats, Ints, Pairs, distinct
from graphchorus.graph.cuts import Cut, stretches
from graphchorus.graph.ends import places_by_source, source_first
from graphchorus.graph.graph import Graph
from graphchorus.graph.negatives import count_non_edges, sample_non_edges
from graphchorus.methods.base import Method
from graphchorus.methods.calling import Call
from graphchorus.methods.fitted import Fitted

FOLDS, MOST_FOLDINGS = 16, 2
"""A small graph is cut into folds anew, to show each link in another light."""
SHARE_OF_A_SOURCE, MOST_TWO_MODE_FOLDS = 0.15, 8
MOST_CUTS, STEPS = 8, 3
"""Of a forecast; and how many start within one horizon."""
COLD_SHARE = 0.02
"""The nodes that lose all their links in a fold of a two-mode graph with features."""
UNIFORM_PER_LINK, HARD_PER_LINK, HARD_PER_EVENT = 2, 5, 10
MOST_UNIFORM_LINKS = 20_000
"""About how many links are set against uniform non-edges. Any more count only as candidates."""


PROPOSED = 100_000
"""On a large graph, about how many nodes propose candidates, or a quarter as many sources."""


def default_links(two_mode: bool) -> int:
    """The top of each source's list takes more examples than that of one list."""
    return 120_000 if two_mode else 20_000


def fold_sizes(edges: int, max_links: int, two_mode: bool) -> tuple[int, int]:
    """How many folds there are, and the links in each."""
    size = max(min(ceil(edges * (SHARE_OF_A_SOURCE if two_mode else 1 / FOLDS)), max_links), 1)
    # Folds of one link would be the same in every folding.
    most = MOST_TWO_MODE_FOLDS if two_mode else min(MOST_FOLDINGS, size) * ceil(edges / size)
    return min(round(max_links / size), most), size


class Fold(NamedTuple):
    visible: Graph
    links: Pairs
    """Those to learn from, which it lacks."""
    whole: Graph
    """No pair that is linked here is a negative."""


def earlier_cuts(graph: Graph, max_links: int) -> list[Cut]:
    """The latest cuts of a forecast, until they hold that many links. Each ends by the present."""
    cuts: list[Cut] = []
    for stretch in islice(stretches(graph, STEPS), MOST_CUTS):
        if cuts and sum(len(cut.new) for cut in cuts) >= max_links:
            break
        cuts.append(Cut.of(graph, *stretch))
    return cuts


def folds_in_time(cuts: Sequence[Cut], max_links: int, rng: np.random.Generator) -> Iterator[Fold]:
    for past, new, _, _ in cuts:
        if len(new) and count_non_edges(whole := past.including(new)):
            yield Fold(past, rng.permutation(new)[:max_links], whole)


def draw_folds(
    graph: Graph, max_links: int, spared: Pairs, rng: np.random.Generator
) -> Iterator[Pairs]:
    """The links to hide in each, as the graph's default split would. None is of the `spared`."""
    free = ~graph.marked(spared)
    edges, waiting = graph.edges[free], list[Pairs]()
    count, size = fold_sizes(len(edges), max_links, graph.sides is not None)
    for _ in range(count if len(edges) else 0):
        if graph.sides is None:
            waiting = waiting or np.split(rng.permutation(edges), range(size, len(edges), size))
            yield waiting.pop(0)
            continue
        hidden = np.zeros(len(edges), bool)
        hidden[np.argsort(places_by_source(graph, rng)[free])[:size]] = True
        if graph.features is not None:
            hidden |= _of_cold_nodes(graph, edges, rng)
        yield edges[hidden]


def large_fold(graph: Graph, spared: Pairs, rng: np.random.Generator) -> Pairs:
    """A whole fold, however few links are learned from: only so do candidates hit as they will."""
    share = 1 / FOLDS if graph.sides is None else SHARE_OF_A_SOURCE
    hidden = rng.random(len(graph.edges), np.float32) < share
    if graph.sides is not None and graph.features is not None:
        hidden |= _of_cold_nodes(graph, graph.edges, rng)
    return graph.edges[hidden & ~graph.marked(spared)]


def _of_cold_nodes(graph: Graph, edges: Pairs, rng: np.random.Generator) -> Bools:
    return np.asarray((rng.random(graph.n_nodes) < COLD_SHARE)[edges].any(axis=1))


def proposing_nodes(graph: Graph, rng: np.random.Generator) -> Ints:
    """Ends of random links, since the top of a list lies among the well linked."""
    links = graph.edges[rng.integers(len(graph.edges), size=PROPOSED if len(graph.edges) else 0)]
    if graph.sides is None:
        return distinct(rng.permuted(links, axis=1)[:, 0])
    return distinct(source_first(graph, links[: PROPOSED // 4])[:, 0])


class Sample(NamedTuple):
    pairs: Pairs
    linked: Bools
    uniform: Bools
    """Which were drawn whether or not they are candidates."""
    offsets: Floats
    """Minus the log of how much more often such a non-edge is drawn than a distant one."""


def draw_sample(
    graph: Graph,
    links: Pairs,
    candidates: Arrays | None,
    share: float,
    most: int,
    rng: np.random.Generator,
) -> Sample:
    """A `share` of the links, with uniform non-edges; and every link that is a candidate, with
    candidates that are non-edges. The higher a retriever ranks one, the likelier it is drawn.
    Their number follows that of the links, up to `most` of those.
    """
    kept = rng.random(len(links)) < share
    uniform = sample_non_edges(graph, ceil(UNIFORM_PER_LINK * share * len(links)), rng)
    pairs, chance = np.concatenate([links[kept], uniform]), len(uniform) / count_non_edges(graph)
    count, offsets = len(pairs), np.zeros(len(pairs))
    if candidates is not None and len(near := candidates["pairs"]):
        rates = 1 / (candidates["ranks"] + 5)
        wanted = min(len(links), most) * (HARD_PER_EVENT if graph.forecasts else HARD_PER_LINK)
        rates = np.minimum(rates * wanted / rates.sum(), 1)
        drawn = near[rng.random(len(near)) < rates]
        others = links[~kept]
        others = others[graph.only(near).has_edges(others)]
        pairs = np.concatenate([pairs, others, drawn[~graph.has_edges(drawn)]])
        order = np.argsort(codes := graph.encode(near))
        rows = order[np.searchsorted(codes[order], graph.encode(pairs)) % len(order)]
        proposed = codes[rows] == graph.encode(pairs)
        offsets = np.where(proposed, -np.log(share * (1 + rates[rows] / chance)), 0)
    pairs = source_first(graph, pairs)
    return Sample(pairs, graph.has_edges(pairs), np.arange(len(pairs)) < count, offsets)


def refitted(
    methods: Mapping[str, Method], graph: Graph, rng: np.random.Generator
) -> dict[str, Fitted]:
    """A method that is both a retriever and a member is fitted once."""
    fits: dict[object, Fitted] = {}
    for method in methods.values():
        if (key := (type(method), repr(method))) not in fits:
            seed = int(rng.integers(2**32)) * method.seeded
            fits[key] = Fitted(method, seed, Call(method, seed, graph, {}).fit()[0], {})
    return {name: fits[type(method), repr(method)] for name, method in methods.items()}


def columns_of(members: Sequence[Arrays]) -> list[Floats]:
    """Each one's scores, and then its details."""
    return [x for own in members for x in (own["scores"], *own.get("details", ()))]
