"""The edge lists of the Stanford Network Analysis Project (Leskovec and Krevl, 2014)."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from graphchorus.graph.graph import Graph
from graphchorus.io.builtin.numbered import numbered_graph


def read(files: Sequence[Path]) -> Graph:
    """One gzipped file holds two node numbers a line. Their direction is dropped."""
    (file,) = files
    pairs = np.loadtxt(file, np.int64)
    return numbered_graph(np.unique(pairs), pairs)
