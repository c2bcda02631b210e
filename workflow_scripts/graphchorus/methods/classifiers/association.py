"""Guilt by association: learning which kinds of closeness to a class's members tell a member."""

from collections.abc import Iterator

import numpy as np
from scipy import sparse

from graphchorus.common.arrays import Arrays, Bools, Floats, Ints
from graphchorus.graph.features import own_features
from graphchorus.graph.graph import Graph
from graphchorus.graph.labels import KnownLabels, Labelled
from graphchorus.graph.size import is_large
from graphchorus.graph.stats import GraphStats
from graphchorus.methods.base import Classifier, Context
from graphchorus.methods.classifiers._costs import of_passes
from graphchorus.methods.costs import Cost, table_mb
from graphchorus.methods.linear import descend, losses, probabilities
from graphchorus.methods.propagation import product, with_entries

FOLDS, MOST_DESCRIBED, CLASSES_AT_ONCE = 10, 500, 64
"""Folds are hidden in turn, until so many classes have been described in all."""
ENOUGH_MEMBERS = 500
"""On a large graph, folds are hidden only until so many of each class have been described."""
MOST_NEGATIVES = 200_000
USUAL_SIZE = 20
PRIOR_WEIGHT, PRIOR_SPREAD = 0.1, 0.3
"""Where the members are too few to tell, every kind of closeness counts a little."""


class Association(Classifier):
    """One logistic regression for all classes, on a node's closeness to a class's known members.

    It sees the walks of 1 to 4 steps from them, the neighbours shared with them, the likeness of
    the features to their mean, and the degree. A kind of closeness may weigh more in a large class
    than in a small. It is fitted on members that are hidden a tenth at a time, so that none is
    described by its own label.
    """

    uses = frozenset({"labels", "optional features", "weights"})
    rescores = True

    borrow: bool = True
    """With several lists of members, also use a node's place in the lists that overlap this one."""

    def cost(self, stats: GraphStats) -> Cost:
        if is_large(stats):
            fewest = stats.training_share * (
                stats.sought_nodes or stats.labelled_nodes / max(stats.classes, 1)
            )
            rounds = min(_rounds(stats.classes), _enough_rounds(int(fewest)))
            return of_passes(stats, 8 * (1 + rounds), 20, features=True)
        described = stats.classes * (1 + _rounds(stats.classes))
        each = 16 * stats.edges + 150 * stats.nodes + 4 * stats.feature_entries
        held = 3 * stats.classes + 16 * min(stats.classes, CLASSES_AT_ONCE)
        return Cost.for_size(stats).plus(
            100 + table_mb(stats.nodes, held), described * each / 1.5e9
        )

    def classify(self, graph: Graph, labels: KnownLabels, context: Context) -> Floats:
        near = self._closeness(graph, labels.train)
        x, y, offsets = _examples(near, labels.train, is_large(graph), context.rng)
        closeness = np.arange(x.shape[1]) < (x.shape[1] - _Closeness.PLAIN) // 2
        centre, spread = PRIOR_WEIGHT * closeness, np.full(x.shape[1], PRIOR_SPREAD)
        spread[-1] = 10
        # Whitened columns take a tenth of the steps.
        curvature = x.T @ x * max(y.mean(), 1e-3) + np.diag(spread**-2.0)
        whiten = np.linalg.inv(np.linalg.cholesky(curvature)).T

        def objective(u: Floats) -> tuple[float, Floats]:
            weights = centre + whiten @ u
            logits, strain = x @ weights + offsets, (weights - centre) / spread
            slope = (probabilities(logits, True) - y) @ x + strain / spread
            return float(losses(logits, y, True)) + strain @ strain / 2, slope @ whiten

        context.learned["weights"] = centre + whiten @ descend(objective, np.zeros(len(centre)))
        return _scores(near, labels, context.learned)

    def reclassify(
        self, graph: Graph, labels: KnownLabels, learned: Arrays, context: Context
    ) -> Floats:
        return _scores(self._closeness(graph, labels.train), labels, learned)

    def _closeness(self, graph: Graph, train: Labelled) -> "_Closeness":
        return _Closeness(graph, self.borrow and train.positives_only)


def _scores(closeness: "_Closeness", labels: KnownLabels, learned: Arrays) -> Floats:
    train, weights = labels.train, learned["weights"].astype(np.float32)
    alone, by_size = np.split(weights[: -closeness.PLAIN], 2)
    scores = np.empty((len(closeness.degrees), labels.n_classes), np.float32)
    for classes, sizes, kinds in closeness.blocks(train.nodes, train.membership):
        of_nodes, of_classes = np.split(weights[-closeness.PLAIN :], [2])
        logits = (closeness.degrees @ of_nodes)[:, None] + of_classes[0] * sizes + of_classes[1]
        for kind, weight, change in zip(kinds, alone, by_size, strict=True):
            logits += kind * (weight + change * sizes)
        scores[:, classes] = probabilities(logits + _base_odds(sizes, len(train)), True)
    if labels.multi_label:
        return scores
    return np.asarray((scores + 1e-30) / (scores + 1e-30).sum(axis=1, keepdims=True))


