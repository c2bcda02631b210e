"""Tolokers and Minesweeper, with the ten public splits of Platonov et al. (2023)."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from graphchorus.graph.graph import Graph
from graphchorus.io.builtin.numbered import numbered_graph, one_hot, parts_from_masks


def read(files: Sequence[Path]) -> Graph:
    """One `.npz` file holds everything, as plain arrays."""
    (file,) = files
    with np.load(file) as arrays:
        labels = one_hot(arrays["node_labels"])
        masks = (arrays[f"{part}_masks"] for part in ("train", "val", "test"))
        return numbered_graph(
            np.arange(len(labels)),
            arrays["edges"],
            features=arrays["node_features"],
            labels=labels,
            public_splits=parts_from_masks(*masks),
        )
