"""Write every node's label with a calibrated confidence, and the known labels in doubt."""

import numpy as np

from graphchorus.common.arrays import Arrays, Floats
from graphchorus.common.files import load_arrays, load_json, save_json
from graphchorus.evaluation.calibration import cross_fitted_probabilities
from graphchorus.graph.graph import Graph
from graphchorus.io.tables import save_table
from graphchorus.stages.work import Work
from graphchorus.tasks.nodes.tables import disputed_labels, micro_f1, predicted_labels


def run(work: Work) -> None:
    graph, choice = Graph.load(work.inputs["graph"].parent), load_json(work.inputs["choice"])
    assert graph.labels is not None
    truths = {k: load_arrays(path) for k, path in work.inputs_under("truth").items()}
    probabilities = cross_fitted_probabilities(
        [_scores(load_arrays(work.inputs[f"scores/{k}"]), truth) for k, truth in truths.items()],
        [truth["test_nodes"] for truth in truths.values()],
        graph.labels,
    )
    table = predicted_labels(graph, probabilities, work.settings["uses_features"][choice["winner"]])
    disputed = disputed_labels(table)
    save_table(work.folder / "predicted_labels", table)
    save_table(work.folder / "disputed_labels", disputed)

    known = table[table["known_label"] != ""]
    exact = (known["label"] == known["known_label"]).mean()
    right = f"{exact:.0%} of the {len(known):,} known ones right"
    if graph.stats().multi_label:
        right = f"a micro_f1 of {micro_f1(known):.1%} on the {len(known):,} known nodes"
    notes = [
        f"`predicted_labels.csv` labels all {len(table):,} nodes by {choice['winner']}: "
        f"{choice['reason']}.",
        f"Without seeing a node's own label, it got {right}. "
        f"`disputed_labels.csv` lists {len(disputed):,} that it confidently disputes.",
    ]
    save_json(work.folder / "notes.json", choice | {"notes": notes})


def _scores(result: Arrays, truth: Arrays) -> Floats:
    """A fold's scores in the graph's order of classes; a class that it never saw gets 0."""
    own, columns = result["scores"], truth["columns"]
    scores = np.zeros((len(own), len(columns)), np.float32)
    scores[:, columns[: own.shape[1]]] = own
    return scores
