"""Dividing the labels: those that classifiers may see are saved apart from the test truth."""

from typing import Literal

import numpy as np

from graphchorus.common.arrays import Arrays
from graphchorus.graph.graph import Graph
from graphchorus.steps.step import Artifact, Inputs, Output, Outputs, Step
from graphchorus.tasks.nodes.splits import NodeSplit

Labelling = Literal["nodes", "ends", "column"]
"""Which labels: the nodes', or the edges' from their ends or from a column."""


class SplitLabels(Step):
    rule = "split_labels"
    known = Output[Arrays]("known.npz")
    truth = Output[Arrays]("truth.npz")

    graph: Artifact[Graph]
    split: NodeSplit
    seed: int
    labelling: Labelling

    def run(self, inputs: Inputs) -> Outputs:
        graph = inputs.load(self.graph)
        labels = graph.edge_labels if self.labelling == "column" else graph.labels
        assert labels is not None
        if self.labelling == "ends":
            labels = np.asarray(labels[graph.edges].any(axis=1))
        known, test, columns = self.split.split(graph, labels, self.seed)
        truth = {**test.to_arrays("test"), "columns": columns}
        return {self.known: known.to_arrays(), self.truth: truth}
