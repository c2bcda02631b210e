"""Telling whether a column of a node table gives the label away."""

import numpy as np
import pandas as pd

from graphchorus.arrays import Bools, Floats, Ints
from graphchorus.data.reading.table import Cells, to_bools


def repeats_label(labels: Cells, cells: Cells, numbers: Floats | None, given: Bools) -> bool:
    """Whether the column is the label itself, give or take some slips, or a recoding of it."""
    labelled = to_bools(labels != "")
    both = labelled & given
    if not both.any():
        return False
    classes = pd.factorize(labels)[0]
    same = to_bools(labels.str.lower() == cells.str.lower())
    # Class by class, or a column of zeros would pass for a label that is nearly always zero.
    sizes = np.bincount(classes[both])
    if (np.bincount(classes[both], same[both])[sizes > 0] / sizes[sizes > 0]).mean() >= 0.9:
        return True
    values = pd.factorize(cells if numbers is None else numbers)[0] + 1
    # The gaps alone can give a class away, as a date of closing does for closed accounts.
    return any(
        _follows_from(classes[rows], codes[rows])
        for codes, rows in ((values, both), (given.astype(int), labelled))
    )


def _follows_from(classes: Ints, values: Ints) -> bool:
    """Whether the values vary between classes only, with rows enough to rule out chance."""
    _, first, members = np.unique(classes, return_index=True, return_inverse=True)
    if len(classes) < len(first) + 2 or np.any(values != values[first][members]):
        return False
    return bool(len(values) - np.bincount(values).max() > 1)
