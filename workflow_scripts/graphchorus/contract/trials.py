"""Problems with known answers, on which any method can be tried in any role that it plays."""

from copy import copy
from dataclasses import replace
from functools import cache
from typing import Any, Self

import numpy as np
from scipy import sparse

from graphchorus.common.arrays import Floats, Ints
from graphchorus.evaluation.labels import label_estimate
from graphchorus.graph.graph import Graph
from graphchorus.graph.labels import KnownLabels, Labelled
from graphchorus.methods.base import LinkScorer, Regressor
from graphchorus.methods.registry import MethodSpec
from graphchorus.steps.fits import Fits
from graphchorus.tasks.links.splits import RandomLinks

N_CLASSES = 4


class Trial:
    """A share of one graph's links held out; and apart from that, half of its labels."""

    def __init__(
        self, graph: Graph, classes: Ints, held_out: float, numbering: Ints | None = None
    ) -> None:
        rng = np.random.default_rng(1)
        view = RandomLinks(test=held_out, valid=0).split(graph, rng)["test"]
        parts = np.split(rng.permutation(len(classes)), [len(classes) // 3, len(classes) // 2])
        membership = np.eye(N_CLASSES, dtype=bool)[classes]

        new = np.arange(graph.n_nodes) if numbering is None else numbering
        self.whole, self.visible = (g.subgraph(np.argsort(new)) for g in (graph, view.visible))
        pairs = new[np.concatenate([view.positives, view.negatives])]
        self.pairs = rng.permutation(np.sort(pairs, axis=1))
        train, valid, self.test = (Labelled(new[nodes], membership[nodes]) for nodes in parts)
        self.known = KnownLabels(train, valid)
        self.known_values = KnownLabels(_numbered(train), _numbered(valid))
        self.restart()

    def restart(self, seed: int = 0) -> None:
        """Forget every fit. Until then, methods share their members' results."""
        self.links, self.nodes = Fits(self.visible, seed), Fits(self.whole, seed, self.known)
        self.values = Fits(self.whole, seed, self.known_values)

    def labels_for(self, spec: MethodSpec) -> KnownLabels:
        return self.known_values if isinstance(spec.method, Regressor) else self.known

    def fits_for(self, spec: MethodSpec) -> Fits:
        if isinstance(spec.method, LinkScorer):
            return self.links
        return self.values if isinstance(spec.method, Regressor) else self.nodes

    def reseeded(self, seed: int) -> Self:
        trial = copy(self)
        trial.restart(seed)
        return trial

    def scores(self, spec: MethodSpec) -> Floats:
        if isinstance(spec.method, LinkScorer):
            return self.links.score(spec, self.pairs)
        return self.fits_for(spec).run(spec)["scores"]

    def auc(self, spec: MethodSpec, scores: Floats | None = None) -> float:
        scores = self.scores(spec) if scores is None else scores
        if isinstance(spec.method, LinkScorer):
            from sklearn.metrics import roc_auc_score

            return float(roc_auc_score(self.whole.has_edges(self.pairs), scores))
        return auc_of(self.test, scores)

    def carried_scores(self, spec: MethodSpec, order: Ints) -> Floats:
        """On the same graph with its nodes in this order, and then in the old order again."""
        links, new = isinstance(spec.method, LinkScorer), np.argsort(order)
        graph, known = self.visible if links else self.whole, self.labels_for(spec)
        newer = replace(graph.subgraph(order), origin=graph, origin_nodes=order)
        known = KnownLabels(known.train.renumbered(new), known.valid.renumbered(new))
        carried = self.fits_for(spec).fitted(spec).carried(newer, known, "cpu", {})
        if links:
            return carried.score(newer, new[self.pairs], "cpu")["scores"]
        return np.asarray(carried.arrays["scores"][new])


def auc_of(truth: Labelled, scores: Floats) -> float:
    """One column of scores is a regressor's, and should put the upper classes first."""
    ties, membership = np.random.default_rng(0), truth.membership
    if scores.shape[1] == 1:
        membership = _numbered(truth).membership > 0
    return float(
        label_estimate("auc", membership, scores[truth.nodes], ties, scores.shape[1] == 1).value
    )


def _numbered(labels: Labelled) -> Labelled:
    """Each class's number, standardised."""
    numbers = np.arange(N_CLASSES, dtype=np.float32)
    values: Any = ((numbers - numbers.mean()) / numbers.std())[labels.classes, None]
    return Labelled(labels.nodes, values)


def random_graph(n_nodes: int, n_edges: int, weighted: bool = False) -> Graph:
    rng = np.random.default_rng(0)
    pairs = np.column_stack(np.triu_indices(n_nodes, 1))
    weights = rng.uniform(0.2, 5, n_edges) if weighted else None
    return Graph.from_pairs(n_nodes, rng.choice(pairs, n_edges, replace=False), weights)


def with_words(graph: Graph, classes: Ints) -> Graph:
    """Bag-of-words features that hint at the classes."""
    topic = np.arange(60) % N_CLASSES == classes[:, None]
    words = np.random.default_rng(2).random(topic.shape) < np.where(topic, 0.15, 0.08)
    return replace(graph, features=sparse.csr_array(words.astype(np.float32)))


@cache
def noise() -> Trial:
    """Nothing can be learned here."""
    words, classes = np.random.default_rng(3).integers(N_CLASSES, size=(2, 1000))
    return Trial(with_words(random_graph(1000, 4000), words), classes, held_out=0.5)


@cache
def communities(shuffled: bool = False) -> Trial:
    """Numbered along its communities unless `shuffled`, and sparse enough for many ties."""
    community, (u, v) = np.arange(800) // 40, np.triu_indices(800, 1)
    chances = np.where(community[u] == community[v], 0.2, 0.0005)
    linked = np.random.default_rng(0).random(len(u)) < chances
    graph, classes = Graph.from_pairs(800, np.column_stack([u, v])[linked]), community // 5
    numbering = np.random.default_rng(4).permutation(800) if shuffled else None
    return Trial(with_words(graph, classes), classes, held_out=0.5, numbering=numbering)


def untidy(unit: float = 1) -> Trial:
    """Small, weighted and featureless, in several pieces, with its last nodes isolated."""
    linked = random_graph(36, 70, weighted=True)
    pairs, weights = np.vstack([linked.edges, [36, 37]]), np.append(linked.weights, 1)
    trial = Trial(Graph.from_pairs(40, pairs), np.arange(40) % N_CLASSES, held_out=0.1)
    trial.whole = trial.visible = Graph.from_pairs(40, pairs, unit * weights)
    trial.pairs = np.random.default_rng(6).permutation(np.column_stack(np.triu_indices(40, 1)))
    trial.restart()
    return trial
