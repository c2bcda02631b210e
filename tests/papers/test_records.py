"""The papers' configs, their kept runs, and the pages that are written from those."""

import shutil
import subprocess
from contextlib import chdir

import pandas as pd
import pytest

from graphchorus.common.errors import InputError
from graphchorus.methods.variants import Variants
from graphchorus.papers.claims import matching, study, verdict
from graphchorus.papers.claims_page import CLAIMS_PAGE
from graphchorus.papers.figures import draw_figures, figures
from graphchorus.papers.records import CONFIGS, Record, record_of, records
from graphchorus.papers.reductions import reductions
from graphchorus.papers.writing import pages, revision
from graphchorus.workflow.config import StudyConfig
from graphchorus.workflow.loading import read_config
from tests.workflow.harness import CHECKOUT, Folder

PLACE = ["experiment", "dataset", "method", "seed", "metric"]
NAMES = [record.name for record in records()]
with chdir(CHECKOUT):
    KEPT = [record.name for record in records() if record.exists]


@pytest.fixture(autouse=True)
def in_the_checkout(monkeypatch):
    monkeypatch.chdir(CHECKOUT)


def config(name):
    return StudyConfig.parse(read_config(CONFIGS / f"{name}.yaml"))


def listed(study, experiments):
    names = (method for name in experiments for method in study.experiments[name].methods)
    return Variants.expand(study.methods).spelt_out(names)


def places(study):
    return [
        (experiment, dataset, method, seed, metric)
        for experiment, each in study.experiments.items()
        for dataset in each.datasets or study.datasets
        for method in listed(study, [experiment])
        for seed in each.seeds
        for metric in each.metrics
    ]


def test_the_pages_are_current():
    stale = [str(path) for path, text in pages().items() if path.read_text() != text]
    assert not stale, "run `snakemake --cores 1 claims`"


@pytest.mark.parametrize("name", NAMES)
def test_a_check_names_only_what_the_papers_study_has(name):
    study = config(name)
    for check in (check for claim in Record(name).paper.claims for check in claim.checks):
        methods = listed(study, matching([*study.experiments], check.experiments))
        for names, patterns in [
            (study.experiments, check.experiments),
            (study.datasets, check.datasets),
            (methods, [check.method, *check.rivals]),
        ]:
            assert all(matching([*names], [pattern]) for pattern in patterns), patterns


@pytest.mark.parametrize("name", NAMES)
def test_a_twin_keeps_every_method(name):
    full, twin = config(name), config(f"{name}-small")
    assert {*listed(twin, twin.experiments)} == {*listed(full, full.experiments)}


@pytest.mark.parametrize("name", KEPT)
def test_a_kept_run_is_of_a_shipped_config_and_has_all_its_scores(name):
    record = Record(name)
    study = StudyConfig.parse(record.run["study"])
    assert study == config(study.name)
    assert {*record.metrics.set_index(PLACE).index} == {*places(study)}


@pytest.mark.parametrize("name", KEPT)
def test_a_claim_that_fails_has_a_reason(name):
    record = Record(name)
    for claim in record.paper.claims:
        outcome = verdict(study(claim, record.scores))
        assert outcome in ("holds", "not run", *claim.reasons), claim.says


def test_reductions_name_every_difference():
    links = {"task": "links", "methods": ["seal", "katz"], "split": {"test": 0.5}, "seeds": 10}
    full = {"datasets": {"ns": {}, "pb": {}}, "experiments": {"a": links, "b": links, "c": links}}
    fewer = links | {"seeds": 3}
    run = full | {
        "methods": {"seal": {"max_links": 500}},
        "experiments": {"a": fewer, "b": fewer | {"datasets": ["ns"], "split": {"test": 0.1}}},
    }
    assert reductions(StudyConfig.parse(full), StudyConfig.parse(full)) == []
    assert reductions(StudyConfig.parse(full), StudyConfig.parse(run)) == [
        "`a`, `b`: 3 of 10 seeds.",
        "`b`: without pb.",
        "`b`: `test` is 0.1, not 0.5.",
        "`c`: not run.",
        "`seal`: `max_links` is 500, not the default.",
    ]


