"""Predicted labels by name."""

import numpy as np
import pandas as pd

from graphchorus.common.arrays import Bools, Floats, Ints
from graphchorus.common.seeding import generator
from graphchorus.evaluation.decisions import EVEN_ODDS, decide, out_of_fold_thresholds
from graphchorus.graph.graph import Graph
from graphchorus.io.vector_tables import side_names

CONFIDENT = 0.9
FEWEST_TO_DISPUTE = 5
SEVERAL = " | "


def predicted_labels(
    graph: Graph,
    probabilities: Floats,
    uses_features: bool,
    threshold: float | None = None,
    favoured: Ints | None = None,
) -> pd.DataFrame:
    """A row for every node. The confidence in several labels is that in the least sure.

    Where a node can have several, `threshold` is the one chosen on all the known nodes. The graph
    may have more classes than the probabilities, which then come last. Where a node has one class,
    `favoured` names it in place of the likeliest.
    """
    assert graph.labels is not None
    predictable, several = probabilities.shape[1], threshold is not None
    probabilities = np.pad(probabilities, ((0, 0), (0, len(graph.classes) - predictable)))
    thresholds = np.full(len(probabilities), EVEN_ODDS if threshold is None else threshold)
    if several and not graph.origin:
        known = graph.labels.any(axis=1)
        thresholds[known] = out_of_fold_thresholds(probabilities[known], graph.labels[known])
    chosen = decide(probabilities, several, generator(0, "ties"), thresholds)
    if favoured is not None:
        chosen = favoured[:, None] == np.arange(len(graph.classes))
    confidence = np.where(chosen, probabilities, 1).min(axis=1)
    table = pd.DataFrame(
        {
            "id": graph.id_values,
            "label": class_names(graph, chosen),
            "confidence": confidence.round(4),
            "known_label": class_names(graph, graph.labels),
        }
    )
    if graph.names:
        table["name"] = graph.names
    evidence = has_evidence(graph, uses_features)
    if (sides := side_names(graph)) is not None:
        table["side"] = sides
        # Users have no genre: a side without any known label gets none.
        labelled = graph.labels.any(axis=1)
        blank = ~np.isin(sides, sides[labelled]) & labelled.any()
        table["label"] = table["label"].mask(blank, "")
        table["confidence"] = table["confidence"].mask(blank)
        evidence &= ~blank
    # Without its own label, the model knew too little of a rare class to speak against it.
    learnt = graph.labels[:, :predictable]
    common = (learnt & (learnt.sum(axis=0) >= FEWEST_TO_DISPUTE)).any(axis=1)
    contradicted = common & ~(chosen & graph.labels).any(axis=1)
    # A rare class is unlikely anywhere, so the claim must hold with the classes equally common too.
    lifts = probabilities / graph.labels.sum(axis=0).clip(min=1)
    claimed, known_lift = (np.where(each, lifts, 0).max(axis=1) for each in (chosen, graph.labels))
    telling = claimed >= CONFIDENT * (claimed + known_lift)
    disputed = contradicted & evidence & telling & (confidence >= CONFIDENT)
    table = table.assign(disputed=disputed, no_evidence=~evidence)
    return table if graph.origin_nodes is None else table.assign(new=graph.origin_nodes < 0)


def has_evidence(graph: Graph, uses_features: bool) -> Bools:
    evidence = graph.degrees > 0
    if uses_features and graph.features is not None:
        evidence |= graph.features.count_nonzero(axis=1) > 0
    return evidence


def with_node_columns(table: pd.DataFrame, graph: Graph, nodes: Ints) -> pd.DataFrame:
    """With those of `name`, `side` and `new` that apply, for a table whose rows are these nodes."""
    columns = {
        "name": np.array(graph.names, object) if graph.names else None,
        "side": side_names(graph),
        "new": None if graph.origin_nodes is None else graph.origin_nodes < 0,
    }
    return table.assign(**{name: own[nodes] for name, own in columns.items() if own is not None})


def disputed_labels(predicted: pd.DataFrame) -> pd.DataFrame:
    disputed = predicted[predicted["disputed"]].drop(columns=["disputed", "no_evidence"])
    return disputed.sort_values("confidence", ascending=False, kind="stable")


def micro_f1(known: pd.DataFrame) -> float:
    """Of a table's labels against its known ones."""
    cells = zip(known["label"], known["known_label"], strict=True)
    sets = [(set(own.split(SEVERAL)), set(true.split(SEVERAL))) for own, true in cells]
    return 2 * sum(len(a & b) for a, b in sets) / sum(len(a) + len(b) for a, b in sets)


def class_names(graph: Graph, membership: Bools) -> list[str]:
    classes, counts = np.array(graph.classes, object), membership.sum(axis=1)
    names = np.where(counts, classes[membership.argmax(axis=1)], "")
    for row in np.flatnonzero(counts > 1):
        names[row] = SEVERAL.join(classes[membership[row]])
    return list(names)
