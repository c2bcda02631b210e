"""US counties and seven of their statistics for 2012, as prepared by Jia and Benson (2020)."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from graphchorus.graph.graph import Graph
from graphchorus.io.builtin.numbered import numbered_graph

COLUMNS = {
    "MedianIncome2012": "income",
    "R_NET_MIG_2012": "migration",
    "R_birth_2012": "births",
    "R_death_2012": "deaths",
    "BachelorRate2012": "education",
    "Unemployment_rate_2012": "unemployment",
    "election": "election",
}


def read(files: Sequence[Path], target: str) -> Graph:
    """One statistic is the label. As for the authors, a gap takes the mean, in the label too."""
    adjacency, *tables = files
    borders = pd.read_csv(adjacency, sep="\t", header=None, encoding="latin-1").ffill()
    pairs = borders[[1, 3]].to_numpy(np.int64)
    counties = np.unique(pairs)
    table = pd.concat([_numbers(path).reindex(counties) for path in tables], axis=1)
    table["election"] = table.eval("(gop_2012 - dem_2012) / (gop_2012 + dem_2012)")
    table = table[[*COLUMNS]].rename(columns=COLUMNS)
    table = table.fillna(table.mean())
    values = table.pop(target).to_numpy(copy=True)
    return replace(
        numbered_graph(counties, pairs, features=table.to_numpy()),
        values=values,
        names=borders.groupby(3)[2].first()[counties].tolist(),
        feature_names=list(table.columns),
    )


def _numbers(path: Path) -> pd.DataFrame:
    table = pd.read_csv(path, index_col=0, thousands=",", skipinitialspace=True, encoding="latin-1")
    return table.filter([*COLUMNS, "gop_2012", "dem_2012"])
