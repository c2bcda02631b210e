"""From a node table's columns to a matrix of features that gives no label away."""

from dataclasses import dataclass, field, replace
from functools import cache, cached_property

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from graphchorus.common.arrays import Floats, Ints
from graphchorus.io.reading.classes import find_separator, split_cells
from graphchorus.io.reading.leaks import LabelColumn
from graphchorus.io.reading.numbering import doubt_lookalikes, locate, number
from graphchorus.io.reading.opening import check_columns
from graphchorus.io.reading.roles import Roles
from graphchorus.io.reading.table import (
    Cells,
    is_among,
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

_GAPS = (*MISSING_MARKS, "inf", "-inf", "+inf", "infinity", "-infinity", "unknown", "missing")
_ENTRY = r"(?:[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?|nan)"
_TOO_LARGE = "is too large for a feature. Rescale it, or set `features`."


@dataclass
class FeatureColumns:
    """Built a column at a time. `nodes` holds the node that each row of the table describes."""

    nodes: Ints
    n_nodes: int
    entries: list[tuple[Ints, Floats]] = field(default_factory=list)
    """Each feature's nodes whose value is not zero, and those values."""
    names: list[str] = field(default_factory=list)
    columns: list[str] = field(default_factory=list)
    """The columns that they come from; a vector has one for each entry."""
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
        self.columns.append(name)
        if gaps.any():
            self.add_marks([f"{name} is missing"], self.nodes[gaps], np.zeros(gaps.sum(), int))

    def add_vectors(self, name: str, cells: Cells) -> int:
        """A feature for each entry. It returns how many there are."""
        given = to_bools(cells.str.contains(r"\d") & ~cells.str.startswith("#"))
        lists = pa.array(cells[given].str.strip("[](){}, \n"))
        entries = pc.list_flatten(pc.split_pattern_regex(lists, r"[\s,;|]+")).cast(pa.float32())
        check_columns(f"The vector {name!r}", width := len(entries) // len(lists))
        values = np.full((width, len(cells)), np.nan)
        values[:, given] = np.asarray(entries).reshape(-1, width).T
        for k, column in enumerate(values):
            self.add_numbers(f"{name}[{k}]", np.where(np.isinf(column), np.nan, column))
        return int(width)

    def add_marks(self, names: list[str], nodes: Ints, columns: Ints) -> None:
        marked = np.split(nodes[np.argsort(columns)], np.bincount(columns).cumsum()[:-1])
        marked = [np.unique(each) for each in marked]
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
        words = texts[~are_numbers(texts) & ~is_among(texts.str.lower(), _GAPS)]
        # Among many measurements, a word or two such as `pending` can only be gaps.
        stray = len(texts) > 40 and len(words) < 3 and not words.str.contains(r"\d").any()
        self.numeric = words.empty or stray or texts.str.fullmatch(r"-?\d*\.?\d*").all()
        self.numeric &= len(words) < len(texts) or texts.empty

    @cached_property
    def separator(self) -> str | None:
        return find_separator(self.texts)

    @cached_property
    def are_vectors(self) -> bool:
        """Whether they are equally long lists of numbers."""
        lists = self.texts[~is_among(self.texts.str.lower(), _GAPS)]
        if not lists.str.fullmatch(rf"[\[({{]?\s*{_ENTRY}([\s,;|]+{_ENTRY})*[\s,]*[\])}}]?").all():
            return False
        lengths = lists.str.count(_ENTRY)
        # Telephone numbers and postcodes have spaces too.
        return lengths.nunique() == 1 and lists.str.contains(r"[\[({.,;|]|^\d \d\b").any().item()

    @cached_property
    def sorted(self) -> Cells:
        return number([self.texts])[0]

    @cached_property
    def doubts(self) -> list[str]:
        """Notes that lack their subject."""
        return doubt_lookalikes("", self.sorted)


def read_features(
    roles: Roles, labels: LabelColumn | None, nodes: Ints, n_nodes: int
) -> FeatureColumns:
    """The columns that `features` names or, by default, every one that is safe to learn from."""
    table, source, features = roles.table, roles.source, FeatureColumns(nodes, n_nodes)
    chosen, missing = source.features is not None, source.missing or ()
    taken = [k for role, k in roles.columns.items() if role != "node_type"]
    columns = [k for k in table.positions if k not in taken]
    if source.features is not None:
        columns = list(dict.fromkeys(table.find("features", name) for name in source.features))
    marks = pd.to_numeric(np.array(missing, object), errors="coerce")
    decimal = source.decimal if table.unit != "node" else "."
    distinct = cache(_Distinct)

    for k in columns:
        title, cells, vectors, separator = table.title(k), table[k], False, None
        cells = cells.mask(is_among(cells, missing), "") if missing else cells
        if (numbers := read_plain_numbers(cells, table.layout, decimal)) is None:
            texts = distinct(frozenset(cells.unique().tolist()) - {""})
            if texts.numeric:
                numbers = read_numbers(replace(table, cells=cells.to_frame(k)), k, decimal)
            elif not (vectors := texts.are_vectors):
                separator = texts.separator
        if numbers is not None:
            numbers[(numbers == marks[:, None]).any(axis=0) | np.isinf(numbers)] = np.nan
            table.refuse(k, np.abs(numbers) > np.finfo(np.float32).max, _TOO_LARGE)
        given = to_bools(cells != "") if numbers is None else ~np.isnan(numbers)
        leaks = labels is not None and labels.is_repeated_by(cells, numbers, given)
        if leaks:
            outcome = "`features` names it, so scores will flatter" if chosen else "it is left out"
            features.notes.append(f"The column {title!r} repeats the label: {outcome}.")
        parts = split_cells(cells.set_axis(nodes), separator) if separator else None
        plain = numbers is None and not vectors
        values = cells if parts is None else parts
        if not given.any():
            features.left_out[k] = "empty"
        elif not chosen and (why := _unfit(table.headings.get(k), values, plain, leaks)):
            features.left_out[k] = why
        elif vectors:
            features.used[k] = f"{features.add_vectors(title, cells):,} numbers"
        elif numbers is not None:
            features.add_numbers(title, numbers)
            features.used[k] = "numeric" + ("" if given.all() else f", {(~given).sum():,} missing")
        else:
            kinds = texts if parts is None else distinct(frozenset(parts.tolist()))
            owners = nodes[given] if parts is None else parts.index.to_numpy()
            places = locate(values, kinds.sorted)
            features.add_marks(
                [f"{title} = {v}" for v in kinds.sorted], owners, places[places >= 0]
            )
            features.columns.append(title)
            features.used[k] = f"{len(kinds.sorted):,} categories" + ", several a cell" * bool(
                separator
            )
            features.notes += [f"Values of {title!r}{doubt}" for doubt in kinds.doubts]
    if features.entries and len(absent := np.setdiff1d(np.arange(n_nodes), nodes)):
        features.add_marks(["is not in the node table"], absent, np.zeros(len(absent), int))
    return features


def _unfit(heading: str | None, cells: Cells, is_text: bool, leaks: bool) -> str | None:
    """Why the column is no feature by default, if it is not."""
    word = "column" if heading is None else simplify(heading)
    if leaks:
        return "repeats the label"
    if word in LABEL_HEADINGS:
        return "headed like a label"
    if word in NAME_HEADINGS:
        return "names"
    headed_as_id = word in ROW_NUMBER_HEADINGS or word.endswith(("_id", ":id"))
    if is_text or headed_as_id:
        given = cells[cells != ""]
        return "looks like ids or free text" if given.nunique() > max(2, len(given) / 2) else None
    return None
