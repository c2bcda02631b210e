"""The time and memory that a run is expected to take."""

import pytest
from graphchorus.workflow.dag import path_of

from graphchorus.common.files import save_json
from graphchorus.methods.costs import Cost
from graphchorus.workflow.estimates import outline, with_refits
from graphchorus.workflow.plan import Plan
from tests.runs.jobs import by_key, job
from tests.runs.studies import STUDY


def test_a_methods_estimate_covers_its_members_and_only_jobs_still_to_run(monkeypatch):
    cost = Cost(mem_mb=3000, seconds=600)
    monkeypatch.setattr("graphchorus.methods.scorers.katz.Katz.scoring_cost", lambda *_: cost)
    plan = Plan(STUDY | {"predict": False})
    one = next(each for each in plan.jobs.values() if each.name == "katz")
    rows = [line.split() for line in outline(plan, by_key(one), cores=2).splitlines()]
    for method in ("katz", "chorus"):
        assert [method, "10", "min", "3.0", "GB"] in rows
    assert ["jaccard", "-"] in rows


def test_the_costliest_refit_counts_until_the_winner_is_known():
    slow, fast, choice = job("slow", 100), job("fast", 1), job("choose", 1) / "choice.json"
    refits = {each.name: {"scores": each / "scores.npz"} for each in (fast, slow)}
    predict = job("predict", 1, inputs={"choice": choice}, alternatives=refits)
    assert with_refits(by_key(choice.job, predict)) == by_key(choice.job, predict, slow)
    save_json(path_of(choice), {"winner": "fast"})
    assert with_refits(by_key(predict)) == by_key(predict, fast)


@pytest.mark.parametrize("split", [{"kind": "public"}, {"train": 0.01}], ids=["public", "1%"])
def test_a_sampled_gnns_expected_time_follows_the_labels_that_train(split):
    def seconds(split):
        experiments = {"e": {"task": "nodes", "methods": ["sage"], "seeds": 1, "split": split}}
        study = {"datasets": {"d": {"builtin": "pubmed"}}, "experiments": experiments}
        jobs = Plan(study | {"predict": False}).jobs.values()
        (fit,) = (each for each in jobs if each.rule == "classify_nodes")
        return fit.cost.seconds

    assert 10 * seconds(split) <= seconds({"kind": "fraction"})
