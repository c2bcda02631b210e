"""Ways to divide the labelled nodes among training, validation and testing."""

from abc import abstractmethod
from pathlib import Path
from typing import Literal, NamedTuple, Self

import numpy as np
from pydantic import Field, model_validator

from graphchorus.common.arrays import Bools, Ints
from graphchorus.common.errors import InputError
from graphchorus.common.seeding import generator
from graphchorus.common.settings import Settings
from graphchorus.graph.graph import TEST, TRAIN, VALID, Graph
from graphchorus.graph.label_times import active_before, matched_times
from graphchorus.graph.labels import KnownLabels, Labelled
from graphchorus.graph.stats import GraphStats


class Division(NamedTuple):
    train: Ints
    valid: Ints
    test: Ints


class DividedLabels(NamedTuple):
    known: KnownLabels
    test: Labelled
    """Its first columns are those of `known`; the classes that only test nodes have follow."""
    columns: Ints
    """Each column's class number in the graph."""


class NodeSplit(Settings):
    inductive: bool = False
    """Hide the test nodes and their edges from training, and bring them in as `with_graph` does."""

    @property
    def parts(self) -> tuple[str, ...]:
        return ("valid", "test")

    @property
    def shows_valid(self) -> bool:
        """Whether methods get validation labels."""
        return "valid" in self.parts

    @abstractmethod
    def divide(self, graph: Graph, labels: Bools, seed: int) -> Division:
        """Three disjoint sets of rows of `labels`."""

    @abstractmethod
    def description(self) -> str: ...

    def training_share(self, stats: GraphStats) -> float:
        """About what share of the labels trains, for the estimates of time and memory."""
        return stats.training_share

    def cut(self, graph: Graph) -> float:
        """The time from which all edges are hidden."""
        return np.inf

    def as_known(self, graph: Graph) -> Graph:
        """With the labels whose times the other nodes' are matched to."""
        return graph

    def observed(self, graph: Graph) -> Bools:
        """With label times, the nodes that had an edge by then. Any other may not have existed."""
        if graph.label_times is None:
            return np.ones(graph.n_nodes, bool)
        times = matched_times(self.as_known(graph))
        return active_before(graph, np.minimum(times, self.cut(graph)))

    def split(self, graph: Graph, labels: Bools, seed: int) -> DividedLabels:
        usable = labelled = labels.sum(axis=1) > 0
        if graph.label_times is not None:
            usable = labelled & self.observed(graph)
        train, valid, test = (np.sort(n[usable[n]]) for n in self.divide(graph, labels, seed))
        for part, nodes in (("training", train), ("testing", test)):
            if not len(nodes):
                raise InputError(
                    f"The split ({self.description()}) leaves none of the {labelled.sum()} "
                    f"labelled nodes for {part}. Change its sizes."
                )
        # A class that only test nodes have must not show, even as an empty column.
        seen = labels[np.concatenate([train, valid])].any(axis=0)
        columns = np.argsort(~seen, kind="stable")
        truth = Labelled(test, labels[test][:, columns], bool(labels.sum() > labelled.sum()))
        return DividedLabels(KnownLabels.of(labels[:, seen], train, valid), truth, columns)


class PublicNodes(NodeSplit):
    """The dataset's published split. Where it has several, the seeds take them in turn."""

    kind: Literal["public"] = "public"

    def divide(self, graph: Graph, labels: Bools, seed: int) -> Division:
        assert graph.public_splits is not None
        parts = graph.public_splits[seed % len(graph.public_splits)]
        return Division(*(np.flatnonzero(parts == part) for part in (TRAIN, VALID, TEST)))

    def description(self) -> str:
        return "public split"

    def training_share(self, stats: GraphStats) -> float:
        return stats.public_training / stats.labelled_nodes


