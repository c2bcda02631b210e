"""What a report keeps after each kind of failure."""

from pathlib import Path

import pytest

from graphchorus.common.files import save_text
from graphchorus.report.comparison import read_metrics
from graphchorus.steps.running import run_step
from graphchorus.steps.step import Artifact
from graphchorus.steps.stores import FolderStore
from graphchorus.workflow.failures import Failure, Failures
from graphchorus.workflow.jobs import Job
from graphchorus.workflow.partial_report import PartialReport
from tests.runs.studies import STUDY
from tests.workflow.direct import planned

REPORT = Path("reports/study")
ALL = {"chorus", "jaccard", "katz", "spectral"}


def run_with(fails, study=STUDY, local=True):
    """Keep going as Snakemake does, and then report. Returns whether the report is partial."""

    def run(step):
        if fails(step):
            save_text(log := Job([step]).log, "failed: It broke.\n")
            return Failure(step, log)
        if step.stage == "draw_report":
            # Drawing takes most of the time, and the workflow's tests see a partial page.
            files = ["index.html", "figures.zip", *step.figure_files]
            return FolderStore().save(step, {Artifact(step, file): "" for file in files}, dict)
        return run_step(step, FolderStore())

    plan, failed = planned(study), {}
    for step in plan.steps_to_publish():
        if not Failures(failed, plan.runner.store).behind(step) and (failure := run(step)):
            failed[step.key] = failure
    return bool(failed) and PartialReport(plan, failed, local).write(run)


def measured():
    return set(read_metrics(REPORT / "metrics.csv")["method"])


def summary():
    return (REPORT / "summary.md").read_text().replace("\\", "")


def files():
    return {path: path.read_bytes() for path in REPORT.rglob("*") if path.is_file()}


def test_a_failed_member_costs_itself_and_its_ensemble_until_the_next_good_run():
    assert run_with(lambda step: step.name == "katz")
    assert measured() == {"jaccard", "spectral"}
    for mention in ("PARTIAL", "chorus was not run", "It broke", "results/score_pairs/katz-"):
        assert mention in summary()
    assert (REPORT / "lesmis/predicted_links.csv").exists()

    run_with(lambda step: False)
    assert measured() == ALL
    assert "PARTIAL" not in summary()
    targets = {file for each in planned(STUDY).publications for file in each.targets}
    assert set(map(str, files())) == targets


def test_a_partial_report_leaves_no_file_of_a_complete_one():
    run_with(lambda step: False)
    assert (REPORT / "lesmis/embeddings/spectral.parquet").exists()
    wider = STUDY | {"methods": STUDY["methods"] | {"spectral": {"dimensions": 5}}}
    assert run_with(lambda step: step.name == "spectral", wider)
    assert not any(REPORT.rglob("spectral*"))
    assert len(list(REPORT.glob(".summary-*"))) == 1


def test_a_failed_refit_costs_the_predictions_and_no_metric():
    assert run_with(lambda step: step.stage == "score_pairs" and "all of" in step.subject)
    assert measured() == ALL
    assert "PARTIAL" in summary()
    assert "'predict links: lesmis' are missing" in summary()
    assert not any(REPORT.rglob("predicted_*"))


def test_the_runner_ups_refit_may_fail_too():
    assert run_with(lambda step: step.name == "katz" or step.stage == "predict_links")
    assert measured() == {"jaccard", "spectral"}
    assert not any(REPORT.rglob("predicted_*"))


def test_a_clusters_head_node_gets_no_heavy_refit(monkeypatch):
    monkeypatch.setattr("graphchorus.workflow.partial_report.HEAD_NODE_SECONDS", 0)
    assert run_with(lambda step: step.name == "katz", local=False)
    assert measured() == {"jaccard", "spectral"}
    assert not any(Path().glob("results/predict_links/*"))


@pytest.mark.parametrize("rule", ["import_graph", "evaluate"])
def test_a_failed_dataset_leaves_the_others(rule):
    two = STUDY | {"datasets": STUDY["datasets"] | {"planted": {"builtin": "planted"}}}
    links = STUDY["experiments"]["links"] | {"methods": ["jaccard"]}
    two |= {"experiments": {"links": links}, "predict": False}
    assert run_with(lambda step: step.stage == rule and "planted" in step.subject, two)
    assert set(read_metrics(REPORT / "metrics.csv")["dataset"]) == {"lesmis"}
    assert f"results/{rule}/" in summary()


@pytest.mark.parametrize("rule", ["split_links", "summarise"])
def test_without_any_result_there_is_no_report(rule):
    assert not run_with(lambda step: step.stage == rule)
    assert any(Path().glob(f"results/{rule}/*/job.log"))
    assert not (REPORT / "summary.md").exists()
