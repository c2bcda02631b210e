"""Predicted labels of edges, and of any other pairs, by name."""

import numpy as np
import pandas as pd

from graphchorus.common.arrays import Bools, Floats, Pairs
from graphchorus.common.seeding import generator
from graphchorus.evaluation.decisions import EVEN_ODDS, decide
from graphchorus.graph.graph import Graph
from graphchorus.tasks.nodes.tables import SEVERAL


def labelled_pairs(
    graph: Graph,
    classes: list[str],
    pairs: Pairs,
    probabilities: Floats,
    known: Bools,
    several: bool,
) -> pd.DataFrame:
    """The confidence in several labels is that in the least sure."""
    chosen = decide(probabilities, several, generator(0, "ties"), np.full(len(pairs), EVEN_ODDS))
    names = np.array(classes, object)
    table = pd.DataFrame(graph.id_values[pairs], columns=["source", "target"]).assign(
        label=[SEVERAL.join(names[row]) for row in chosen],
        confidence=np.where(chosen, probabilities, 1).min(axis=1).astype(float).round(4),
        known_label=[SEVERAL.join(names[row]) for row in known],
    )
    if graph.names:
        table[["source_name", "target_name"]] = np.array(graph.names, object)[pairs]
    return table
