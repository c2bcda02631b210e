"""Direction, weights and relations inform the classifiers of nodes, and times do not."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.metrics import roc_auc_score

import graphchorus as gc
from graphchorus.methods.classifiers._descriptions import edge_columns
from tests.graphs import random_graph

RNG = np.random.default_rng(0)
LINKS = pd.DataFrame(random_graph(400, 2000, directed=True).edges, columns=["source", "target"])
LINKS["relation"] = RNG.choice(["calls", "pays", "texts"], 2000)
MARKED = RNG.random(400) < 0.5


def read(links, truth, **keys):
    labels = pd.DataFrame({"id": range(400), "y": pd.Series(truth).mask(np.arange(400) >= 300)})
    return gc.read_graph(links, nodes=labels, label="y", **keys)


def auc(model, truth):
    return roc_auc_score(truth[300:], model.class_scores().sort_index().iloc[300:, -1])


def test_the_columns_count_in_and_out_apart():
    links = pd.DataFrame({"source": [0, 0, 1], "target": [1, 2, 0], "weight": [4, 2, 1]})
    graph = gc.read_graph(links, directed=True)
    out, inward, mutual, balance = [2, 3, 1.5, 2], [1, 0.5, 0.5, 0.5], 1, -2.5
    assert_allclose(np.sinh(edge_columns(graph)[0]), [*out, *inward, mutual, balance])
    assert edge_columns(random_graph()).shape == (60, 0)


@pytest.mark.parametrize("method", ["boosted_nodes", {"method": "residual_sage", "epochs": 30}])
def test_a_label_that_only_one_relation_tells_is_found_on_a_newer_graph_too(method):
    paying = np.bincount(LINKS.query("relation == 'pays'")["source"], minlength=400) > 1
    model = gc.fit(read(LINKS, paying), "nodes", method)
    assert auc(model, paying) > 0.95
    # A new relation that sorts first would shift the numbers of the others.
    newer = pd.concat([LINKS, LINKS.head(1).assign(relation="admires")])
    assert auc(model.with_graph(read(newer, paying)), paying) > 0.95
    if method == "boosted_nodes":
        assert (
            auc(gc.fit(read(LINKS, paying, relation=False, directed=True), "nodes", method), paying)
            < 0.85
        )


def test_labels_that_agree_along_one_relation_and_differ_along_another_are_found():
    alike = MARKED[LINKS["source"]] == MARKED[LINKS["target"]]
    links = LINKS.assign(relation=np.where(alike, "likes", "dislikes"))
    assert auc(gc.fit(read(links, MARKED), "nodes", "boosted_nodes"), MARKED) > 0.95


def test_times_describe_no_node():
    columns = [edge_columns(read(LINKS.assign(time=RNG.random(2000)), MARKED)) for _ in range(2)]
    assert_array_equal(*columns)
