"""The promises that every method keeps. Methods are found by discovery, so none escapes."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from graphchorus.methods.base import Classifier, LinkScorer
from graphchorus.methods.discovery import method_modules
from graphchorus.methods.registry import MethodSpec, Registry
from tests.contract import trials

REGISTRY = Registry(trials.shortened(epochs=60, walks=5, trees=30, max_links=2500))


def is_repeatable(spec):
    return trials.untidy().scores(spec).tobytes() == trials.untidy().scores(spec).tobytes()


def learns_nothing_from_noise(spec):
    return abs(trials.noise().auc(spec) - 0.5) < 0.04


def ignores_numbering(spec):
    along, shuffled = trials.communities(False), trials.communities(True)
    gaps = [along.auc(spec) - shuffled.auc(spec)]
    if abs(gaps[0]) >= 0.04:
        # One seed of a weak method can differ this much by chance; a real signal stays in the mean.
        gaps += [along.reseeded(k).auc(spec) - shuffled.reseeded(k).auc(spec) for k in (1, 2, 3)]
    return abs(np.mean(gaps)) < 0.04


def ignores_its_batch(spec):
    trial = trials.untidy()
    alone = trial.links.score(spec, trial.pairs[::-7])
    return np.array_equal(alone, trial.scores(spec)[::-7])


def every(methods_in_roles):
    specs = [REGISTRY.spec(method, role, "methods") for method, role in methods_in_roles]
    names = [f"{method}-{role.__name__}" for method, role in methods_in_roles]
    return pytest.mark.parametrize("spec", specs, ids=names)


every_method = every(trials.METHODS_IN_ROLES)
every_link_scorer = every([(m, LinkScorer) for m in trials.methods_playing(LinkScorer)])


def test_every_method_plays_a_role():
    assert {method for method, _ in trials.METHODS_IN_ROLES} == set(method_modules())


@every_method
def test_the_same_seed_gives_the_same_bytes(spec):
    assert is_repeatable(spec)


@every_method
def test_every_node_and_pair_gets_a_finite_score(spec):
    trial = trials.untidy()
    scores = trial.scores(spec)
    assert np.isfinite(scores).all()
    if isinstance(spec.method, LinkScorer):
        assert scores.shape == (len(trial.pairs),)
    else:
        assert scores.shape == (40, trials.N_CLASSES)
        assert_allclose(scores.sum(axis=1), 1, rtol=1e-5)


@every_method
def test_the_unit_of_the_weights_does_not_matter(spec):
    # A power of two rescales floats exactly, so that not even rounding differs.
    assert_allclose(
        trials.untidy(unit=2**-10).scores(spec), trials.untidy().scores(spec), 1e-3, 1e-4
    )


@every(
    [
        (m, Classifier)
        for m in trials.methods_playing(Classifier)
        if "features" in REGISTRY.spec(m, Classifier, "").uses
    ]
)
def test_a_few_useless_columns_do_not_hide_the_communities(spec):
    assert trials.useless_columns().auc(spec) > 0.9


@every_link_scorer
def test_a_pairs_score_depends_on_neither_its_batch_nor_the_order_of_its_ends(spec):
    assert ignores_its_batch(spec)
    trial = trials.untidy()
    assert_allclose(trial.links.score(spec, trial.pairs[:, ::-1]), trial.scores(spec), 1e-6)


@every([(m, role) for m, role in trials.METHODS_IN_ROLES if not REGISTRY.method(m, "").control])
def test_planted_communities_or_roles_are_found(spec):
    assert trials.communities(False).auc(spec) > 0.6 or trials.roles().auc(spec) > 0.6


@every_method
def test_nothing_is_learned_from_a_random_graph(spec):
    assert learns_nothing_from_noise(spec)


@every_method
def test_the_numbering_of_nodes_carries_no_signal(spec):
    assert ignores_numbering(spec)


@pytest.mark.parametrize(
    ("cheat", "check"),
    [
        (lambda pairs: trials.noise().whole.has_edges(pairs), learns_nothing_from_noise),
        (lambda pairs: -np.abs(pairs[:, 0] - pairs[:, 1]), ignores_numbering),
        (lambda pairs: np.random.default_rng().random(len(pairs)), is_repeatable),
        (lambda pairs: pairs[:, 0] - pairs.mean(), ignores_its_batch),
    ],
    ids=["sees the whole graph", "uses node numbers", "is unseeded", "uses its batch"],
)
def test_a_faulty_method_fails_its_check(cheat, check):
    class Faulty(LinkScorer):
        def score(self, graph, model, pairs, context):
            return cheat(pairs).astype(float)

    assert not check(MethodSpec(Faulty(), {}))
