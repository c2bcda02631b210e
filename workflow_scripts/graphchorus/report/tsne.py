"""Exact t-SNE (van der Maaten and Hinton, 2008) for a few hundred points.

At that size it is done before scikit-learn's has been imported.
"""

import numpy as np

from graphchorus.common.arrays import Floats
from graphchorus.common.seeding import generator

STEPS, EXAGGERATED_STEPS, EXAGGERATION = 250, 60, 6


def tsne(vectors: Floats, perplexity: float = 25) -> Floats:
    """Points in the plane, whose near neighbours are those of the vectors by cosine."""
    n = len(vectors)
    unit = (vectors / np.linalg.norm(vectors, axis=1, keepdims=True)).astype(np.float32)
    given = neighbour_chances(1 - unit @ unit.T, min(perplexity, max(n / 4, 1.5)))
    p = (given + given.T) / (2 * n)
    y = generator(0, "map").normal(0, 1e-2, (n, 2)).astype(np.float32)
    velocity = np.zeros_like(y)
    for step in range(STEPS):
        squares = (y * y).sum(axis=1)
        kernel = 1 / ((1 + squares)[:, None] + squares - 2 * y @ y.T)
        np.fill_diagonal(kernel, 0)
        stress = EXAGGERATION if step < EXAGGERATED_STEPS else 1
        pull = (p - kernel / (stress * kernel.sum())) * kernel
        velocity = 0.8 * velocity - n * (pull.sum(axis=1)[:, None] * y - pull @ y)
        y += velocity
    return y


def neighbour_chances(distances: Floats, perplexity: float) -> Floats:
    """Rows pⱼ ∝ exp(−β dⱼ) over the other points, with β set so that each has that perplexity."""
    others = ~np.eye(len(distances), dtype=bool)
    gaps = (distances - distances.min(axis=1, where=others, initial=2, keepdims=True)) * others
    log_beta = np.full((len(gaps), 1), 4, np.float32)
    for halving in range(14):
        # The cap keeps clear of subnormal numbers, on which arithmetic is slow.
        energy = np.minimum(np.exp(log_beta) * gaps, 30)
        weights = np.exp(-energy) * others
        total = weights.sum(axis=1, keepdims=True)
        entropy = np.log(total) + (weights * energy).sum(axis=1, keepdims=True) / total
        log_beta += np.sign(entropy - float(np.log(perplexity))) * 5 / 2**halving
    return np.asarray(weights / total)
