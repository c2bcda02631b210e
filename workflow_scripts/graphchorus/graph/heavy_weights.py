"""Compressing heavy-tailed weights, under which most nodes would hardly be drawn or heard."""

from dataclasses import replace

import numpy as np

from graphchorus.common.arrays import Floats
from graphchorus.graph.graph import Graph

HEAVY_BELOW, COMPRESSED_TO = 0.5, 0.8
"""The evenness under which weights are compressed, and that which they then reach."""


def compressed(graph: Graph) -> Graph:
    """The graph with min(w, cap)^γ for each weight w, or itself if its weights are ordinary.

    The cap is the 99th percentile, so that a few outliers do not flatten all other weights.
    γ is the greatest power up to 1 that leaves them even enough. A newer graph gets its origin's.
    """
    if not graph.compress_weights or not (rule := _cap_and_power(graph.origin or graph)):
        return graph
    return replace(graph, weights=np.minimum(graph.weights, rule[0]) ** rule[1])


def _cap_and_power(graph: Graph) -> tuple[float, float] | None:
    if not graph.weighted:
        return None
    ends = graph.edges.ravel()
    counts = np.bincount(ends)

    def evenness(weights: Floats) -> float:
        """Kish's effective sample size of the linked nodes' mean weights, as a share of them."""
        sums = np.bincount(ends, np.repeat(weights / weights.max(), 2))
        means = sums[counts > 0] / counts[counts > 0]
        return float(means.mean() ** 2 / (means**2).mean())

    if evenness(graph.weights) >= HEAVY_BELOW:
        return None
    weights = np.minimum(graph.weights, cap := np.quantile(graph.weights, 0.99, method="lower"))
    if evenness(weights) >= COMPRESSED_TO:
        return float(cap), 1
    from scipy.optimize import brentq

    return float(cap), brentq(lambda power: evenness(weights**power) - COMPRESSED_TO, 0, 1)
