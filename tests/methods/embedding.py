"""Running an embedder, and reading its vectors."""

import numpy as np
from scipy.stats import mannwhitneyu

from graphchorus.methods.base import Embedder
from graphchorus.methods.registry import Registry
from graphchorus.methods.vectors import unit_rows
from graphchorus.steps.fits import Fits


def embed(graph, method, seed=0, **settings):
    spec = Registry().spec({"method": method, **settings}, Embedder, "method")
    return Fits(graph, seed).run(spec)["vectors"]


def cosines(vectors):
    """One for each pair of nodes, in the order of `np.triu_indices`."""
    z = unit_rows(vectors)
    return (z @ z.T)[np.triu_indices(len(z), 1)]


def separation(vectors, groups):
    """The chance that a pair within a group is more alike than a pair across groups."""
    u, v = np.triu_indices(len(vectors), 1)
    alike, together = cosines(vectors), groups[u] == groups[v]
    wins = mannwhitneyu(alike[together], alike[~together]).statistic
    return wins / together.sum() / (~together).sum()
