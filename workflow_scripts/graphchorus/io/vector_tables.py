"""Values of nodes and of edges as tables, indexed by the user's ids."""

import numpy as np
import pandas as pd

from graphchorus.common.arrays import Floats
from graphchorus.graph.graph import Graph


def side_names(graph: Graph) -> np.ndarray | None:
    """Each node's side, which tells apart the namesakes of a bipartite graph."""
    sides = graph.sides
    return None if sides is None else np.where(sides, "target", "source").astype(object)


def node_index(graph: Graph) -> pd.Index:
    """By `id`, and also by `side` where the sides of a bipartite graph share ids."""
    index = pd.Index(graph.id_values, name="id", tupleize_cols=False)
    if index.is_unique or (sides := side_names(graph)) is None:
        return index
    return pd.MultiIndex.from_arrays([graph.id_values, sides], names=["id", "side"])


def node_table(graph: Graph, vectors: Floats) -> pd.DataFrame:
    return pd.DataFrame(vectors, node_index(graph)).add_prefix("z")


def edge_table(graph: Graph, vectors: Floats) -> pd.DataFrame:
    ends = graph.id_values[graph.edges.T]
    index = pd.MultiIndex.from_arrays(list(ends), names=["source", "target"])
    return pd.DataFrame(vectors, index).add_prefix("z")
