"""A part of Hetionet (Himmelstein et al., 2017), with the split of CtD by Liu et al. (2021)."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from graphchorus.graph.graph import Graph
from graphchorus.io.builtin.triples import split_graph, triples_in

SAMPLED = ("CpD", "DlA", "DpS", "DrD", "PCiC", "CrC")
"""The relations that are taken from the sample of edges. It also holds the test edges of CtD."""
NAMES = {
    "CbG": "binds",
    "CpD": "palliates",
    "CrC": "resembles_compound",
    "CtD": "treats",
    "DaG": "associates",
    "DlA": "localizes",
    "DpS": "presents",
    "DrD": "resembles_disease",
    "PCiC": "includes",
}


def read(files: Sequence[Path]) -> Graph:
    """The nodes, the sample of edges, the complete CbG and DaG, and the three parts of CtD."""
    nodes, sample, binding, association = (pd.read_csv(f, sep="\t", dtype=str) for f in files[:4])
    background = [sample[sample["metaedge"].isin(SAMPLED)].to_numpy(object)]
    for sources, relation, genes in (
        ("Compound::" + binding["drugbank_id"], "CbG", binding["entrez_gene_id"]),
        ("Disease::" + association["doid_id"], "DaG", association["entrez_gene_id"]),
    ):
        rows = pd.DataFrame({"source": sources, "relation": relation, "target": "Gene::" + genes})
        known = rows["source"].isin(nodes["id"]) & rows["target"].isin(nodes["id"])
        background.append(rows[known].drop_duplicates().to_numpy(object))
    train, valid, test = (triples_in(file.read_bytes()) for file in files[4:])
    graph = split_graph(np.concatenate([*background, train]), valid, test)
    nodes = nodes.set_index("id").loc[[*graph.ids]]
    types, type_names = pd.factorize(nodes["kind"], sort=True)
    return replace(
        graph,
        names=nodes["name"].tolist(),
        node_types=types,
        node_type_names=type_names.tolist(),
        relation_names=[NAMES[code] for code in graph.relation_names],
    )
