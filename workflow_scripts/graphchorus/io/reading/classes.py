"""From a column of labels to classes."""

import numpy as np

from graphchorus.common.arrays import Bools, Ints
from graphchorus.common.errors import InputError
from graphchorus.io.reading.numbering import doubt_lookalikes, number
from graphchorus.io.reading.source import FileSource
from graphchorus.io.reading.table import Cells, is_among, quote, to_cells
from graphchorus.io.reading.vocabulary import MISSING_MARKS

MAX_LABEL_CELLS = 10**9


def read_classes(
    key: str, cells: Cells, owners: Ints, n_owners: int, source: FileSource
) -> tuple[list[str], Bools]:
    """The sorted classes, and owners × classes. A cell's owner is its node or its edge."""
    labels = cells.set_axis(owners)
    if source.label_separator is not None:
        labels = labels[~is_among(labels, source.missing)]
        labels = to_cells(labels.str.split(source.label_separator, regex=False).explode())
    labels = labels[~are_unlabelled(labels, source)]
    if labels.empty:
        raise InputError(f"{key}: the column {getattr(source, key)!r} holds no label.")
    classes, (places,) = number([labels])
    if n_owners * len(classes) > MAX_LABEL_CELLS:
        raise InputError(
            f"{key}: the column {getattr(source, key)!r} has {len(classes):,} different values, "
            "too many to be classes. Name a column of categories."
        )
    membership = np.zeros((n_owners, len(classes)), bool)
    membership[labels.index, places] = True
    return classes.tolist(), membership


def are_unlabelled(labels: Cells, source: FileSource) -> Bools:
    """Blank, or listed in `missing`, where -1 and -1.0 are the same mark."""
    if not source.missing:
        return is_among(labels, [""])
    cells, marks = (
        texts.str.replace(r"^(-?\d+)[.,]0+$", r"\1", regex=True)
        for texts in (labels, to_cells(["", *source.missing]))
    )
    return is_among(cells, marks)


def doubt_classes(classes: list[str]) -> list[str]:
    """Notes on classes that may not be what the user meant."""
    notes = doubt_lookalikes("Classes", to_cells(classes))
    if marks := [name for name in classes if name.lower() in MISSING_MARKS]:
        notes.append(
            f"{quote(marks)} counts as a class. If it means unknown, list it in `missing`."
        )
    if joined := [name for name in classes if ";" in name or "|" in name]:
        notes.append(f"{quote(joined, 1)} is one class. For several, set `label_separator`.")
    return notes
