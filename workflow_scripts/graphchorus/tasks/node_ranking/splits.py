"""Hiding some members of each class, where the other nodes are unknown and not negative."""

from typing import Literal

import numpy as np
from pydantic import Field

from graphchorus.common.arrays import Arrays, Bools
from graphchorus.common.seeding import generator
from graphchorus.graph.graph import Graph
from graphchorus.graph.labels import KnownLabels
from graphchorus.graph.stats import GraphStats
from graphchorus.tasks.nodes.holdout import SplitLabels, eligible
from graphchorus.tasks.nodes.splits import Division, NodeSplit


class HiddenMembers(NodeSplit):
    """Each class's members are cut into folds, which the seeds hide in turn.

    The hidden ones are ranked among all the nodes that are not known members. A node that is
    hidden from one list stays in the others.
    """

    kind: Literal["members"] = "members"
    inductive: Literal[False] = False
    """Only a split of nodes can hide them."""
    folds: int = Field(5, ge=3)
    """One of them tests."""
    valid: bool = True
    """Whether the next fold is hidden too, to choose a method on. No method sees it."""

    @property
    def parts(self) -> tuple[str, ...]:
        return ("valid", "test") if self.valid else ("test",)

    @property
    def shows_valid(self) -> bool:
        return False

    def divide(self, graph: Graph, labels: Bools, seed: int) -> Division:
        """Of the memberships, in the order of `np.argwhere(labels)`."""
        rng, classes = generator(seed // self.folds, "split"), np.nonzero(labels)[1]
        places = np.lexsort([rng.random(len(classes)), classes]).argsort()
        turns = (places - seed) % self.folds
        valid = (turns == 1) & self.valid
        return Division(*map(np.flatnonzero, ((turns > 0) & ~valid, valid, turns == 0)))

    def description(self) -> str:
        return f"one in {self.folds} of the known members hidden among all the other nodes"

    def training_share(self, stats: GraphStats) -> float:
        return stats.nodes / stats.labelled_nodes


class AllMembers(HiddenMembers):
    """For the fit that predicts."""

    def divide(self, graph: Graph, labels: Bools, seed: int) -> Division:
        return Division(*np.split(np.arange(labels.sum()), [labels.sum()] * 2))


class SplitMembers(SplitLabels):
    """Its truth has the hidden members of each part, as rows of a node and a class."""

    def divided(self, graph: Graph) -> tuple[KnownLabels, Arrays]:
        assert graph.labels is not None
        cells = np.argwhere(graph.labels)
        train, valid, test = (cells[k] for k in self.split.divide(graph, graph.labels, self.seed))
        shown = np.zeros(graph.labels.shape, bool)
        shown[tuple(train.T)] = True
        return known_members(graph, shown), {"valid": valid, "test": test}


def known_members(graph: Graph, members: Bools) -> KnownLabels:
    candidates = eligible(graph, np.asarray(members.any(axis=1)))
    return KnownLabels.of_members(members, np.flatnonzero(candidates))
