"""The papers' configs, their kept runs, and the pages that are written from those."""

import shutil
import subprocess
from contextlib import chdir
from pathlib import Path

import pandas as pd
import pytest

from graphchorus.common.errors import InputError
from graphchorus.methods.variants import Variants
from graphchorus.papers.caps import COLUMNS, SUFFIX, bound_in
from graphchorus.papers.claims import matching, study
from graphchorus.papers.claims_page import CLAIMS_PAGE
from graphchorus.papers.figures import draw_figures, figures
from graphchorus.papers.records import CONFIGS, Record, record_of, records
from graphchorus.papers.reductions import reductions
from graphchorus.papers.writing import pages, revision
from graphchorus.workflow.config import StudyConfig
from graphchorus.workflow.loading import read_config
from graphchorus.workflow.plan import Plan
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
def test_a_kept_run_is_of_a_shipped_config_or_says_so_and_has_all_its_pieces_scores(name):
    record = Record(name)
    study, page = StudyConfig.parse(record.run["study"]), (record.folder / "README.md").read_text()
    assert (study != config(study.name)) == ("has been edited since" in page)
    assert {*record.metrics.set_index(PLACE).index} == {*places(StudyConfig.parse(record.ran))}


@pytest.mark.parametrize("name", KEPT)
def test_a_claim_that_fails_has_a_reason(name):
    for judged in Record(name).judged:
        claim, outcome = judged.claim, judged.verdict
        assert outcome in ("holds", "not run") or claim.reason(outcome), claim.says


def test_the_uncapped_experiments_repeat_every_method_of_a_claim_on_the_smallest_graphs():
    paper, full = Record("adnsl").paper, config("adnsl")
    checks = [check for claim in paper.claims for check in claim.checks]
    for name, repeated in paper.caps.uncapped.items():
        own = full.experiments[name]
        assert own.split == full.experiments[repeated].split
        assert {*paper.caps.smallest} <= {*own.datasets}
        methods = {method.removesuffix(SUFFIX) for method in own.methods}
        assert {m for check in checks for m in (check.method, *check.rivals)} <= methods
    for name in (name for name in full.methods if name.endswith(SUFFIX)):
        assert full.methods[name].items() >= full.methods.get(name.removesuffix(SUFFIX), {}).items()


def test_the_study_gives_real_valued_features_the_papers_distance():
    full, (check,) = config("el_gnn"), Record("el_gnn").paper.claims[3].checks
    assert {full.experiments[name].datasets for name in check.experiments} == {("pubmed",)}
    assert full.methods[check.method] == {"method": "el_gnn", "similarity": "minkowski"}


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
    record = Record("dpbcne").keep(values, tmp_path, "made up", pd.DataFrame())
    panel = dict(figures(record))["edge_labels-facebook-micro_f1"].axes[0]
    assert [label.get_text() for label in panel.get_xticklabels()] == ["1%", "3%", "5%", "7%", "9%"]
    assert panel.lines[0].get_ydata() == pytest.approx([51, 53, 55, 57, 59])
    assert all(study(claim, record.scores) for claim in record.paper.claims)


def keep_piece(values, only, revision, value):
    """Keep made-up scores of some of ADNSL's study, with one cap in each piece."""
    piece = StudyConfig.parse(values | {"only": only}).narrowed()
    scores = pd.DataFrame(places(piece), columns=PLACE).assign(part="test", value=value)
    scores.to_csv("metrics.csv", index=False)
    scores.assign(curve="valid_error", epoch=1).to_csv("curves.csv", index=False)
    caps = scores[scores["method"] == "seal"].assign(cap="max_nodes", limit=int(100 * value))
    bound = caps[COLUMNS].drop_duplicates()
    return Record("adnsl").keep(values | {"only": only}, Path(), revision, bound)


