"""The combiners of link scorers, given members' scores with known worth."""

from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.stats import rankdata
from sklearn.metrics import roc_auc_score

from graphchorus.evaluation.lists import precision_at
from graphchorus.graph.graph import Graph
from graphchorus.graph.negatives import sample_non_edges
from graphchorus.methods.base import Context, LinkScorer
from graphchorus.methods.ensembles._validating import Checked, common_scale, on_scale
from graphchorus.methods.ensembles.link_chorus import LinkChorus
from graphchorus.methods.ensembles.tuned_links import TunedLinks
from graphchorus.methods.ranker.features import Description
from graphchorus.methods.registry import Registry
from graphchorus.steps.fits import Fits
from tests.graphs import community_graph, random_graph

either_combiner = pytest.mark.parametrize(
    "combiner", [LinkChorus(), TunedLinks()], ids=["chorus", "tuned"]
)


class Panel:
    """Members that see each link's truth through noise of their own.

    The graph has no other link, so its folds teach the ranker nothing.
    """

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
        inputs |= grouped("validation", self.validation) | {"visible": self.hidden.to_arrays()}
        inputs |= grouped("validation_reference", self.reference)
        inputs |= grouped("reference", self.reference if here is None else here)
        return combiner.fit(graph, Context(np.random.default_rng(0), inputs))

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


