"""Run one step of a method: an embedder, a classifier, a combiner or the fit of a link model."""

from graphchorus.data.labels import KnownLabels
from graphchorus.data.network import Network
from graphchorus.files import load_arrays, save_arrays, save_json
from graphchorus.methods.base import Context, Step
from graphchorus.methods.calling import context_for, finite, network_for
from graphchorus.methods.discovery import class_in
from graphchorus.stages.work import Work


def run(work: Work) -> None:
    step, network, context = load_step(work)
    save_arrays(work.folder / "result.npz", finite(step, step.run(network, context)))
    save_json(work.folder / "notes.json", context.notes)


def load_step(work: Work) -> tuple[Step, Network, Context]:
    step = class_in(work.settings["module"], Step).parse(work.settings["parameters"])
    needs = {name: load_arrays(path) for name, path in work.inputs_under("need").items()}
    labels = None
    if "labels" in work.inputs:
        labels = KnownLabels.from_arrays(load_arrays(work.inputs["labels"]))
    network = network_for(step, Network.load(work.inputs["network"]))
    return step, network, context_for(step, work.settings["seed"], needs, labels, work.device)
