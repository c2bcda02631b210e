"""Setting each source's list against its held-out links."""

from functools import cached_property

import numpy as np

from graphchorus.common.arrays import Floats, Pairs
from graphchorus.evaluation.top_lists import Lists, lists_by_chance, ranks_by_source
from graphchorus.graph.ends import Ends, from_each_source, is_symmetric
from graphchorus.graph.graph import Graph
from graphchorus.methods.top_targets import sampled_sources


class SourceLists:
    """Those of a sample of `count` sources that have a held-out link."""

    def __init__(self, visible: Graph, links: Pairs, count: int) -> None:
        self.visible, self.hidden, self.ends = visible, visible.only(links), Ends.of(visible)
        sizes = np.bincount(from_each_source(visible, links)[:, 0], minlength=visible.n_nodes)
        asked = sampled_sources(visible, count)
        self.sources = asked[sizes[asked] > 0]
        self.held_out, self.places = sizes[self.sources], np.full(visible.n_nodes, -1)
        self.places[self.sources] = np.arange(len(self.sources))

    def of(self, pairs: Pairs, scores: Floats, candidates: bool) -> Lists:
        """From a method's best targets or, where each pair is there only once, its `candidates`."""
        if candidates and is_symmetric(self.visible):
            pairs, scores = from_each_source(self.visible, pairs), np.tile(scores, 2)
        asked = self.places[pairs[:, 0]] >= 0
        pairs, owners = pairs[asked], self.places[pairs[asked, 0]]
        ranks, hits = ranks_by_source(owners, scores[asked]), self.hidden.has_edges(pairs)
        targets = len(self.ends.targets)
        return Lists(owners, pairs[:, 1], ranks, hits.astype(float), self.held_out, targets)

    def by_chance(self, metric: str) -> tuple[float, float]:
        """The expectation and the variance."""
        (owners, _), targets = self._excluded, len(self.ends.targets)
        unlinked = targets - np.bincount(owners, minlength=len(self.sources))
        return lists_by_chance(metric, self.held_out, unlinked, self._excluded, targets)

    @cached_property
    def _excluded(self) -> tuple[Pairs, Pairs]:
        owners, targets = self.ends.links[self.ends.places[self.sources]].nonzero()
        if self.visible.sides is None:
            owners, targets = (
                np.append(owners, range(len(self.sources))),
                np.append(targets, self.sources),
            )
        return owners.astype(np.int64), targets.astype(np.int64)
