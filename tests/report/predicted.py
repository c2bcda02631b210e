"""Tables of invented predictions for a graph of any size, in the layout of the real ones."""

from io import BytesIO

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow.parquet import ParquetFile

from graphchorus.report.prediction_tables import PredictionTable

PLAIN = {"directed": False, "bipartite": False, "valued_nodes": 0}


def as_table(name, rows, group=None):
    """With `group` rows in each row group of its file."""
    content = pd.DataFrame(rows).to_parquet(index=False, row_group_size=group)
    return PredictionTable(name, ParquetFile(BytesIO(content)))


def links_frame(ids, sources, rng):
    """A random target, with five random shared neighbours, for each of these sources."""
    ids, count = pa.array(ids, pa.large_string()), len(sources)
    target, *shared = (ids.take(rng.integers(len(ids), size=count)) for _ in range(6))
    bar = pa.scalar(" | ", pa.large_string())
    columns = {
        "rank": np.arange(1, count + 1),
        "source": ids.take(sources),
        "target": target,
        **{name: rng.random(count) for name in ("score", "backtest_precision", "hit_chance")},
        "shared_count": np.full(count, 5),
        "shared_neighbours": pc.binary_join_element_wise(*shared, bar),
        "paths_of_three": pa.repeat("", count),
        "no_evidence": np.zeros(count, bool),
    }
    return pa.table(columns).to_pandas()


def labels_frame(ids, rng):
    classes, count = pa.array(["", "a", "b"]), len(ids)
    columns = {
        "id": pa.array(ids),
        "label": classes.take(rng.integers(1, 3, count)),
        "confidence": rng.random(count).round(4),
        "known_label": classes.take(rng.integers(3, size=count)),
        "no_evidence": np.zeros(count, bool),
    }
    return pa.table(columns).to_pandas()
