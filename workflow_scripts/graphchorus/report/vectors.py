"""Embeddings as tables, indexed by the user's ids."""

import numpy as np
import pandas as pd

from graphchorus.arrays import Floats
from graphchorus.data.graph import Graph


def node_table(graph: Graph, vectors: Floats) -> pd.DataFrame:
    return pd.DataFrame(vectors, pd.Index(graph.ids, name="id")).add_prefix("z")


def edge_table(graph: Graph, vectors: Floats) -> pd.DataFrame:
    ends = np.array(graph.ids, object)[graph.network.edges.T]
    index = pd.MultiIndex.from_arrays(list(ends), names=["source", "target"])
    return pd.DataFrame(vectors, index).add_prefix("z")
