"""A table of predictions, read a batch at a time, since it may have rows for millions of nodes."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from io import BytesIO
from typing import Any, Self

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow.parquet import ParquetFile

from graphchorus.common.arrays import Ints
from graphchorus.steps.step import Artifact, Inputs

BATCH, BUFFER = 2**16, 2**20


def _labels(rows: pd.DataFrame) -> tuple[Any, Any]:
    """New labels, the surest first; then contradicted ones; then the least sure of the rest."""
    new, differs = rows["known_label"] == "", rows["label"] != rows["known_label"]
    group = np.select([rows["label"] == "", new, differs], [0, 3, 2], 1)
    return group, rows["confidence"].where(differs, -rows["confidence"])


def _values(rows: pd.DataFrame) -> tuple[Any, Any]:
    """New numbers, the highest first; then known ones, the most surprising first."""
    new, error = rows["known_value"].isna(), (rows["value"] - rows["known_value"]).abs()
    return np.select([rows["value"].isna(), new], [0, 2], 1), rows["value"].where(new, error)


def _ranks(rows: pd.DataFrame) -> tuple[Any, Any]:
    """Several classes take turns."""
    return np.zeros(len(rows), np.int64), -rows["rank"]


_ORDERS: dict[str, tuple[list[str], Callable[[pd.DataFrame], tuple[Any, Any]]]] = {
    "predicted_labels": (["label", "confidence", "known_label"], _labels),
    "predicted_edge_labels": (["label", "confidence", "known_label"], _labels),
    "predicted_values": (["value", "known_value"], _values),
    "ranked_nodes": (["rank"], _ranks),
}
"""For the tables that do not start with their most telling rows: a group, and a merit within it."""


@dataclass(frozen=True)
class PredictionTable:
    name: str
    file: ParquetFile

    @classmethod
    def of(cls, artifact: Artifact[Any], inputs: Inputs) -> Self:
        # Loading it would read it whole. A run in memory has no file.
        path = inputs.root / str(artifact)
        source = path if path.exists() else BytesIO(inputs.load(artifact).to_parquet(index=False))
        file = ParquetFile(source, buffer_size=BUFFER, pre_buffer=False)
        return cls(artifact.file.removesuffix(".parquet"), file)

    def __len__(self) -> int:
        return int(self.file.metadata.num_rows)

    @property
    def columns(self) -> list[str]:
        return list(self.file.schema_arrow.names)

    def top(self, count: int) -> pd.DataFrame:
        """The rows that a reader should see first."""
        if self.name not in _ORDERS or not len(self):
            return self._take(np.arange(min(count, len(self))))
        columns, order = _ORDERS[self.name]
        keys = [("group", "descending"), ("merit", "descending"), ("row", "ascending")]
        best: list[Any] = []
        for rows, batch in self._batches(columns):
            group, merit = order(batch.to_pandas())
            own = pa.table({"group": group, "merit": merit.fillna(0), "row": rows})
            both = pa.concat_tables([*best, own])
            best = [both.take(pc.select_k_unstable(both, count, keys))]
        return self._take(best[0]["row"].to_numpy())

    def about(self, ids: Sequence[str], columns: Sequence[str], most: int) -> pd.DataFrame:
        """For each id and each of these columns, the first rows that have it there."""
        wanted, found = pa.array(ids, pa.large_string()), [np.empty(0, np.int64)]
        seen = np.zeros((len(columns), len(ids)), np.int64)
        for rows, batch in self._batches(columns):
            for column, counts in zip(columns, seen, strict=True):
                places = pc.index_in(batch[column].cast(pa.large_string()), wanted)
                places = places.fill_null(-1).to_numpy()
                owners = pd.Series(places[places >= 0])
                earlier = counts[owners] + owners.groupby(owners).cumcount().to_numpy()
                found.append(rows[places >= 0][earlier < most])
                counts += np.bincount(owners, minlength=len(ids))
        return self._take(np.unique(np.concatenate(found)))

    def _take(self, wanted: Ints) -> pd.DataFrame:
        parts, ascending = [self.file.schema_arrow.empty_table()], np.sort(wanted)
        for rows, batch in self._batches(self.columns, ascending):
            start, end = np.searchsorted(ascending, [rows[0], rows[-1] + 1])
            parts.append(pa.table(batch.take(ascending[start:end] - rows[0])))
        table = pa.concat_tables(parts).take(np.searchsorted(ascending, wanted))
        return pd.DataFrame(table.to_pandas())

    def _batches(
        self, columns: Sequence[str], wanted: Ints | None = None
    ) -> Iterator[tuple[Ints, Any]]:
        """With their rows' numbers. Each row group is read only as far as its last `wanted` row."""
        end = 0
        for group in range(self.file.num_row_groups):
            start, end = end, end + self.file.metadata.row_group(group).num_rows
            last = end - 1 if wanted is None else wanted[wanted < end].max(initial=-1)
            batches = self.file.iter_batches(BATCH, [group], columns, use_threads=False)
            while start <= last:
                batch = next(batches)
                yield np.arange(start, start + len(batch)), batch
                start += len(batch)
