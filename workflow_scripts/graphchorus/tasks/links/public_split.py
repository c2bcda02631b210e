"""Holding out the links that a built-in dataset's makers did."""

from typing import Literal

import numpy as np

from graphchorus.graph.graph import LINK, SHARED_NEGATIVE, TEST, UNUSED, VALID, Graph
from graphchorus.graph.stats import GraphStats
from graphchorus.tasks.links.splits import HeldOut, StaticSplit


class PublicLinks(StaticSplit):
    """A built-in dataset's published split. As in its papers, only training links are visible."""

    draws_links = False

    kind: Literal["public"] = "public"
    valid: bool = True
    """Whether to use its validation links, if it has any."""

    def lists_negatives(self, stats: GraphStats) -> bool:
        return stats.public_negatives > 0

    def split(self, graph: Graph, rng: np.random.Generator) -> dict[str, HeldOut]:
        assert graph.public_links is not None
        parts, roles, pairs = *graph.public_links.T[:2], graph.public_links[:, 2:4].astype(np.int64)
        parts = np.where((roles == LINK) & (pairs[:, 0] == pairs[:, 1]), UNUSED, parts)
        visible, found = graph.without(pairs[roles == LINK]), {}
        for name in self.parts:
            own = parts == {"valid": VALID, "test": TEST}[name]
            links, negatives = (pairs[own & (roles == role)] for role in (LINK, SHARED_NEGATIVE))
            if not len(negatives):
                negatives = self.draw_negatives(graph, len(links), rng)
            rivals = pairs[own & (roles >= 0)].reshape(len(links), -1, 2)
            ranked = np.concatenate([links[:, None], rivals], axis=1)[: rivals.size]
            found[name] = HeldOut(visible, links, negatives, self._eligible(graph), ranked=ranked)
        return found

    def description(self) -> str:
        return "the published split"
