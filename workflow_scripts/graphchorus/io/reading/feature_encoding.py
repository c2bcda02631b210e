"""From a node table's cells to features, with a record by which a newer table is encoded alike."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from graphchorus.common.arrays import Floats, Ints
from graphchorus.common.errors import InputError
from graphchorus.graph.graph import Graph
from graphchorus.io.reading.classes import split_cells
from graphchorus.io.reading.free_text import tf_idf
from graphchorus.io.reading.numbering import locate
from graphchorus.io.reading.opening import check_columns
from graphchorus.io.reading.table import Cells, Table, is_among, to_bools, to_cells
from graphchorus.io.reading.values import read_numbers
from graphchorus.io.reading.vocabulary import MISSING_MARKS

GAPS = (*MISSING_MARKS, "inf", "-inf", "+inf", "infinity", "-infinity", "unknown", "missing")
_ENTRY = r"(?:[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?|nan)"


@dataclass(frozen=True, eq=False)
class NodeTable:
    """A table whose row k describes the node `nodes[k]`."""

    table: Table
    nodes: Ints
    n_nodes: int
    decimal: str | None
    missing: tuple[str, ...]

    def cells(self, k: int) -> Cells:
        cells = self.table[k]
        return cells.mask(is_among(cells, self.missing), "") if self.missing else cells

    def texts(self, k: int) -> list[str]:
        """For each node."""
        return (
            self.cells(k).set_axis(self.nodes).reindex(range(self.n_nodes), fill_value="").tolist()
        )

    def place_of(self, like: dict[str, Any]) -> int:
        """Of the column that a fitted graph's encoding names."""
        name = like["column"]
        return self._places.get(name) or self.table.find("A feature of the model", name)

    def numbers(self, k: int, cells: Cells, plain: Floats | None = None) -> Floats:
        """NaN for a gap. `plain` are the numbers, if they are read already."""
        if (numbers := plain) is None:
            numbers = read_numbers(replace(self.table, cells=cells.to_frame(k)), k, self.decimal)
        numbers[(numbers == self._marks[:, None]).any(axis=0) | np.isinf(numbers)] = np.nan
        too_large = np.abs(numbers) > np.finfo(np.float32).max
        self.table.refuse(
            k, too_large, "is too large for a feature. Rescale it, or set `features`."
        )
        return numbers

    @cached_property
    def absent(self) -> Ints:
        """The nodes without a row."""
        return np.flatnonzero(np.bincount(self.nodes, minlength=self.n_nodes) == 0)

    @cached_property
    def _places(self) -> dict[int | str, int]:
        return {self.table.name(k): k for k in self.table.positions}

    @cached_property
    def _marks(self) -> Floats:
        return pd.to_numeric(np.array(self.missing, object), errors="coerce")


@dataclass
class FeatureColumns:
    """Built a column of the table at a time."""

    rows: NodeTable
    entries: list[tuple[Ints, Floats]] = field(default_factory=list)
    """Each feature's nodes whose value is not zero, and those values."""
    names: list[str] = field(default_factory=list)
    columns: list[str] = field(default_factory=list)
    """The columns that they come from; a vector has one for each entry."""
    encoding: list[dict[str, Any]] = field(default_factory=list)
    texts: dict[str, list[str]] = field(default_factory=dict)

    def add_numbers(self, k: int, values: Floats, like: dict[str, Any] | None = None) -> None:
        """`values` has a row for each entry of a vector, or is one-dimensional.

        The median fills gaps: it uses no label, and keeps a sparse column sparse.
        """
        title, rows = self.rows.table.title(k), np.atleast_2d(values)
        like = like or self._about(k, "number" if values.ndim == 1 else "vector") | {
            "fill": [_median(row) for row in rows],
            "gap_indicator": np.isnan(rows).any(axis=1).tolist(),
        }
        for entry, row in enumerate(rows):
            name, gaps = title if values.ndim == 1 else f"{title}[{entry}]", np.isnan(row)
            column = np.full(self.rows.n_nodes, like["fill"][entry], np.float32)
            column[self.rows.nodes[~gaps]] = row[~gaps]
            nodes = np.flatnonzero(column != 0)
            self.entries.append((nodes, column[nodes]))
            self.names.append(name)
            self.columns.append(name)
            if like["gap_indicator"][entry]:
                self._add_indicator(f"{name} is missing", self.rows.nodes[gaps])
        self.encoding.append(like)

    def add_categories(self, k: int, values: Cells, kinds: Cells, separator: str | None) -> None:
        """`values` are indexed by node. One that is not among `kinds` sets no indicator."""
        title, places = self.rows.table.title(k), locate(values, kinds)
        nodes, places = values.index.to_numpy()[places >= 0], places[places >= 0]
        ends = np.bincount(places, minlength=len(kinds)).cumsum()
        categories = kinds.tolist()
        for kind, marked in zip(categories, np.split(nodes[places.argsort()], ends), strict=False):
            self._add_indicator(f"{title} = {kind}", marked)
        self.columns.append(title)
        about = self._about(k, "categories")
        self.encoding.append(about | {"categories": categories, "separator": separator})

    def add_words(self, k: int, cells: Cells, frequencies: dict[str, float]) -> None:
        title, x = self.rows.table.title(k), tf_idf(cells, frequencies)
        starts = x.indptr[1:-1]
        nodes, values = np.split(self.rows.nodes[x.indices], starts), np.split(x.data, starts)
        self.entries += zip(nodes, values, strict=True)
        self.names += [f"{title}: {word}" for word in frequencies]
        self.columns.append(title)
        self.encoding.append(
            self._about(k, "words") | {"frequencies": [*map(list, frequencies.items())]}
        )

    def add_sentences(self, k: int, model: str) -> None:
        """A later step encodes them."""
        about = self._about(k, "sentences")
        self.texts[str(about["column"])] = self.rows.texts(k)
        self.columns.append(self.rows.table.title(k))
        self.encoding.append(about | {"model": model})

    def add_absent(self) -> None:
        self._add_indicator("is not in the node table", self.rows.absent)
        self.encoding.append({"kind": "absent"})

    def to_matrix(self) -> sparse.csr_array | None:
        if not self.entries:
            return None
        nodes, values = zip(*self.entries, strict=True)
        starts, n_nodes = np.cumsum([0, *map(len, nodes)]), self.rows.n_nodes
        index = sparse.get_index_dtype(maxval=max(starts[-1], n_nodes))
        parts = np.concatenate(values), np.concatenate(nodes, dtype=index), starts.astype(index)
        return sparse.csc_array(parts, (n_nodes, len(nodes))).tocsr()

    def _add_indicator(self, name: str, nodes: Ints) -> None:
        nodes = np.unique(nodes)
        self.entries.append((nodes, np.ones(len(nodes), np.float32)))
        self.names.append(name)

    def _about(self, k: int, kind: str) -> dict[str, Any]:
        about = {"kind": kind, "column": self.rows.table.name(k)}
        return about | ({"missing": [*self.rows.missing]} if self.rows.missing else {})


