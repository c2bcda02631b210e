from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from graphchorus.report.findings import Findings
from graphchorus.report.summary import summary_page
from graphchorus.report.verdict import verdict
from graphchorus.study.plan import Plan
from graphchorus.study.reports import SUMMARY_FILES
from tests.graphs import community_network, random_network
from tests.report.invented import invented
from tests.workflow.direct import run_directly


def reasons(results):
    return " ".join(verdict(results).reasons)


@pytest.mark.parametrize(
    ("test", "valid", "headline"),
    [
        ({"a": 0.9, "b": 0.8, "random": 0.5}, None, "a wins."),
        ({"a": 0.9, "b": 0.89, "c": 0.8}, None, "No clear winner: a ties with b."),
        (
            {"a": 0.8, "b": 0.9},
            {"a": 1, "b": 0},
            "Validation picks a, but on test data it loses to b.",
        ),
        ({"a": 0.8, "b": 0.9}, False, "b wins."),
        ({"a": 0.51, "b": 0.4, "random": 0.5}, None, "Nothing beats the controls."),
        (
            {"a": 0.7, "preferential_attachment": 0.8, "random": 0.5},
            None,
            "Nothing beats the controls: a beats random, but not preferential_attachment.",
        ),
        ({"a": 0.9, "random": 0.5}, None, "a beats the controls."),
        ({"random": 0.5}, None, "random is the only method here."),
        ({"a": np.nan, "b": np.nan}, None, "No verdict: auc is undefined on this test set."),
    ],
)
def test_the_headline_follows_the_paired_tests(test, valid, headline):
    assert verdict(invented(test, valid)).headline == headline


def test_a_tie_with_a_wide_gap_says_how_wide():
    assert "though it leads by up to 2.1" in reasons(invented({"a": 0.9, "b": 0.879, "c": 0.89}))
    assert "though" not in reasons(invented({"a": 0.9, "b": 0.89}))


def test_a_pick_that_fails_a_control_is_no_winner_though_another_method_passes():
    results = invented({"a": 0.52, "b": 0.54, "random": 0.5}, {"a": 0.6, "b": 0.5, "random": 0.5})
    assert verdict(results).headline == "The pick, a, does not beat the controls."


def test_a_certain_but_negligible_lead_does_not_earn_an_ensemble_its_cost(monkeypatch):
    monkeypatch.setattr("tests.report.invented.ERROR", 1e-5)
    results = invented({"chorus": 0.9005, "a": 0.9}, members={"chorus": ["a"]})
    assert "chorus hardly earned its cost: it barely beats a" in reasons(results)


@pytest.mark.parametrize(
    ("score", "words"),
    [(0.9, "earned its cost: it beats"), (0.81, "did not clearly earn its cost: it ties with")],
)
def test_an_ensemble_is_set_against_the_member_that_validation_picks(score, words):
    results = invented(
        {"chorus": score, "a": 0.8, "b": 0.95},
        {"chorus": 0.9, "a": 0.8, "b": 0.7},
        seconds={"chorus": 10, "a": 4, "b": 1},
        members={"chorus": ["b", "a"]},
    )
    assert f"chorus {words} a, the member that validation picks" in reasons(results)
    assert "2.5 times the CPU time" in reasons(results)


@pytest.mark.parametrize(
    ("own", "of_degree", "words"),
    [(0.8, 0.5, "does not explain"), (0.51, 0.4, "may explain"), (0.6, 0.6, "may explain")],
)
def test_degree_may_explain_a_score_that_vanishes_among_equal_degrees(own, of_degree, words):
    matched = {"a": own, "preferential_attachment": of_degree}
    results = invented({"a": 0.9, "preferential_attachment": 0.7}, matched=matched)
    assert f"Degree alone {words} the score" in reasons(results)


def test_the_summary_tells_where_a_chorus_smoothed_and_its_threshold():
    results = invented(
        {"chorus": 0.9, "a": 0.8}, weights={"chorus": [1]}, members={"chorus": ["a"]}, seeds=3
    )
    for seed, heard in enumerate([{}, {"graph": 0, "features": 1}, {"graph": 1, "features": 1}]):
        chosen = {"smoothing": {"chorus": heard}, "threshold": {"chorus": 0.1 + seed / 100}}
        results.splits[seed] = results.splits[seed] | chosen
    summary = summary_page(Findings("study", False, [results], [], []))
    assert "along the graph on 1 of 3 seeds, and along the feature graph on 2." in summary
    assert "above a probability of about 11%." in summary


