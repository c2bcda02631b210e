import numpy as np
import pytest

import graphchorus
from graphchorus.tasks.links.time_split import LatestLinks

ROWS = """source,target,weight,day
a,b,1,1
b,c,2,1
c,d,1,2
d,e,1,2
a,c,1,3
a,b,4,3
b,a,8,4
b,d,1,4
e,new,1,4
d,b,1,4
"""


def split(tmp_path, rows=ROWS, **shares):
    (path := tmp_path / "rows.csv").write_text(rows)
    graph = graphchorus.read_graph(edges=path, time="day")
    return graph, LatestLinks(**shares).split(graph, np.random.default_rng(0))


def named(graph, pairs):
    return ["".join(graph.ids[node] for node in pair) for pair in pairs]


def test_rows_are_cut_before_they_merge_and_equal_times_stay_together(tmp_path):
    graph, views = split(tmp_path, test=0.2, valid=0.3)
    weights = {
        part: dict(zip(named(graph, view.visible.edges), view.visible.weights, strict=True))
        for part, view in views.items()
    }
    assert weights["valid"] == {"ab": 1, "bc": 2, "cd": 1, "de": 1}
    assert weights["test"] == weights["valid"] | {"ab": 5, "ac": 1}
    assert [named(graph, view.positives) for view in views.values()] == [["ac"], ["bd"]]


def test_a_link_to_a_new_node_is_counted_apart_and_no_negative_has_one(tmp_path):
    graph, views = split(tmp_path, test=0.4, valid=0)
    assert views["test"].notes == (
        "Links left out of the test part because an end was not seen before: 1.",
    )
    assert named(graph, views["test"].negatives)[0] in {"ad", "ae", "be", "ce"}


@pytest.mark.parametrize(
    ("rows", "message"),
    [("a,b,1\nb,c,1\nc,d,1\n", "only 1 distinct"), ("a,b,1\nb,c,1\nc,d,2\n", "nothing to predict")],
)
def test_times_that_leave_nothing_to_predict_are_explained(tmp_path, rows, message):
    with pytest.raises(graphchorus.InputError, match=message):
        split(tmp_path, f"source,target,day\n{rows}", valid=0)
