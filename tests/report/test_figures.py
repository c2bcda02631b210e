import numpy as np
import pytest
from scipy.spatial.distance import cdist

from graphchorus.report.exhibits import experiment_figure, overview, study_looks
from graphchorus.report.figures.maps import MOST_NODES, mapped_nodes
from graphchorus.report.figures.style import looks, render
from graphchorus.report.tsne import neighbour_chances, tsne
from tests.report.invented import invented

MANY = {f"variant(dimensions={2**k})": 0.9 - k / 100 for k in range(24)} | {"random": 0.5}


def test_methods_that_meet_look_different_and_controls_are_grey():
    groups = [list("abcdefghi"), list("zyxwvutab"), list(MANY)]
    found = looks(groups, ["random"])
    assert [len({found[method].color for method in group}) for group in groups[:2]] == [9, 9]
    assert len({(found[method].color, found[method].linestyle) for method in MANY}) == 25
    assert len({(found[method].color, found[method].marker) for method in MANY}) == 25
    assert len(set(found["random"].color[1:])) == 1


def test_the_names_of_25_methods_neither_overlap_nor_leave_the_figure():
    results = invented(MANY, seconds={method: 1 + k for k, method in enumerate(MANY)})
    for _, _, figure in overview(results, study_looks([results])):
        figure.draw_without_rendering()
        texts = [*figure.axes[0].texts, *(t for key in figure.legends for t in key.get_texts())]
        boxes = [text.get_window_extent() for text in texts]
        assert len(boxes) > 5
        assert all(box.count_overlaps(boxes) == 1 for box in boxes)
        assert all(figure.bbox.count_contains(box.corners()) == 4 for box in boxes)


@pytest.mark.parametrize("kind", ["svg", "pdf", "png"])
def test_equal_figures_give_equal_bytes_on_any_day(kind, monkeypatch):
    results, drawn = invented({"a": 0.9, "b": 0.8}), set()
    for day in ("0", "86400"):
        monkeypatch.setenv("SOURCE_DATE_EPOCH", day)
        drawn.add(render(experiment_figure([results], study_looks([results])), kind))
    assert len(drawn) == 1


def test_a_large_graphs_map_samples_the_nodes_that_have_a_vector():
    vectors = np.arange(300_000)[:, None] % 2.0
    nodes = mapped_nodes(vectors)
    assert len(set(nodes)) == MOST_NODES
    assert vectors[nodes].all()
    assert nodes.mean() == pytest.approx(150_000, rel=0.1)


def test_each_points_neighbours_have_the_perplexity_asked_for():
    points = np.random.default_rng(0).normal(size=(50, 8))
    p = neighbour_chances(cdist(points, points, "cosine"), 10)
    assert np.exp(-(p * np.log(p + np.eye(50))).sum(axis=1)) == pytest.approx(10, rel=0.01)


def test_the_map_keeps_clusters_together_and_survives_equal_vectors():
    rng, cluster = np.random.default_rng(0), np.arange(120) % 6
    points = tsne(rng.normal(size=(6, 32))[cluster] + 0.7 * rng.normal(size=(120, 32)))
    nearest = cdist(points, points).argsort(axis=1)[:, 1:6]
    assert np.mean(cluster[nearest] == cluster[:, None]) > 0.95
    assert np.isfinite(tsne(np.ones((12, 4)))).all()
