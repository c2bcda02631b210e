"""Human protein interactions, with DisGeNET's lists of genes (Eyuboglu et al., 2023)."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from graphchorus.graph.graph import Graph
from graphchorus.io.builtin.numbered import numbered_graph


def read(files: Sequence[Path]) -> Graph:
    """The lists that the authors use, without the genes that are not in the network."""
    network, associations = files
    pairs = np.loadtxt(network, np.int64)
    genes, lists = np.unique(pairs), pd.read_csv(associations).query("splits != 'none'")
    members = [np.array(each.split(","), np.int64) for each in lists["gene_entrez_ids"]]
    labels = np.column_stack([np.isin(genes, each) for each in members])
    names = lists["disease_name"] + " (" + lists["disease_id"] + ")"
    return numbered_graph(genes, pairs, labels=labels, classes=names.tolist())
