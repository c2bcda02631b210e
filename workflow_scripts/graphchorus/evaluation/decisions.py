"""From class scores to classes. Chance breaks ties, never the order of the classes."""

import numpy as np

from graphchorus.arrays import Bools, Floats, Ints


def decide(scores: Floats, multi_label: bool, rng: np.random.Generator) -> Bools:
    """Each row's best class and, if it can have several, all that are likelier than not."""
    return best_classes(scores, np.ones(len(scores), int), rng) | (multi_label & (scores > 0.5))


def best_classes(scores: Floats, counts: Ints, rng: np.random.Generator) -> Bools:
    places = np.lexsort([rng.random(scores.shape), -scores]).argsort(axis=1)
    return np.asarray(places < counts[:, None])
