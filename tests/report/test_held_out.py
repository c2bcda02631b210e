"""Each task's own picture agrees with the metrics of the same test data."""

import numpy as np
import pandas as pd
import pytest

import graphchorus as gc
from graphchorus.evaluation.details import LISTED_SHARES, gains
from graphchorus.report.figures.captioned import study_styles
from graphchorus.report.figures.held_out import task_figures
from graphchorus.workflow.plan import Plan
from tests.graphs import community_graph

GRAPH, COMMUNITY = community_graph(120, 3, inside=0.25, across=0.02)
EDGES = pd.DataFrame(GRAPH.edges, columns=["source", "target"])
NODES = pd.DataFrame({"id": range(120)})
RNG = np.random.default_rng(0)


def drawn(graph, **experiment):
    """The results, and by title the lines of each figure."""
    study = {"datasets": {"g": {}}, "experiments": {"e": experiment}, "predict": False}
    plan = Plan(study | {"embeddings": False}, given={"g": graph})
    step = plan.summary.contents["summary.md"].step
    plan.runner.run(*step.parents)
    (results,) = step.gather(plan.runner.store).results
    figures = task_figures(results, study_styles([results]))
    return results, {title: figure.axes[0] for title, _, figure in figures}


def heights(panel, x):
    return sorted(np.interp(x, *line.get_data()) for line in panel.lines)


def means(results, metric):
    return sorted(100 * results.values("test", metric).mean())


def test_recommendations_get_their_recall_at_each_rank():
    graph, metrics = gc.read_graph(EDGES, bipartite=True), ["recall@20", "recall@5"]
    methods = ["random", "popularity", "item_walk"]
    results, panels = drawn(graph, task="links", methods=methods, metrics=metrics, seeds=2)
    assert list(panels) == ["Hits by rank"]
    for k in (5, 20):
        assert heights(panels["Hits by rank"], k) == pytest.approx(means(results, f"recall@{k}"))


def test_triples_get_their_hits_at_each_rank_and_their_scores_by_relation():
    edges = EDGES.assign(relation=np.array([*"abc"])[COMMUNITY[EDGES["source"]]])
    graph, methods = gc.read_graph(edges, relation="relation"), ["random", "relation_frequency"]
    results, panels = drawn(graph, task="links", methods=methods, seeds=1)
    assert heights(panels["Hits by rank"], 10) == pytest.approx(means(results, "filtered_hits@10"))
    by_relation = panels["Quality by relation"]
    sizes = [int(text.get_text()[3:-1]) for text in by_relation.texts]
    pooled = sorted(np.average(line.get_xdata(), weights=sizes) for line in by_relation.lines)
    assert pooled == pytest.approx(means(results, "filtered_mrr"))


def test_a_forecast_gets_its_cuts_from_the_earliest_to_the_latest():
    days = pd.Timestamp("2024-01-01") + pd.to_timedelta(RNG.permutation(len(EDGES)), "D")
    graph = gc.read_graph(EDGES.assign(time=days), time="time")
    results, panels = drawn(graph, task="links", methods=["resource_allocation"], seeds=3)
    panel = panels["Quality over time"]
    dates = [label.get_text() for label in panel.get_xticklabels()]
    assert dates == sorted(set(dates))
    assert f"seed 0: {dates[2]} to" in results.comparison.protocol
    scores = 100 * results.values("test")["resource_allocation"]
    assert panel.lines[0].get_ydata() == pytest.approx(scores[[2, 1, 0]].to_numpy())


def test_a_rare_class_gets_a_gains_curve():
    nodes = NODES.assign(kind=np.where((COMMUNITY == 0) & (NODES["id"] % 2), "rare", "usual"))
    graph = gc.read_graph(EDGES, nodes=nodes, label="kind")
    _, panels = drawn(graph, task="node_ranking", methods=["label_propagation"], seeds=2)
    guessing, found = heights(panels["Gains"], 40)
    assert (guessing, found > 80) == (40, True)


def test_gains_count_the_members_in_each_share_of_a_list_and_ties_are_guesses():
    member, scores = RNG.random(2500) < 0.1, RNG.random(2500)
    found = np.append(0, member[np.argsort(-scores)].cumsum()) / member.sum()
    assert gains(member, scores) == pytest.approx(found[(2500 * LISTED_SHARES).round().astype(int)])
    assert gains(member, np.zeros(2500)) == pytest.approx(LISTED_SHARES)


def test_numbers_are_set_against_those_of_the_test_nodes_alone():
    graph = gc.read_graph(EDGES, nodes=NODES.assign(age=COMMUNITY + RNG.random(120)), label="age")
    results, panels = drawn(graph, task="node_values", methods=["mean"], seeds=1)
    true, predicted = panels["Predicted against true values"].lines[0].get_data()
    assert len(true) == results.tested < 120
    assert np.abs(true - predicted).mean() == pytest.approx(results.score("mean", "mae").mean)
