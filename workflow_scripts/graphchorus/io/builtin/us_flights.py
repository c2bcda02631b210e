"""US cities, linked by the number of domestic flights between them in 2008, in both directions.

The table beside this file was made from `flights-airport.csv` and `airports.csv` of vega-datasets
3.2.1, which are works of the US government. A city's airports are one node. With New York goes EWR;
with Washington, BWI; with San Francisco, OAK and SJC; with Los Angeles, BUR, LGB, ONT and SNA; and
with Miami, FLL. Otherwise the likeliest missing routes would be those across town.
"""

import csv
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from graphchorus.graph.graph import Graph


def read(files: Sequence[Path]) -> Graph:
    """The package carries the table, so there are no files."""
    _, *rows = csv.reader(Path(__file__).with_suffix(".csv").read_text("utf-8").splitlines())
    table = np.array(rows)
    names, ends = np.unique(table[:, :2], return_inverse=True)
    return Graph.from_pairs(len(names), ends, table[:, 2].astype(float), ids=names.tolist())
