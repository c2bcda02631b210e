"""What a ranker of triples learns from: the candidates of queries whose answers were hidden."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice
from math import ceil

import numpy as np

from graphchorus.common.arrays import Bools, Ints, Pairs
from graphchorus.graph.cuts import stretches
from graphchorus.graph.graph import Graph
from graphchorus.graph.triples import (
    AnswerIndex,
    all_answers,
    are_among,
    of_relations,
    queries_of,
    triples_after,
    twin_groups,
    without_triples,
)
from graphchorus.methods.answering import TypedGraph, blocks
from graphchorus.methods.ranker.examples import MOST_CUTS
from graphchorus.methods.ranker.listwise import Lists
from graphchorus.methods.ranker.retrieval import Retrieval, Retrieved

FOLDS = 10
SURE_RANKS = 4
"""Every candidate that a retriever ranks this high is an example. Lower ones are sampled."""


def triple_folds(
    graph: Graph, max_links: int, spared: Pairs, relations: Sequence[int], rng: np.random.Generator
) -> list[Callable[[], tuple[Graph, Pairs]]]:
    """Each makes a graph, and the triples of these relations that it lacks. None is `spared`.

    Half of the triples take their twins along. If all did, the ranker would never see that a twin
    gives a triple away; if none did, it would learn little else about those relations.
    """
    if graph.forecasts and (folds := _folds_in_time(graph, max_links, relations)):
        return folds
    typed = TypedGraph.of(graph)
    triples, count = typed.triples, len(typed.triples)
    groups = twin_groups(graph, triples, typed.twins)
    units = np.where(rng.random(count)[groups] < 0.5, groups, count + np.arange(count))
    free = ~are_among(graph, triples, spared)
    wanted = free & of_relations(triples, relations)
    size, order = (
        max(min(ceil(wanted.sum() / FOLDS), max_links), 1),
        rng.permutation(2 * count)[units],
    )
    starts = np.unique(np.sort(order[wanted])[::size])
    places = np.where(
        free & np.isin(units, units[wanted]), np.searchsorted(starts, order, "right"), 0
    )

    def fold(hidden: Bools) -> tuple[Graph, Pairs]:
        return without_triples(graph, triples[hidden]), triples[hidden & wanted]

    return [
        partial(fold, places == k + 1) for k in range(min(round(max_links / size), len(starts)))
    ]


def _folds_in_time(
    graph: Graph, max_links: int, relations: Sequence[int]
) -> list[Callable[[], tuple[Graph, Pairs]]]:
    def fold(start: float, new: Pairs) -> tuple[Graph, Pairs]:
        return graph.before(start), new

    folds: list[Callable[[], tuple[Graph, Pairs]]] = []
    for start, end in islice(stretches(graph), MOST_CUTS):
        new = triples_after(graph, start, end)[1]
        if max_links > 0 and len(new := new[of_relations(new, relations)]):
            folds.append(partial(fold, start, new))
            max_links -= len(new)
    return folds


def hidden_answers(
    retrieval: Retrieval, links: Pairs, most: int, rng: np.random.Generator
) -> Iterator[tuple[Pairs, Retrieved, Bools, Lists, float]]:
    """Blocks of at `most` so many of the queries that these triples answer.

    Each comes with its candidates, which of those are answers, a sample of them to learn from, and
    how many queries one stands for. A candidate with a known twin is no negative: it is most likely
    true, but a split that holds twins out together would teach that it never is.
    """
    graph = retrieval.graph
    index, implied = (
        AnswerIndex(graph, answers := all_answers(graph, links)),
        TypedGraph.of(graph).implied,
    )
    every = queries_of(graph, answers)[0]
    asked = every[np.sort(rng.permutation(len(every))[:most])]
    for queries in blocks(graph, asked):
        found, (hidden, twinned) = (
            retrieval.of(queries),
            np.zeros((2, len(queries), graph.n_nodes), bool),
        )
        hidden[index.cells(queries)] = twinned[implied.cells(queries)] = True
        rows, linked = found.rows, hidden[found.rows, found.nodes]
        rates = np.where(linked, 1, np.minimum(SURE_RANKS / (found.ranks + 1), 1))
        kept = (rng.random(len(rates)) < rates) & np.isin(rows, rows[linked])
        kept &= linked | ~twinned[rows, found.nodes]
        x, offsets = (
            np.hstack([own[kept] for own in found.columns]),
            -np.log(rates[kept], dtype="f4"),
        )
        yield (
            queries,
            found,
            linked,
            Lists(x, rows[kept], linked[kept], offsets),
            len(every) / len(asked),
        )


def joined(parts: Sequence[Lists]) -> Lists:
    """With the lists numbered through."""
    firsts: list[Ints] = [np.diff(own.owners, prepend=-1) != 0 for own in parts]
    lists = Lists._make(map(np.concatenate, zip(*parts, strict=True)))
    return lists._replace(owners=np.concatenate(firsts).cumsum() - 1)
