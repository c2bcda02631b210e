"""Training a neural classifier on four planted communities."""

import numpy as np

from graphchorus.graph.labels import KnownLabels
from graphchorus.methods.base import Context
from tests.graphs import community_graph

GRAPH, COMMUNITY = community_graph()
NODES = np.arange(GRAPH.n_nodes)
TRAIN, VALID, UNSEEN = NODES[::8], NODES[1::8], NODES[NODES % 8 > 1]
MEMBERSHIP = np.eye(4, dtype=bool)[COMMUNITY]


def known(train=TRAIN, valid=VALID, membership=MEMBERSHIP):
    return KnownLabels.of(membership, train, valid)


def classify(method, graph=GRAPH, labels=None, seed=0, device="cpu", **settings):
    context = Context(np.random.default_rng(seed), labels=labels or known(), device=device)
    return method.model_copy(update=settings).fit(graph, context)["scores"], context.notes


def accuracy(scores):
    return np.mean(scores[UNSEEN].argmax(axis=1) == COMMUNITY[UNSEEN])
