"""Which steps share a job."""

from graphlib import TopologicalSorter

import pytest

from graphchorus.steps.fitting import ScorePairs
from graphchorus.steps.running import missing
from graphchorus.workflow.jobs import Jobs, read_by
from graphchorus.workflow.loading import study_values
from graphchorus.workflow.plan import Plan

CONTEST = {
    "datasets": {"lesmis": {"builtin": "lesmis"}},
    "methods": {"duet": {"method": "chorus", "members": ["line", "katz"]}},
    "experiments": {
        "e": {"task": "links", "methods": ["duet", "spectral"], "split": {"valid": 0.1}}
    },
}
each_study = pytest.mark.parametrize(
    "values", [study_values({}, []), CONTEST], ids=["default", "contest"]
)


def dealt(plan, seconds):
    return Jobs.shared(
        plan.steps, plan.publications, plan.runner.store, seconds, lambda step: "cpu"
    )


@each_study
@pytest.mark.parametrize("seconds", [0, 10, 1e9])
def test_every_step_is_in_one_job_of_its_own_rule_and_the_jobs_form_no_circle(values, seconds):
    jobs = dealt(plan := Plan(values), seconds)
    distinct = jobs.of(plan.steps.values()).values()
    assert sorted(step.key for job in distinct for step in job.steps) == sorted(plan.steps)
    assert all(len({(step.stage, step.name) for step in job.steps}) == 1 for job in distinct)
    TopologicalSorter(
        {job.output: read_by(job, jobs, plan.runner.store) for job in distinct}
    ).prepare()


def test_a_long_fit_has_its_own_job_and_a_model_scores_all_its_pairs_in_one():
    jobs = dealt(plan := Plan(study_values({"predict": False}, [])), seconds=0)
    scorings = [s for s in plan.steps.values() if isinstance(s, ScorePairs) and s.name == "ease"]
    assert len(jobs.of(scorings)) == len({str(step.model) for step in scorings}) < len(scorings)
    assert all(len(job.steps) == 1 for job in jobs.values() if not isinstance(job.last, ScorePairs))


def test_no_job_does_work_for_a_method_that_may_not_win_or_for_another_target():
    jobs = dealt(plan := Plan(CONTEST), seconds=1e9)
    predict = plan.predictions.parents[0].ranking.step
    options = predict.alternatives.options.values()
    goals = [[artifact.step for artifact in (*predict.inputs, *each)] for each in options]
    for wanted in (*goals, plan.embeddings.parents):
        needed = list(missing(wanted, plan.runner.store, set()))
        assert {step.key for job in jobs.of(needed).values() for step in job.steps} == {
            step.key for step in needed
        }


def test_a_finished_step_shares_no_job():
    plan = Plan(CONTEST)
    splits = [step for step in plan.steps.values() if step.stage == "split_links"]
    assert len(dealt(plan, 10)[splits[0].key].steps) > 1
    plan.runner.run(splits[0])
    assert dealt(plan, 10)[splits[0].key].steps == [splits[0]]
