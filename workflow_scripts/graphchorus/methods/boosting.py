"""Gradient-boosted trees: LightGBM fits them, and plain arrays hold and score them.

The arrays are safe to store, and the kernel scores them several times as fast as LightGBM does.
"""

from collections.abc import Iterator, Mapping
from typing import Any, TypeAlias

import numpy as np

from graphchorus.common.arrays import Arrays, Bools, Floats
from graphchorus.kernels.trees import sum_of_leaves

PATIENCE = 30
"""Rounds without a lower validation loss. Where only an interaction tells, the loss idles first."""
FIXED = {
    # OpenMP's threads hang after a fork, and crash beside those of torch on macOS.
    "num_threads": 1,
    "deterministic": True,
    # Otherwise LightGBM times both layouts and takes the faster, which rounds differently.
    "force_col_wise": True,
    "use_missing": False,
    "verbosity": -1,
}
_KERNEL_ARGUMENTS = ("roots", "depths", "columns", "thresholds", "children", "values")

Examples: TypeAlias = tuple[Floats, Bools | Floats]
"""Rows × features, and each row's target."""


def fit_trees(
    parameters: Mapping[str, Any],
    rounds: int,
    rng: np.random.Generator,
    train: Examples,
    valid: Examples | None = None,
    start: Floats | None = None,
) -> Arrays:
    """With `valid`, only the trees up to its lowest loss are kept. The trees add to `start`."""
    import lightgbm

    booster = lightgbm.train(
        {**parameters, **FIXED, "seed": int(rng.integers(2**31))},
        lightgbm.Dataset(*train, init_score=start),
        rounds,
        valid_sets=[lightgbm.Dataset(*valid)] if valid else [],
        callbacks=[lightgbm.early_stopping(PATIENCE, verbose=False)] if valid else [],
        # Spares it reading its own text back, on all threads.
        keep_training_booster=True,
    )
    return tree_arrays(booster.dump_model())


def tree_arrays(dump: Mapping[str, Any]) -> Arrays:
    """The nodes of all the trees in LightGBM's `dump_model`, numbered in one sequence."""
    trees = [list(_nodes(tree["tree_structure"], 0)) for tree in dump["tree_info"]]
    nodes = [node for tree in trees for node, _ in tree]
    numbers = {id(node): k for k, node in enumerate(nodes)}
    sides = ("left_child", "right_child")
    children = [[numbers[id(node.get(side, node))] for side in sides] for node in nodes]
    return {
        "roots": np.array([numbers[id(tree[0][0])] for tree in trees]),
        "depths": np.array([max(depth for _, depth in tree) for tree in trees]),
        "columns": np.array([node.get("split_feature", 0) for node in nodes], np.uint32),
        "thresholds": np.array([node.get("threshold", 0) for node in nodes], np.float64),
        "children": np.array(children, np.uint32),
        "split_gains": np.array([node.get("split_gain", 0) for node in nodes], np.float32),
        "values": np.array([node.get("leaf_value", 0) for node in nodes], np.float64),
    }


def raw_scores(trees: Arrays, x: Floats) -> Floats:
    """Each row's sum over the trees, which is the log-odds under the `binary` objective."""
    return sum_of_leaves(x, *(trees[name] for name in _KERNEL_ARGUMENTS))


def _nodes(node: Mapping[str, Any], depth: int) -> Iterator[tuple[Mapping[str, Any], int]]:
    yield node, depth
    if "left_child" in node:
        yield from _nodes(node["left_child"], depth + 1)
        yield from _nodes(node["right_child"], depth + 1)
