"""Divide the labels: save those that classifiers may see apart from the test truth."""

import numpy as np

from graphchorus.arrays import Bools
from graphchorus.data.graph import Graph
from graphchorus.data.splits.kinds import NODE_SPLITS
from graphchorus.data.splits.refits import FoldOfNodes
from graphchorus.files import save_arrays
from graphchorus.stages.work import Work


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
    return np.asarray(labels[graph.network.edges].any(axis=1)) if which == "ends" else labels
