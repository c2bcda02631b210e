"""What runs again after each kind of change to a study."""

import json
import shutil
from copy import deepcopy

import pytest
from pandas.testing import assert_frame_equal

from tests.marks import needs_gensim
from tests.workflow.harness import Folder
from tests.workflow.studies import EMBEDDERS

SUMMARIES = {"summarise", "draw_report", "publish_summary"}


def changed(q=0.5, **experiment):
    study = deepcopy(EMBEDDERS)
    study["methods"]["node2vec"]["q"] = q
    study["experiments"]["links"] |= experiment
    return study


@pytest.fixture(scope="module")
def first_run(tmp_path_factory):
    folder = Folder(tmp_path_factory.mktemp("first"))
    # `line` is not listed, and runs as a member.
    assert folder.run(EMBEDDERS).learners == {"node2vec", "line", "concat"}
    return folder


@pytest.fixture
def finished(first_run, tmp_path):
    return first_run.copy(tmp_path)


def test_a_second_run_does_nothing(finished):
    run = finished.run(EMBEDDERS)
    assert run.jobs == []
    assert "Nothing to be done" in run.output


def test_a_release_with_other_rule_texts_reruns_nothing(finished):
    records = [path for path in finished.path.glob(".snakemake/metadata/*") if path.is_file()]
    assert records
    for record in records:
        record.write_text(json.dumps(json.loads(record.read_text()) | {"code": "an older rule"}))
    assert finished.run(EMBEDDERS).jobs == []


def test_a_changed_setting_reruns_what_is_downstream_and_going_back_restores_the_report(finished):
    before = finished.report()
    run = finished.run(changed(q=4))
    assert run.learners == {"node2vec", "concat"}
    assert {name for rule, name in run.jobs if rule == "score_pairs"} == {"node2vec", "concat"}
    assert not run.rules & {"import_graph", "split_links", "draw_pairs"}
    assert finished.report()["metrics.csv"] != before["metrics.csv"]

    assert finished.run(EMBEDDERS).rules == {"publish_summary"}
    assert finished.report() == before


def test_a_changed_setting_is_noticed_without_snakemakes_metadata(finished):
    before = finished.report()
    shutil.rmtree(finished.path / ".snakemake")
    assert finished.run(changed(q=4)).learners == {"node2vec", "concat"}
    assert finished.report()["metrics.csv"] != before["metrics.csv"]

    shutil.rmtree(finished.path / ".snakemake")
    finished.run(EMBEDDERS)
    assert finished.report() == before


def test_one_more_seed_runs_only_that_seed_and_the_summaries(finished):
    before = finished.metrics()
    run = finished.run(changed(seeds=2), "--printshellcmds")
    started = [line for line in run.output.splitlines() if line.startswith("Job ") and ", " in line]
    assert len(started) == sum(rule not in SUMMARIES for rule, _ in run.jobs) > 0
    assert all("seed 1" in line for line in started)
    assert_frame_equal(finished.metrics().query("seed == 0"), before)
    assert set(finished.metrics()["seed"]) == {0, 1}


def test_a_new_metric_retrains_nothing(finished):
    assert finished.run(changed(metrics=["auc", "hits@3"])).learners == set()
    assert set(finished.metrics()["metric"]) == {"auc", "hits@3"}


def test_two_studies_share_equal_artifacts_under_any_names_and_leave_each_other_alone(finished):
    before = finished.report()
    other = changed(methods=["roaming", "deepwalk"]) | {
        "name": "other",
        "datasets": {"novel": {"builtin": "lesmis"}},
        "methods": {"roaming": {"method": "node2vec", "q": 0.5}},
    }
    assert finished.run(other).learners == {"deepwalk"}
    shared = finished.metrics("other").query("method == 'roaming'")["value"].item()
    assert shared == finished.metrics().query("method == 'node2vec'")["value"].item()
    assert finished.report() == before
    assert finished.run(EMBEDDERS).jobs == []
    assert finished.run(other).jobs == []


def test_a_report_drops_its_own_outdated_files_and_keeps_the_users(finished):
    (finished.path / "reports/study/figures/mine.png").write_bytes(b"mine")
    finished.run(EMBEDDERS | {"experiments": {"renamed": EMBEDDERS["experiments"]["links"]}})
    figures = {file for file in finished.report() if file.startswith("figures/")}
    assert figures == {"figures/renamed.png", "figures/renamed.pdf", "figures/mine.png"}


@pytest.mark.parametrize("options", [(), ("--forcerun", "publish_summary")])
def test_an_edited_report_file_is_kept_beside_a_fresh_copy(finished, options):
    before = finished.report()
    (finished.path / "reports/study/summary.md").write_text("my notes")
    assert finished.run(EMBEDDERS, *options).rules == {"publish_summary"}
    assert finished.report() == before | {"summary.changed-1.md": b"my notes"}


def test_a_report_is_made_again_over_itself(finished):
    before = finished.report()
    shutil.rmtree(finished.path / "results")
    assert finished.run(EMBEDDERS).jobs == []
    (finished.path / "reports/study/costs.csv").unlink()
    for options in ((), ("--forcerun", "publish_summary", "summarise")):
        assert "publish_summary" in finished.run(EMBEDDERS, *options).rules
        assert finished.report().keys() == before.keys()


def test_forcing_a_rule_does_not_hide_an_edit_of_the_study(finished):
    finished.run(changed(metrics=["mrr"]), "--forcerun", "split_links")
    assert set(finished.metrics()["metric"]) == {"mrr"}


def test_clean_deletes_just_what_no_report_stands_on(finished):
    fewer = changed(methods=["node2vec"])
    finished.run(fewer)
    finished.command("clean")
    kept = {str(path.relative_to(finished.path)) for path in finished.path.glob("results/*/*")}
    steps = finished.plan(fewer).steps.values()
    needed = {step.folder for step in steps if not step.stage.startswith("publish")}
    assert kept == needed
    assert finished.run(fewer).jobs == []


@needs_gensim
def test_the_engine_can_be_gensim(finished):
    study = changed(methods=["node2vec"]) | {"methods": {"node2vec": {"engine": "gensim"}}}
    assert finished.run(study).learners == {"node2vec"}
    assert finished.metrics()["value"].item() > 0.7
