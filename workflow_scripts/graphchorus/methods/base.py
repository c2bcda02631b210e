"""The roles that a method can play, and what it is handed in each.

A method is a frozen class of parameters in a file of its own name. It imports heavy libraries
inside its functions, so that planning can read the class without loading them.
"""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, ClassVar, Literal, NamedTuple, TypeAlias

import numpy as np
from pydantic import BeforeValidator, Field

from graphchorus.common.arrays import Arrays, Floats, Ints, Pairs
from graphchorus.common.errors import InputError
from graphchorus.common.settings import Settings
from graphchorus.common.user_code import reference_to
from graphchorus.graph.ends import Ends
from graphchorus.graph.graph import Graph
from graphchorus.graph.labels import KnownLabels
from graphchorus.graph.stats import GraphStats
from graphchorus.methods.costs import Cost
from graphchorus.methods.heads.settings import Head
from graphchorus.methods.placing import place_edges, place_nodes, spread_scores


def as_entry(value: object) -> object:
    """A method's class or instance as a config would name it. Anything else stays."""
    if isinstance(value, Component):
        own = {key: getattr(value, key) for key in type(value).model_fields}
        given = {key: each for key, each in own.items() if key in value.model_fields_set}
        return {"method": as_entry(type(value)), **given}
    if isinstance(value, type) and issubclass(value, Component):
        return value.name() if value.is_built_in() else reference_to(value)
    if isinstance(value, dict) and isinstance(value.get("method"), Component | type):
        method = as_entry(value["method"])
        own = method if isinstance(method, dict) else {"method": method}
        return own | value | {"method": own["method"]}
    return value


Entry: TypeAlias = Annotated[str | dict[str, Any], BeforeValidator(as_entry)]
"""A method as a config names it: `node2vec`, a variant's name, or `{method: node2vec, q: 4}`."""

Objective: TypeAlias = Literal["auto", "auc", "top"]
PAIR_FEATURES = "pair_features"
"""What a link chorus's last weight goes by: the share of its gain that is no member's."""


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
    """For the method to fill with what it chose, its training `curves`, and as `caps` each limit
    that made it leave something out; saved as JSON."""
    learned: dict[str, Any] = field(default_factory=dict)
    """For a classifier to fill with the arrays that its `reclassify` needs."""
    memory: dict[str, Any] = field(default_factory=dict)
    """For a scorer's preparations, which a model keeps from one question to the next."""
    refitted: Mapping[str, Method] = field(default_factory=dict)
    """For a combiner, the `proposer`, its retrievers and the members that it fits in its folds."""
    fitted: Mapping[str, Any] = field(default_factory=dict)
    """For a method that `asks_members`, each one's `Fitted`."""

    @property
    def member_count(self) -> int:
        """Of a link combiner's members, while it is fitted."""
        names = [*self.refitted, *self.inputs]
        return sum(name.rpartition("_")[0] in ("member", "reference") for name in names)

    def members(self, array: str, group: str = "member") -> list[Floats]:
        """One array from each of the inputs `member_0`, `member_1` and so on."""
        count = sum(name.rpartition("_")[0] == group for name in self.inputs)
        return [self.inputs[f"{group}_{k}"][array] for k in range(count)]


