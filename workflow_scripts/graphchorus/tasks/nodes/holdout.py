"""Dividing the labels: those that classifiers may see are saved apart from the test truth."""

from dataclasses import replace
from typing import Literal

import numpy as np

from graphchorus.common.arrays import Arrays, Bools, Ints
from graphchorus.graph.graph import Graph
from graphchorus.graph.label_times import as_labelled
from graphchorus.graph.labels import KnownLabels
from graphchorus.steps.step import Artifact, Inputs, Output, Outputs, Step
from graphchorus.tasks.nodes.splits import NodeSplit

Labelling = Literal["nodes", "ends", "column"]
"""Which labels: the nodes', or the edges' from their ends or from a column."""


class SplitLabels(Step):
    rule = "split_labels"
    known = Output[Arrays]("known.npz")
    truth = Output[Arrays]("truth.npz")
    # Only an inductive split writes these three.
    training_graph = Output[Graph]("training.graph")
    training_labels = Output[Arrays]("training.npz")
    newer = Output[Graph]("newer.graph")

    graph: Artifact[Graph]
    split: NodeSplit
    seed: int
    labelling: Labelling

    def divided(self, graph: Graph) -> tuple[KnownLabels, Arrays]:
        """What methods see, and the truth."""
        labels = graph.edge_labels if self.labelling == "column" else graph.labels
        assert labels is not None
        if self.labelling != "nodes":
            graph = replace(graph, label_times=None)
        if self.labelling == "ends":
            labels = np.asarray(labels[graph.edges].any(axis=1))
        known, test, columns = self.split.split(graph, labels, self.seed)
        return known, {**test.to_arrays("test"), "columns": columns}

    def run(self, inputs: Inputs) -> Outputs:
        known, truth = self.divided(graph := inputs.load(self.graph))
        outputs: Outputs = {self.known: known.to_arrays(), self.truth: truth}
        if not self.split.inductive:
            return outputs
        if graph.label_times is not None:
            graph = as_labelled(graph)
        kept = np.setdiff1d(np.arange(graph.n_nodes), truth["test_nodes"])
        numbers = np.full(graph.n_nodes, -1)
        numbers[kept], before = np.arange(len(kept)), graph.subgraph(kept)
        seen = KnownLabels(known.train.renumbered(numbers), known.valid.renumbered(numbers))
        return {
            **outputs,
            self.training_graph: before,
            self.training_labels: seen.to_arrays(),
            self.newer: graph.structure(origin=before, origin_nodes=numbers),
        }


def eligible(graph: Graph, labelled: Bools) -> Bools:
    """The nodes of a side and a type that some labelled node has: no shop is a suspect customer."""
    found = np.ones(graph.n_nodes, bool)
    kinds: Ints | Bools | None
    for kinds in (graph.sides, graph.node_types):
        if kinds is not None and labelled.any():
            found &= np.isin(kinds, kinds[labelled])
    return found
