"""All that is known about pairs of nodes, in groups of features that follow the kind of graph."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from math import ceil
from typing import Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

from graphchorus.common.arrays import Floats, Ints, Pairs
from graphchorus.common.progress import progress
from graphchorus.graph.graph import Graph
from graphchorus.graph.size import THREADS
from graphchorus.kernels.thread_pool import ThreadPool
from graphchorus.methods.ranker.attributes import Attributes, Resemblance
from graphchorus.methods.ranker.direction import Direction
from graphchorus.methods.ranker.history import History
from graphchorus.methods.ranker.structure import Columns, Degrees, Likeness, Limits, Paths

PAIRS_AT_ONCE = 200_000
FEWEST_PAIRS = 25_000
"""In a batch that is worth a thread."""
Result = TypeVar("Result")


class Group(Protocol):
    def describe(self, pairs: Pairs) -> Columns:
        """A pair's values do not depend on the other pairs."""


class PairFeatures:
    """What a graph shares with its folds. `basis` turns its nodes' features into topics."""

    def __init__(self, graph: Graph, seed: int, basis: Floats, local: bool = False) -> None:
        self.seed, self.limits = seed, Limits.on(graph.origin or graph, local)
        # Hubs' rows are cut short, so the nodes get a random order.
        self.order = np.random.default_rng(seed).permutation(graph.n_nodes)
        self.attributes = Attributes.of(graph if local else graph.subgraph(self.order), basis)

    def on(self, visible: Graph) -> Description:
        if (limits := self.limits).local:
            # A large graph is not copied: it keeps its numbers, and only its rows are reordered.
            graph, degrees, numbers = visible, Degrees(visible, self.order), None
        else:
            graph, numbers = visible.subgraph(self.order), np.argsort(self.order)
            degrees = Degrees(graph)
        rng = np.random.default_rng([self.seed, len(graph.edges)])
        groups: list[Group] = [degrees]
        if graph.sides is not None:
            groups.append(Likeness(degrees, limits))
        # Across the sides of a large graph, `Likeness` says as much in a tenth of the time.
        if graph.sides is None or not limits.coarse:
            groups.append(Paths(graph, degrees, limits, rng))
        if graph.sides is None and graph.directed:
            groups.append(Direction(graph, degrees, limits, rng))
        if graph.forecasts:
            groups.append(History.at_the_end(graph, limits.local))
        if self.attributes is not None:
            groups.append(Resemblance(graph, degrees, self.attributes))
        return Description(numbers, degrees, groups)


class Description:
    """One graph, made ready to describe any number of pairs."""

    def __init__(
        self, numbers: NDArray[np.int64] | None, degrees: Degrees, groups: Sequence[Group]
    ) -> None:
        self.numbers, self.degrees, self.groups = numbers, degrees, groups

    def describe(self, pairs: Pairs) -> Columns:
        pairs = pairs if self.numbers is None else self.numbers[pairs]
        return {name: x for group in self.groups for name, x in group.describe(pairs).items()}

    def map(
        self, function: Callable[[Floats], Result], pairs: Pairs, further: Sequence[Floats]
    ) -> Iterator[tuple[Ints, Result]]:
        """Some rows of `pairs`, and the `function` of those × features, `further` ones first."""
        # A large graph's candidates come by community, which saves more than sorting would.
        order, threads = None, THREADS
        if self.numbers is not None:
            order, threads = np.argsort(self.degrees.lesser_first(self.numbers[pairs])[:, 0]), 1

        pool = ThreadPool(threads)
        size = min(max(ceil(len(pairs) / pool.threads), FEWEST_PAIRS), PAIRS_AT_ONCE)

        def of_batch(start: int) -> tuple[Ints, Result]:
            rows = np.arange(start, min(start + size, len(pairs)))
            rows = rows if order is None else order[rows]
            columns = [*(x[rows] for x in further), *self.describe(pairs[rows]).values()]
            table = np.array(columns, np.float32).T
            del columns
            return rows, function(table)

        starts = range(0, len(pairs), size)
        with pool:
            for k in progress(range(0, len(starts), threads), "batches of pairs"):
                yield from pool.map(of_batch, starts[k : k + threads])
