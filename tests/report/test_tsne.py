import numpy as np
import pytest
from graphchorus.report.tsne import neighbour_chances, tsne
from scipy.spatial.distance import cdist


def test_each_points_neighbours_have_the_perplexity_asked_for():
    points = np.random.default_rng(0).normal(size=(50, 8))
    p = neighbour_chances(cdist(points, points, "cosine"), 10)
    assert np.exp(-(p * np.log(p + np.eye(50))).sum(axis=1)) == pytest.approx(10, rel=0.01)


def test_the_map_keeps_clusters_together_and_survives_equal_vectors():
    rng, cluster = np.random.default_rng(0), np.arange(120) % 6
    points = tsne(rng.normal(size=(6, 32))[cluster] + 0.7 * rng.normal(size=(120, 32)))
    nearest = cdist(points, points).argsort(axis=1)[:, 1:6]
    assert np.mean(cluster[nearest] == cluster[:, None]) > 0.95
    assert np.isfinite(tsne(np.ones((12, 4)))).all()
