"""Texas, Wisconsin and Actor, with the ten public splits of Pei et al. (2020)."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from scipy import sparse

from graphchorus.common.arrays import Ints
from graphchorus.graph.graph import Graph
from graphchorus.io.builtin.numbered import numbered_graph, one_hot, parts_from_masks


def read(files: Sequence[Path]) -> Graph:
    """The files are an edge list, a table of `id, words, label`, and then one for each split."""
    edge_list, table, *splits = files
    header, *rows = (line.split("\t") for line in table.read_text().splitlines())
    nodes, words, classes = zip(*sorted(rows, key=lambda row: int(row[0])), strict=True)
    # Actor's table lists the words that occur, and its header gives their (miscounted) amount.
    read_words = _read_word_lists if "feature_amount" in header[1] else _read_word_vectors
    return numbered_graph(
        np.array(nodes, np.int64),
        np.loadtxt(edge_list, np.int64, skiprows=1),
        features=read_words(words),
        labels=one_hot(np.array(classes, np.int64)),
        public_splits=np.stack([_read_split(split) for split in splits]),
    )


def _read_word_vectors(rows: Sequence[str]) -> sparse.sparray:
    return sparse.csr_array(np.loadtxt(rows, delimiter=","))


def _read_word_lists(rows: Sequence[str]) -> sparse.sparray:
    # A set, because a word that is listed twice still counts once.
    entries = {(node, int(word)) for node, row in enumerate(rows) for word in row.split(",")}
    return sparse.csr_array((np.ones(len(entries)), np.array(list(entries), np.int32).T))


def _read_split(file: Path) -> Ints:
    with np.load(file) as masks:
        return parts_from_masks(*(masks[f"{part}_mask"] > 0 for part in ("train", "val", "test")))
