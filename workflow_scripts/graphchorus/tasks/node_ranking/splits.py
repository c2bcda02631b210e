"""Hiding some members of each class, where the other nodes are unknown and not negative."""

from dataclasses import replace
from typing import Literal

import numpy as np
from pydantic import Field

from graphchorus.common.arrays import Arrays, Bools
from graphchorus.common.seeding import generator
from graphchorus.graph.graph import Graph
from graphchorus.graph.label_times import active_before, matched_times
from graphchorus.graph.labels import KnownLabels
from graphchorus.graph.stats import GraphStats
from graphchorus.tasks.nodes.holdout import SplitLabels, eligible
from graphchorus.tasks.nodes.splits import Division, NodeSplit, TimeNodes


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


class LaterMembers(TimeNodes):
    """The members that were labelled last are ranked among all the nodes that had an edge by then.

    They validate or test at random, since those that validate compete in the same list.
    """

    @property
    def shows_valid(self) -> bool:
        return False

    def cut(self, graph: Graph) -> float:
        return self.starts(graph)[0]

    def as_known(self, graph: Graph) -> Graph:
        """The later members are unknown nodes like any other."""
        assert graph.labels is not None
        assert graph.label_times is not None
        earlier = matched_times(graph) < self.cut(graph)
        times = np.where(earlier, graph.label_times, np.nan)
        return replace(graph, labels=graph.labels & earlier[:, None], label_times=times)

    def divide(self, graph: Graph, labels: Bools, seed: int) -> Division:
        """Of the memberships, in the order of `np.argwhere(labels)`."""
        earlier = np.isin(np.nonzero(labels)[0], super().divide(graph, labels, seed).train)
        later = generator(seed, "split").permutation(np.flatnonzero(~earlier))
        valid = int(len(later) * self.valid / (self.valid + self.test))
        return Division(np.flatnonzero(earlier), *np.split(later, [valid]))

    def description(self) -> str:
        share = 100 * (self.valid + self.test)
        return f"the last {share:.3g}% of the members sought among all nodes, from earlier edges"

    def training_share(self, stats: GraphStats) -> float:
        return stats.nodes / stats.labelled_nodes


MemberSplit = HiddenMembers | LaterMembers


class SplitMembers(SplitLabels):
    """Its truth has the hidden members of each part, as rows of a node and a class."""

    def divided(self, graph: Graph) -> tuple[KnownLabels, Arrays]:
        assert graph.labels is not None
        listed = observed = self.split.observed(graph)
        if isinstance(self.split, LaterMembers):
            listed = active_before(graph, self.split.cut(graph))
        cells = np.argwhere(graph.labels)
        parts = (cells[k] for k in self.split.divide(graph, graph.labels, self.seed))
        train, valid, test = (part[listed[part[:, 0]]] for part in parts)
        shown = np.zeros(graph.labels.shape, bool)
        shown[tuple(train.T)] = True
        listed = listed & eligible(graph, np.asarray(shown.any(axis=1)))
        truth = {"valid": valid, "test": test, "listed": np.flatnonzero(listed)}
        return known_members(graph, shown, observed), truth


def known_members(graph: Graph, members: Bools, among: Bools | bool = True) -> KnownLabels:
    candidates = eligible(graph, np.asarray(members.any(axis=1))) & among
    return KnownLabels.of_members(members, np.flatnonzero(candidates))
