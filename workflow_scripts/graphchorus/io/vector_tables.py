"""Values of nodes and of edges as tables, indexed by the user's ids."""

from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from graphchorus.common.arrays import Floats
from graphchorus.graph.graph import Graph
from graphchorus.graph.size import row_blocks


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


def edge_index(graph: Graph) -> pd.Index:
    return pd.MultiIndex.from_arrays([*graph.id_values[graph.edges.T]], names=["source", "target"])


def edge_table(graph: Graph, vectors: Floats) -> pd.DataFrame:
    return pd.DataFrame(vectors, edge_index(graph)).add_prefix("z")


def write_vectors(index: pd.Index, vectors: Floats, path: Path) -> None:
    """Parquet with the index, `z0`, `z1` and so on, and `no_evidence`, a block at a time."""
    ids = pa.Table.from_pandas(index.to_frame(index=False), preserve_index=False)
    names = [*ids.column_names, *(f"z{k}" for k in range(vectors.shape[1])), "no_evidence"]

    def part(rows: slice) -> pa.Table:
        own = vectors[rows]
        return pa.table([*ids[rows].columns, *own.T.copy(), ~own.any(axis=1)], names)

    # Floats seldom repeat, so a dictionary of them would only take time and room.
    with pq.ParquetWriter(path, part(slice(0, 0)).schema, use_dictionary=False) as writer:
        for rows in row_blocks(len(vectors)):
            writer.write_table(part(rows))
