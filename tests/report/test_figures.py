import numpy as np
import pytest

from graphchorus.report.figures.captioned import experiment_figure, overview, study_styles
from graphchorus.report.figures.maps import MOST_NODES, mapped_nodes
from graphchorus.report.figures.style import render, styles
from tests.report.invented import invented

MANY = {f"variant(dimensions={2**k})": 0.9 - k / 100 for k in range(24)} | {"random": 0.5}


def test_methods_that_meet_look_different_and_controls_are_grey():
    groups = [list("abcdefghi"), list("zyxwvutab"), list(MANY)]
    found = styles(groups, ["random"])
    assert [len({found[method].color for method in group}) for group in groups[:2]] == [9, 9]
    assert len({(found[method].color, found[method].linestyle) for method in MANY}) == 25
    assert len({(found[method].color, found[method].marker) for method in MANY}) == 25
    assert len(set(found["random"].color[1:])) == 1


def test_the_names_of_25_methods_neither_overlap_nor_leave_the_figure():
    results = invented(MANY, seconds={method: 1 + k for k, method in enumerate(MANY)})
    figures = [figure for _, _, figure in overview(results, study_styles([results]))]
    assert figures
    for figure in figures:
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
        drawn.add(render(experiment_figure([results], study_styles([results])), kind))
    assert len(drawn) == 1


def test_a_large_graphs_map_samples_the_nodes_that_have_a_vector():
    vectors = np.arange(300_000)[:, None] % 2.0
    nodes = mapped_nodes(vectors)
    assert len(set(nodes)) == MOST_NODES
    assert vectors[nodes].all()
    assert nodes.mean() == pytest.approx(150_000, rel=0.1)
