"""Lists of pairs or nodes that refer to a graph already read."""

from pathlib import Path

import numpy as np

from graphchorus.arrays import Ints, Pairs
from graphchorus.data.graph import Graph


def read_pairs(path: Path, graph: Graph) -> Pairs:
    """The file's pairs as node numbers, in its order."""
    return _read(path, graph).reshape(-1, 2)


def read_nodes(path: Path, graph: Graph) -> Ints:
    """The file's nodes as node numbers, in its order."""
    return _read(path, graph)


def _read(path: Path, graph: Graph) -> Pairs:
    number = {node: k for k, node in enumerate(graph.ids)}
    words = path.read_text().replace(",", " ").split()
    return np.array([number[word] for word in words if word in number], np.int64)
