"""Running a whole recipe in this process."""

from collections.abc import Mapping
from typing import Self

import numpy as np
from threadpoolctl import threadpool_limits

from graphchorus.common.arrays import Arrays, Floats, Pairs
from graphchorus.graph.graph import Graph
from graphchorus.graph.labels import KnownLabels
from graphchorus.methods.base import Context, LinkScorer
from graphchorus.methods.calling import context_for, finite, graph_for
from graphchorus.methods.evidence import View
from graphchorus.methods.registry import MethodSpec


class Runner(View[Arrays]):
    """Computes recipes on one network without the workflow, to the same bytes."""

    def __init__(
        self, graph: Graph, seed: int, labels: KnownLabels | None = None, device: str = "cpu"
    ) -> None:
        self.graph, self.seed, self.labels, self.device = graph, seed, labels, device
        self._results: dict[str, Arrays] = {}
        self._others: dict[str, Self] = {}

    def run(self, spec: MethodSpec) -> Arrays:
        if (key := repr(spec)) not in self._results:
            runner = self.on(spec.on) if spec.on else self
            context = self._context(spec, runner.inputs_to_run(spec))
            graph = graph_for(spec.step, runner)
            with threadpool_limits(1):
                self._results[key] = finite(spec.step, spec.step.run(graph, context))
        return self._results[key]

    def score(self, spec: MethodSpec, pairs: Pairs) -> Floats:
        assert isinstance(spec.step, LinkScorer)
        model = self.run(spec)
        if not len(pairs):
            return np.empty(0)
        context = self._context(spec, self.inputs_to_score(spec, {"pairs": pairs}))
        with threadpool_limits(1):
            return spec.step.score(graph_for(spec.step, self.graph), model, pairs, context)

    def result(self, spec: MethodSpec) -> Arrays:
        return self.run(spec)

    def scores(self, spec: MethodSpec, pairs: Arrays) -> Arrays:
        return {"scores": self.score(spec, pairs["pairs"])}

    def on(self, graph: MethodSpec) -> Self:
        if (key := repr(graph)) not in self._others:
            other = Graph.from_arrays(self.run(graph))
            self._others[key] = type(self)(other, self.seed, self.labels, self.device)
        return self._others[key]

    def _context(self, spec: MethodSpec, inputs: Mapping[str, Arrays]) -> Context:
        return context_for(spec.step, self.seed, inputs, self.labels, self.device)
