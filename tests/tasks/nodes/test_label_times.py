"""What a node did from the time of its label onward does not describe it."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from pandas.testing import assert_frame_equal
from sklearn.metrics import roc_auc_score

import graphchorus as gc
from graphchorus.graph.label_times import NEVER, as_labelled, as_present, matched_times
from graphchorus.tasks.nodes.splits import TimeNodes

N, END = 1500, 1000
RNG = np.random.default_rng(0)
FLAGGED = RNG.permutation(N) < 250
WHEN = np.where(FLAGGED, RNG.uniform(200, 900, N).round(), np.nan)
USUAL = pd.DataFrame(
    {
        "source": RNG.integers(N, size=15_000),
        "target": RNG.integers(N, size=15_000),
        "time": RNG.uniform(0, END, 15_000),
    }
)


def burst(nodes, times):
    """Twelve rows for each of these nodes, within 20 after its time."""
    rng, count = np.random.default_rng(1), 12 * len(nodes)
    rows = {"source": nodes.repeat(12), "target": rng.integers(N, size=count)}
    return pd.DataFrame(rows | {"time": times.repeat(12) + rng.uniform(0, 20, count)})


LATE = (USUAL["time"] >= WHEN[USUAL["source"]]) | (USUAL["time"] >= WHEN[USUAL["target"]])
AFTERWARDS = {
    "silence": USUAL[~LATE],
    "burst": pd.concat([USUAL, burst(np.flatnonzero(FLAGGED), WHEN[FLAGGED])]),
}
LABELS = {"negatives": FLAGGED.astype(int), "positives only": np.where(FLAGGED, "1", "")}


def read(rows, labels=LABELS["negatives"], when=WHEN, **keys):
    people = pd.DataFrame({"id": range(N), "flag": labels, "label_time": when})
    return gc.read_graph(rows, nodes=people, label="flag", **keys)


def scores(graph, methods, **keys):
    found = gc.evaluate(graph, "node_ranking", methods, metrics=["auc"], seeds=1, **keys).metrics
    return found.query("part == 'test'").set_index("method")["value"]


@pytest.mark.parametrize("afterwards", AFTERWARDS)
@pytest.mark.parametrize("labels", LABELS)
def test_what_follows_a_flag_scores_no_better_than_chance(afterwards, labels):
    rows, methods = AFTERWARDS[afterwards], ["association", "boosted_nodes"]
    assert scores(read(rows, LABELS[labels], label_time=False), methods).min() > 0.75
    graph, at_random = (
        read(rows, LABELS[labels]),
        "fraction" if labels == "negatives" else "members",
    )
    for kind in ("time", at_random):
        # Three standard errors, with 50 test members.
        assert scores(graph, methods, split={"kind": kind}).max() < 0.62


@pytest.mark.parametrize("afterwards", AFTERWARDS)
def test_nor_does_it_raise_the_chances_of_the_list(afterwards):
    table = gc.fit(read(AFTERWARDS[afterwards]), "node_ranking", "boosted_nodes").predict_nodes()
    assert table["hit_chance"].nlargest(20).mean() < 1.5 * FLAGGED.mean()


def test_a_short_history_tells_no_class_even_if_the_others_bear_the_date_of_the_export():
    graph = read(USUAL, when=np.where(FLAGGED, WHEN, END - 5))
    assert (matched_times(graph) <= graph.label_times).all()
    assert_array_equal(matched_times(graph)[FLAGGED], WHEN[FLAGGED])
    assert abs(roc_auc_score(FLAGGED, as_labelled(graph).degrees) - 0.5) < 0.04
    assert roc_auc_score(FLAGGED, as_present(graph).degrees) < 0.2


def test_a_nodes_later_rows_change_no_edge_and_none_of_its_own_activity():
    graphs = [read(rows, directed=True) for rows in (USUAL, AFTERWARDS["burst"])]
    assert_array_equal(*(as_labelled(graph).edges for graph in graphs))
    node = np.flatnonzero(FLAGGED)[0]
    more = read(pd.concat([USUAL, burst(np.array([node]), WHEN[[node]])]), directed=True)
    assert_array_equal(as_labelled(more).activity[node], as_labelled(graphs[0]).activity[node])


@pytest.mark.parametrize("labels", LABELS)
def test_no_row_from_the_cut_onward_changes_a_score(labels):
    cut = TimeNodes().cut(graph := read(USUAL, LABELS[labels]))
    later = burst(np.arange(0, N, 3), np.full(N // 3, cut))
    other = read(pd.concat([USUAL[USUAL["time"] < cut], later]), LABELS[labels])
    methods = ["boosted_nodes", "association", "spectral"]
    assert_array_equal(scores(graph, methods), scores(other, methods))


def test_the_split_follows_the_label_times():
    graph = read(USUAL)
    known, test, _ = TimeNodes().split(graph, graph.labels, seed=0)
    parts = [matched_times(graph)[part.nodes] for part in (known.train, known.valid, test)]
    assert parts[0].max() < parts[1].min() <= parts[1].max() < parts[2].min()
    assert_allclose([len(part) / N for part in parts], [0.6, 0.2, 0.2], atol=0.03)


def test_activity_counts_the_rows_before_a_nodes_own_time_and_their_ages():
    rows = pd.DataFrame({"source": [0, 1, 0, 0, 1], "target": [1, 0, 2, 2, 2]})
    people = pd.DataFrame({"id": [0, 1], "flag": ["a", "b"], "label_time": [7, None]})
    graph = gc.read_graph(rows.assign(time=[1, 3, 6, 7, 9]), nodes=people, label="flag")
    assert graph.activity is None
    present = as_present(graph)
    assert_array_equal(present.rows.times, [1, 3, 6, 9])
    assert_allclose(present.activity[:2, :4], [[3, 1, 4, NEVER], [3, 0, 6, NEVER]])


def test_a_burst_before_the_flag_is_learned_and_found_in_the_present(tmp_path):
    suspects = np.flatnonzero(~FLAGGED)[:15]
    before = burst(np.flatnonzero(FLAGGED), WHEN[FLAGGED] - 20)
    # A suspect's burst is as large as these old ones, so only its time sets it apart.
    old = burst(np.flatnonzero(~FLAGGED)[15:], np.zeros((~FLAGGED).sum() - 15))
    graph = read(rows := pd.concat([USUAL, before, old]))
    assert scores(graph, ["boosted_nodes"], split={"kind": "fraction"}).item() > 0.95
    newer = read(pd.concat([rows, burst(suspects, np.full(15, END - 20.0))]))
    model = gc.fit(graph, "node_ranking", "boosted_nodes")
    model.save(tmp_path / "a.model")
    loaded = gc.load(tmp_path / "a.model")
    for each in (loaded.with_graph(newer), gc.fit(newer, "node_ranking", "boosted_nodes")):
        assert each.predict_nodes()["id"].head(15).isin(suspects).sum() >= 13
    again = loaded.with_graph(graph).predict_nodes().drop(columns="new")
    assert_frame_equal(again, model.predict_nodes())


@pytest.mark.parametrize(
    ("task", "labels", "keys"),
    [
        ("nodes", np.arange(N) % 3, {}),
        ("nodes", np.arange(N) % 3, {"split": {"kind": "fraction", "inductive": True}}),
        ("node_values", np.arange(N) / 7, {}),
        ("node_ranking", LABELS["positives only"], {}),
    ],
)
def test_every_task_of_nodes_takes_label_times(task, labels, keys):
    graph = read(USUAL, labels, np.random.default_rng(2).uniform(1, END, N))
    results = gc.evaluate(graph, task, ["chorus"], "quick", **keys)
    assert results.metrics["value"].notna().all()
    model = gc.fit(graph, task, effort="quick")
    assert len(model.predict_nodes()) == len(model.with_graph(graph).predict_nodes()) == N


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: read(USUAL, label_time="label_time", time=False), "the edges have no times"),
        (lambda: read(USUAL, when=WHEN - 2 * END), "count time alike"),
        (lambda: read(USUAL, when=np.where(FLAGGED, "2024-05-01", "")), "numbers, unlike those"),
        (
            lambda: read(USUAL, when=np.nan, label_time="label_time"),
            "no time for any labelled node",
        ),
        (
            lambda: scores(read(USUAL, label_time=False), ["degree"], split={"kind": "time"}),
            "its key `label_time`",
        ),
        (
            lambda: scores(read(USUAL, when=500), ["degree"], split={"kind": "time"}),
            "needs 3 different label times",
        ),
        (
            lambda: gc.fit(read(USUAL), "node_ranking", "degree").with_graph(
                gc.read_graph(USUAL, time=False)
            ),
            "Read it with `time`",
        ),
    ],
)
def test_what_lacks_times_is_refused(make, message):
    with pytest.raises(gc.InputError, match=message):
        make()