def test_another_study_cannot_be_kept_as_a_paper():
    assert record_of("adnsl-small") == record_of("adnsl")
    with pytest.raises(InputError, match="'default' is no paper's"):
        record_of("default")


def test_a_revision_is_dirty_only_if_the_code_was_edited(tmp_path):
    with pytest.raises(InputError, match="needs a git checkout"):
        revision(tmp_path)
    author = "-c user.name=test -c user.email=test@example.org"
    subprocess.run(
        f"git init -q && git {author} commit -qm a --allow-empty",
        shell=True,
        cwd=tmp_path,
        check=True,
    )
    (tmp_path / "reports").mkdir()
    (tmp_path / "reports/metrics.csv").touch()
    clean = revision(tmp_path)
    (tmp_path / "workflow_scripts").mkdir()
    (tmp_path / "workflow_scripts/new.py").touch()
    assert clean.isalnum()
    assert revision(tmp_path) == f"{clean}-dirty"


@pytest.mark.parametrize("name", KEPT)
def test_the_figures_can_be_drawn_again_from_the_kept_files(name, tmp_path):
    record = Record(name)
    shutil.copytree(record.folder, tmp_path / record.folder, ignore=shutil.ignore_patterns("*.png"))
    kept = {*record.folder.glob("figures/*")}
    with chdir(tmp_path):
        draw_figures(record)
        assert {*record.folder.glob("figures/*")} == kept


def test_the_edge_label_curve_follows_the_share_that_trains(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    values = read_config(CONFIGS / "dpbcne-small.yaml")
    scores = pd.DataFrame(places(StudyConfig.parse(values)), columns=PLACE)
    share = scores["experiment"].str.extract(r"_(\d)_percent")[0].fillna("0").astype(int) / 100
    scores.assign(part="test", value=0.5 + share).to_csv("metrics.csv", index=False)
    record = Record("dpbcne")
    record.keep(values, tmp_path, "made up")
    panel = dict(figures(record))["edge_labels-facebook-micro_f1"].axes[0]
    assert [label.get_text() for label in panel.get_xticklabels()] == ["1%", "3%", "5%", "7%", "9%"]
    assert panel.lines[0].get_ydata() == pytest.approx([51, 53, 55, 57, 59])
    assert all(study(claim, record.scores) for claim in record.paper.claims)


def test_only_the_target_paper_keeps_a_run(tmp_path):
    folder = Folder(tmp_path)
    quick = {"method": "preferential_attachment"}
    names = ["deepwalk", "node2vec", "line", "smoothed_concat"]
    study = {
        "name": "gcn_stacking-small",
        "embeddings": False,
        "predict": False,
        "datasets": {"lesmis": {"builtin": "lesmis"}},
        "methods": {"gcn_stack": {"method": "common_neighbours"}} | dict.fromkeys(names, quick),
        "experiments": {
            "links": {
                "task": "links",
                "methods": ["gcn_stack", *names],
                "split": {"valid": 0},
                "metrics": ["mrr"],
                "seeds": 1,
            }
        },
    }
    folder.run(study)
    assert not (tmp_path / "reports/papers").exists()
    folder.run(study, "paper")
    assert folder.metrics("papers/gcn_stacking").equals(folder.metrics("gcn_stacking-small"))
    page = (tmp_path / CLAIMS_PAGE).read_text()
    mrr = folder.metrics("gcn_stacking-small").set_index("method")["value"]
    assert f"{100 * (mrr['gcn_stack'] - mrr['line']):+.2f} on lesmis" in page
    assert page.count("has not been run") == len(NAMES) - 1


def test_rewriting_the_claims_says_nothing_of_the_default_study(tmp_path):
    output = Folder(tmp_path).run(None, "claims").output
    assert f"Wrote {CLAIMS_PAGE}" in output
    assert "lesmis" not in output
