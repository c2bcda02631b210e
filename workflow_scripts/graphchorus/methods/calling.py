"""The one way in which a method is called, by a step or by a fitted model."""

from collections.abc import Iterable, Mapping
from copy import deepcopy
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

import numpy as np

from graphchorus.common.arrays import Arrays, Floats, Ints, Pairs
from graphchorus.common.errors import InputError
from graphchorus.common.seeding import generator
from graphchorus.graph.ends import Ends, ends_of
from graphchorus.graph.graph import Graph
from graphchorus.graph.heavy_weights import compressed
from graphchorus.graph.labels import KnownLabels
from graphchorus.methods.answering import Answers, TripleScorer, answers_by
from graphchorus.methods.base import (
    Classifier,
    Context,
    Divisible,
    EdgeClassifier,
    Embedder,
    LinkCombiner,
    LinkScorer,
    Method,
    Shard,
)
from graphchorus.methods.top_targets import top_targets

Shared = TypeVar("Shared")


@dataclass(frozen=True, eq=False)
class Call:
    """A method, and all that it is given."""

    method: Method
    seed: int
    graph: Graph
    inputs: Mapping[str, Arrays]
    labels: KnownLabels | None = None
    device: str = "cpu"
    memory: dict[str, Any] = field(default_factory=dict)
    refitted: Mapping[str, Method] = field(default_factory=dict)
    fitted: Mapping[str, Any] = field(default_factory=dict)

    def fit(self) -> tuple[Arrays, dict[str, Any]]:
        """Its result and its notes."""
        graph, context = self.arguments()
        return self._checked(self.method.fit(graph, context)), context.notes

    def fit_shard(self, shard: Shard) -> Arrays:
        assert isinstance(self.method, Divisible)
        graph, context = self.arguments()
        return self.method.fit_shard(graph, shard, context)

    def gather(self, shards: Iterable[Arrays]) -> tuple[Arrays, dict[str, Any]]:
        """What `fit` gives."""
        assert isinstance(self.method, Divisible)
        graph, context = self.arguments()
        return self._checked(self.method.gather(graph, shards, context)), context.notes

    def carry(self, fitted: Arrays) -> Arrays:
        graph, context = self.arguments()
        return self._checked(self.method.carry(graph, self._own(fitted), context))

    def score(self, model: Arrays, pairs: Pairs) -> Arrays:
        assert isinstance(self.method, LinkScorer)
        graph, context = self.arguments()
        model, pairs = self._own(
            (model, pairs if "relations" in self.method.uses else ends_of(pairs))
        )
        scores, *details = (
            self.method.describe(graph, model, pairs, context) if len(pairs) else [np.empty(0)]
        )
        arrays = {"scores": np.asarray(scores)}
        if details:
            arrays["details"] = np.array(details, np.float32)
        if arrays["scores"].dtype.kind != "f":
            arrays["scores"] = arrays["scores"].astype(np.float64)
        self._require_shape("score", arrays["scores"].shape, (len(pairs),), "one for each pair")
        if isinstance(self.method, LinkCombiner):
            # A list of predictions shows which members agree with it.
            arrays |= {"members": np.array(context.members("scores")), "weights": model["weights"]}
        elif self.method.asks_members:
            members = [
                own.score(graph, pairs, self.device)["scores"] for own in self.fitted.values()
            ]
            arrays |= {"members": np.array(members), "weights": model["weights"]}
        return self._checked(arrays)

    def answer(self, model: Arrays, queries: Pairs) -> Answers:
        """On a typed graph, for a block of queries. Any scorer can, a pair at a time."""
        if isinstance(self.method, TripleScorer):
            graph, context = self.arguments()
            answers = self.method.answer(graph, self._own(model), self._own(queries), context)
            wanted = len(queries), graph.n_nodes
            self._require_shape("answer", answers.table.shape, wanted, "queries × nodes")
            self._checked({"scores": answers.table})
            return answers
        return answers_by(lambda triples: self.score(model, triples)["scores"], self.graph, queries)

    def top_targets(self, model: Arrays, sources: Ints, count: int) -> Arrays:
        """Each source's best `pairs` of all that are no links, with their `scores` and `ranks`."""
        method, (graph, context) = self.method, self.arguments()
        assert isinstance(method, LinkScorer)
        own = self._own(model)

        def table(block: Ints) -> Floats:
            # As in every call, its random stream starts anew.
            fresh = replace(context, rng=generator(self.seed, method.name()))
            return method.score_targets(graph, own, block, fresh)

        ties = generator(self.seed, "ties")
        return self._checked(top_targets(Ends.of(graph), sources, count, table, ties))

    def arguments(self) -> tuple[Graph, Context]:
        """Each call has a random stream of its own."""
        rng = generator(self.seed, self.method.name())
        # Only the visible weights decide their compression, so held-out ones leave no trace.
        graph = compressed(self.graph) if "weights" in self.method.uses else self.graph
        if not self.method.is_built_in():
            _ = graph.adjacency, graph.degrees  # Cached, and so not worked out for each copy.
        graph, inputs, labels = self._own((graph, self.inputs, self.labels))
        return graph, Context(
            rng,
            inputs,
            labels,
            self.device,
            memory=self.memory,
            refitted=self.refitted,
            fitted=self.fitted,
        )

    def _own(self, shared: Shared) -> Shared:
        """A user's method gets copies: shuffling `graph.edges` must not reach other methods."""
        return shared if self.method.is_built_in() else deepcopy(shared)

    def _checked(self, result: Arrays) -> Arrays:
        """Refuse a diverged result, which would otherwise be cached and ranked like any other."""
        method, graph = self.method, self.graph
        if not isinstance(result, Mapping):
            raise InputError(f"{method.name()}: `fit` must return a dict of NumPy arrays.")
        arrays = {name: np.asarray(value) for name, value in result.items()}
        for name, array in arrays.items():
            if name in ("file", "allow_pickle"):
                raise InputError(f"{method.name()}: NumPy cannot save an array called {name!r}.")
            if array.dtype.hasobject:
                raise InputError(
                    f"{method.name()}: its {name!r} is a {type(result[name]).__name__}, but a "
                    "model holds only NumPy arrays of numbers or text."
                )
            if array.dtype.kind == "f" and not np.isfinite(array).all():
                raise InputError(
                    f"{method.name()} diverged: its {name} are not all finite numbers. "
                    "Lower its learning rate, rescale extreme features, or avoid dividing by 0."
                )
        if isinstance(method, Embedder):
            shape = arrays["vectors"].shape
            wanted = graph.n_nodes, shape[1] if len(shape) > 1 else 1
            self._require_shape("embed", shape, wanted, "nodes × dimensions")
        if isinstance(method, Classifier) and self.labels:
            rows = len(graph.edges) if isinstance(method, EdgeClassifier) else graph.n_nodes
            wanted = rows, self.labels.n_classes
            self._require_shape("classify", arrays["scores"].shape, wanted, "nodes × classes")
            if not self.labels.numeric and (arrays["scores"] < -1e-6).any():
                raise InputError(
                    f"{method.name()}: `classify` gave negative scores, where it should give "
                    "probabilities. Apply a softmax to logits."
                )
        return arrays

    def _require_shape(self, what: str, shape: object, wanted: object, meaning: str) -> None:
        if shape != wanted:
            raise InputError(
                f"{self.method.name()}: `{what}` gave the shape {shape}, where it should give "
                f"{wanted}: {meaning}."
            )
