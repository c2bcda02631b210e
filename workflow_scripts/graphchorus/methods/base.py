"""The roles that a method can play, and what it is handed in each.

A method is a frozen class of parameters in a file of its own name. It imports heavy libraries
inside its functions, so that planning can read the class without loading them.
"""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Literal, TypeAlias

import numpy as np
from pydantic import Field

from graphchorus.common.arrays import Arrays, Floats, Pairs
from graphchorus.common.settings import Settings
from graphchorus.graph.graph import Graph
from graphchorus.graph.labels import KnownLabels
from graphchorus.graph.stats import GraphStats
from graphchorus.methods.costs import Cost

Entry: TypeAlias = str | dict[str, Any]
"""A method as a config names it: `node2vec`, a variant's name, or `{method: node2vec, q: 4}`."""

Head: TypeAlias = Literal[
    "inner_product",
    "cosine",
    "centred_cosine",
    "logistic_hadamard",
    "logistic_average",
    "logistic_l1",
    "logistic_l2",
]
Objective: TypeAlias = Literal["auto", "auc", "top"]


@dataclass(frozen=True)
class Need:
    """Another method, whose saved result this one reads."""

    method: Method | Entry
    role: type[Method] | None = None
    """The role that it must play. An embedder plays the others through a head."""
    on: Method | None = None
    """A method whose result is the graph to run it on, in place of the visible one."""


def as_members(members: Iterable[Entry], role: type[Method] | None) -> dict[str, Need]:
    """An ensemble's needs, which `Context.members` hands back in the same order."""
    return {f"member_{k}": Need(member, role) for k, member in enumerate(members)}


@dataclass(frozen=True)
class Context:
    """All that a method gets besides the visible graph."""

    rng: np.random.Generator
    """The only source of randomness."""
    inputs: Mapping[str, Arrays] = field(default_factory=dict)
    """The results of its needs, under the names that it gave them."""
    labels: KnownLabels | None = None
    device: str = "cpu"
    notes: dict[str, Any] = field(default_factory=dict)
    """For the method to fill with what it chose and its training `curves`; saved as JSON."""

    def members(self, array: str, group: str = "member") -> list[Floats]:
        """One array from each of the inputs `member_0`, `member_1` and so on."""
        count = sum(name.rpartition("_")[0] == group for name in self.inputs)
        return [self.inputs[f"{group}_{k}"][array] for k in range(count)]


class Component(Settings):
    """What a config can name."""

    control: ClassVar[bool] = False
    """Whether it is a yardstick that any real method should beat."""

    @classmethod
    def name(cls) -> str:
        return cls.__module__.rpartition(".")[2]

    @classmethod
    def plays(cls, role: type[Method]) -> bool:
        return issubclass(cls, (role, Embedder))


class Method(Component):
    """Frozen parameters, and how to fit them on a visible graph.

    A field marked `exclude=True` only says which other methods to use. It is left out of the
    method's key, and holds its default while the method runs.
    """

    rule: ClassVar[str]
    """The Snakemake rule that runs it."""
    uses: ClassVar[frozenset[str]] = frozenset()
    """Which of `weights`, `direction`, `labels` and `features` affect its result.

    Missing `features` get a stand-in; a method that does without them uses `optional features`.
    """
    seeded: ClassVar[bool] = True
    """Whether it draws random numbers. If not, all seeds share its result."""
    gpu: ClassVar[bool] = False

    def needs(self) -> dict[str, Need]:
        return {}

    def optional_libraries(self) -> dict[str, str]:
        """Each library that some Pythons lack, with the setting that calls for it."""
        return {}

    def cost(self, stats: GraphStats) -> Cost:
        return Cost.for_size(stats)

    def obstacle(self, stats: GraphStats) -> str | None:
        """Why it cannot run on such a graph: the rest of a sentence that starts with its name."""
        return None

    @abstractmethod
    def fit(self, graph: Graph, context: Context) -> Arrays:
        """The arrays that it learns, which must depend on nothing but its arguments."""


class Embedder(Method):
    """Gives every node a vector. Through a head, it also classifies nodes and scores pairs."""

    rule = "embed_nodes"

    head: Head = Field("centred_cosine", exclude=True)
    """How two vectors score a link: directly, or by logistic regression on a pair operator."""

    @abstractmethod
    def embed(self, graph: Graph, context: Context) -> Floats:
        """Nodes × dimensions. A node about which nothing is known gets zeros."""

    def fit(self, graph: Graph, context: Context) -> Arrays:
        return {"vectors": self.embed(graph, context).astype(np.float32, copy=False)}


class EdgeEmbedder(Embedder):
    """An embedder that also gives every edge a vector of its own."""

    edges_from: Literal["own", "ends"] = Field("own", exclude=True)
    """What describes an edge when edges are classified: its own vector, or its ends' mean."""

    @abstractmethod
    def embed_both(self, graph: Graph, context: Context) -> tuple[Floats, Floats]:
        """Nodes × dimensions, and `graph.edges` × dimensions."""

    def embed(self, graph: Graph, context: Context) -> Floats:
        return self.embed_both(graph, context)[0]

    def fit(self, graph: Graph, context: Context) -> Arrays:
        nodes, edges = (z.astype(np.float32) for z in self.embed_both(graph, context))
        return {"vectors": nodes, "edge_vectors": edges}


class Classifier(Method):
    """Scores every node's classes from some known labels."""

    rule = "classify_nodes"
    uses = frozenset({"labels"})

    @abstractmethod
    def classify(self, graph: Graph, labels: KnownLabels, context: Context) -> Floats:
        """Nodes × classes. A row sums to 1, unless `labels.multi_label`."""

    def fit(self, graph: Graph, context: Context) -> Arrays:
        assert context.labels is not None
        return {"scores": self.classify(graph, context.labels, context).astype(np.float32)}


class EdgeClassifier(Classifier):
    """Scores every edge's classes. Its labels and its rows are those of `graph.edges`."""

    rule = "classify_edges"


class LinkScorer(Method):
    """Scores pairs of nodes: the higher, the likelier a link. One that learns overrides `fit`."""

    rule = "fit_link_model"

    def fit(self, graph: Graph, context: Context) -> Arrays:
        """Fit the model that `score` gets."""
        return {}

    @abstractmethod
    def score(self, graph: Graph, model: Arrays, pairs: Pairs, context: Context) -> Floats:
        """One score for each pair, which must not depend on the other pairs."""

    def scoring_cost(self, stats: GraphStats, pairs: int) -> Cost:
        """Of scoring that many pairs, where `cost` is of the fit."""
        return Cost.for_pairs(stats, pairs)

    @classmethod
    def learns(cls) -> bool:
        return cls.fit is not LinkScorer.fit


class LinkCombiner(LinkScorer):
    """Weighs its members by their saved scores of the validation links.

    `fit` gets the inputs that `methods/views.py` lists, and saves its `weights`. `score` gets the
    members' scores of the same pairs.
    """

    rule = "combine_links"

    objective: Objective = "auto"


class Ensemble(Component):
    """Several methods made into one, by a different method in each role."""

    @abstractmethod
    def parts(self, defaults: Sequence[Entry]) -> dict[str, Entry]:
        """Its members by name, given those that the study would pick."""

    @abstractmethod
    def method_for(self, role: type[Method]) -> Method | None:
        """What combines the members in this role, if they can be combined."""
