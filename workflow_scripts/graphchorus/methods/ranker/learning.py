"""The ranker's model: a smooth linear start, and boosted trees on what that leaves.

Trees alone cannot order pairs beyond their last threshold, which is where the top of a list lies.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np
from scipy.special import expit

from graphchorus.common.arrays import Arrays, Bools, Floats
from graphchorus.methods.boosting import fit_trees, raw_scores

RIDGE, NEWTON_STEPS, MOST_LINEAR_ROWS = 100, 12, 200_000
RIDGE_PER_LINK = 0.4
BOOSTING = {
    "objective": "binary",
    "max_bin": 63,
    "feature_fraction": 0.25,
    "lambda_l2": 75,
    "min_data_in_leaf": 80,
}


def fit_ranker(
    x: Floats,
    linked: Bools,
    offsets: Floats,
    boosting: Mapping[str, Any],
    rounds: int,
    rng: np.random.Generator,
    drifting: bool = False,
) -> Arrays:
    """A model of the log-odds of a link, less the `offsets`, from pairs × features.

    Its `gains` are the log-loss that each feature saves, for each link. Where habits are
    `drifting`, more examples must not buy finer weights, so the ridge grows with them.
    """
    rows = np.sort(rng.permutation(len(x))[:MOST_LINEAR_ROWS])
    ridge = max(RIDGE, drifting * RIDGE_PER_LINK * linked[rows].sum())
    model = _fit_linear(x[rows], linked[rows], offsets[rows], ridge)
    start = offsets + _linear(model, x)
    trees = fit_trees({**BOOSTING, **boosting}, rounds, rng, (x, linked), start=start)
    # LightGBM's gain is twice the loss that a split saves.
    of_trees = np.bincount(trees["columns"], trees["split_gains"], x.shape[1]) / 2
    return {**trees, **model, "gains": model["gains"] + of_trees / max(linked.sum(), 1)}


def ranker_scores(model: Arrays, x: Floats) -> Floats:
    return _linear(model, x) + raw_scores(model, x)


def _linear(model: Arrays, x: Floats) -> Floats:
    # A matrix product would round a row by its place in the batch.
    total = np.full(len(x), model["intercept"], np.float32)
    for column, unit, slope in zip(x.T, model["units"], model["slopes"], strict=True):
        total += slope * np.arcsinh(column / unit)
    return total


def _fit_linear(x: Floats, linked: Bools, offsets: Floats, ridge: float) -> dict[str, Any]:
    """Ridge logistic regression on the features' standardised logarithms, or near enough."""
    sizes = (np.abs(column[column != 0]) for column in x[:: len(x) // 20_000 + 1].T)
    units = np.array([max(np.median(own) / 2, 1e-12) if len(own) else 1 for own in sizes], "f4")
    z = np.arcsinh(x / units)
    means, deviations = z.mean(axis=0, dtype=float), z.std(axis=0, dtype=float) + 1e-4
    z = np.column_stack([(z - means.astype("f4")) / deviations.astype("f4"), np.ones(len(z), "f4")])
    flat, flat_loss = _newton(z[:, -1:], linked, offsets, np.zeros(1), ridge)
    w, loss = _newton(z, linked, offsets, np.append(np.zeros(len(units)), flat), ridge)
    shares = np.abs(w[:-1]) / (np.abs(w[:-1]).sum() or 1)
    return {
        "units": units,
        "slopes": (w[:-1] / deviations).astype(np.float32),
        "intercept": np.array(w[-1] - w[:-1] @ (means / deviations), np.float32),
        "gains": shares * max(flat_loss - loss, 0) / max(linked.sum(), 1),
    }


def _newton(
    z: Floats, linked: Bools, offsets: Floats, w: Floats, penalty: float
) -> tuple[Floats, float]:
    """The weights and their loss. The last is the intercept, which is hardly penalised."""
    ridge = np.append(np.full(len(w) - 1, penalty), 1e-3)

    def loss_of(w: Floats) -> tuple[float, Floats]:
        odds = z @ w.astype(np.float32) + offsets
        return np.logaddexp(0, odds).sum() - odds @ linked + ridge @ w**2 / 2, expit(odds)

    loss, chances = loss_of(w)
    for _ in range(NEWTON_STEPS):
        weighted = z * np.sqrt(chances * (1 - chances), dtype=np.float32)[:, None]
        slope = (chances - linked).astype(np.float32) @ z + ridge * w
        step = np.linalg.solve(weighted.T @ weighted + np.diag(ridge), slope)
        if slope @ step < 1e-4 * loss:
            break
        while (tried := loss_of(w - step))[0] > loss and np.abs(step).max() > 1e-6:
            step /= 2
        w, (loss, chances) = w - step, tried
    return w, loss
