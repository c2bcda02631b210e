"""Predicted labels by name."""

import numpy as np
import pandas as pd

from graphchorus.arrays import Bools, Floats
from graphchorus.data.graph import Graph
from graphchorus.evaluation.decisions import decide
from graphchorus.report.vectors import side_names
from graphchorus.seeding import generator

CONFIDENT = 0.9
FEWEST_TO_DISPUTE = 5
SEVERAL = " | "


def predicted_labels(graph: Graph, probabilities: Floats, uses_features: bool) -> pd.DataFrame:
    """A row for every node. The confidence in several labels is that in the least sure."""
    assert graph.labels is not None
    chosen = decide(probabilities, graph.facts().multi_label, generator(0, "ties"))
    confidence = np.where(chosen, probabilities, 1).min(axis=1)
    table = pd.DataFrame(
        {
            "id": graph.ids,
            "label": class_names(graph, chosen),
            "confidence": confidence.round(4),
            "known_label": class_names(graph, graph.labels),
        }
    )
    if graph.names:
        table["name"] = graph.names
    evidence = graph.network.degrees > 0
    if uses_features and graph.network.features is not None:
        evidence |= graph.network.features.count_nonzero(axis=1) > 0
    if (sides := side_names(graph)) is not None:
        table["side"] = sides
        # Users have no genre: a side without any known label gets none.
        blank = ~np.isin(sides, sides[graph.labels.any(axis=1)])
        table["label"] = table["label"].mask(blank, "")
        table["confidence"] = table["confidence"].mask(blank)
        evidence &= ~blank
    # Without its own label, the model knew too little of a rare class to speak against it.
    common = (graph.labels & (graph.labels.sum(axis=0) >= FEWEST_TO_DISPUTE)).any(axis=1)
    contradicted = common & ~(chosen & graph.labels).any(axis=1)
    disputed = contradicted & evidence & (confidence >= CONFIDENT)
    return table.assign(disputed=disputed, no_evidence=~evidence)


def disputed_labels(predicted: pd.DataFrame) -> pd.DataFrame:
    disputed = predicted[predicted["disputed"]].drop(columns=["disputed", "no_evidence"])
    return disputed.sort_values("confidence", ascending=False, kind="stable")


def class_names(graph: Graph, membership: Bools) -> list[str]:
    classes = np.array(graph.classes, object)
    return [SEVERAL.join(classes[row]) for row in membership]
