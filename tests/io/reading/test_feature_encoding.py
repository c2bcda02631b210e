import json
from dataclasses import replace

import numpy as np
import pytest
from scipy import sparse

from graphchorus.common.errors import InputError
from graphchorus.graph.graph import Graph
from graphchorus.io.reading.feature_encoding import encoded_like

EDGES = "source,target\na,b\nb,c\nc,d\nd,e\n"
FITTED = """id,age,town,tags,vec
a,20,Rome,x|y,1 2.5
b,30,Oslo,y,3 4.5
c,,Rome,x,
d,70,Oslo,y|x,5 6.5
"""


def encoded(read, fitted, newer, **keys):
    fitted = read(EDGES, fitted, **keys)
    features = encoded_like(read(EDGES, newer), fitted)
    return dict(zip(fitted.feature_names, features.T.toarray().tolist(), strict=True))


def test_a_graph_encoded_like_itself_keeps_its_features(read):
    graph = read(EDGES, FITTED)
    saved = replace(graph, feature_encoding=json.loads(json.dumps(graph.feature_encoding)))
    kinds = [each["kind"] for each in saved.feature_encoding]
    assert kinds == ["number", "categories", "categories", "vector", "absent"]
    assert (encoded_like(graph, saved) != graph.features).nnz == 0


def test_a_newer_table_gets_the_fitted_columns_categories_and_fills(read):
    newer = (
        "vec,extra,tags,town,id,age\n,7,x,Rome,a,1\n,7,z,Lima,b,2\n"
        ",7,x,rome,c,3\n,7,,,d,\n,7,x,Rome,e,5\n"
    )
    assert encoded(read, FITTED, newer) == {
        "age": [1, 2, 3, 30, 5],
        "age is missing": [0, 0, 0, 1, 0],
        "town = Oslo": [0] * 5,
        "town = Rome": [1, 0, 1, 0, 1],
        "tags = x": [1, 0, 1, 0, 1],
        "tags = y": [0] * 5,
        "vec[0]": [3] * 5,
        "vec[0] is missing": [1] * 5,
        "vec[1]": [4.5] * 5,
        "vec[1] is missing": [1] * 5,
        "is not in the node table": [0] * 5,
    }


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        ("1 2 3 4 9", "5 5 5 5 5", {"x": [5] * 5}),
        ("1 2 3 4 9", "1 NA 2 NA 8", {"x": [1, 3, 2, 3, 8]}),
        ("1 2 3 4 9", "1 pending 2 2 1", {"x": [1, 3, 2, 2, 1]}),
        ("p p q q p", "p q r s t", {"x = p": [1, 0, 0, 0, 0], "x = q": [0, 1, 0, 0, 0]}),
        ("01 01 A A 01", "01 02 01 02 1", {"x = 01": [1, 0, 1, 0, 0], "x = A": [0] * 5}),
    ],
    ids=["constant", "gaps", "a word", "too many categories", "only figures"],
)
def test_how_the_newer_table_reads_alone_does_not_matter(read, before, after, expected):
    tables = [
        "id,x\n" + "".join(f"{node},{x}\n" for node, x in zip("abcde", xs.split(), strict=True))
        for xs in (before, after)
    ]
    assert encoded(read, *tables) == expected


def test_the_fitted_marks_of_gaps_still_hold(read):
    found = encoded(read, "id,x\na,1\nb,-99\nc,3\n", "id,x\na,-99\nb,7\nc,8\n", missing="-99")
    assert (found["x"], found["x is missing"]) == ([2, 7, 8, 2, 2], [1, 0, 0, 0, 0])


@pytest.mark.parametrize(
    ("newer", "message"),
    [
        (FITTED.replace("town", "city"), "no column 'town'"),
        (FITTED.replace(".5", ".5 0"), "'vec' should be a list of 2 numbers"),
        ("id,age\na,old\nb,young\n", "'age' should be a number"),
        (None, "a node table with the columns .'age', 'town'"),
    ],
)
def test_a_table_that_cannot_give_the_features_is_refused(read, newer, message):
    with pytest.raises(InputError, match=message):
        encoded(read, FITTED, newer)


def test_unnamed_features_need_only_the_same_width():
    one, other, wider = (
        Graph.from_pairs(n, [], features=sparse.csr_array(np.ones((n, width), "f")))
        for n, width in [(2, 3), (4, 3), (2, 5)]
    )
    assert encoded_like(other, one) is other.features
    assert encoded_like(other, replace(one, features=None)) is None
    with pytest.raises(InputError, match="3 features"):
        encoded_like(wider, one)