class PerClassNodes(NodeSplit):
    """A fixed number of training nodes from each class, as in Yang et al. (2016)."""

    kind: Literal["per_class"] = "per_class"
    train: int = Field(20, gt=0)
    """Training nodes for each class. A small class gives half of its nodes at most."""
    valid: int = Field(500, ge=0)
    """Validation nodes in all: a third of those left at most."""
    test: int = Field(1000, gt=0)
    """Test nodes in all, or as many as are left."""
    spare_public_test: bool = False
    """Keep the test nodes of the dataset's first public split out of all three parts, so that
    settings chosen here can still be scored on them."""

    @property
    def parts(self) -> tuple[str, ...]:
        return ("valid", "test") if self.valid else ("test",)

    def divide(self, graph: Graph, labels: Bools, seed: int) -> Division:
        drawn = labels.any(axis=1)
        if self.spare_public_test:
            if graph.public_splits is None or len(labels) != graph.n_nodes:
                raise InputError(
                    "split.spare_public_test: these labels have no public split. Leave it out."
                )
            drawn &= graph.public_splits[0] != TEST
        shuffled = generator(seed, "split").permutation(np.flatnonzero(drawn))
        membership = labels[shuffled]
        quotas = np.clip(membership.sum(axis=0) // 2, 1, self.train)
        chosen = (membership & (membership.cumsum(axis=0) <= quotas)).any(axis=1)
        # The nodes passed over early belong to the largest classes, so shuffle again.
        rest = generator(seed, "split the rest").permutation(shuffled[~chosen])
        n_valid = min(self.valid, len(rest) // 3)
        return Division(shuffled[chosen], rest[:n_valid], rest[n_valid : n_valid + self.test])

    def description(self) -> str:
        spared = ", without the public test nodes" if self.spare_public_test else ""
        return f"{self.train} training labels a class{spared}"

    def training_share(self, stats: GraphStats) -> float:
        return min(self.train * stats.classes / stats.labelled_nodes, 0.5) if stats.classes else 0.5


class FractionNodes(NodeSplit):
    """Shares of the labelled nodes, stratified by class where each node has just one."""

    kind: Literal["fraction"] = "fraction"
    train: float = Field(0.6, gt=0, lt=1)
    """The share that trains."""
    valid: float | None = Field(None, ge=0, lt=1)
    """The share that validates. By default half of the rest, and 0.2 at most."""
    test: float | None = Field(None, gt=0, lt=1)
    """The share that tests. By default all that is left."""

    @model_validator(mode="after")
    def _fit_into_the_whole(self) -> Self:
        valid, test = self._shares()
        if test < 1e-9 or valid < -1e-9 or self.train + valid + test > 1 + 1e-9:
            raise ValueError("train, valid and test must add up to at most 1, with some to test.")
        return self

    @property
    def parts(self) -> tuple[str, ...]:
        return ("valid", "test") if self._shares()[0] > 1e-9 else ("test",)

    def _shares(self) -> tuple[float, float]:
        rest = 1 - self.train
        valid = self.valid
        if valid is None:
            valid = min(0.2, rest / 2 if self.test is None else rest - self.test)
        return valid, rest - valid if self.test is None else self.test

    def divide(self, graph: Graph, labels: Bools, seed: int) -> Division:
        nodes = stratified_order(labels, seed)
        cuts = np.round(np.cumsum([self.train, *self._shares()]) * len(nodes)).astype(int)
        return Division(*np.split(nodes, np.maximum(cuts, 1))[:3])

    def description(self) -> str:
        train, valid, test = (round(100 * share, 6) for share in (self.train, *self._shares()))
        return f"{train:g}% training, {valid:g}% validation and {test:g}% test labels"

    def training_share(self, stats: GraphStats) -> float:
        return self.train


class TimeNodes(NodeSplit):
    """The nodes that were labelled last test, and no edge from that time onward is seen.

    It needs the dataset key `label_time`. Labels of one time stay together.
    """

    kind: Literal["time"] = "time"
    inductive: Literal[False] = False
    """The cut hides all later nodes already."""
    valid: float = Field(0.2, ge=0, lt=1)
    """About the share that validates: those labelled just before the test nodes."""
    test: float = Field(0.2, gt=0, lt=1)
    """About the share that tests."""

    @model_validator(mode="after")
    def _leave_some_to_train(self) -> Self:
        if self.valid + self.test >= 1:
            raise ValueError("valid and test must add up to less than 1.")
        return self

    @property
    def parts(self) -> tuple[str, ...]:
        return ("valid", "test") if self.valid else ("test",)

    def starts(self, graph: Graph) -> tuple[float, float]:
        """The first times of the validation labels and of the test labels."""
        times, counts = np.unique(matched_times(graph)[graph.labelled], return_counts=True)
        if len(times) <= (first := len(self.parts)):
            raise InputError(
                f"split: a split by time needs {first + 1} different label times, and the classes "
                f"share {len(times)}. Set `split: {{kind: fraction}}`."
            )
        later = counts[::-1].cumsum()[::-1] / counts.sum()
        test = first + np.abs(later[first:] - self.test).argmin()
        valid = 1 + np.abs(later[1:test] - self.valid - self.test).argmin() if self.valid else test
        return float(times[valid]), float(times[test])

    def cut(self, graph: Graph) -> float:
        return self.starts(graph)[1]

    def divide(self, graph: Graph, labels: Bools, seed: int) -> Division:
        parts = np.searchsorted(self.starts(graph), matched_times(graph), "right")
        return Division(*(np.flatnonzero(parts == part) for part in range(3)))

    def description(self) -> str:
        return f"the last {100 * self.test:g}% of the labels predicted from earlier edges"

    def training_share(self, stats: GraphStats) -> float:
        return 1 - self.valid - self.test


class ListedNodes(NodeSplit):
    """The nodes listed in one-column files."""

    kind: Literal["files"] = "files"
    train: Path | None = None
    """The training nodes. By default, every labelled node that is not listed elsewhere."""
    valid: Path | None = None
    """The validation nodes, if any."""
    test: Path
    """The test nodes."""

    @property
    def parts(self) -> tuple[str, ...]:
        return ("valid", "test") if self.valid else ("test",)

    def divide(self, graph: Graph, labels: Bools, seed: int) -> Division:
        from graphchorus.io.reading.lists import read_nodes

        train, valid, test = (
            np.unique(read_nodes(path, graph)) if path else np.empty(0, np.int64)
            for path in (self.train, self.valid, self.test)
        )
        listed = np.bincount(np.concatenate([train, valid, test]), minlength=len(labels))
        if listed.max() > 1:
            raise InputError(
                f"split: node {graph.ids[int(listed.argmax())]!r} is listed in two of the files. "
                "Keep it in one."
            )
        return Division(train if self.train else np.flatnonzero(listed == 0), valid, test)

    def description(self) -> str:
        return "nodes divided as listed in files"


def stratified_order(labels: Bools, seed: int) -> Ints:
    """The labelled nodes, shuffled so that every stretch holds the classes in proportion."""
    rng = generator(seed, "split")
    nodes = rng.permutation(np.flatnonzero(labels.any(axis=1)))
    if (membership := labels[nodes]).sum() > len(nodes):
        return nodes
    # Spread each class evenly over [0, 1), with its first node at 0 so that it always trains.
    classes = membership.nonzero()[1]
    rank = membership.cumsum(axis=0)[membership] - 1
    place = (rank + rng.random(size=len(membership.T))[classes]) / membership.sum(axis=0)[classes]
    return nodes[np.argsort(place * (rank > 0), kind="stable")]
