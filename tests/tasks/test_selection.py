"""Which methods run on a graph of a given size and kind, and which a chorus combines."""

from dataclasses import replace

import pytest

from graphchorus.common.errors import InputError
from graphchorus.graph.stats import GraphStats
from graphchorus.methods.scorers.jaccard import Jaccard
from graphchorus.methods.variants import Variants
from graphchorus.tasks.base.config import ExperimentConfig
from graphchorus.tasks.base.effort import LEVELS
from graphchorus.tasks.base.selection import Selector
from graphchorus.tasks.base.task import task_class
from graphchorus.workflow.plan import Plan

SMALL = GraphStats(nodes=1000, edges=5000, max_degree=50, classes=4, labelled_nodes=1000)
HUGE = GraphStats(nodes=10**6, edges=10**7, max_degree=10**4, classes=4, labelled_nodes=10**5)
BIPARTITE = GraphStats(nodes=1000, edges=5000, max_degree=50, bipartite=True, second_side=400)


def selection(stats, effort="quick", task="links", listed=None, **variants):
    config = ExperimentConfig.parse({"task": task, "methods": listed})
    return Selector(config, effort, Variants.expand(variants), task_class(task), "e").selection(
        stats
    )


@pytest.mark.parametrize("stats", [SMALL, HUGE], ids=["small", "huge"])
@pytest.mark.parametrize("task", ["links", "nodes"])
@pytest.mark.parametrize("effort", LEVELS)
def test_every_effort_has_a_chorus_of_all_its_methods_but_chance(effort, task, stats):
    specs = selection(stats, effort, task).specs
    members = specs["chorus"].members
    assert members == {n: r for n, r in specs.items() if n not in ("chorus", "random", "majority")}
    assert any(not member.method.control for member in members.values())


def test_a_method_too_slow_for_the_effort_is_left_out_with_its_expected_time():
    assert not selection(SMALL).left_out
    dense = replace(HUGE, nodes=2000, edges=1_500_000, labelled_nodes=100)
    assert "a fit, and `effort: quick` allows" in selection(dense).left_out["ease"]
    assert "ease" not in selection(dense).specs
    assert "ease" in selection(HUGE, listed=["ease", "chorus"]).specs["chorus"].members


def test_a_large_graph_gets_fastrp_while_its_vectors_fit():
    assert [*selection(HUGE).specs["chorus"].members][1:] == ["resource_allocation", "fastrp"]
    assert "GB a fit" in selection(replace(HUGE, nodes=10**7, edges=2 * 10**7)).left_out["fastrp"]


def test_a_two_mode_graph_gets_the_recommenders():
    members = selection(BIPARTITE).specs["chorus"].names
    assert members == ("popularity", "item_walk", "gf_cf", "ease", "als")


def test_a_chorus_takes_in_what_is_listed_beside_it_but_never_another_chorus():
    pair = {"method": "chorus", "members": ["jaccard", {"method": "node2vec", "q": 4}]}
    specs = selection(SMALL, listed=["simrank", "pair", "chorus"], pair=pair).specs
    assert list(specs) == ["simrank", "pair", "chorus"]
    assert specs["pair"].names == ("jaccard", "node2vec(q=4)")
    assert specs["chorus"].names == (*selection(SMALL).specs["chorus"].names, "simrank")


def test_a_default_that_needs_a_tuned_methods_vectors_is_left_out():
    tuned = {"grid": {"q": [1, 2]}, "tune": True}
    found = selection(SMALL, "standard", listed=["node2vec", "chorus"], node2vec=tuned)
    assert found.left_out == {"gcn_stack": "needs the vectors of node2vec, which is tuned"}
    assert found.specs["chorus"].members["node2vec"].is_tuned


@pytest.mark.parametrize(("metrics", "objective"), [(["auc"], "auto"), (["precision@9"], "top")])
def test_the_reported_weights_are_those_behind_the_first_metric(metrics, objective):
    experiments = {"e": {"task": "links", "methods": "chorus", "metrics": metrics}}
    (e,) = Plan({"datasets": {"d": {"builtin": "lesmis"}}, "experiments": experiments}).experiments
    fit = e.evaluation(e.datasets[0], 0).notes["test"]["chorus"].step
    assert fit.method.objective == objective


