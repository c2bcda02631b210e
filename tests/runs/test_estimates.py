"""The time and memory that a run is expected to take."""

import pytest

from graphchorus.methods.costs import Cost
from graphchorus.steps.running import Runner
from graphchorus.steps.step import Chosen
from graphchorus.workflow.estimates import outline, with_refits
from graphchorus.workflow.jobs import Job, Jobs
from graphchorus.workflow.plan import Plan
from tests.runs.jobs import step
from tests.runs.studies import STUDY


def test_a_methods_estimate_covers_its_members_and_only_jobs_still_to_run(monkeypatch):
    cost = Cost(mem_mb=3000, seconds=600)
    monkeypatch.setattr("graphchorus.methods.scorers.katz.Katz.scoring_cost", lambda *_: cost)
    plan = Plan(STUDY | {"predict": False})
    one = Job([next(each for each in plan.steps.values() if each.name == "katz")])
    text = outline(plan, Jobs.one_a_step(plan.steps), [one], plan.runner.store, cores=2)
    rows = [line.split() for line in text.splitlines()]
    for method in ("katz", "chorus"):
        assert [method, "10", "min", "3.0", "GB"] in rows
    assert ["jaccard", "-"] in rows


def test_the_costliest_refit_counts_until_the_winner_is_known():
    slow, fast, choose, runner = step("slow", 100), step("fast", 1), step("choose", 1), Runner()
    predict = step(
        "predict", 1, reads=Chosen(choose.result, {s.name: s.result for s in (fast, slow)})
    )
    assert {*with_refits([Job([choose]), Job([predict])], runner.store).values()} == {
        choose,
        predict,
        slow,
    }
    runner.run(choose)
    assert {*with_refits([Job([predict])], runner.store).values()} == {predict, fast}


@pytest.mark.parametrize("split", [{"kind": "public"}, {"train": 0.01}], ids=["public", "1%"])
def test_a_sampled_gnns_expected_time_follows_the_labels_that_train(split):
    def seconds(split):
        experiments = {"e": {"task": "nodes", "methods": ["sage"], "seeds": 1, "split": split}}
        study = {"datasets": {"d": {"builtin": "pubmed"}}, "experiments": experiments}
        steps = Plan(study | {"predict": False}).steps.values()
        (fit,) = (each for each in steps if each.stage == "classify_nodes")
        return fit.cost.seconds

    assert 10 * seconds(split) <= seconds({"kind": "fraction"})
