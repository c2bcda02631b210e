"""Problems with known answers, on which any method can be tried in any role that it plays."""

from copy import copy
from dataclasses import replace
from functools import cache

import numpy as np
from scipy import sparse
from sklearn.metrics import roc_auc_score

from graphchorus.evaluation.labels import label_estimate
from graphchorus.graph.graph import Graph
from graphchorus.graph.labels import KnownLabels, Labelled
from graphchorus.methods.base import Classifier, LinkScorer
from graphchorus.methods.discovery import method_class, method_modules
from graphchorus.tasks.links.splits import RandomLinks
from tests.graphs import as_graph, community_graph, random_graph
from tests.running import Fits

N_CLASSES = 4


def methods_playing(role):
    return [name for name in method_modules() if method_class(name).plays(role)]


METHODS_IN_ROLES = [(m, role) for role in (LinkScorer, Classifier) for m in methods_playing(role)]


def shortened(**limits):
    """Variants of all methods, with these parameters lowered to their limits."""
    return {
        name: {
            key: min(field.default or limits[key], limits[key])
            for key, field in method_class(name).model_fields.items()
            if key in limits
        }
        for name in method_modules()
    }


class Trial:
    """A share of one graph's links held out; and apart from that, half of its labels."""

    def __init__(self, graph, classes, held_out, numbering=None):
        rng = np.random.default_rng(1)
        view = RandomLinks(test=held_out, valid=0).split(as_graph(graph), rng)["test"]
        parts = np.split(rng.permutation(len(classes)), [len(classes) // 3, len(classes) // 2])
        membership = np.eye(N_CLASSES, dtype=bool)[classes]

        new = np.arange(graph.n_nodes) if numbering is None else numbering
        self.whole, self.visible = (renumbered(each, new) for each in (graph, view.visible))
        pairs = new[np.concatenate([view.positives, view.negatives])]
        self.pairs = rng.permutation(np.sort(pairs, axis=1))
        train, valid, self.test = (Labelled(new[nodes], membership[nodes]) for nodes in parts)
        self.known = KnownLabels(train, valid)
        self.restart()

    def restart(self, seed=0):
        """Forget every fit. Until then, methods share their members' results."""
        self.links, self.nodes = Fits(self.visible, seed), Fits(self.whole, seed, self.known)

    def reseeded(self, seed):
        trial = copy(self)
        trial.restart(seed)
        return trial

    def scores(self, spec):
        if isinstance(spec.method, LinkScorer):
            return self.links.score(spec, self.pairs)
        return self.nodes.run(spec)["scores"]

    def auc(self, spec):
        scores = self.scores(spec)
        if isinstance(spec.method, LinkScorer):
            return roc_auc_score(self.whole.has_edges(self.pairs), scores)
        return label_estimate("auc", self.test.membership, scores[self.test.nodes], None).value


def renumbered(graph, new):
    features = None if graph.features is None else graph.features[np.argsort(new)]
    return Graph.from_pairs(graph.n_nodes, new[graph.edges], features=features)


def with_words(graph, classes):
    """Bag-of-words features that hint at the classes."""
    topic = np.arange(60) % N_CLASSES == classes[:, None]
    words = np.random.default_rng(2).random(topic.shape) < np.where(topic, 0.15, 0.08)
    return replace(graph, features=sparse.csr_array(words.astype(np.float32)))


@cache
def noise():
    """Nothing can be learned here."""
    words, classes = np.random.default_rng(3).integers(N_CLASSES, size=(2, 1000))
    return Trial(with_words(random_graph(1000, 4000), words), classes, held_out=0.5)


@cache
def communities(shuffled=False):
    """Numbered along its communities unless `shuffled`, and sparse enough for many ties."""
    graph, classes = community_graph(800, 20, inside=0.2, across=0.0005)
    classes = classes * N_CLASSES // 20
    numbering = np.random.default_rng(4).permutation(800) if shuffled else None
    return Trial(with_words(graph, classes), classes, held_out=0.5, numbering=numbering)


@cache
def roles():
    """No communities: a node's class is its rank, and nodes link to those of their own rank."""
    rng = np.random.default_rng(5)
    classes = rng.integers(N_CLASSES, size=400)
    u, v = np.triu_indices(400, 1)
    chance = np.where(classes[u] == classes[v], 0.02 * 2.0 ** classes[u], 0.001)
    graph = Graph.from_pairs(400, np.column_stack([u, v])[rng.random(len(u)) < chance])
    return Trial(graph, classes, held_out=0.2)


@cache
def useless_columns():
    graph, classes = community_graph()
    age_and_salary = np.random.default_rng(7).normal([40, 5e4], [10, 1e4], (len(classes), 2))
    features = sparse.csr_array(age_and_salary.astype(np.float32))
    return Trial(replace(graph, features=features), classes, held_out=0.1)


def untidy(unit=1):
    """Small, weighted and featureless, in several pieces, with its last nodes isolated."""
    linked = random_graph(36, 70, weighted=True)
    pairs, weights = np.vstack([linked.edges, [36, 37]]), np.append(linked.weights, 1)
    trial = Trial(Graph.from_pairs(40, pairs), np.arange(40) % N_CLASSES, held_out=0.1)
    trial.whole = trial.visible = Graph.from_pairs(40, pairs, unit * weights)
    trial.pairs = np.random.default_rng(6).permutation(np.column_stack(np.triu_indices(40, 1)))
    trial.restart()
    return trial
