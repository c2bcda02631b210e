"""The combiners of link scorers, given members' scores with known worth."""

import numpy as np
import pytest
from graphchorus.methods.ensembles._weighing import common_scale, merits, on_scale
from numpy.testing import assert_allclose, assert_array_equal
from scipy.stats import rankdata
from sklearn.metrics import roc_auc_score

from graphchorus.evaluation.lists import precision_at
from graphchorus.graph.graph import Graph
from graphchorus.methods.base import Context
from graphchorus.methods.ensembles.link_chorus import LinkChorus
from graphchorus.methods.ensembles.tuned_links import TunedLinks


class Panel:
    """Members that see each link's truth through noise of their own."""

    def __init__(self, strengths, links, seed=0, others=None):
        self.rng = np.random.default_rng(seed)
        self.strengths = np.array(strengths, float)
        self.linked = np.arange(links + (others or links)) < links
        self.pairs = np.column_stack([np.arange(len(self.linked))] * 2) * 2 + [0, 1]
        self.hidden = Graph.from_pairs(self.pairs.max() + 1, [])
        self.visible = self.hidden.only(self.pairs[self.linked])
        self.validation = self.scores(self.linked)
        self.reference = self.scores(np.zeros(2000, bool))

    def scores(self, linked):
        noise = self.rng.normal(size=(len(self.strengths), len(linked)))
        return noise + self.strengths[:, None] * linked

    def fit(self, combiner, graph, linked=None, here=None):
        linked = self.linked if linked is None else linked
        inputs = {"pairs": {"pairs": self.pairs}, "labels": {"positives": np.flatnonzero(linked)}}
        inputs |= grouped("validation", self.validation)
        inputs |= grouped("validation_reference", self.reference)
        inputs |= grouped("reference", self.reference if here is None else here)
        return combiner.fit(graph, Context(self.rng, inputs))

    def combine(self, combiner, model, scores):
        pairs = np.resize(self.pairs, (scores.shape[1], 2))
        return combiner.score(
            self.hidden, model, pairs, Context(self.rng, grouped("member", scores))
        )

    def held_out_aucs(self, combiner):
        """The combiner's, and its members'."""
        linked = np.arange(20_000) % 2 == 0
        scores = self.scores(linked)
        combined = self.combine(combiner, self.fit(combiner, self.visible), scores)
        return roc_auc_score(linked, combined), [roc_auc_score(linked, each) for each in scores]


def grouped(group, scores):
    return {f"{group}_{k}": {"scores": each} for k, each in enumerate(scores)}


def test_with_ample_evidence_a_weaker_member_adds_what_it_knows_and_a_useless_one_nothing():
    panel = Panel([1.5, 1, 0, -1], links=3000)
    chorus, members = panel.held_out_aucs(LinkChorus())
    assert chorus > max(members) + 0.035
    weights = panel.fit(LinkChorus(), panel.visible)["weights"]
    assert_allclose(weights, [0.6, 0.4, 0, 0], atol=0.06)


def test_with_thin_evidence_the_chorus_stays_close_to_the_best_member():
    aucs = [Panel([2, *[0] * 8], 20, seed).held_out_aucs(LinkChorus()) for seed in range(8)]
    assert np.mean([chorus - members[0] for chorus, members in aucs]) > -0.01


@pytest.mark.parametrize("combiner", [LinkChorus(), TunedLinks()], ids=["chorus", "tuned"])
def test_validation_scores_are_out_of_fold(combiner):
    def validation_auc(panel, graph):
        combined = panel.combine(combiner, panel.fit(combiner, graph), panel.validation)
        return roc_auc_score(panel.linked, combined)

    panels = [Panel([0] * 20, 50, seed) for seed in range(20)]
    assert abs(np.mean([validation_auc(each, each.hidden) for each in panels]) - 0.5) < 0.04
    assert np.mean([validation_auc(each, each.visible) for each in panels]) > 0.58


@pytest.mark.parametrize("combiner", [LinkChorus(), TunedLinks()], ids=["chorus", "tuned"])
def test_a_validation_pairs_own_label_has_no_part_in_its_score(combiner):
    panel = Panel([1, 1, 1], 30)
    flipped = panel.linked ^ (np.arange(60) == 7)
    before, after = (
        panel.combine(combiner, panel.fit(combiner, panel.hidden, linked), panel.validation)
        for linked in (panel.linked, flipped)
    )
    assert before[7] == after[7]
    assert (before != after).any()


def test_a_members_scale_may_change_between_views():
    panel, combiner = Panel([1.5, 1], 500), LinkChorus()
    scores, stretch = panel.scores(np.arange(1000) < 500), np.array([[1], [1000]])
    plain = panel.combine(combiner, panel.fit(combiner, panel.visible), scores)
    model = panel.fit(combiner, panel.visible, here=stretch * panel.reference + 5)
    assert_allclose(panel.combine(combiner, model, stretch * scores + 5), plain, atol=1e-9)


@pytest.mark.parametrize("kind", [LinkChorus, TunedLinks])
def test_the_objective_decides_between_a_good_average_and_a_good_top(kind):
    panel = Panel([1.5, 0], links=600, others=20_000)
    panel.validation[1, :200] += 6
    listed = {}
    for objective in ("auc", "top"):
        combiner = kind(objective=objective)
        model = panel.fit(combiner, panel.visible)
        listed[objective] = panel.combine(combiner, model, panel.validation), model["weights"]
    assert listed["auc"][1][0] > 0.5 > listed["top"][1][0]
    assert precision_at(100, panel.linked, listed["top"][0]) > 0.95


def test_without_any_validation_link_the_members_count_alike():
    panel = Panel([1, 0], 10)
    model = panel.fit(LinkChorus(objective="top"), panel.hidden, np.zeros(20, bool))
    assert_allclose(model["weights_by_fold"], 0.5)


def test_the_mean_merit_is_the_auc():
    z, linked = np.random.default_rng(0).integers(5, size=(200, 3)), np.arange(200) < 70
    expected = [roc_auc_score(linked, member) for member in z.T]
    assert_allclose(merits(z, linked, "auc").mean(axis=0), expected)


@pytest.mark.parametrize("reference", [[], [0] * 500, [0] * 499 + [3], np.arange(500) ** 3 // 1000])
def test_the_common_scale_keeps_the_order_and_the_ties(reference):
    scores = np.random.default_rng(0).integers(-50, 50, 400) ** 3.0
    scaled = on_scale(scores, common_scale(np.array(reference)))
    assert_array_equal(rankdata(scaled), rankdata(scores))