def test_a_piece_replaces_its_own_scores_and_leaves_those_that_are_still_current(
    tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    values = read_config(CONFIGS / "adnsl.yaml")
    keep_piece(values, ["visible_50", "pb", "ns"], "first", 0.5)
    record = keep_piece(values, ["visible_50", "visible_90", "ns"], "second", 0.6)
    means = record.metrics.groupby(["experiment", "dataset"], sort=False)["value"].median()
    pieces = [("visible_90", "ns"), ("visible_50", "ns"), ("visible_50", "pb")]
    assert [*means.items()] == [*zip(pieces, [0.6, 0.6, 0.5], strict=True)]
    assert record.caps["limit"].tolist() == [60, 60, 50]
    assert not record.outdated
    page, claims = pages().values()
    assert "revision `second`, or `first` for visible_50 on pb." in page
    assert "`visible_50`: without usair, yeast, celegans, power, router, ecoli." in page
    assert "**Caps that bound:** subgraphs of at most 60 nodes on ns." in claims
    assert [judged.verdict for judged in record.judged][3:5] == ["not run", "not settled"]
    assert [name for name, _ in figures(record)] == ["visible_90", "visible_50"]

    values["experiments"]["visible_50"]["seeds"] = 4
    assert [*keep_piece(values, ["visible_90", "pb"], "third", 0.7).pieces.items()] == [
        (("visible_90", "ns"), "second"),
        (("visible_90", "pb"), "third"),
    ]


def test_the_claims_name_the_datasets_that_each_experiment_ran_on(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    only = ["visible_50", "visible_50_variants", "uncapped_50", "ns", "pb"]
    keep_piece(read_config(CONFIGS / "adnsl.yaml"), only, "first", 0.5)
    assert (
        "10 seeds in `visible_50` on ns, pb; 3 seeds in `visible_50_variants` on ns, pb; "
        "3 seeds in `uncapped_50` on ns."
    ) in pages()[CLAIMS_PAGE]


@pytest.mark.parametrize(
    ("only", "expected"),
    [
        ("dblp", {"nodes": ["dblp"], "links": ["dblp"], "reconstruction": ["dblp"]}),
        (["nodes"], {"nodes": ["facebook", "dblp"]}),
        (["links", "nodes", "grqc", "hepth"], {"links": ["grqc", "hepth"]}),
    ],
)
def test_only_narrows_a_study_to_experiments_or_datasets(only, expected):
    plan = Plan(read_config(CONFIGS / "dpbcne.yaml") | {"only": only})
    assert {e.name: [d.name for d in e.datasets] for e in plan.experiments} == expected


@pytest.mark.parametrize(
    ("only", "message"),
    [(["node"], "'node' is no experiment or dataset.*nodes"), (["nodes", "grqc"], "no experiment")],
)
def test_only_refuses_what_selects_nothing(only, message):
    with pytest.raises(InputError, match=message):
        Plan(read_config(CONFIGS / "dpbcne.yaml") | {"only": only})


def test_a_run_notes_the_caps_behind_each_method():
    methods = {"few": {"method": "wlnm", "max_links": 50, "epochs": 1}}
    links = {"task": "links", "methods": ["few", "katz"], "split": {"valid": 0}, "seeds": 2}
    study = {"datasets": {"novel": {"builtin": "lesmis"}}, "predict": False, "methods": methods}
    bound = bound_in(Plan(study | {"experiments": {"e": links}}))
    assert bound.to_numpy().tolist() == [["novel", "e", "few", "max_links", 50]]


def test_only_the_target_paper_keeps_a_run(tmp_path):
    folder = Folder(tmp_path)
    quick = {"method": "preferential_attachment"}
    names = ["deepwalk", "node2vec", "line", "smoothed_concat"]
    study = {
        "name": "gcn_stacking-small",
        "embeddings": False,
        "predict": False,
        "datasets": {"lesmis": {"builtin": "lesmis"}, "again": {"builtin": "lesmis"}},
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
    whole = folder.metrics("gcn_stacking-small")
    for dataset in ("again", "lesmis"):
        shutil.rmtree(tmp_path / "results")
        folder.run(study, "paper", "--config", f"only=[links,{dataset}]")
    assert folder.metrics("papers/gcn_stacking").equals(whole)
    page = (tmp_path / CLAIMS_PAGE).read_text()
    mrr = whole[whole["dataset"] == "lesmis"].set_index("method")["value"]
    assert f"{100 * (mrr['gcn_stack'] - mrr['line']):+.2f} on lesmis" in page
    assert page.count("has not been run") == len(NAMES) - 1


def test_rewriting_the_claims_says_nothing_of_the_default_study(tmp_path):
    output = Folder(tmp_path).run(None, "claims").output
    assert f"Wrote {CLAIMS_PAGE}" in output
    assert "lesmis" not in output