def encoded_like(newer: Graph, fitted: Graph) -> sparse.csr_array | None:
    """The features of `newer`, as it was read, in the columns of `fitted`.

    Its node table is encoded anew, so it does not matter what that table alone would have given.
    """
    if fitted.features is None:
        return None
    if fitted.feature_encoding and isinstance(newer.node_table, NodeTable):
        return _encode(newer.node_table, fitted.feature_encoding)
    width = 0 if newer.features is None else newer.features.shape[1]
    named = newer.feature_encoding and fitted.feature_encoding
    if width != fitted.features.shape[1] or (
        named and newer.feature_encoding != fitted.feature_encoding
    ):
        columns = [each["column"] for each in fitted.feature_encoding if "column" in each]
        raise InputError(
            f"The model was fitted on {fitted.features.shape[1]:,} features, and the newer graph's "
            f"{width:,} are not the same. Give it "
            + (f"a node table with the columns {columns[:10]}." if columns else "those features.")
        )
    return newer.features


def are_vectors(texts: Cells) -> bool:
    """Whether they are equally long lists of numbers."""
    lists = texts[~is_among(texts.str.lower(), GAPS)]
    if not lists.str.fullmatch(rf"[\[({{]?\s*{_ENTRY}([\s,;|]+{_ENTRY})*[\s,]*[\])}}]?").all():
        return False
    lengths = lists.str.count(_ENTRY)
    listed = r"[\[({.,;|]|^\d \d\b|^(?:[1-9]\d* ){3}"  # Telephone numbers have spaces too.
    return lengths.nunique() == 1 and lists.str.contains(listed).any().item()


def read_vectors(title: str, cells: Cells) -> Floats:
    """Entries × rows, of cells that `are_vectors`."""
    given = to_bools(cells != "") & ~is_among(cells.str.lower(), GAPS)
    lists = pa.array(cells[given].str.strip("[](){}, \n"))
    entries = pc.list_flatten(pc.split_pattern_regex(lists, r"[\s,;|]+")).cast(pa.float32())
    check_columns(f"The vector {title!r}", width := len(entries) // len(lists))
    values = np.full((width, len(cells)), np.nan)
    values[:, given] = np.asarray(entries).reshape(-1, width).T
    return np.where(np.isinf(values), np.nan, values)


def _encode(rows: NodeTable, encoding: list[dict[str, Any]]) -> sparse.csr_array | None:
    features = FeatureColumns(rows)
    for like in encoding:
        if like["kind"] == "absent":
            features.add_absent()
            continue
        if like["kind"] == "sentences":
            continue
        k = rows.place_of(like)
        own = replace(rows, missing=(*rows.missing, *like.get("missing", ())))
        cells = own.cells(k)
        if like["kind"] == "words":
            features.add_words(k, cells, dict(like["frequencies"]))
            continue
        if like["kind"] != "categories":
            features.add_numbers(k, _numbers_like(own, k, cells, like), like)
            continue
        values, separator = cells.set_axis(rows.nodes), like["separator"]
        values = split_cells(values, separator) if separator else values
        # A frame's `true` is a file's `True`.
        spelled = {kind.lower(): kind for kind in like["categories"]}
        known = is_among(values, like["categories"])
        values = values.where(known, to_cells(values.str.lower().map(spelled)))
        features.add_categories(k, values, to_cells(like["categories"]), separator)
    return features.to_matrix()


def _numbers_like(rows: NodeTable, k: int, cells: Cells, like: dict[str, Any]) -> Floats:
    title, width = rows.table.title(k), len(like["fill"])
    values = rows.numbers(k, cells) if like["kind"] == "number" else None
    if values is None and are_vectors(cells[cells != ""]):
        values = read_vectors(title, cells)
    if values is not None and len(np.atleast_2d(values)) == width and not np.isnan(values).all():
        return values
    wanted = "a number" if like["kind"] == "number" else f"a list of {width:,} numbers"
    given = ~is_among(cells.str.lower(), ["", *GAPS])
    rows.table.refuse(k, given, f"should be {wanted}, as when the model was fitted.")
    return np.full((width, len(cells)), np.nan)


def _median(values: Floats) -> float:
    given = values[~np.isnan(values)]
    # Sorting is quicker than `np.median` on the many equal values of a sparse column.
    middle = np.sort(given)[(len(given) - 1) // 2 : len(given) // 2 + 1]
    return float(middle.mean()) if len(given) else 0.0
