"""The verdict of whole studies, on graphs where the right one is known."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from tests.graphs import community_graph, random_graph
from tests.workflow.direct import planned, run_directly

CHEAP_CHORUS = {"chorus": {"members": ["katz", "jaccard"]}}
LINKS = {"task": "links", "methods": ["random", "preferential_attachment", "katz", "jaccard"]}
NODES = {"task": "nodes", "methods": ["majority", "features_only", "spectral"]}


@pytest.fixture
def summary_of(tmp_path, monkeypatch):
    """Run an experiment through the real stages, but for the drawing."""
    monkeypatch.chdir(tmp_path)

    def run(graph, experiment, labels=None):
        pd.DataFrame(graph.edges, columns=["source", "target"]).to_csv("edges.csv", index=False)
        entry = {"edges": "edges.csv"}
        if labels is not None:
            features = np.random.default_rng(0).normal(size=(len(labels), 2))
            nodes = pd.DataFrame(features, columns=["x", "y"]).assign(
                team=[f"t{k}" for k in labels]
            )
            nodes.to_csv("nodes.csv", index_label="id")
            entry |= {"nodes": "nodes.csv", "label": "team"}
        study = {"datasets": {"d": entry}, "experiments": {"e": experiment}}
        plan = planned(study | {"predict": False, "embeddings": False, "methods": CHEAP_CHORUS})
        run_directly(plan, page=False)
        return Path("reports/study/summary.md").read_text()

    return run


@pytest.mark.parametrize("seeds", [1, 3])
def test_nothing_beats_the_controls_on_a_random_graph(summary_of, seeds):
    summary = summary_of(random_graph(200, 1500), LINKS | {"seeds": seeds})
    assert "**Nothing beats the controls.**" in summary
    assert set(pd.read_csv("reports/study/comparisons.csv").query("metric == 'auc'").outcome) == {
        "tie"
    }


def test_one_seed_shows_that_communities_and_not_degrees_predict_links(summary_of):
    summary = summary_of(community_graph()[0], LINKS | {"seeds": 1})
    assert "It beats every control" in summary
    assert "Degree alone does not explain the score" in summary


def test_nothing_beats_the_controls_on_shuffled_labels(summary_of):
    graph, community = community_graph()
    experiment = NODES | {"seeds": 3, "methods": [*NODES["methods"], "label_propagation"]}
    summary = summary_of(graph, experiment, np.random.default_rng(0).permutation(community))
    assert "**Nothing beats the controls.**" in summary
    assert "label_propagation (control)" in summary
    assert "features_only (control)" in summary


@pytest.mark.parametrize(
    ("seeds", "headline"),
    [(1, "One seed cannot separate spectral from"), (3, "spectral beats the controls.")],
)
def test_true_labels_are_learned_but_one_random_fit_cannot_show_it(summary_of, seeds, headline):
    graph, community = community_graph()
    assert f"**{headline}" in summary_of(graph, NODES | {"seeds": seeds}, community)


def test_an_unlisted_member_is_compared_but_stays_out_of_the_metrics(summary_of):
    experiment = {"task": "links", "methods": ["chorus"], "metrics": ["auc"], "seeds": 1}
    summary = summary_of(community_graph()[0], experiment)
    metrics, weights, ranking = (
        pd.read_csv(f"reports/study/{name}.csv") for name in ("metrics", "weights", "ranking")
    )
    assert set(metrics["method"]) == {"chorus"}
    assert {*ranking["method"], "pair_features"} == {"chorus", *weights["member"]}
    assert weights["weight"].sum() == pytest.approx(1, abs=1e-4)
    assert "the member that validation picks" in summary
