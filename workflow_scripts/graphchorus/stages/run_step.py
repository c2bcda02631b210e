"""Run one step of a method: an embedder, a classifier, a combiner or the fit of a link model."""

from graphchorus.common.files import load_arrays, save_arrays, save_json
from graphchorus.graph.graph import Graph
from graphchorus.graph.labels import KnownLabels
from graphchorus.methods.base import Context, Method
from graphchorus.methods.calling import context_for, finite, graph_for
from graphchorus.methods.discovery import class_in
from graphchorus.stages.work import Work


def run(work: Work) -> None:
    step, graph, context = load_step(work)
    save_arrays(work.folder / "result.npz", finite(step, step.run(graph, context)))
    save_json(work.folder / "notes.json", context.notes)


def load_step(work: Work) -> tuple[Method, Graph, Context]:
    step = class_in(work.settings["module"], Method).parse(work.settings["parameters"])
    needs = {name: load_arrays(path) for name, path in work.inputs_under("need").items()}
    labels = None
    if "labels" in work.inputs:
        labels = KnownLabels.from_arrays(load_arrays(work.inputs["labels"]))
    graph = graph_for(step, Graph.load(work.inputs["network"]))
    return step, graph, context_for(step, work.settings["seed"], needs, labels, work.device)