@pytest.fixture
def limited(monkeypatch):
    def obstacle(self, stats):
        return "takes 100 nodes at most" if stats.nodes > 100 else None

    monkeypatch.setattr(Jaccard, "obstacle", obstacle)


def plan(datasets, listed, **values):
    experiments = {"e": {"task": "links", "methods": listed, "seeds": 1}}
    builtins = {name: {"builtin": name} for name in datasets}
    return Plan({"datasets": builtins, "experiments": experiments, "effort": "quick"} | values)


@pytest.mark.usefixtures("limited")
def test_past_its_limit_a_listed_method_is_left_out_there_and_refused_if_it_can_run_nowhere():
    (both,) = plan(["lesmis", "planted"], ["jaccard", "chorus"]).experiments
    small, large = both.datasets
    assert "jaccard" in both.specs(small)["chorus"].members
    assert "jaccard" not in both.specs(large)["chorus"].members
    assert both.left_out(large) == {"jaccard": "takes 100 nodes at most"}
    with pytest.raises(InputError, match="on 'planted', jaccard takes 100 nodes at most"):
        plan(["planted"], ["jaccard", "katz"])


def test_a_chorus_reads_its_slow_members_saved_scores_and_fits_none_again():
    listed = ["node2vec", "katz"]
    methods = {"chorus": {"members": listed}}
    alone, joined = (
        plan(["lesmis"], each, methods=methods, predict=False)
        for each in (listed, [*listed, "chorus"])
    )
    added = {step.stage for key, step in joined.steps.items() if key not in alone.steps}
    assert "combine_links" in added
    assert not added & {"embed_nodes", "fit_link_model"}


def test_each_trial_is_a_step_and_a_sample_of_the_grid_is_the_same_in_every_run():
    def trials(tune):
        tuned = {"method": "node2vec", "grid": {"p": [1, 2, 4], "q": [1, 2, 4]}, "tune": tune}
        steps = plan(["lesmis"], ["v"], methods={"v": tuned}, predict=False).steps.values()
        fits = [step.method for step in steps if step.stage == "embed_nodes"]
        return {(fit.p, fit.q) for fit in fits}

    assert len(trials(True)) == len(trials(100)) == 9
    assert len(trials(4)) == 4
    assert trials(4) == trials(4) < trials(True)


def test_the_classifiers_follow_the_features_and_an_extra_runs_only_where_it_is_cheap():
    bare = selection(SMALL, "thorough", "nodes")
    assert set(bare.left_out) == {"features_only", "grand", "cca_ssg"}
    wordy = replace(SMALL, features=500, feature_entries=20_000)
    assert set(selection(wordy, "thorough", "nodes").left_out) == {"grand"}
    wordy = replace(wordy, labelled_nodes=50)
    assert set(selection(wordy, "thorough", "nodes").left_out) == {"residual_sage"}
    larger = selection(replace(wordy, nodes=120_000, edges=200_000), "thorough", "nodes")
    assert "seldom adds" in larger.left_out["cca_ssg"]
    assert "grand" in larger.specs["chorus"].members


@pytest.mark.parametrize(
    ("graph", "effort", "own", "max_links", "backtests"),
    [
        ("yeast", "quick", {}, 10_000, 1),
        ("yeast", "quick", {"max_links": 50_000}, 50_000, 1),
        ("yeast", "standard", {}, None, 3),
        ("usair", "quick", {}, None, 3),
        ("pubmed", "quick", {}, None, 1),
        ("amazon_electronics", "quick", {}, None, 1),
        ("kinships", "quick", {}, 4000, 1),
        ("kinships", "standard", {}, None, 3),
    ],
)
def test_quick_effort_spares_folds_and_backtests_only_where_a_graph_has_links_enough(
    graph, effort, own, max_links, backtests
):
    study = {"effort": effort, "datasets": {"a": {"builtin": graph}}, "methods": {"chorus": own}}
    plan = Plan(study)
    links, dataset = plan.experiments[0], plan.datasets["a"]
    assert links.contenders(dataset)["chorus"].method.max_links == max_links
    assert len(links.ranking(dataset).backtests) == backtests