class ByNumber(LinkScorer):
    """It knows the communities, which are too sparse to show in the links."""

    def score(self, graph, model, pairs, context):
        return np.equal(*(pairs // 20).T)


def test_a_quick_members_knowledge_is_learned_from_the_folds_and_shows_in_its_share():
    whole = community_graph(400, 20, inside=0.06, across=0)[0]
    rng, members = np.random.default_rng(0), [ByNumber(), "random"]
    links, others = rng.permutation(whole.edges)[:40], sample_non_edges(whole, 400, rng)
    chorus = {"method": "chorus", "members": members, "objective": "top", "trees": 10}
    fits, spec = Fits(whole.without(links), 0), Registry().spec(chorus, LinkScorer, "")
    scores = fits.score(spec, np.vstack([links, others]))
    assert roc_auc_score(np.arange(440) < 40, scores) > 0.95
    knowing, guessing, _ = weights = fits.notes(spec)["weights"]
    assert (knowing > 0.15, guessing < 0.03, sum(weights)) == (True, True, pytest.approx(1))


def test_a_validation_link_is_never_an_example_in_the_folds(monkeypatch):
    graph, seen, describe = random_graph(), [], Description.describe
    monkeypatch.setattr(
        Description, "describe", lambda self, p: seen.append(p) or describe(self, p)
    )
    LinkChorus(trees=1).train(graph, ["hard"], graph.edges[::2], Context(np.random.default_rng(0)))
    examples = graph.only(np.vstack(seen)).has_edges(graph.edges)
    assert (examples[::2].any(), examples[1::2].all()) == (False, True)


def test_with_ample_evidence_a_weaker_member_adds_what_it_knows_and_a_useless_one_nothing():
    panel = Panel([1.5, 1, 0], links=3000)
    chorus, members = panel.held_out_aucs(LinkChorus())
    assert chorus > max(members) + 0.035
    best, weaker, useless, _ = panel.fit(LinkChorus(), panel.visible)["weights"]
    assert best > weaker > 5 * useless


def test_with_thin_evidence_the_chorus_stays_close_to_the_best_member():
    aucs = [Panel([2, *[0] * 8], 20, seed).held_out_aucs(LinkChorus()) for seed in range(8)]
    assert np.mean([chorus - members[0] for chorus, members in aucs]) > -0.01


@pytest.mark.parametrize(("better", "start"), [(0, 0), (1, 1), (2, 2)])
def test_validation_chooses_uniform_or_hard_negatives_only_where_clearly_better(better, start):
    panel = Panel([1 + 2 * (better == 1), 1 + 2 * (better == 2)], links=200)
    starts = np.vstack([panel.validation.mean(axis=0), panel.validation])
    checked = Checked(panel.pairs, panel.linked, np.empty((0, 0), int))
    assert LinkChorus()._choose(panel.hidden, starts, 0, checked, panel.rng)["start"] == start


@either_combiner
def test_validation_scores_are_out_of_fold(combiner):
    def validation_auc(panel, graph):
        combined = panel.combine(combiner, panel.fit(combiner, graph), panel.validation)
        return roc_auc_score(panel.linked, combined)

    panels = [Panel([0] * 60, 50, seed) for seed in range(20)]
    assert abs(np.mean([validation_auc(each, each.hidden) for each in panels]) - 0.5) < 0.04
    assert np.mean([validation_auc(each, each.visible) for each in panels]) > 0.58


@either_combiner
def test_a_validation_pairs_own_label_has_no_part_in_its_score(combiner):
    panel, moved = Panel([1, 1, 1], 150), False
    before = panel.combine(combiner, panel.fit(combiner, panel.hidden), panel.validation)
    for pair in np.argsort(panel.validation.std(axis=0))[-3:]:
        model = panel.fit(combiner, panel.hidden, panel.linked ^ (np.arange(300) == pair))
        after = panel.combine(combiner, model, panel.validation)
        assert before[pair] == after[pair]
        moved |= (before != after).any()
    assert moved


def test_a_members_scale_may_change_between_views():
    panel, combiner = Panel([1.5, 1], 500), LinkChorus()
    scores, stretch = panel.scores(np.arange(1000) < 500), np.array([[1], [1000]])
    plain = panel.combine(combiner, panel.fit(combiner, panel.visible), scores)
    model = panel.fit(combiner, panel.visible, here=stretch * panel.reference + 5)
    assert_allclose(panel.combine(combiner, model, stretch * scores + 5), plain, atol=1e-4)


@pytest.mark.parametrize("kind", [LinkChorus, TunedLinks])
def test_the_objective_decides_between_a_good_average_and_a_good_top(kind):
    panel = Panel([1.5, 0], links=600, others=20_000)
    panel.validation[1, :200] += 6
    auc, top = (panel.fit(kind(objective=aim), panel.visible) for aim in ("auc", "top"))
    if kind is TunedLinks:
        assert (auc["weights"].tolist(), top["weights"].tolist()) == ([1, 0], [0, 1])
    else:
        # The members follow the ranker's own starts, of which `auc` has three and `top` one.
        assert (auc["last.start"] - 3, top["last.start"] - 1) == (0, 1)
    listed = panel.combine(kind(objective="top"), top, panel.validation)
    assert precision_at(100, panel.linked, listed) > 0.95


def test_without_any_validation_link_the_ranker_stands_alone():
    panel = Panel([1, 0], 10)
    model = panel.fit(LinkChorus(objective="top"), panel.hidden, np.zeros(20, bool))
    assert_array_equal(model["weights"], [0, 0, 1])


def test_the_mean_merit_is_the_auc_or_with_listed_negatives_the_reciprocal_rank():
    z, linked = np.random.default_rng(0).integers(5, size=(3, 200)), np.arange(200) < 20
    checked, graph = Checked(np.zeros((200, 2), int), linked, np.empty((0, 0), int)), random_graph()
    expected = [roc_auc_score(linked, member) for member in z]
    assert_allclose(checked.merits(graph, z, "auc").mean(axis=1), expected)
    rivals = np.arange(200).reshape(10, 20).T
    ranks = rankdata(-z[:, rivals], axis=2)[..., 0]
    assert_allclose(checked._replace(rivals=rivals).merits(graph, z, "auc"), 1 / ranks)


def test_on_a_two_mode_graph_a_link_counts_by_its_rank_in_its_sources_list():
    graph = replace(random_graph(), sides=np.arange(60) > 1)
    pairs, linked = np.array([[0, 2], [0, 3], [1, 2], [1, 3]]), np.array([False, True, True, False])
    checked = Checked(pairs, linked, np.empty((0, 0), int))
    assert_allclose(checked.merits(graph, np.array([[9, 8, 2, 1]]), "top"), [[1 / np.log2(3), 1]])


@pytest.mark.parametrize("reference", [[], [0] * 500, [0] * 499 + [3], np.arange(500) ** 3 // 1000])
def test_the_common_scale_keeps_the_order_and_the_ties(reference):
    scores = np.random.default_rng(0).integers(-50, 50, 400) ** 3.0
    scaled = on_scale(scores, common_scale(np.array(reference)))
    assert_array_equal(rankdata(scaled), rankdata(scores))
