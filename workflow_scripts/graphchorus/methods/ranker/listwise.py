"""Learning to order each query's candidates: a linear start and trees, under a softmax loss."""

from collections.abc import Mapping
from typing import Any, NamedTuple, Self

import numpy as np

from graphchorus.common.arrays import Arrays, Bools, Floats, Ints
from graphchorus.methods.boosting import fit_trees, raw_scores

RIDGE, ITERATIONS, MOST_LINEAR_ROWS = 10, 40, 300_000
FOCUS = 0.4
"""An answer's loss is (1 − p^FOCUS) / FOCUS, which near 0 is −log p. A hopeless one counts less."""
BOOSTING = {"max_bin": 63, "feature_fraction": 0.25, "lambda_l2": 20, "min_data_in_leaf": 50}


class Lists(NamedTuple):
    """Candidates, sorted by their list."""

    x: Floats
    owners: Ints
    linked: Bools
    offsets: Floats
    """The log of how many candidates each stands for."""

    def only(self, rows: Bools) -> Self:
        return type(self)._make(each[rows] for each in self)


def softmax_loss(lists: Lists, scores: Floats) -> tuple[float, Floats, Floats]:
    """Each answer competes with its list's other candidates that are no answers.

    Returns the loss, its gradient and a bound on its curvature.
    """
    _, owners, linked, offsets = lists
    odds, own = np.exp((scores + offsets).clip(-40, 40), dtype=float), owners[linked]
    totals = odds[linked] + np.bincount(owners, odds * ~linked)[own]
    chances = odds[linked] / totals
    weights, size = chances**FOCUS, owners[-1] + 1
    first, second = (np.bincount(own, weights / totals**k, size)[owners] for k in (1, 2))
    slope, curve = odds * first, odds * (first - odds * second)
    slope[linked], curve[linked] = weights * (chances - 1), weights * chances * (1 - chances)
    return float((1 - weights).sum() / FOCUS), slope, curve.clip(1e-9)


def fit_listwise(
    lists: Lists, linear: Ints, boosting: Mapping[str, Any], rounds: int, rng: np.random.Generator
) -> Arrays:
    """The `linear` columns make the start. Its `gains` are the loss that each column saves."""
    some = lists.only(
        (rng.random(lists.owners[-1] + 1) * len(lists.x) < MOST_LINEAR_ROWS)[lists.owners]
    )
    model, gains = _fit_linear(some._replace(x=some.x[:, linear]))
    model["linear"] = linear

    def objective(scores: Floats, _: object) -> tuple[Floats, Floats]:
        return softmax_loss(lists, scores)[1:]

    settings = {**BOOSTING, **boosting, "objective": objective, "feature_pre_filter": False}
    trees = fit_trees(settings, rounds, rng, (lists.x, lists.linked), start=_start(model, lists.x))
    saved = np.bincount(trees["columns"], trees["split_gains"], lists.x.shape[1]) / 2
    saved = saved / lists.linked.sum()
    saved[linear] += gains
    return {**trees, **model, "gains": saved}


def listwise_scores(model: Arrays, x: Floats) -> Floats:
    return _start(model, x) + raw_scores(model, x)


def log_shares(scores: Floats, owners: Ints) -> Floats:
    """The log of the softmax within each list."""
    first = np.diff(owners, prepend=-1) != 0
    starts, places = np.flatnonzero(first), first.cumsum() - 1
    shifted = scores - np.maximum.reduceat(scores, starts)[places]
    return np.asarray(shifted - np.log(np.bincount(places, np.exp(shifted)))[places])


def _start(model: Arrays, x: Floats) -> Floats:
    # A matrix product would round a row by its place in the batch.
    z = np.ascontiguousarray(np.arcsinh(x[:, model["linear"]] / model["units"]))
    return np.asarray((z * model["slopes"]).sum(axis=1) - model["centre"])


def _fit_linear(lists: Lists) -> tuple[dict[str, Any], Floats]:
    from scipy.optimize import minimize

    x = lists.x
    sizes = (np.abs(column[column != 0]) for column in x[:: len(x) // 20_000 + 1].T)
    # A column that can be negative is on a logarithmic scale already.
    units = np.array([max(np.median(own), 1e-12) if len(own) else 1 for own in sizes], "f4")
    units[(x < 0).any(axis=0)] *= 10
    z = np.arcsinh(x / units)
    means, deviations = z.mean(axis=0, dtype=float), z.std(axis=0, dtype=float) + 1e-4
    z, count = (z - means.astype("f4")) / deviations.astype("f4"), max(lists.linked.sum(), 1)

    def penalised(w: Floats) -> tuple[float, Floats]:
        loss, slope, _ = softmax_loss(lists, z @ w.astype(np.float32))
        return float(loss + RIDGE * w @ w / 2) / count, (slope.astype("f4") @ z + RIDGE * w) / count

    flat = np.zeros(len(units))
    found = minimize(penalised, flat, jac=True, method="L-BFGS-B", options={"maxiter": ITERATIONS})
    slopes, shares = found.x / deviations, np.abs(found.x) / (np.abs(found.x).sum() or 1)
    model = {
        "units": units,
        "slopes": slopes.astype("f4"),
        "centre": np.array(slopes @ means, "f4"),
    }
    return model, shares * max(penalised(flat)[0] - found.fun, 0)
