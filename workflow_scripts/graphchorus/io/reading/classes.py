"""From a column of labels to classes, or to a number for each node."""

import re
from decimal import Decimal

import numpy as np
import pandas as pd

from graphchorus.common.arrays import Bools, Floats, Ints
from graphchorus.common.errors import InputError
from graphchorus.io.reading.numbering import number
from graphchorus.io.reading.roles import Roles
from graphchorus.io.reading.table import Cells, Table, is_among, quote, to_bools, to_cells
from graphchorus.io.reading.values import are_numbers, read_numbers
from graphchorus.io.reading.vocabulary import MISSING_MARKS

MAX_LABEL_CELLS = 10**9


def known_labels(roles: Roles, key: str) -> Cells:
    """The column of labels, blank where it has a mark of a missing value."""
    return _without_marks(roles, key, roles.table[roles.columns[key]])


def _without_marks(roles: Roles, key: str, cells: Cells) -> Cells:
    table, missing = roles.table, roles.source.missing
    found, listed = set(cells.unique().tolist()), {*map(_meaning, missing or ())}
    marks = {text for text in found if text.lower() in MISSING_MARKS and missing != ()}
    others = found - marks - {""}
    # People also write these, as in None, Mild, Severe; in +, −; and in NA, EU, APAC.
    marks -= {"none", "-", "–"} if "+" in others else {"none"}
    marks -= {"None"} if any(o[:2].istitle() for o in others - {"True", "False"} if o[1:]) else {""}
    if "NA" in marks and missing is None and others & {"EU", "EMEA", "APAC"}:
        problem = "could be a class or a gap. Set `missing: []` for a class, or `missing: [NA]`."
        column = roles.columns[key]
        table.refuse(column, to_bools(table[column].str.contains(r"\bNA\b")), problem)
    return cells.mask(is_among(cells, marks | {t for t in found if _meaning(t) in listed}), "")


def read_values(roles: Roles, labels: Cells) -> Floats | None:
    """The labels as numbers, if they are too many and too varied to be the numbers of classes."""
    table, column, kind = roles.table, roles.columns["label"], roles.source.label_kind
    given = to_bools(labels != "")
    if kind == "classes" or (kind is None and roles.source.label_separator):
        return None
    if kind is None and (labels.nunique() <= 10 or not are_numbers(labels[given]).all()):
        return None
    own = Table(table.path, labels.to_frame(column), table.layout, table.headings, unit=table.unit)
    values = read_numbers(own, column, roles.source.decimal)
    own.refuse(column, given & ~np.isfinite(values), "is no number. Set `label_kind: classes`.")
    distinct = np.unique(values[given])
    numbered = distinct[:1] in (0, 1) and distinct[-1] < 1.1 * len(distinct)
    varied = 2 * len(distinct) > given.sum() or (len(distinct) > 20 and not numbered)
    return values if kind or varied or (distinct % 1).any() else None


def read_classes(
    roles: Roles, key: str, labels: Cells, owners: Ints, n_owners: int
) -> tuple[list[str], Bools]:
    """The sorted classes, and owners × classes. A cell's owner is its node or its edge."""
    title, source = roles.table.title(roles.columns[key]), roles.source
    labels = labels.set_axis(owners)
    separator = source.label_separator
    if separator is None:
        labels = _without_brackets(labels)
        separator = "|" if labels.str.contains("|", regex=False).any() else find_separator(labels)
        joined = labels[labels.str.contains(";")]
        if len(joined) and separator != ";":
            raise InputError(
                f"{key}: {quote([joined.iloc[0]])} in {title!r} could be one label or several. Set "
                f"`label_separator: '{separator or ';'}'`, or `label_separator: false` for one."
            )
    if separator:
        labels = split_cells(labels, separator)
        labels = _without_marks(roles, key, labels)
    if (labels := labels[labels != ""]).empty:
        raise InputError(f"{key}: the column {title!r} holds no label.")
    texts, (places,) = number([labels])
    shortest = {_meaning(text): text for text in sorted(texts.tolist(), key=len)[::-1]}
    classes, (merged,) = number([to_cells([shortest[_meaning(text)] for text in texts])])
    if n_owners * len(classes) > MAX_LABEL_CELLS:
        raise InputError(
            f"{key}: the column {title!r} has {len(classes):,} different values, "
            "too many to be classes. Name a column of categories."
        )
    membership = np.zeros((n_owners, len(classes)), bool)
    membership[labels.index, merged[places]] = True
    return classes.tolist(), membership


def _without_brackets(labels: Cells) -> Cells:
    """pandas writes a list as ['a', 'b']. Equally long lists of numbers may each code one class."""
    given = labels[labels != ""]
    if not given.str.fullmatch(r"\[.*\]").all():
        return labels
    if given.str.count(",").nunique() == 1 and not given.str.contains("['\"]").any():
        return labels
    return labels.str.replace(r"""['"]?, *['"]?""", "|", regex=True).str.strip("[]'\"")


def find_separator(cells: Cells) -> str | None:
    """A bar or a semicolon, if most cells that have it share a part with another cell."""
    texts = to_cells(cells.unique().tolist())
    for mark in "|;":
        if (joined := to_bools(texts.str.contains(mark, regex=False))).any():
            recurs = split_cells(texts, mark).duplicated(keep=False)
            if texts.index[joined].isin(recurs.index[recurs]).mean() > 0.5:
                return mark
    return None


def split_cells(cells: Cells, separator: str) -> Cells:
    """The parts that are not blank, each under the index of its cell."""
    parts = to_cells(pd.Series(cells.str.split(separator, regex=False).explode()))
    return parts[parts != ""]


def _meaning(text: str) -> str:
    """The same for 1, 01 and 1.0, and for TRUE and true."""
    if re.fullmatch(r"[-+]?\d{1,25}(\.\d*([eE][-+]\d\d)?|,0)?", text):
        return f"{Decimal(text.replace(',', '.')).normalize():f}"
    return text.lower() if text.lower() in ("true", "false") else text
