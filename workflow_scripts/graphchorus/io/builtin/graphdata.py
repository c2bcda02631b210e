"""DBLP, as the GraphData collection packs it: an `.npz` with pickled sparse matrices."""

from collections.abc import Sequence
from pathlib import Path
from zipfile import ZipFile

import numpy as np
from numpy.lib import format as npy
from scipy import sparse

from graphchorus.graph.graph import Graph
from graphchorus.io.builtin.numbered import numbered_graph, one_hot
from graphchorus.io.builtin.unpickling import unpickle


def read(files: Sequence[Path]) -> Graph:
    """One file holds `adj_matrix`, `node_attr` and `node_label`."""
    (file,) = files
    with np.load(file) as arrays:
        labels = one_hot(arrays["node_label"])
    return numbered_graph(
        np.arange(len(labels)),
        np.column_stack(_read_matrix(file, "adj_matrix").nonzero()),
        features=_read_matrix(file, "node_attr"),
        labels=labels,
    )


def _read_matrix(file: Path, name: str) -> sparse.csr_matrix:
    # `np.load` would run whatever the pickle names, so step over the header and load it ourselves.
    with ZipFile(file) as archive, archive.open(f"{name}.npy") as stream:
        npy.read_magic(stream)
        npy.read_array_header_1_0(stream)
        return unpickle(stream).item()
