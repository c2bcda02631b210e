"""A title or a description becomes features."""

import json
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.feature_extraction.text import TfidfVectorizer

import graphchorus as gc
from graphchorus.io.reading.feature_encoding import encoded_like
from graphchorus.io.reading.receipt import describe
from tests.graphs import random_graph

RNG = np.random.default_rng(0)
LINKS = pd.DataFrame(random_graph(400, 1200).edges, columns=["source", "target"])
TOPIC, AGE = RNG.integers(2, size=400), RNG.normal(40, 10, 400).round()
TITLES = [
    " ".join(
        ["The", *(f"word{k}" for k in RNG.integers(300, size=5)), ("cats", "dogs")[t] + str(v)]
    )
    for t, v in zip(TOPIC, RNG.integers(3, size=400), strict=True)
]


def read(**columns):
    people = pd.DataFrame({"id": range(400), **columns}).sample(frac=1, random_state=0)
    return gc.read_graph(LINKS, nodes=people, **{"label": "y"} if "y" in columns else {})


def by_id(graph, features):
    return features.toarray()[np.argsort(graph.id_values)]


def test_titles_get_their_tf_idf_whatever_the_labels():
    encoder = TfidfVectorizer(min_df=2, max_df=0.5, sublinear_tf=True)
    expected = encoder.fit_transform(TITLES).toarray()
    for graph in (read(title=TITLES), read(title=TITLES, y=TOPIC)):
        assert_allclose(by_id(graph, graph.features), expected, atol=1e-6)
    assert graph.feature_names == [f"title: {word}" for word in encoder.get_feature_names_out()]
    assert "'title' (free text, as the TF-IDF of" in " ".join(describe(graph.receipt))


@pytest.mark.parametrize("cell", ["Ann Lee{}", "ref{0} no{0} code{0}"])
def test_names_and_cells_without_a_shared_word_stay_out(cell):
    assert read(who=[*map(cell.format, range(400))]).features is None


@pytest.mark.parametrize(
    ("columns", "kind"),
    [
        ({"note": [f"{title}; see more" for title in TITLES]}, "words"),
        ({"note": [f"{title} | Home" for title in TITLES]}, "words"),
        ({"note": TITLES[:200] * 2}, "words"),
        ({"title": [" ".join(title.split()[1:3]) for title in TITLES]}, "words"),
        ({"tags": [f"field {k % 20}; region {k // 20}" for k in range(400)]}, "categories"),
    ],
    ids=["semicolons", "bars", "repeated", "two words", "tags"],
)
def test_prose_is_told_from_categories(columns, kind):
    assert [each["kind"] for each in read(**columns).feature_encoding] == [kind]


def test_words_that_linked_nodes_share_help_to_predict_links():
    rng = np.random.default_rng(1)
    pairs = rng.integers(10, size=(350, 2)) + 10 * rng.integers(40, size=(350, 1))
    links = pd.DataFrame(pairs, columns=["source", "target"])
    titles = [f"about subject{k // 10} and word{rng.integers(100)}" for k in range(400)]

    def auc(**keys):
        people = pd.DataFrame({"id": range(400), "title": titles})
        graph = gc.read_graph(links, nodes=people, **keys)
        return gc.evaluate(graph, "links", ["boosted_pairs"], seeds=1).ranking["mean"].iloc[0]

    assert 1 - auc() < (1 - auc(features=[])) / 2


def test_a_newer_table_gets_the_fitted_words_and_their_weights():
    fitted = read(title=TITLES)
    fitted = replace(fitted, feature_encoding=json.loads(json.dumps(fitted.feature_encoding)))
    newer = read(title=[f"{TITLES[7]} unheard of", "", *["something else entirely"] * 398])
    rows = by_id(newer, encoded_like(newer, fitted))
    assert_allclose(rows[0], by_id(fitted, fitted.features)[7])
    assert not rows[1:].any()


@pytest.mark.parametrize("truth", [TOPIC, AGE > 40], ids=["the words tell", "the number tells"])
def test_neither_the_words_nor_a_number_beside_them_is_drowned(truth):
    graph = read(title=TITLES, age=AGE, y=truth)
    scores = gc.evaluate(graph, "nodes", ["features_only", "boosted_nodes"], seeds=1).ranking
    assert scores.query("metric == 'accuracy'")["mean"].min() > 0.88
