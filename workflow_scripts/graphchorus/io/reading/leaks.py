"""Telling whether a column of a node table gives the label away."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from graphchorus.common.arrays import Bools, Floats, Ints
from graphchorus.io.reading.table import Cells, to_bools


class LabelColumn:
    """Prepared once, since thousands of columns may be set against it."""

    def __init__(self, labels: Cells, values: Floats | None, one_class: bool = False) -> None:
        self.values, self.members = values, int((labels != "").sum()) if one_class else 0
        # With one class, what must not show is which nodes lack it.
        labels = labels.mask(labels == "", "no member") if one_class else labels
        self.texts = pa.array(labels.str.lower())
        self.labelled = to_bools(labels != "")
        self.has_digits = labels.str.contains(r"\d").any()
        self.classes = pd.factorize(labels)[0]

    def lists_members(self, n_nodes: int) -> bool:
        """Whether having a row at all marks a member of the one class."""
        others = len(self.labelled) - self.members
        return others < min(self.members, n_nodes - len(self.labelled))

    def is_repeated_by(self, cells: Cells, numbers: Floats | None, given: Bools) -> bool:
        """Whether the column is the label itself, give or take some slips, or a recoding of it."""
        both = self.labelled & given
        if not both.any():
            return False
        if self.values is not None:
            return numbers is not None and _in_one_order(self.values[both], numbers[both])
        classes = self.classes[both]
        if numbers is None or self.has_digits:
            same = np.asarray(pc.equal(self.texts, pc.utf8_lower(pa.array(cells))))
            # Class by class, or a column of zeros would pass for a label that is nearly all zeros.
            sizes = np.bincount(classes)
            if (np.bincount(classes, same[both])[sizes > 0] / sizes[sizes > 0]).mean() >= 0.9:
                return True
        values = pd.factorize(cells)[0] if numbers is None else numbers
        # The gaps alone can give a class away, as a date of closing does for closed accounts.
        return _follows_from(classes, values[both]) or (
            not given.all() and _follows_from(self.classes[self.labelled], given[self.labelled])
        )


def _in_one_order(a: Floats, b: Floats) -> bool:
    """Such as a price and its logarithm."""
    steps = np.sign(np.diff(b[np.argsort(a)])) * np.sign(np.diff(np.sort(a)))
    return bool(abs(steps.sum()) >= 0.99 * (len(np.unique(a)) - 1) > 5)


def _follows_from(classes: Ints, values: Ints | Floats | Bools) -> bool:
    """Whether the values vary between classes only, with rows enough to rule out chance."""
    of_class = np.empty(classes.max() + 1, values.dtype)
    of_class[classes] = values
    if (values != of_class[classes]).any() or len(classes) < len(np.unique(classes)) + 2:
        return False
    return bool(len(values) - np.unique_counts(values).counts.max() > 1)
