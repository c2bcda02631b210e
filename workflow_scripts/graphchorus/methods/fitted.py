"""A method with what it learned, which answers without a plan or a cache."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from graphchorus.common.arrays import Arrays, Pairs
from graphchorus.common.threads import single_threaded
from graphchorus.graph.graph import Graph
from graphchorus.graph.labels import KnownLabels
from graphchorus.methods.answering import Answers, TripleScorer, answers_by
from graphchorus.methods.base import LinkCombiner, Method
from graphchorus.methods.calling import Call


@dataclass(frozen=True, eq=False)
class Fitted:
    """It belongs to one graph: that of the fit, or the one that it was carried to."""

    method: Method
    seed: int
    arrays: Arrays
    inputs: Mapping[str, "Fitted"]
    """Those that it reads when it answers."""
    _memory: dict[str, Any] = field(default_factory=dict, init=False, repr=False)

    @property
    def learner(self) -> "Fitted":
        return self.inputs["embedding"] if self.method.is_head else self

    def walk(self) -> Iterator["Fitted"]:
        """All that it stands on, and then itself."""
        for part in self.inputs.values():
            yield from part.walk()
        yield self

    def score(self, graph: Graph, pairs: Pairs, device: str) -> Arrays:
        combines = isinstance(self.method, LinkCombiner)
        inputs = {
            name: part.score(graph, pairs, device) if combines else part.arrays
            for name, part in self.inputs.items()
        }
        with single_threaded():
            return self.call(graph, inputs, device).score(self.arrays, pairs)

    def answer(self, graph: Graph, queries: Pairs) -> Answers:
        if not isinstance(self.method, TripleScorer):
            return answers_by(lambda own: self.score(graph, own, "cpu")["scores"], graph, queries)
        with single_threaded():
            return self.call(graph).answer(self.arrays, queries)

    def call(
        self, graph: Graph, inputs: Mapping[str, Arrays] | None = None, device: str = "cpu"
    ) -> Call:
        fitted = self.inputs if self.method.asks_members else {}
        return Call(
            self.method, self.seed, graph, inputs or {}, None, device, self._memory, {}, fitted
        )

    def carried(
        self, graph: Graph, labels: KnownLabels | None, device: str, done: dict["Fitted", "Fitted"]
    ) -> "Fitted":
        """On a graph whose `origin` it was fitted on. `done` spares shared parts a second call."""
        if self not in done:
            parts = {
                k: part.carried(graph, labels, device, done) for k, part in self.inputs.items()
            }
            inputs = {name: part.arrays for name, part in parts.items()}
            known = labels if self.method.gets_labels else None
            with single_threaded():
                arrays = Call(self.method, self.seed, graph, inputs, known, device).carry(
                    self.arrays
                )
            done[self] = Fitted(self.method, self.seed, arrays, parts)
        return done[self]