def test_the_summary_leads_with_the_verdict_and_tells_what_was_chosen_and_left_out():
    results = invented(
        {"chorus": 0.9, "a": 0.8, "b": 0.7},
        weights={"chorus": [0.25, 0.75], "b": [0, 1]},
        members={"chorus": ["b", "a"], "b": ["b(q=1)", "b(q=2)"]},
        tuned=["b"],
        left_out={"seal_2": "failed on `k_1`: <b>_`"},
    )
    summary = summary_page(Findings("study", True, [results], [], []))
    assert summary.startswith("# study\n\n**PARTIAL.**")
    assert summary.index("**chorus wins.**") < summary.index("## Results")
    assert "The weights of chorus: a 75%, b 25%." in summary
    assert "For b, tuning chose b(q=2) (1 seed)." in summary
    assert r"Left out: seal_2 failed on `k_1`: \<b\>\_\`." in summary


def test_a_method_that_missed_a_dataset_has_no_mean_over_the_datasets():
    both = [invented({"a": 0.9, "b": 0.7}, title="one"), invented({"b": 0.8}, title="two")]
    summary = summary_page(Findings("study", False, both, [], []))
    rows = [line.replace(" ", "") for line in summary.splitlines()]
    assert rows[rows.index("|method|(mean)|one|two|") + 2 :][:2] == [
        "|b|75.0|70.0|80.0|",
        "|a||90.0||",
    ]


@pytest.fixture
def summary_of(tmp_path, monkeypatch):
    """Run an experiment through the real stages, but for the drawing."""
    monkeypatch.chdir(tmp_path)

    def run(network, experiment, labels=None):
        pd.DataFrame(network.edges, columns=["source", "target"]).to_csv("edges.csv", index=False)
        entry = {"edges": "edges.csv"}
        if labels is not None:
            features = np.random.default_rng(0).normal(size=(len(labels), 2))
            nodes = pd.DataFrame(features, columns=["x", "y"]).assign(
                team=[f"t{k}" for k in labels]
            )
            nodes.to_csv("nodes.csv", index_label="id")
            entry |= {"nodes": "nodes.csv", "label": "team"}
        study = {"datasets": {"d": entry}, "experiments": {"e": experiment}}
        plan = Plan(study | {"predict": False, "embeddings": False, "methods": CHEAP_CHORUS})
        tables = {file: plan.summary.job.inputs[file] for file in SUMMARY_FILES}
        plan.summary = replace(plan.summary, job=replace(plan.summary.job, inputs=tables))
        run_directly(plan)
        return Path("reports/study/summary.md").read_text()

    return run


CHEAP_CHORUS = {"chorus": {"members": ["katz", "jaccard"]}}
LINKS = {"task": "links", "methods": ["random", "preferential_attachment", "katz", "jaccard"]}
NODES = {"task": "nodes", "methods": ["majority", "features_only", "spectral"]}
SEEDS = pytest.mark.parametrize("seeds", [1, 3])


@SEEDS
def test_nothing_beats_the_controls_on_a_random_graph(summary_of, seeds):
    summary = summary_of(random_network(200, 1500), LINKS | {"seeds": seeds})
    assert "**Nothing beats the controls.**" in summary
    assert set(pd.read_csv("reports/study/comparisons.csv").query("metric == 'auc'").outcome) == {
        "tie"
    }


def test_one_seed_shows_that_communities_and_not_degrees_predict_links(summary_of):
    summary = summary_of(community_network()[0], LINKS | {"seeds": 1})
    assert "It beats every control" in summary
    assert "Degree alone does not explain the score" in summary


@SEEDS
def test_nothing_beats_the_controls_on_shuffled_labels(summary_of, seeds):
    network, community = community_network()
    experiment = NODES | {"seeds": seeds, "methods": [*NODES["methods"], "label_propagation"]}
    summary = summary_of(network, experiment, np.random.default_rng(0).permutation(community))
    assert "**Nothing beats the controls.**" in summary
    assert "label_propagation (control)" in summary
    assert "features_only (control)" in summary


def test_one_seed_shows_that_true_labels_are_learned(summary_of):
    network, community = community_network()
    assert "**spectral beats the controls.**" in summary_of(
        network, NODES | {"seeds": 1}, community
    )


def test_an_unlisted_member_is_compared_but_stays_out_of_the_metrics(summary_of):
    experiment = {"task": "links", "methods": ["chorus"], "metrics": ["auc"], "seeds": 1}
    summary = summary_of(community_network()[0], experiment)
    metrics, weights, ranking = (
        pd.read_csv(f"reports/study/{name}.csv") for name in ("metrics", "weights", "ranking")
    )
    assert set(metrics["method"]) == {"chorus"}
    assert set(ranking["method"]) == {"chorus", *weights["member"]}
    assert weights["weight"].sum() == pytest.approx(1, abs=1e-4)
    assert "the member that validation picks" in summary
