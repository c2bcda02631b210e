"""GAT's attention over a CSR matrix's entries: αᵢⱼ = softmaxⱼ LeakyReLU(ownᵢ + neighbourⱼ).

Indices are unsigned, so numba wraps none around.
"""

import numpy as np

from graphchorus.common.arrays import Floats, Ints
from graphchorus.kernels.jit import kernel


def row_softmax(
    starts: Ints, columns: Ints, own: Floats, neighbour: Floats, slope: float
) -> Floats:
    """α for each entry. `slope` is LeakyReLU's, from 0 to 1."""
    alpha = np.empty(len(columns), np.float32)
    _logits_below_peak(starts, columns, own, neighbour, np.float32(slope), alpha)
    np.exp(alpha, out=alpha)  # NumPy's is vectorised, and numba's is not.
    _normalise(starts, alpha)
    return alpha


@kernel(fastmath={"nnan", "nsz"})
def _logits_below_peak(
    starts: Ints, columns: Ints, own: Floats, neighbour: Floats, slope: np.float32, logits: Floats
) -> None:
    for row in range(len(own)):
        peak, mine = np.float32(-np.inf), own[row]
        for k in range(starts[row], starts[row + 1]):
            x = mine + neighbour[columns[k]]
            logits[k] = logit = max(x, slope * x)
            peak = max(peak, logit)
        for k in range(starts[row], starts[row + 1]):
            logits[k] -= peak


@kernel(fastmath={"reassoc"}, error_model="numpy")
def _normalise(starts: Ints, weights: Floats) -> None:
    for row in range(len(starts) - 1):
        total = np.float32(0)
        for k in range(starts[row], starts[row + 1]):
            total += weights[k]
        for k in range(starts[row], starts[row + 1]):
            weights[k] /= total


@kernel(fastmath={"reassoc"})
def row_softmax_gradients(
    starts: Ints,
    columns: Ints,
    own: Floats,
    neighbour: Floats,
    slope: float,
    alpha: Floats,
    dalpha: Floats,
) -> tuple[Floats, Floats]:
    """∂own and ∂neighbour. A logit's gradient is αᵢⱼ (∂αᵢⱼ − Σₖ αᵢₖ ∂αᵢₖ)."""
    down, dneighbour = np.zeros_like(own), np.zeros_like(neighbour)
    slopes = np.array([slope, 1], np.float32)
    for row in range(len(own)):
        mean = total = np.float32(0)
        for k in range(starts[row], starts[row + 1]):
            mean += alpha[k] * dalpha[k]
        for k in range(starts[row], starts[row + 1]):
            rising = np.uintp(own[row] + neighbour[columns[k]] > 0)
            dx = slopes[rising] * alpha[k] * (dalpha[k] - mean)
            dneighbour[columns[k]] += dx
            total += dx
        down[row] = total
    return down, dneighbour
