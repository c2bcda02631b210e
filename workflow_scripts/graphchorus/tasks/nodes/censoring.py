"""Where labels have times, the graphs that methods see in place of the whole."""

from dataclasses import replace

import numpy as np

from graphchorus.graph.graph import Graph
from graphchorus.graph.label_times import as_labelled, as_present
from graphchorus.steps.step import Artifact, Inputs, Output, Outputs, Step
from graphchorus.tasks.nodes.splits import TimeNodes


class CensorGraph(Step):
    rule = "split_labels"
    labelled = Output[Graph]("labelled.graph")
    """For fitting."""
    present = Output[Graph]("present.graph")
    """What the fits are carried to."""

    graph: Artifact[Graph]
    split: TimeNodes | None
    """All other splits share the graphs, which then reach to the last row."""

    def run(self, inputs: Inputs) -> Outputs:
        graph = inputs.load(self.graph)
        cut = np.inf
        if self.split:
            cut, graph = self.split.cut(graph), self.split.as_known(graph)
        labelled, same = as_labelled(graph, cut), np.arange(graph.n_nodes)
        present = replace(as_present(graph, cut), origin=labelled, origin_nodes=same)
        return {self.labelled: labelled, self.present: present}
