"""What a report keeps after each kind of failure."""

from pathlib import Path

import pytest
from graphchorus.workflow.dag import Blame, jobs_to_publish, log_of

from graphchorus.common.files import save_text
from graphchorus.report.comparison import read_metrics
from graphchorus.workflow.partial_report import Salvage
from graphchorus.workflow.plan import Plan
from tests.runs.studies import STUDY
from tests.workflow.direct import run_job

REPORT = Path("reports/study")
ALL = {"chorus", "jaccard", "katz", "spectral"}


def run_with(fails, study=STUDY, local=True):
    """Keep going as Snakemake does, and then salvage. Returns whether the report is partial."""

    def run(job, outputs):
        if fails(job):
            save_text(log_of(job), "failed: It broke.\n")
        elif job.rule == "draw_report":
            # Drawing takes most of the time, and the workflow's tests see a partial page.
            for output in outputs:
                save_text(output, "")
        else:
            run_job(job, outputs)
        return not fails(job)

    plan, failed = Plan(study), {}
    for job, outputs in jobs_to_publish(plan):
        if not Blame(failed)(job) and not run(job, outputs):
            failed[job.key] = job
    return bool(failed) and Salvage(study, plan, failed, local).write_report(run)


def measured():
    return set(read_metrics(REPORT / "metrics.csv")["method"])


def summary():
    return (REPORT / "summary.md").read_text().replace("\\", "")


def files():
    return {path: path.read_bytes() for path in REPORT.rglob("*") if path.is_file()}


def test_a_failed_member_costs_itself_and_its_ensemble_until_the_next_good_run():
    assert run_with(lambda job: job.name == "katz")
    assert measured() == {"jaccard", "spectral"}
    for mention in ("PARTIAL", "chorus was not run", "It broke", "results/score_pairs/katz-"):
        assert mention in summary()
    assert (REPORT / "lesmis/predicted_links.csv").exists()

    run_with(lambda job: False)
    assert measured() == ALL
    assert "PARTIAL" not in summary()
    plan = Plan(STUDY)
    planned = {*plan.summary.files, *plan.embeddings.files, *plan.predictions.files}
    assert set(map(str, files())) == planned


def test_a_partial_report_leaves_no_file_of_a_complete_one():
    run_with(lambda job: False)
    assert (REPORT / "lesmis/embeddings/spectral.parquet").exists()
    wider = STUDY | {"methods": STUDY["methods"] | {"spectral": {"dimensions": 5}}}
    assert run_with(lambda job: job.name == "spectral", wider)
    assert not any(REPORT.rglob("spectral*"))
    assert len(list(REPORT.glob(".summary-*"))) == 1


def test_a_failed_refit_costs_the_predictions_and_no_metric():
    assert run_with(lambda job: job.rule == "score_pairs" and "all of" in job.subject)
    assert measured() == ALL
    assert "PARTIAL" in summary()
    assert "'predict links: lesmis' are missing" in summary()
    assert not any(REPORT.rglob("predicted_*"))


def test_the_runner_ups_refit_may_fail_too():
    assert run_with(lambda job: job.name == "katz" or job.rule == "predict_links")
    assert measured() == {"jaccard", "spectral"}
    assert not any(REPORT.rglob("predicted_*"))


def test_a_clusters_head_node_gets_no_heavy_refit(monkeypatch):
    monkeypatch.setattr("graphchorus.workflow.partial_report.HEAD_NODE_SECONDS", 0)
    assert run_with(lambda job: job.name == "katz", local=False)
    assert measured() == {"jaccard", "spectral"}
    assert not any(Path().glob("results/predict_links/*"))


@pytest.mark.parametrize("rule", ["import_graph", "evaluate"])
def test_a_failed_dataset_leaves_the_others(rule):
    two = STUDY | {"datasets": STUDY["datasets"] | {"planted": {"builtin": "planted"}}}
    links = STUDY["experiments"]["links"] | {"methods": ["jaccard"]}
    two |= {"experiments": {"links": links}, "predict": False}
    assert run_with(lambda job: job.rule == rule and "planted" in job.subject, two)
    assert set(read_metrics(REPORT / "metrics.csv")["dataset"]) == {"lesmis"}
    assert f"results/{rule}/" in summary()


@pytest.mark.parametrize("rule", ["split_links", "summarise"])
def test_without_any_result_there_is_no_report(rule):
    assert not run_with(lambda job: job.rule == rule)
    assert any(Path().glob(f"results/{rule}/*/job.log"))
    assert not (REPORT / "summary.md").exists()
