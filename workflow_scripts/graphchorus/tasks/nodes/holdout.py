"""Divide the labels: save those that classifiers may see apart from the test truth."""

import numpy as np

from graphchorus.common.arrays import Bools
from graphchorus.common.files import save_arrays
from graphchorus.data.splits.kinds import NODE_SPLITS
from graphchorus.graph.graph import Graph
from graphchorus.stages.work import Work
from graphchorus.tasks.nodes.folds import FoldOfNodes


def run(work: Work) -> None:
    values = work.settings["split"] | work.user_files()
    graph = Graph.load(work.inputs["graph"].parent)
    labels = _labels(graph, work.settings["labels"])
    split = NODE_SPLITS.get(values["kind"], FoldOfNodes).parse(values)
    known, test, columns = split.split(graph, labels, work.settings["seed"])
    save_arrays(work.folder / "known.npz", known.to_arrays())
    save_arrays(work.folder / "truth.npz", {**test.to_arrays("test"), "columns": columns})


def _labels(graph: Graph, which: str) -> Bools:
    labels = graph.edge_labels if which == "column" else graph.labels
    assert labels is not None
    return np.asarray(labels[graph.edges].any(axis=1)) if which == "ends" else labels
