"""Holding links out: each part's visible graph is saved apart from the truth."""

from typing import Any

import numpy as np

from graphchorus.common.arrays import Arrays
from graphchorus.common.seeding import generator
from graphchorus.graph.graph import Graph
from graphchorus.steps.step import Artifact, Inputs, Output, Outputs, Step
from graphchorus.tasks.links.splits import LinkSplit, RandomLinks


class SplitLinks(Step):
    rule = "split_links"
    truth = Output[Arrays]("truth.npz")
    notes = Output[dict[str, Any]]("notes.json")

    graph: Artifact[Graph]
    split: LinkSplit
    seed: int

    def visible(self, part: str) -> Artifact[Graph]:
        return Artifact(self, f"{part}.graph")

    @property
    def whole(self) -> Artifact[Graph]:
        """Links listed in files belong to it, even if the edge file lacks them."""
        return Artifact(self, "whole.graph") if self.files else self.graph

    def run(self, inputs: Inputs) -> Outputs:
        graph = inputs.load(self.graph)
        parts = self.split.split(graph, generator(self.seed, "split"))
        test = parts["test"]
        notes = {
            "tested": len(test.positives),
            "notes": [note for each in parts.values() for note in each.notes],
            "cut_off": test.cut_off() if isinstance(self.split, RandomLinks) else 0,
        }
        truth = {k: array for name, each in parts.items() for k, array in each.truth(name).items()}
        graphs = {self.visible(name): parts[name].visible for name in self.split.parts}
        if self.files:
            listed = np.concatenate([each.positives for each in parts.values()])
            graphs[self.whole] = graph.including(listed)
        return {**graphs, self.truth: truth, self.notes: notes}
