import numpy as np
from scipy.spatial.distance import cdist
from sklearn.datasets import load_digits
from sklearn.manifold import TSNE, trustworthiness
from sklearn.preprocessing import normalize

from graphchorus.report.figures.maps import tsne


def test_the_map_keeps_clusters_together_and_survives_equal_vectors():
    rng, cluster = np.random.default_rng(0), np.arange(120) % 6
    points = tsne(rng.normal(size=(6, 32))[cluster] + 0.7 * rng.normal(size=(120, 32)))
    nearest = cdist(points, points).argsort(axis=1)[:, 1:6]
    assert np.mean(cluster[nearest] == cluster[:, None]) > 0.95
    assert np.isfinite(tsne(np.ones((12, 4)))).all()


def test_the_map_keeps_neighbours_as_well_as_scikit_learns():
    digits = normalize(load_digits().data[:200])
    digits -= digits.mean(axis=0)
    theirs = TSNE(perplexity=25, metric="cosine", random_state=0).fit_transform(digits)
    ours, theirs = (trustworthiness(digits, x, metric="cosine") for x in (tsne(digits), theirs))
    assert ours > theirs - 0.005
