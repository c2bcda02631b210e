"""Boosted trees as plain arrays, which are saved without pickles and score without scikit-learn."""

from typing import Any

import numpy as np

from graphchorus.common.arrays import Arrays, Floats
from graphchorus.kernels.trees import sum_of_leaves

_KERNEL_ARGUMENTS = ("roots", "depths", "columns", "thresholds", "children", "values")


def tree_arrays(fitted: Any) -> Arrays:
    """The nodes of a binary `HistGradientBoostingClassifier`, which has no public way to them."""
    trees = [predictor.nodes for (predictor,) in fitted._predictors]
    nodes, sizes = np.concatenate(trees), [len(tree) for tree in trees]
    roots = np.cumsum(sizes) - sizes
    children = np.column_stack([nodes["left"], nodes["right"]]) + np.repeat(roots, sizes)[:, None]
    leaves = np.flatnonzero(nodes["is_leaf"])
    children[leaves] = leaves[:, None]
    return {
        "baseline": fitted._baseline_prediction.reshape(()),
        "roots": roots,
        "depths": np.array([tree["depth"].max() for tree in trees], np.int64),
        "columns": nodes["feature_idx"].astype(np.uint32),
        "thresholds": nodes["num_threshold"].copy(),
        "children": children.astype(np.uint32),
        "values": nodes["value"].copy(),
    }


def log_odds(trees: Arrays, x: Floats) -> Floats:
    """What the classifier's `decision_function` gives for finite `x`."""
    return sum_of_leaves(x, *(trees[name] for name in _KERNEL_ARGUMENTS)) + trees["baseline"]
