"""The promises that every method keeps. Methods are found by discovery, so none escapes."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from graphchorus.methods.base import Classifier, LinkScorer
from graphchorus.methods.discovery import method_modules
from graphchorus.methods.recipes import Recipe, Roster
from tests.contract import trials

ROSTER = Roster(trials.shortened(epochs=60, walks=5, trees=30, max_links=2500))


def is_repeatable(recipe):
    return trials.untidy().scores(recipe).tobytes() == trials.untidy().scores(recipe).tobytes()


def learns_nothing_from_noise(recipe):
    return abs(trials.noise().auc(recipe) - 0.5) < 0.04


def ignores_numbering(recipe):
    along, shuffled = trials.communities(False), trials.communities(True)
    gaps = [along.auc(recipe) - shuffled.auc(recipe)]
    if abs(gaps[0]) >= 0.04:
        # One seed of a weak method can differ this much by chance; a real signal stays in the mean.
        gaps += [
            along.reseeded(k).auc(recipe) - shuffled.reseeded(k).auc(recipe) for k in (1, 2, 3)
        ]
    return abs(np.mean(gaps)) < 0.04


def ignores_its_batch(recipe):
    trial = trials.untidy()
    alone = trial.links.score(recipe, trial.pairs[::-7])
    return np.array_equal(alone, trial.scores(recipe)[::-7])


def every(methods_in_roles):
    recipes = [ROSTER.recipe(method, role, "methods") for method, role in methods_in_roles]
    names = [f"{method}-{role.__name__}" for method, role in methods_in_roles]
    return pytest.mark.parametrize("recipe", recipes, ids=names)


every_method = every(trials.METHODS_IN_ROLES)
every_link_scorer = every([(m, LinkScorer) for m in trials.methods_playing(LinkScorer)])


def test_every_method_plays_a_role():
    assert {method for method, _ in trials.METHODS_IN_ROLES} == set(method_modules())


@every_method
def test_the_same_seed_gives_the_same_bytes(recipe):
    assert is_repeatable(recipe)


@every_method
def test_every_node_and_pair_gets_a_finite_score(recipe):
    trial = trials.untidy()
    scores = trial.scores(recipe)
    assert np.isfinite(scores).all()
    if isinstance(recipe.step, LinkScorer):
        assert scores.shape == (len(trial.pairs),)
    else:
        assert scores.shape == (40, trials.N_CLASSES)
        assert_allclose(scores.sum(axis=1), 1, rtol=1e-5)


@every_method
def test_the_unit_of_the_weights_does_not_matter(recipe):
    # A power of two rescales floats exactly, so that not even rounding differs.
    assert_allclose(
        trials.untidy(unit=2**-10).scores(recipe), trials.untidy().scores(recipe), 1e-3, 1e-4
    )


@every(
    [
        (m, Classifier)
        for m in trials.methods_playing(Classifier)
        if "features" in ROSTER.recipe(m, Classifier, "").uses
    ]
)
def test_a_few_useless_columns_do_not_hide_the_communities(recipe):
    assert trials.useless_columns().auc(recipe) > 0.9


@every_link_scorer
def test_a_pairs_score_depends_on_neither_its_batch_nor_the_order_of_its_ends(recipe):
    assert ignores_its_batch(recipe)
    trial = trials.untidy()
    assert_allclose(trial.links.score(recipe, trial.pairs[:, ::-1]), trial.scores(recipe), 1e-6)


@every([(m, role) for m, role in trials.METHODS_IN_ROLES if not ROSTER.method(m, "").control])
def test_planted_communities_or_roles_are_found(recipe):
    assert trials.communities(False).auc(recipe) > 0.6 or trials.roles().auc(recipe) > 0.6


@every_method
def test_nothing_is_learned_from_a_random_graph(recipe):
    assert learns_nothing_from_noise(recipe)


@every_method
def test_the_numbering_of_nodes_carries_no_signal(recipe):
    assert ignores_numbering(recipe)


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
        def score(self, network, model, pairs, context):
            return cheat(pairs).astype(float)

    assert not check(Recipe(Faulty(), {}))
