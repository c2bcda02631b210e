"""The leading singular vectors of a sparse matrix, in a fixed number of passes over it."""

import numpy as np
from scipy import sparse

from graphchorus.common.arrays import Floats

NEGLIGIBLE = 1e-5
"""A direction with less than this share of the strongest one's square is float32 rounding."""


def truncated_svd(
    matrix: sparse.csr_array, rank: int, rng: np.random.Generator, passes: int = 3
) -> tuple[Floats, Floats, Floats]:
    """U, s and V, strongest first, with U diag(s) Vᵀ near `matrix` (Halko et al., 2011).

    They are float32 and always `rank` wide: zeros fill what a matrix of lower rank leaves.
    """
    matrix = matrix.astype(np.float32)
    right: Floats = rng.standard_normal((matrix.shape[1], rank), np.float32)
    for _ in range(passes):
        left, _, _ = thin_svd(matrix @ right)
        right, values, rotation = thin_svd(matrix.T @ left)
    return left @ rotation, values, right


def thin_svd(tall: Floats) -> tuple[Floats, Floats, Floats]:
    """U, s and V of a dense matrix, by its small Gram matrix, which spares a slow tall QR."""
    squares, rotation = np.linalg.eigh(tall.T @ tall)
    squares, rotation = squares[::-1], rotation[:, ::-1]
    kept = squares > NEGLIGIBLE * squares[0]
    values, rotation = np.sqrt(np.where(kept, squares, 0)), rotation * kept
    return tall @ (rotation / np.where(kept, values, 1)), values, rotation
