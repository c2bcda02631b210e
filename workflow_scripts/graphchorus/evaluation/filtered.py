"""Filtered ranking (Bordes et al., 2013): an answer competes with all nodes but other answers."""

import numpy as np

from graphchorus.common.arrays import Floats, Ints
from graphchorus.evaluation.names import cutoff


def filtered_ranks(table: Floats, asked: tuple[Ints, Ints], true: tuple[Ints, Ints]) -> Floats:
    """The rank of each `asked` cell in its row, without the `true` cells. Ties share ranks."""
    own, rivals = table[asked], table.copy()
    rivals[true] = rivals[asked] = np.nan
    rows = zip(asked[0], own, strict=True)
    above = [np.count_nonzero(rivals[k] > x) + np.count_nonzero(rivals[k] >= x) for k, x in rows]
    return 1 + np.array(above) / 2


def merits(metric: str, ranks: Floats) -> Floats:
    return 1 / ranks if metric == "filtered_mrr" else (ranks <= cutoff(metric)).astype(float)


def merits_by_chance(metric: str, rivals: Ints) -> Floats:
    """The expectation, where each answer has so many rivals."""
    from scipy.special import digamma

    if metric == "filtered_mrr":
        return np.asarray((digamma(rivals + 2) + np.euler_gamma) / (rivals + 1))
    return np.asarray(np.minimum(cutoff(metric) / (rivals + 1), 1))