def _examples(
    closeness: "_Closeness", train: Labelled, large: bool, rng: np.random.Generator
) -> tuple[Floats, Bools, Floats]:
    """Hidden members and a sample of the other nodes; and the logits that correct for it."""
    members, rounds = train.membership, _rounds(train.membership.shape[1])
    if large:
        rounds = min(rounds, _enough_rounds(members.sum(axis=0).min()))
    # An unlabelled node lacks all its classes, where a missing member is still in other lists.
    folds = rng.integers(FOLDS, size=members.shape, dtype=np.int8)
    if not train.positives_only:
        folds[:] = (rng.permutation(len(train)) % FOLDS)[:, None]
    kept = min(1, MOST_NEGATIVES * FOLDS / (rounds * members.size))
    rows, truths, offsets = [], [], []
    for fold in range(rounds):
        hidden = folds == fold
        for classes, sizes, kinds in closeness.blocks(train.nodes, members & ~hidden):
            place, column = np.nonzero(hidden[:, classes])
            truth = members[place, classes[column]]
            drawn = truth | (rng.random(len(truth)) < kept)
            nodes, column = train.nodes[place[drawn]], column[drawn]
            near, size = np.column_stack([k[nodes, column] for k in kinds]), sizes[column, None]
            rows.append(np.hstack([near, near * size, closeness.degrees[nodes], size, size**0]))
            truths.append(truth[drawn])
            offsets.append(_base_odds(sizes[column], len(train)) - np.log(kept))
    return np.vstack(rows, dtype=np.float64), np.concatenate(truths), np.concatenate(offsets)


def _rounds(classes: int) -> int:
    return min(max(MOST_DESCRIBED // max(classes, 1), 1), FOLDS)


def _enough_rounds(members: int) -> int:
    return -(-FOLDS * ENOUGH_MEMBERS // max(members, 1))


def _base_odds(sizes: Floats, candidates: int) -> Floats:
    return np.asarray(sizes + np.float32(np.log(USUAL_SIZE / (candidates + 1))))


class _Closeness:
    """Each kind is log(1 + a node's share over the mean share), so no kind has a unit."""

    PLAIN = 4
    """The columns that are no closeness: two of the degree, the class's size, and a constant."""

    def __init__(self, graph: Graph, borrows: bool) -> None:
        a, self.borrows = graph.adjacency, borrows
        self.a = with_entries(a, (a.data * (1 / a.data.mean() if a.nnz else 1)).astype(np.float32))
        strengths = self.a.sum(axis=1)
        self.scale = np.where(strengths > 0, strengths, 1)[:, None] ** np.float32(-0.5)
        self.x = own_features(graph).astype(np.float32)
        usual = np.log1p((graph.origin or graph).degrees).mean()
        degrees = np.log1p(graph.degrees) - usual
        self.degrees = np.column_stack([degrees, degrees**2 / 2]).astype(np.float32)

    def blocks(self, nodes: Ints, shown: Bools) -> Iterator[tuple[Ints, Floats, list[Floats]]]:
        """Some classes, their log sizes, and nodes × those classes for each kind of closeness."""
        place, column = np.nonzero(shown)
        entries = np.ones(len(place), np.float32), (nodes[place], column)
        members = sparse.csc_array(entries, (len(self.scale), shown.shape[1]))
        counts = members.sum(axis=0)
        for first in range(0, len(counts), CLASSES_AT_ONCE):
            classes = np.arange(first, min(first + CLASSES_AT_ONCE, len(counts)))
            y = members[:, classes].toarray(order="C")
            kinds = self._walks(y)
            if self.borrows and len(counts) > 1:
                kinds += self._borrowed(members, classes, y)
            kinds = [np.log1p(each / (each.mean(axis=0) + 1e-30)) for each in kinds]
            if self.x.shape[1]:
                kinds += self._likeness(y)
            yield classes, np.log((counts[classes] + 0.5) / USUAL_SIZE), kinds

    def _step(self, y: Floats) -> Floats:
        return np.asarray(self.scale * product(self.a, self.scale * y))

    def _walks(self, y: Floats) -> list[Floats]:
        walks = [self._step(y)]
        for _ in range(3):
            walks.append(self._step(walks[-1]))
        # Shared neighbours that count by degree^-½, where in a walk they count by degree^-1.
        return [*walks, self._step(walks[0] / self.scale), product(self.a, y)]

    def _borrowed(self, members: sparse.csc_array, classes: Ints, y: Floats) -> list[Floats]:
        """Membership of the other lists: of any, and by their cosine with this one."""
        lengths = np.sqrt(members.sum(axis=0).clip(min=1))
        cosines = (members.T @ y) / lengths[:, None] / lengths[classes]
        cosines[classes, np.arange(len(classes))] = 0
        related = members @ (cosines**2 / lengths[:, None])
        others = members.sum(axis=1)[:, None] - y
        return [others, members @ cosines, related, members @ cosines**4, self._step(related)]

    def _likeness(self, y: Floats) -> list[Floats]:
        """How far a node's features lean towards the members' mean, and how far its neighbours'."""
        lead = self.x.T @ (y / y.sum(axis=0).clip(min=1)) - self.x.mean(axis=0)[:, None]
        own = self.x @ lead
        own = (own - own.mean(axis=0)) / (own.std(axis=0) + 1e-12)
        return [np.arcsinh(own), np.arcsinh(self.scale**2 * product(self.a, own))]
