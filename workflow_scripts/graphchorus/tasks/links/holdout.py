"""Hold links out: save each view's visible network apart from the truth."""

import numpy as np

from graphchorus.common.files import save_arrays, save_json
from graphchorus.common.seeding import generator
from graphchorus.data.splits.kinds import LINK_SPLITS
from graphchorus.graph.graph import Graph
from graphchorus.stages.work import Work


def run(work: Work) -> None:
    values = work.settings["split"] | work.user_files()
    graph = Graph.load(work.inputs["graph"].parent)
    split = LINK_SPLITS[values["kind"]].parse(values)
    views = split.split(graph, generator(work.settings["seed"], "split"))
    # Links listed in files need not be in the edge file too.
    whole = graph.including(np.concatenate([view.positives for view in views.values()]))
    truth: dict[str, np.ndarray] = {}
    for part, view in views.items():
        save_arrays(work.folder / f"{part}_network.npz", view.visible.to_arrays())
        truth |= view.truth(part)
    save_arrays(work.folder / "whole_network.npz", whole.to_arrays())
    save_arrays(work.folder / "truth.npz", truth)
    notes = [note for view in views.values() for note in view.notes]
    test = views["test"]
    cut_off = test.cut_off() if values["kind"] == "random" else 0
    about = {"tested": len(test.positives), "notes": notes, "cut_off": cut_off}
    save_json(work.folder / "notes.json", about)
