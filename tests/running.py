"""Fitting methods on one graph, through the planner and the in-process runner."""

from graphchorus.steps.datasets import given_dataset
from graphchorus.steps.given import given
from graphchorus.steps.running import Runner
from graphchorus.steps.stores import MemoryStore
from graphchorus.steps.views import View


class Fits:
    """Methods that are fitted through one of these share their members' results."""

    def __init__(self, graph, seed, labels=None, device="cpu", store=None):
        self.runner = Runner(store or MemoryStore(), lambda step: device)
        dataset = given_dataset(graph, self.runner)
        known = None if labels is None else given(**labels.to_arrays())
        self.view = View("a test", dataset.stats, seed, dataset.structure, known)

    def run(self, spec):
        return self.runner.value(self.view.result(spec))

    def notes(self, spec):
        return self.runner.value(self.view.fit(spec).notes)

    def score(self, spec, pairs):
        return self.runner.value(self.view.scores(spec, given(pairs=pairs)))["scores"]
