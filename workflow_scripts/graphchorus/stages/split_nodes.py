"""Divide the labels: save those that classifiers may see apart from the test truth."""

from graphchorus.data.graph import Graph
from graphchorus.data.splits.kinds import NODE_SPLITS
from graphchorus.files import save_arrays
from graphchorus.stages.work import Work


def run(work: Work) -> None:
    values = work.settings["split"] | work.user_files()
    graph = Graph.load(work.inputs["graph"].parent)
    assert graph.labels is not None
    split = NODE_SPLITS[values["kind"]].parse(values)
    known, test, columns = split.split(graph, graph.labels, work.settings["seed"])
    save_arrays(work.folder / "known.npz", known.to_arrays())
    save_arrays(work.folder / "truth.npz", {**test.to_arrays("test"), "columns": columns})
