"""MATLAB files with an adjacency matrix: SEAL's eight graphs, BlogCatalog and PPI."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from scipy.io import loadmat

from graphchorus.graph.graph import Graph
from graphchorus.io.builtin.numbered import numbered_graph


def read(files: Sequence[Path]) -> Graph:
    """One file holds the matrix, as `net` or `network`, and any labels, as `group`."""
    (file,) = files
    variables = loadmat(file, spmatrix=False)
    adjacency = variables["net" if "net" in variables else "network"]
    return numbered_graph(
        np.arange(adjacency.shape[0]),
        np.column_stack(adjacency.nonzero()),
        labels=variables["group"].toarray() > 0 if "group" in variables else None,
    )