class Shard(NamedTuple):
    """One of several shares of some work, which jobs on different machines can take."""

    number: int = 0
    total: int = 1

    def of(self, count: int) -> slice:
        """Its run of so many items."""
        return slice(count * self.number // self.total, count * (self.number + 1) // self.total)


class Component(Settings):
    """What a config can name."""

    control: ClassVar[bool] = False
    """Whether it is a yardstick that any real method should beat."""

    @classmethod
    def name(cls) -> str:
        """A built-in goes by its file, and the user's own by its class."""
        return cls.__module__.rpartition(".")[2] if cls.is_built_in() else cls.__name__

    @classmethod
    def is_built_in(cls) -> bool:
        return cls.__module__.startswith("graphchorus.methods.")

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
    """Which of `weights`, `direction`, `times`, `relations`, `labels` and `features` it reads.

    Missing `features` get a stand-in; a method that does without them uses `optional features`.
    A scorer that uses `relations` finds them in a third column of its pairs, on a typed graph.
    """
    seeded: ClassVar[bool] = True
    """Whether it draws random numbers. If not, all seeds share its result."""
    gpu: ClassVar[bool] = False
    is_head: ClassVar[bool] = False
    """Whether it only lets its input `embedding` play another role."""
    asks_members: ClassVar[bool] = False
    """Whether it puts its own questions to its inputs, which it finds in `context.fitted`."""
    for_training: ClassVar[bool] = False
    """Whether others read its result only while they are fitted."""

    @classmethod
    def __pydantic_init_subclass__(cls, **keys: Any) -> None:
        for key in cls.model_fields:
            if key in ("method", "grid", "tune") or callable(getattr(Method, key, None)):
                raise InputError(
                    f"{cls.__name__}: a parameter cannot be called `{key}`. Rename it."
                )

    def __setattr__(self, name: str, value: object) -> None:
        # One instance serves every split, so what it kept from one would leak into another.
        raise InputError(
            f"{self.name()} cannot set `self.{name}`. Declare a parameter in the class, as in "
            "`power: float = 1`, and return what it learns from `fit`."
        )

    @property
    def gets_labels(self) -> bool:
        """A classifier always does, and any other only if it `uses` them."""
        return isinstance(self, Classifier) or "labels" in self.uses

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

    def carry(self, graph: Graph, fitted: Arrays, context: Context) -> Arrays:
        """Its result on a newer graph, without training. `graph.origin` is the fitted one."""
        return fitted


class Divisible(Method):
    """Its fit can be cut into shards. However many there are, `gather` gives the same bytes."""

    @property
    @abstractmethod
    def most_shards(self) -> int: ...

    @abstractmethod
    def fit_shard(self, graph: Graph, shard: Shard, context: Context) -> Arrays: ...

    @abstractmethod
    def gather(self, graph: Graph, shards: Iterable[Arrays], context: Context) -> Arrays:
        """The result of `fit`. Its random stream starts where each shard's did."""

    def fit(self, graph: Graph, context: Context) -> Arrays:
        whole = self.fit_shard(graph, Shard(), replace(context, rng=deepcopy(context.rng)))
        return self.gather(graph, [whole], context)


def reads_features(uses: frozenset[str]) -> bool:
    return bool(uses & {"features", "optional features"})


class Embedder(Method):
    """Gives every node a vector. Through a head, it also classifies nodes and scores pairs."""

    rule = "embed_nodes"

    head: Head = Field("centred_cosine", exclude=True)
    """How two vectors score a link: directly, or by logistic regression on a pair operator."""

    @abstractmethod
    def embed(self, graph: Graph, context: Context) -> Floats:
        """Nodes × dimensions. A node about which nothing is known gets zeros."""

    def fit(self, graph: Graph, context: Context) -> Arrays:
        return {"vectors": np.asarray(self.embed(graph, context), np.float32)}

    def carry(self, graph: Graph, fitted: Arrays, context: Context) -> Arrays:
        return {"vectors": place_nodes(graph, fitted["vectors"])}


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

    def carry(self, graph: Graph, fitted: Arrays, context: Context) -> Arrays:
        nodes = place_nodes(graph, fitted["vectors"])
        return {"vectors": nodes, "edge_vectors": place_edges(graph, fitted["edge_vectors"], nodes)}


class Classifier(Method):
    """Scores every node's classes from some known labels."""

    rule = "classify_nodes"
    uses = frozenset({"labels"})
    takes_numbers: ClassVar[bool] = False
    """Whether it also plays a `Regressor`: from `labels.numeric`, it gives a column of numbers."""
    rescores: ClassVar[bool] = False
    """Whether `reclassify` does without the fit's `scores`, so that a model may omit them."""

    @classmethod
    def plays(cls, role: type[Method]) -> bool:
        return cls.takes_numbers if role is Regressor else super().plays(role)

    @abstractmethod
    def classify(self, graph: Graph, labels: KnownLabels, context: Context) -> Floats:
        """Nodes × classes. A row sums to 1, unless `labels.multi_label`."""

    def fit(self, graph: Graph, context: Context) -> Arrays:
        assert context.labels is not None
        scores = np.asarray(self.classify(graph, context.labels, context), np.float32)
        return {**context.learned, "scores": scores}

    def reclassify(
        self, graph: Graph, labels: KnownLabels, learned: Arrays, context: Context
    ) -> Floats:
        """On a newer graph. By default old nodes keep their scores, and pass them to new ones."""
        return spread_scores(graph, learned["scores"])

    def carry(self, graph: Graph, fitted: Arrays, context: Context) -> Arrays:
        assert context.labels is not None
        scores = np.array(self.reclassify(graph, context.labels, fitted, context), np.float32)
        # Validation nodes keep the scores that they got out of fold.
        if "scores" in fitted:
            valid = context.labels.valid.nodes
            scores[valid] = graph.from_origin(fitted["scores"])[valid]
        return {"scores": scores}


class Regressor(Classifier):
    """Predicts a number for every node. To splits, folds and models it is one class's score."""

    takes_numbers = True

    @classmethod
    def plays(cls, role: type[Method]) -> bool:
        return role is not Classifier and super().plays(role)

    @abstractmethod
    def regress(self, graph: Graph, labels: KnownLabels, context: Context) -> Floats:
        """One number for each node, on the scale of `labels.train.values`."""

    def classify(self, graph: Graph, labels: KnownLabels, context: Context) -> Floats:
        return np.asarray(self.regress(graph, labels, context))[..., None]


class EdgeClassifier(Classifier):
    """Scores every edge's classes. Its labels and its rows are those of `graph.edges`."""

    rule = "classify_edges"

    @abstractmethod
    def classify_pairs(
        self, graph: Graph, learned: Arrays, pairs: Pairs, context: Context
    ) -> Floats:
        """Pairs × classes: the scores that these would get if they were edges."""

    def fit(self, graph: Graph, context: Context) -> Arrays:
        assert context.labels is not None
        context.learned["several"] = np.array(context.labels.multi_label)
        return super().fit(graph, context)

    def carry(self, graph: Graph, fitted: Arrays, context: Context) -> Arrays:
        return fitted


class LinkScorer(Method):
    """Scores pairs of nodes: the higher, the likelier a link. One that learns overrides `fit`."""

    rule = "fit_link_model"
    scores_in_shards: ClassVar[bool] = False
    """Whether a pair's score has the same bytes beside any other pairs, and is slow to get."""

    def fit(self, graph: Graph, context: Context) -> Arrays:
        """Fit the model that `score` gets."""
        return {}

    def carry(self, graph: Graph, fitted: Arrays, context: Context) -> Arrays:
        assert graph.origin is not None
        assert graph.origin_nodes is not None
        count = graph.origin.n_nodes
        if not self.is_built_in() and not np.array_equal(graph.origin_nodes, np.arange(count)):
            for name in (name for name, array in fitted.items() if count in array.shape):
                raise InputError(
                    f"{self.name()}: its {name!r} has an entry for each node, and a newer graph, "
                    "or one as of a time, numbers them anew. Define "
                    "`carry(self, graph, fitted, context)` to return "
                    f"the model with `graph.from_origin(fitted[{name!r}])` in its place."
                )
        return fitted

    @abstractmethod
    def score(self, graph: Graph, model: Arrays, pairs: Pairs, context: Context) -> Floats:
        """One score for each pair, which must not depend on the other pairs."""

    def describe(
        self, graph: Graph, model: Arrays, pairs: Pairs, context: Context
    ) -> Sequence[Floats]:
        """The scores, and then any further values for each pair that a chorus may learn from."""
        return [self.score(graph, model, pairs, context)]

    def score_targets(self, graph: Graph, model: Arrays, sources: Ints, context: Context) -> Floats:
        """These sources × all targets. Entries of known links are never read."""
        ends = Ends.of(graph)
        asked = sources[:, None] != ends.targets
        asked[ends.links[ends.places[sources]].nonzero()] = False
        rows, columns = asked.nonzero()
        table, pairs = (
            np.zeros(asked.shape),
            np.column_stack([sources[rows], ends.targets[columns]]),
        )
        table[asked] = self.score(graph, model, pairs, context) if len(pairs) else 0
        return table

    def cost(self, stats: GraphStats) -> Cost:
        return super().cost(stats) if self.learns() else Cost.for_passes(stats)

    def scoring_cost(self, stats: GraphStats, pairs: int) -> Cost:
        """Of scoring that many pairs, where `cost` is of the fit."""
        return Cost.for_pairs(stats, pairs)

    def scores_tables(self, stats: GraphStats) -> bool:
        """Whether `score_targets` takes nanoseconds for each entry, on such a graph."""
        return False

    @classmethod
    def refits_quickly(cls) -> bool:
        """Whether a chorus fits it again, and asks it, in each of up to 32 folds of the links."""
        return not cls.learns()

    @classmethod
    def learns(cls) -> bool:
        return cls.fit is not LinkScorer.fit


class LinkCombiner(LinkScorer):
    """Combines its members' scores.

    `fit` gets the inputs that `steps/views.py` lists, and saves its `weights`. `score` gets the
    members' scores of the same pairs.
    """

    rule = "combine_links"

    objective: Objective = "auto"

    def validates(self, unrefitted: int) -> bool:
        """Whether it reads the validation links, given how many members it does not fit itself."""
        return True


class ByRole(Component):
    """One name for a different method in each role."""

    def parts(self, defaults: Sequence[Entry]) -> dict[str, Entry]:
        """An ensemble's members by name, given those that the study would pick."""
        return {}

    @abstractmethod
    def method_for(self, role: type[Method]) -> Method | None:
        """What plays this role, if anything can."""
