"""From a node table's columns to a matrix of features that gives no label away."""

from dataclasses import dataclass, field, replace
from functools import cache, cached_property

import numpy as np
import pandas as pd
from scipy import sparse

from graphchorus.common.arrays import Bools, Floats, Ints
from graphchorus.io.reading.classes import are_unlabelled
from graphchorus.io.reading.leaks import LabelColumn
from graphchorus.io.reading.numbering import doubt_lookalikes, locate, number
from graphchorus.io.reading.source import FileSource
from graphchorus.io.reading.table import (
    Cells,
    Table,
    is_among,
    quote,
    simplify,
    to_bools,
    to_cells,
)
from graphchorus.io.reading.values import are_numbers, read_numbers, read_plain_numbers
from graphchorus.io.reading.vocabulary import (
    LABEL_HEADINGS,
    MISSING_MARKS,
    NAME_HEADINGS,
    ROW_NUMBER_HEADINGS,
)

_NOT_FINITE = ("inf", "-inf", "+inf", "infinity", "-infinity")
_TOO_LARGE = "is too large for a feature. Rescale it, or set `features`."


@dataclass
class FeatureColumns:
    """Built a column at a time. `nodes` holds the node that each row of the table describes."""

    nodes: Ints
    n_nodes: int
    entries: list[tuple[Ints, Floats]] = field(default_factory=list)
    """Each feature's nodes whose value is not zero, and those values."""
    names: list[str] = field(default_factory=list)
    used: dict[int, str] = field(default_factory=dict)
    """How each column was read."""
    left_out: dict[int, str] = field(default_factory=dict)
    """Why each other column was not."""
    notes: list[str] = field(default_factory=list)

    def add_numbers(self, name: str, values: Floats) -> None:
        """The median fills gaps: it uses no label, and keeps a sparse column sparse."""
        gaps = np.isnan(values)
        complete = len(values) == self.n_nodes and not gaps.any()
        column = np.full(self.n_nodes, 0 if complete else np.median(values[~gaps]), np.float32)
        column[self.nodes[~gaps]] = values[~gaps]
        nodes = np.flatnonzero(column != 0)
        self.entries.append((nodes, column[nodes]))
        self.names.append(name)
        if gaps.any():
            self.add_marks([f"{name} is missing"], self.nodes[gaps], np.zeros(gaps.sum(), int))

    def add_marks(self, names: list[str], nodes: Ints, columns: Ints) -> None:
        marked = np.split(nodes[np.argsort(columns)], np.bincount(columns).cumsum()[:-1])
        self.entries += [(each, np.ones(len(each), np.float32)) for each in marked]
        self.names += names

    def to_matrix(self) -> sparse.csr_array | None:
        if not self.entries:
            return None
        nodes, values = zip(*self.entries, strict=True)
        starts = np.cumsum([0, *map(len, nodes)])
        index = sparse.get_index_dtype(maxval=max(starts[-1], self.n_nodes))
        parts = np.concatenate(values), np.concatenate(nodes, dtype=index), starts.astype(index)
        return sparse.csc_array(parts, (self.n_nodes, len(nodes))).tocsr()


class _Distinct:
    """A column's distinct texts. The columns of a wide table often share theirs."""

    def __init__(self, found: frozenset[str]) -> None:
        self.texts = texts = to_cells(list(found))
        numbers = are_numbers(texts)
        gaps = is_among(texts.str.lower(), [*MISSING_MARKS, *_NOT_FINITE])
        self.some_numbers = numbers.any()
        self.numeric = (numbers | gaps).all() or texts.str.fullmatch(r"-?\d*\.?\d*").all()

    @cached_property
    def sorted(self) -> Cells:
        return number([self.texts])[0]

    @cached_property
    def doubts(self) -> list[str]:
        """Notes that lack their subject."""
        return doubt_lookalikes("", self.sorted)


def read_features(
    table: Table, roles: dict[str, int], nodes: Ints, n_nodes: int, source: FileSource
) -> FeatureColumns:
    """The columns that `features` names or, by default, every one that is safe to learn from."""
    features = FeatureColumns(nodes, n_nodes)
    chosen = source.features is not None
    columns = [k for k in table.positions if k not in roles.values()]
    if source.features is not None:
        columns = list(dict.fromkeys(table.find("features", name) for name in source.features))
    labels = None
    if column := roles.get("label"):
        labels = LabelColumn(table[column].mask(are_unlabelled(table[column], source), ""))
    marks = pd.to_numeric(np.array(source.missing, object), errors="coerce")
    decimal = source.decimal if table.unit != "node" else "."
    distinct = cache(_Distinct)

    for k in columns:
        title, cells = table.title(k), _blank_missing(table[k], source)
        if (numbers := read_plain_numbers(cells, table.layout, decimal)) is None:
            texts = distinct(frozenset(cells.unique().tolist()) - {""})
            if texts.numeric:
                numbers = read_numbers(replace(table, cells=cells.to_frame(k)), k, decimal)
        if numbers is not None:
            numbers[(numbers == marks[:, None]).any(axis=0) | np.isinf(numbers)] = np.nan
            table.refuse(k, np.abs(numbers) > np.finfo(np.float32).max, _TOO_LARGE)
        given = to_bools(cells != "") if numbers is None else ~np.isnan(numbers)
        leaks = labels is not None and labels.is_repeated_by(cells, numbers, given)
        if leaks:
            outcome = "`features` names it, so scores will flatter" if chosen else "it is left out"
            features.notes.append(f"The column {title!r} repeats the label: {outcome}.")
        if not given.any():
            features.left_out[k] = "empty"
        elif not chosen and (reason := _unfit(table.headings.get(k), cells, given, numbers, leaks)):
            features.left_out[k] = reason
        elif numbers is not None:
            features.add_numbers(title, numbers)
            features.used[k] = "numeric" + ("" if given.all() else f", {(~given).sum():,} missing")
        else:
            values, places = texts.sorted, locate(cells, texts.sorted)[given]
            features.add_marks([f"{title} = {value}" for value in values], nodes[given], places)
            features.used[k] = f"{len(values):,} categories"
            features.notes += [f"Values of {title!r}{doubt}" for doubt in texts.doubts]
        if (
            numbers is None
            and texts.some_numbers
            and (numeric := are_numbers(cells[given])).mean() > 0.5
        ):
            words = quote(cells[given][~numeric].unique().tolist())
            features.notes.append(
                f"The column {title!r} is text because of {words}. "
                "If that means unknown, list it in `missing`."
            )
    if features.entries and len(absent := np.setdiff1d(np.arange(n_nodes), nodes)):
        features.add_marks(["is not in the node table"], absent, np.zeros(len(absent), int))
    return features


def mostly_distinct(cells: Cells) -> bool:
    return cells.nunique() > max(2, len(cells) / 2)


def _blank_missing(cells: Cells, source: FileSource) -> Cells:
    return cells.mask(is_among(cells, source.missing), "") if source.missing else cells


def _unfit(
    heading: str | None, cells: Cells, given: Bools, numbers: Floats | None, leaks: bool
) -> str | None:
    """Why the column is no feature by default, if it is not."""
    word = "column" if heading is None else simplify(heading)
    if leaks:
        return "repeats the label"
    if word in LABEL_HEADINGS:
        return "headed like a label"
    if word in NAME_HEADINGS:
        return "names"
    headed_as_id = word in ROW_NUMBER_HEADINGS or word.endswith(("_id", ":id"))
    if (numbers is None or headed_as_id) and mostly_distinct(cells[given]):
        return "looks like ids or free text"
    return None
