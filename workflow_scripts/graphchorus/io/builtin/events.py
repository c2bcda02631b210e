"""Timed graphs as tables of two numbered ends and a time."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from graphchorus.graph.graph import Graph
from graphchorus.graph.rows import Rows
from graphchorus.io.builtin.numbered import numbered_graph


def read(files: Sequence[Path], columns: str) -> Graph:
    """`columns` head the source, the target and the time. No other is read."""
    (file,) = files
    source, target, time = columns.split()
    table = pd.read_csv(file).query(f"{source} != {target}")
    nodes = np.unique(ends := table[[source, target]].to_numpy())
    rows = Rows(np.searchsorted(nodes, ends), times=table[time].to_numpy(float))
    named = replace(numbered_graph(nodes, ends), directed=True)
    return replace(named.of_rows(rows), ids=named.ids)
