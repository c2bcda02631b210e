"""The promises that every method keeps. Each check's docstring says what its failure means."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from graphchorus.contract.trials import (
    N_CLASSES,
    Trial,
    auc_of,
    communities,
    noise,
    untidy,
    with_words,
)
from graphchorus.graph.graph import Graph
from graphchorus.methods.base import LinkScorer, Regressor
from graphchorus.methods.calling import Call
from graphchorus.methods.registry import MethodSpec

TOLERANCE = 0.04
"""In AUC."""


def is_repeatable(spec: MethodSpec) -> bool:
    """The same seed gave different scores. Draw random numbers from `context.rng` alone."""
    return _small(spec).scores(spec).tobytes() == _small(spec).scores(spec).tobytes()


def declares_its_randomness(spec: MethodSpec) -> bool:
    """Its scores follow `context.rng`, so it must not say `seeded = False`."""
    if spec.method.seeded or spec.inputs:
        return True
    trial = _small(spec)
    calls = [Call(spec.method, seed, trial.visible, {}, trial.labels_for(spec)) for seed in (1, 2)]
    results = [call.fit()[0] for call in calls]
    if isinstance(spec.method, LinkScorer):
        results = [call.score(own, trial.pairs) for call, own in zip(calls, results, strict=True)]
    return all(np.array_equal(array, results[1][name]) for name, array in results[0].items())


def gives_shares(spec: MethodSpec) -> bool:
    """A node's scores must not be negative, and must sum to 1 unless `labels.multi_label`."""
    if isinstance(spec.method, LinkScorer | Regressor):
        return True
    scores = _small(spec).scores(spec)
    return bool(scores.min() >= 0 and np.allclose(scores.sum(axis=1), 1, rtol=1e-5))


def learns_nothing_from_noise(spec: MethodSpec) -> bool:
    """It beat chance on a random graph, so it has seen what was held out."""
    # A classifier's is a mean over four classes, which halves its noise.
    tolerance = 2 * TOLERANCE if isinstance(spec.method, Regressor) else TOLERANCE
    return abs(noise().auc(spec) - 0.5) < tolerance


def fits_no_validation_label(spec: MethodSpec) -> bool:
    """It knew the random labels of validation nodes. Those are for choices, and not for fitting."""
    trial = noise()
    return (
        isinstance(spec.method, LinkScorer) or auc_of(trial.known.valid, trial.scores(spec)) < 0.62
    )


def ignores_numbering(spec: MethodSpec) -> bool:
    """Its scores changed when the nodes were renumbered. A node's number must carry no signal."""
    along, shuffled = communities(False), communities(True)
    gaps = [along.auc(spec) - shuffled.auc(spec)]
    if abs(gaps[0]) >= TOLERANCE:
        # One seed of a weak method can differ this much by chance; a real signal stays in the mean.
        gaps += [along.reseeded(k).auc(spec) - shuffled.reseeded(k).auc(spec) for k in (1, 2, 3)]
    return bool(abs(np.mean(gaps)) < TOLERANCE)


def ignores_its_batch(spec: MethodSpec) -> bool:
    """A pair's score changed with the other pairs that were scored."""
    if not isinstance(spec.method, LinkScorer):
        return True
    trial = _small(spec)
    return np.array_equal(trial.links.score(spec, trial.pairs[::-7]), trial.scores(spec)[::-7])


def ignores_the_order_of_ends(spec: MethodSpec) -> bool:
    """On an undirected graph, (u, v) and (v, u) got different scores."""
    if not isinstance(spec.method, LinkScorer):
        return True
    trial = _small(spec)
    return np.allclose(trial.links.score(spec, trial.pairs[:, ::-1]), trial.scores(spec), 1e-6, 0)


def follows_its_nodes_to_a_newer_graph(spec: MethodSpec) -> bool:
    """It lost its skill on the graph renumbered. Arrays with a row for each node need `carry`."""
    trial = communities(False)
    scores = trial.carried_scores(spec, np.random.default_rng(0).permutation(trial.whole.n_nodes))
    return abs(trial.auc(spec, scores) - trial.auc(spec)) < TOLERANCE


def answers_for_new_nodes(spec: MethodSpec) -> bool:
    """It gave no score for some new node of a newer graph."""
    trial, links = _small(spec), isinstance(spec.method, LinkScorer)
    before, fits = trial.visible if links else trial.whole, trial.fits_for(spec)
    # Two newcomers in a chain, and one without any link.
    n, features = before.n_nodes, before.features
    edges = np.vstack([before.edges, [[0, n], [n, n + 1]]])
    newer = replace(
        Graph.from_pairs(n + 3, edges, np.append(before.weights, [1, 1])),
        features=None if features is None else features[np.arange(n + 3) % n],
        origin=before,
        origin_nodes=np.append(np.arange(n), [-1] * 3),
    )
    carried = fits.fitted(spec).carried(newer, trial.labels_for(spec), "cpu", {})
    if not links:
        return len(carried.arrays["scores"]) == n + 3
    pairs = np.array([[1, n], [1, n + 1], [n, n + 2]])
    return len(carried.score(newer, pairs, "cpu")["scores"]) == len(pairs)


CHECKS: tuple[Callable[[MethodSpec], bool], ...] = (
    is_repeatable,
    declares_its_randomness,
    gives_shares,
    learns_nothing_from_noise,
    fits_no_validation_label,
    ignores_numbering,
    ignores_its_batch,
    ignores_the_order_of_ends,
    follows_its_nodes_to_a_newer_graph,
    answers_for_new_nodes,
)


def _small(spec: MethodSpec) -> Trial:
    """A fresh trial, with features only for a method that cannot run without them."""
    trial = untidy()
    if any(part.method.obstacle(trial.whole.stats()) for part in spec.walk()):
        trial.whole = trial.visible = with_words(trial.whole, np.arange(40) % N_CLASSES)
        trial.restart()
    return trial
