"""Which methods run on a graph of a given size and kind, and which a chorus combines."""

from dataclasses import replace

import pytest

from graphchorus.data.facts import Facts
from graphchorus.errors import InputError
from graphchorus.methods.base import Classifier, LinkScorer
from graphchorus.methods.scorers.jaccard import Jaccard
from graphchorus.study.config import ExperimentConfig
from graphchorus.study.effort import LEVELS
from graphchorus.study.lineups import Casting
from graphchorus.study.plan import Plan
from graphchorus.study.variants import Variants

SMALL = Facts(nodes=1000, edges=5000, max_degree=50, classes=4, labelled_nodes=1000)
HUGE = Facts(nodes=10**6, edges=10**7, max_degree=10**4, classes=4, labelled_nodes=10**5)
BIPARTITE = Facts(nodes=1000, edges=5000, max_degree=50, bipartite=True, second_side=400)


def lineup(facts, effort="quick", task="links", listed=None, **variants):
    config = ExperimentConfig.parse({"task": task, "methods": listed})
    role = LinkScorer if task == "links" else Classifier
    return Casting(config, effort, Variants.expand(variants), role, "e").lineup(facts)


@pytest.mark.parametrize("facts", [SMALL, HUGE], ids=["small", "huge"])
@pytest.mark.parametrize("task", ["links", "nodes"])
@pytest.mark.parametrize("effort", LEVELS)
def test_every_effort_has_a_chorus_of_all_its_methods_but_chance(effort, task, facts):
    recipes = lineup(facts, effort, task).recipes
    members = recipes["chorus"].members
    assert members == {
        n: r for n, r in recipes.items() if n not in ("chorus", "random", "majority")
    }
    assert any(not member.step.control for member in members.values())


def test_a_method_too_slow_for_the_effort_is_left_out_with_its_expected_time():
    assert not lineup(SMALL).left_out
    assert "a fit, and `effort: quick` allows" in lineup(HUGE).left_out["node2vec"]
    assert "node2vec" not in lineup(HUGE).recipes
    assert "node2vec" in lineup(HUGE, listed=["node2vec", "chorus"]).recipes["chorus"].members


def test_shared_neighbours_are_not_counted_across_sides():
    found = lineup(BIPARTITE)
    assert "bipartite" in found.left_out["resource_allocation"]
    assert "katz" in found.recipes["chorus"].members


def test_a_chorus_takes_in_what_is_listed_beside_it_but_never_another_chorus():
    pair = {"method": "chorus", "members": ["jaccard", {"method": "node2vec", "q": 4}]}
    recipes = lineup(SMALL, listed=["simrank", "pair", "chorus"], pair=pair).recipes
    assert list(recipes) == ["simrank", "pair", "chorus"]
    assert recipes["pair"].names == ("jaccard", "node2vec(q=4)")
    assert recipes["chorus"].names == (*lineup(SMALL).recipes["chorus"].names, "simrank")


def test_a_default_that_needs_a_tuned_methods_vectors_is_left_out():
    tuned = {"grid": {"q": [1, 2]}, "tune": True}
    found = lineup(SMALL, "standard", listed=["node2vec", "chorus"], node2vec=tuned)
    assert found.left_out == {"gcn_stack": "needs the vectors of node2vec, which is tuned"}
    assert found.recipes["chorus"].members["node2vec"].is_tuned


@pytest.mark.parametrize(("metrics", "objective"), [(["auc"], "auto"), (["precision@9"], "top")])
def test_the_reported_weights_are_those_behind_the_first_metric(metrics, objective):
    experiments = {"e": {"task": "links", "methods": "chorus", "metrics": metrics}}
    (e,) = Plan({"datasets": {"d": {"builtin": "lesmis"}}, "experiments": experiments}).experiments
    fit = e.evaluation(e.datasets[0], 0).inputs["notes/test/chorus"].job
    assert fit.settings["parameters"] == {"objective": objective}


@pytest.fixture
def limited(monkeypatch):
    def obstacle(self, facts):
        return "takes 100 nodes at most" if facts.nodes > 100 else None

    monkeypatch.setattr(Jaccard, "obstacle", obstacle)


def plan(datasets, listed, **values):
    experiments = {"e": {"task": "links", "methods": listed, "seeds": 1}}
    builtins = {name: {"builtin": name} for name in datasets}
    return Plan({"datasets": builtins, "experiments": experiments, "effort": "quick"} | values)


@pytest.mark.usefixtures("limited")
def test_past_its_limit_a_listed_method_is_left_out_there_and_refused_if_it_can_run_nowhere():
    (both,) = plan(["lesmis", "planted"], ["jaccard", "chorus"]).experiments
    small, large = both.datasets
    assert "jaccard" in both.recipes(small)["chorus"].members
    assert "jaccard" not in both.recipes(large)["chorus"].members
    assert both.left_out(large) == {"jaccard": "takes 100 nodes at most"}
    with pytest.raises(InputError, match="on 'planted', jaccard takes 100 nodes at most"):
        plan(["planted"], ["jaccard", "katz"])


def test_a_chorus_reads_its_members_saved_scores_and_fits_none_again():
    listed = ["node2vec", "katz"]
    methods = {"chorus": {"members": listed}}
    alone, joined = (
        plan(["lesmis"], each, methods=methods, predict=False)
        for each in (listed, [*listed, "chorus"])
    )
    added = {job.rule for key, job in joined.jobs.items() if key not in alone.jobs}
    assert "combine_links" in added
    assert not added & {"embed_nodes", "fit_link_model"}


def test_each_trial_is_a_job_and_a_sample_of_the_grid_is_the_same_in_every_run():
    def trials(tune):
        tuned = {"method": "node2vec", "grid": {"p": [1, 2, 4], "q": [1, 2, 4]}, "tune": tune}
        jobs = plan(["lesmis"], ["v"], methods={"v": tuned}, predict=False).jobs.values()
        fits = [job.settings["parameters"] for job in jobs if job.rule == "embed_nodes"]
        return {(fit["p"], fit["q"]) for fit in fits}

    assert len(trials(True)) == len(trials(100)) == 9
    assert len(trials(4)) == 4
    assert trials(4) == trials(4) < trials(True)


def test_the_classifiers_follow_the_features_and_an_extra_runs_only_where_it_is_cheap():
    bare = lineup(SMALL, "thorough", "nodes")
    assert set(bare.left_out) == {"features_only", "grand", "gcnii"}
    wordy = replace(SMALL, features=500, feature_entries=20_000)
    assert not lineup(wordy, "thorough", "nodes").left_out
    larger = lineup(replace(wordy, nodes=20_000, edges=50_000), "thorough", "nodes")
    assert "seldom adds" in larger.left_out["gcnii"]
    assert "grand" in larger.recipes["chorus"].members
