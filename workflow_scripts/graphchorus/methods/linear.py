"""Fitting logits to known classes by penalised likelihood, for one label a node or several."""

from collections.abc import Callable

import numpy as np
from scipy import sparse
from scipy.special import expit, softmax

from graphchorus.common.arrays import Bools, Floats


def probabilities(logits: Floats, multi_label: bool) -> Floats:
    return np.asarray(expit(logits) if multi_label else softmax(logits, axis=-1))


def losses(logits: Floats, truth: Bools, multi_label: bool) -> Floats:
    """Each row's cross-entropy. Its gradient by the logits is `probabilities` − `truth`."""
    if multi_label:
        total = (np.maximum(logits, 0) + np.log1p(np.exp(-np.abs(logits)))).sum(axis=-1)
    else:
        top = logits.max(axis=-1)
        total = top + np.log(np.exp(logits - top[..., None]).sum(axis=-1))
    return np.asarray(total - (truth * logits).sum(axis=-1))


def ridge(x: Floats | sparse.csr_array, y: Floats, penalty: float) -> Floats:
    """The weights that minimise ‖X w + b − y‖² + penalty × ‖w‖², and then the intercept b."""
    from sklearn.linear_model import Ridge

    model = Ridge(penalty).fit(x, y)
    return np.append(model.coef_, model.intercept_)


def descend(
    objective: Callable[[Floats], tuple[float, Floats]], start: Floats, lowest: Floats | None = None
) -> Floats:
    """The minimum of a convex function, which returns its value and its gradient."""
    from scipy.optimize import minimize

    bounds = None if lowest is None else [(bound, None) for bound in lowest]
    options = {"maxiter": 200, "ftol": 1e-7}
    found = minimize(objective, start, jac=True, method="L-BFGS-B", bounds=bounds, options=options)
    return np.asarray(found.x)
