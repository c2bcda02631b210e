"""Knowledge graphs as lines of head, relation and tail, divided into train, valid and test."""

import json
import tarfile
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from graphchorus.graph.graph import LINK, TEST, VALID, Graph
from graphchorus.graph.rows import Rows
from graphchorus.io.builtin.numbered import public_rows

PARTS = ("train", "valid", "test")


def read(files: Sequence[Path]) -> Graph:
    """An archive of the three parts; or those, and perhaps a JSON file that names the relations."""
    if len(files) == 1:
        with tarfile.open(files[0]) as archive:
            found = {Path(each.name).stem: archive.extractfile(each) for each in archive}
            return split_graph(*(triples_in(own.read()) for part in PARTS if (own := found[part])))
    graph = split_graph(*(triples_in(file.read_bytes()) for file in files[:3]))
    for file in files[3:]:
        named: Mapping[str, Mapping[str, str]] = json.loads(file.read_bytes())
        graph = replace(graph, relation_names=[named[r]["label"] for r in graph.relation_names])
    return graph


def triples_in(text: bytes) -> NDArray[np.object_]:
    return np.array([line.split("\t") for line in text.decode().splitlines()], object)


def split_graph(*parts: NDArray[np.object_]) -> Graph:
    """A held-out self-loop stays in the split, where it counts against every method."""
    import pandas as pd

    listed = np.concatenate(parts)
    ends, ids = pd.factorize(listed[:, ::2].ravel(), sort=True)
    relations, names = pd.factorize(listed[:, 1], sort=True)
    triples = np.column_stack([ends.reshape(-1, 2), relations])
    _, valid, test = np.split(triples, np.cumsum([len(part) for part in parts[:2]]))
    proper = triples[triples[:, 0] != triples[:, 1]]
    bare = Graph.from_pairs(len(ids), np.empty(0, int), directed=True)
    return replace(
        bare.of_rows(Rows(proper[:, :2].copy(), relations=proper[:, 2].copy())),
        ids=ids.tolist(),
        relation_names=names.tolist(),
        public_links=np.vstack([public_rows(VALID, LINK, valid), public_rows(TEST, LINK, test)]),
    )
