"""Fitting methods on one graph, without a task: for checks and benchmarks."""

from typing import Any

from graphchorus.common.arrays import Arrays, Floats, Ints
from graphchorus.graph.graph import Graph
from graphchorus.graph.labels import KnownLabels
from graphchorus.methods.fitted import Fitted
from graphchorus.methods.registry import MethodSpec
from graphchorus.steps.datasets import given_dataset
from graphchorus.steps.fitting import gathered
from graphchorus.steps.given import given
from graphchorus.steps.running import Runner
from graphchorus.steps.stores import MemoryStore, Store
from graphchorus.steps.views import View


class Fits:
    """Methods that are fitted through one of these share their members' results."""

    def __init__(
        self,
        graph: Graph,
        seed: int,
        labels: KnownLabels | None = None,
        device: str = "cpu",
        store: Store | None = None,
    ) -> None:
        self.runner = Runner(store or MemoryStore(), lambda step: device)
        dataset = given_dataset(graph, self.runner)
        known = None if labels is None else given(**labels.to_arrays())
        self.view = View("a test", dataset.stats, seed, dataset.structure, known)

    def run(self, spec: MethodSpec) -> Arrays:
        return self.runner.value(self.view.result(spec))

    def notes(self, spec: MethodSpec) -> dict[str, Any]:
        return self.runner.value(self.view.fit(spec).notes)

    def score(self, spec: MethodSpec, pairs: Ints) -> Floats:
        return self.runner.value(self.view.scores(spec, given(pairs=pairs)))["scores"]

    def fitted(self, spec: MethodSpec) -> Fitted:
        return gathered([self.view.parts_of(spec)], self.runner.value)[0]
