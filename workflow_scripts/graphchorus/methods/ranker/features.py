"""All that is known about pairs of nodes, in groups of features that follow the kind of graph."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from graphchorus.common.arrays import Floats, Ints, Pairs
from graphchorus.common.progress import progress
from graphchorus.graph.graph import Graph
from graphchorus.methods.ranker.attributes import Attributes, Resemblance
from graphchorus.methods.ranker.direction import Direction
from graphchorus.methods.ranker.history import History, extent
from graphchorus.methods.ranker.structure import Columns, Degrees, Likeness, Limits, Paths

PAIRS_AT_ONCE = 200_000


class Group(Protocol):
    def describe(self, pairs: Pairs) -> Columns:
        """A pair's values do not depend on the other pairs."""


class PairFeatures:
    """What a graph shares with its folds. `basis` turns its nodes' features into topics."""

    def __init__(self, graph: Graph, seed: int, basis: Floats) -> None:
        self.seed, self.limits = seed, Limits.on(graph.origin or graph)
        # Hubs' rows are cut short by number, so the nodes get random ones.
        self.order = np.random.default_rng(seed).permutation(graph.n_nodes)
        self.attributes = Attributes.of(graph.subgraph(self.order), basis)

    def on(self, visible: Graph) -> Description:
        graph, limits = visible.subgraph(self.order), self.limits
        rng, degrees = np.random.default_rng([self.seed, len(graph.edges)]), Degrees(graph)
        groups: list[Group] = [degrees]
        if graph.sides is not None:
            groups.append(Likeness(degrees, limits))
        # Across the sides of a large graph, `Likeness` says as much in a tenth of the time.
        if graph.sides is None or not limits.coarse:
            groups.append(Paths(graph, degrees, limits, rng))
        if graph.sides is None and graph.directed:
            groups.append(Direction(graph, degrees, limits, rng))
        if graph.forecasts:
            groups.append(History(graph, extent(graph)))
        if self.attributes is not None:
            groups.append(Resemblance(graph, degrees, self.attributes))
        return Description(np.argsort(self.order), degrees, groups)


class Description:
    """One graph, made ready to describe any number of pairs."""

    def __init__(
        self, numbers: NDArray[np.int64], degrees: Degrees, groups: Sequence[Group]
    ) -> None:
        self.numbers, self.degrees, self.groups = numbers, degrees, groups

    def describe(self, pairs: Pairs) -> Columns:
        pairs = self.numbers[pairs]
        return {name: x for group in self.groups for name, x in group.describe(pairs).items()}

    def batches(self, pairs: Pairs, further: Sequence[Floats]) -> Iterator[tuple[Ints, Floats]]:
        """Some rows of `pairs`, and those × features. The `further` columns come first."""
        order = np.argsort(self.degrees.lesser_first(self.numbers[pairs])[:, 0])
        for start in progress(range(0, len(pairs), PAIRS_AT_ONCE), "batches of pairs"):
            rows = order[start : start + PAIRS_AT_ONCE]
            columns = [*(x[rows] for x in further), *self.describe(pairs[rows]).values()]
            yield rows, np.array(columns, np.float32).T
