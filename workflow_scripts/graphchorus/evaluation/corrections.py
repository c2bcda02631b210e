"""What an ensemble changes in the verdicts on which all of its members agree."""

from collections.abc import Sequence

import numpy as np

from graphchorus.common.arrays import Bools
from graphchorus.evaluation.estimates import Estimate, mean


def corrections(metric: str, truth: Bools, predicted: Bools, members: Sequence[Bools]) -> Estimate:
    """`corrected` is the share of the nodes that the method gets right, though no member does.

    `net_corrected` subtracts those that it gets wrong, though every member is right. Both are 0 for
    a method without members.
    """
    if not members:
        return mean(np.zeros(len(truth)))

    def right(predicted: Bools) -> Bools:
        predicted = np.pad(predicted, [(0, 0), (0, truth.shape[1] - predicted.shape[1])])
        return np.asarray((predicted == truth).all(axis=1))

    own, theirs = right(predicted), np.array([right(member) for member in members])
    corrected, spoiled = own & ~theirs.any(axis=0), ~own & theirs.all(axis=0)
    return mean(corrected - 1.0 * spoiled if metric == "net_corrected" else corrected)
