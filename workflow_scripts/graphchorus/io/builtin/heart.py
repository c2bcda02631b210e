"""Citeseer and Pubmed with the link splits of HeaRT (Li et al., 2023)."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from graphchorus.graph.graph import LINK, SHARED_NEGATIVE, TEST, VALID, Graph
from graphchorus.io.builtin.numbered import public_rows
from graphchorus.io.builtin.planetoid import read as read_planetoid

PLANETOID_FILES = 7


def read(files: Sequence[Path]) -> Graph:
    """Planetoid's files, and then HeaRT's, which go by their names."""
    rows = []
    for file in files[PLANETOID_FILES:]:
        part = VALID if "valid" in file.name else TEST
        if file.suffix == ".npy":
            negatives = np.load(file, allow_pickle=False)
            owners = np.arange(len(negatives)).repeat(negatives.shape[1])
            rows.append(public_rows(part, owners, negatives.reshape(-1, 2)))
        else:
            role = LINK if file.stem.endswith("pos") else SHARED_NEGATIVE
            rows.append(public_rows(part, role, np.loadtxt(file, np.int64)))
    graph = read_planetoid(files[:PLANETOID_FILES])
    return replace(graph, classes=[], labels=None, public_splits=None, public_links=np.vstack(rows))
