"""From a node table's columns to a matrix of features that gives no label away."""

from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd
from scipy import sparse

from graphchorus.arrays import Floats, Ints
from graphchorus.data.reading.classes import are_unlabelled
from graphchorus.data.reading.leaks import repeats_label
from graphchorus.data.reading.numbering import doubt_lookalikes, number
from graphchorus.data.reading.source import FileSource
from graphchorus.data.reading.table import Cells, Table, is_among, quote, simplify, to_bools
from graphchorus.data.reading.values import are_numbers, read_numbers
from graphchorus.data.reading.vocabulary import (
    LABEL_HEADINGS,
    MISSING_MARKS,
    NAME_HEADINGS,
    ROW_NUMBER_HEADINGS,
)

_NOT_FINITE = ("inf", "-inf", "+inf", "infinity", "-infinity")


@dataclass
class FeatureColumns:
    """Built a column at a time. `nodes` holds the node that each row of the table describes."""

    nodes: Ints
    n_nodes: int
    blocks: list[sparse.csc_array] = field(default_factory=list)
    names: list[str] = field(default_factory=list)
    used: dict[int, str] = field(default_factory=dict)
    """How each column was read."""
    left_out: dict[int, str] = field(default_factory=dict)
    """Why each other column was not."""
    notes: list[str] = field(default_factory=list)

    def add_numbers(self, name: str, values: Floats) -> None:
        """The median fills gaps: it uses no label, and keeps a sparse column sparse."""
        gaps = np.isnan(values)
        column = np.full(self.n_nodes, np.median(values[~gaps]), np.float32)
        column[self.nodes[~gaps]] = values[~gaps]
        self.blocks.append(sparse.csc_array(column[:, None]))
        self.names.append(name)
        if gaps.any():
            self.add_marks([f"{name} is missing"], self.nodes[gaps], np.zeros(gaps.sum(), int))

    def add_marks(self, names: list[str], nodes: Ints, columns: Ints) -> None:
        ones = np.ones(len(nodes), np.float32)
        self.blocks.append(sparse.csc_array((ones, (nodes, columns)), (self.n_nodes, len(names))))
        self.names += names

    def to_matrix(self) -> sparse.csr_array | None:
        return sparse.hstack(self.blocks, format="csc").tocsr() if self.blocks else None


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
        labels = table[column].mask(are_unlabelled(table[column], source), "")

    for k in columns:
        title, cells = table.title(k), _blank_missing(table[k], source)
        numbers = _read_if_numeric(replace(table, cells=cells.to_frame(k)), k, source)
        given = to_bools(cells != "") if numbers is None else ~np.isnan(numbers)
        leaks = labels is not None and repeats_label(labels, cells, numbers, given)
        if leaks:
            outcome = "`features` names it, so scores will flatter" if chosen else "it is left out"
            features.notes.append(f"The column {title!r} repeats the label: {outcome}.")
        if not given.any():
            features.left_out[k] = "empty"
        elif not chosen and (reason := _unfit(table.headings.get(k), cells[given], numbers, leaks)):
            features.left_out[k] = reason
        elif numbers is not None:
            features.add_numbers(title, numbers)
            features.used[k] = "numeric" + ("" if given.all() else f", {(~given).sum():,} missing")
        else:
            values, (places,) = number([cells[given]])
            features.add_marks([f"{title} = {value}" for value in values], nodes[given], places)
            features.used[k] = f"{len(values):,} categories"
            features.notes += doubt_lookalikes(f"Values of {title!r}", values)
        if numbers is None and (numeric := are_numbers(cells[given])).mean() > 0.5:
            words = quote(cells[given][~numeric].unique().tolist())
            features.notes.append(
                f"The column {title!r} is text because of {words}. "
                "If that means unknown, list it in `missing`."
            )
    if features.blocks and len(absent := np.setdiff1d(np.arange(n_nodes), nodes)):
        features.add_marks(["is not in the node table"], absent, np.zeros(len(absent), int))
    return features


def mostly_distinct(cells: Cells) -> bool:
    return cells.nunique() > max(2, len(cells) / 2)


def _blank_missing(cells: Cells, source: FileSource) -> Cells:
    return cells.mask(is_among(cells, source.missing), "") if source.missing else cells


def _read_if_numeric(table: Table, column: int, source: FileSource) -> Floats | None:
    """The numbers, with NaN where they are missing, or None for a column of text."""
    cells = table[column]
    if not cells.str.fullmatch(r"-?\d*\.?\d*").all():
        gaps = is_among(cells.str.lower(), ["", *MISSING_MARKS, *_NOT_FINITE])
        if not are_numbers(cells[~gaps]).all():
            return None
    numbers = read_numbers(table, column, source.decimal if table.unit != "node" else ".")
    marks = pd.to_numeric(np.array(source.missing, object), errors="coerce")
    numbers[np.isin(numbers, marks) | np.isinf(numbers)] = np.nan
    too_large = np.abs(numbers) > np.finfo(np.float32).max
    table.refuse(column, too_large, "is too large for a feature. Rescale it, or set `features`.")
    return numbers


def _unfit(heading: str | None, given: Cells, numbers: Floats | None, leaks: bool) -> str | None:
    """Why the column is no feature by default, if it is not."""
    word = "column" if heading is None else simplify(heading)
    if leaks:
        return "repeats the label"
    if word in LABEL_HEADINGS:
        return "headed like a label"
    if word in NAME_HEADINGS:
        return "names"
    headed_as_id = word in ROW_NUMBER_HEADINGS or word.endswith(("_id", ":id"))
    if (numbers is None or headed_as_id) and mostly_distinct(given):
        return "looks like ids or free text"
    return None
