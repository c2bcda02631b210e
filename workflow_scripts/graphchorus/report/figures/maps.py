"""A flat map of an embedding."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure

from graphchorus.common.arrays import Bools, Floats, Ints
from graphchorus.common.seeding import generator
from graphchorus.common.threads import single_threaded
from graphchorus.graph.graph import Graph
from graphchorus.report.figures import style

MOST_NODES, MOST_EDGES, MOST_CLASSES, MOST_NAMED = 400, 1000, 8, 6
PERPLEXITY, STEPS = 25, 180


def mapped_nodes(vectors: Floats) -> Ints:
    """A sample of the nodes that have a vector."""
    known = np.flatnonzero(vectors.any(axis=1))
    return np.sort(generator(0, "map").permutation(known)[:MOST_NODES])


def tsne(vectors: Floats) -> Floats:
    """Points in the plane, whose near neighbours are those of the vectors by centred cosine.

    It is exact t-SNE (van der Maaten and Hinton, 2008). For a few hundred points, that takes less
    time than importing scikit-learn's.
    """
    points = 1e-4 * generator(0, "tsne").normal(size=(len(vectors), 2)).astype(np.float32)
    step, gains = np.zeros_like(points), np.ones_like(points)
    # Its sums would round differently with each number of threads.
    with single_threaded():
        unit = _of_length_one((unit := _of_length_one(vectors)) - unit.mean(axis=0))
        p = _affinities(1 - unit @ unit.T, min(PERPLEXITY, len(vectors) / 4))
        for k in range(STEPS):
            early, squares = k < STEPS // 3, (points**2).sum(axis=1)
            closeness = 1 / (squares + (1 + squares[:, None]) - 2 * points @ points.T)
            np.fill_diagonal(closeness, 0)
            forces = (p * (2 if early else 1) - closeness / closeness.sum()) * closeness
            gradient = 4 * (forces.sum(axis=1)[:, None] * points - forces @ points)
            gains = np.where(step * gradient < 0, gains + 0.2, gains * 0.8).clip(min=0.01)
            step = (0.5 if early else 0.8) * step - len(points) / 4 * gains * gradient
            points = points + step
    return points


def _of_length_one(rows: Floats) -> Floats:
    return np.asarray(rows / np.linalg.norm(rows, axis=1, keepdims=True).clip(min=1e-6), np.float32)


def _affinities(distances: Floats, perplexity: float) -> Floats:
    """Each row's Gaussian has that perplexity, by bisection of its precision's logarithm."""
    others = ~np.eye(len(distances), dtype=bool)
    distances = (distances - distances.min(axis=1, where=others, initial=2)[:, None]) * others
    log_precision = np.full((len(distances), 1), 4, np.float32)
    for change in 4 * 0.5 ** np.arange(12):
        energies = (distances * np.exp(log_precision)).clip(max=40)
        p = np.exp(-energies) * others
        p /= (total := p.sum(axis=1, keepdims=True))
        entropy = np.log(total) + (p * energies).sum(axis=1, keepdims=True)
        log_precision += change * np.sign(entropy - np.log(perplexity))
    return np.asarray((p + p.T) / (2 * len(p)))


def map_figure(graph: Graph, vectors: Floats, nodes: Ints) -> Figure:
    """The nodes by class if they have any. A node's area grows with its degree."""
    points, degrees = tsne(vectors[nodes]), graph.degrees[nodes]
    groups = _groups(graph, nodes)
    legend = style.Legend([label for label, _, _ in groups] if len(groups) > 1 else [])
    figure = Figure(figsize=(style.WIDTH, 3.6 + legend.height))
    panel = style.place(figure, 0.1, 0.1, style.WIDTH - 0.2, 3.4)
    panel.set_axis_off()
    edges = graph.edges
    if len(nodes) < MOST_NODES and len(edges) <= MOST_EDGES:
        ends = np.searchsorted(nodes, edges[np.isin(edges, nodes).all(axis=1)])
        panel.add_collection(LineCollection([*points[ends]], colors=style.GRID, lw=0.6, zorder=0))
    # With a few sizes, the file describes each marker once, and not once for each node.
    levels = (3 * degrees / degrees.max(initial=1)).round()
    sizes, handles = np.sqrt((1 + levels) * min(24, 270 / len(nodes) ** 0.5)), []
    for _, own, (colour, marker, _) in groups:
        look: dict[str, Any] = {
            "color": colour,
            "marker": marker,
            "ls": "",
            "mew": 0,
            "alpha": 0.85,
        }
        lines = [
            panel.plot(*points[own & (sizes == size)].T, ms=size, **look)[0]
            for size in np.unique(sizes[own])
        ]
        handles.append(lines[0])
    panel.margins(0.08)
    if len(groups) == 1 and len(nodes) < MOST_NODES:
        hubs, names = np.argsort(-degrees, kind="stable")[:30], graph.names or graph.ids
        _name(
            panel, points[hubs], [style.short(names[k], 16) for k in nodes[hubs]], np.ptp(points, 0)
        )
    legend.draw(figure, handles)
    return figure


def _groups(graph: Graph, nodes: Ints) -> list[tuple[str, Bools, style.LineStyle]]:
    """The largest classes, and the rest. A node with several classes joins its largest."""
    rest = np.ones(len(nodes), bool)
    if graph.labels is None:
        return [("", rest, style.nth_style(0))]
    labels = graph.labels[nodes]
    groups: list[tuple[str, Bools, style.LineStyle]] = []
    for c in np.argsort(-labels.sum(axis=0), kind="stable")[:MOST_CLASSES]:
        if (own := rest & labels[:, c]).any():
            groups.append((style.short(graph.classes[c], 24), own, style.nth_style(len(groups))))
            rest = rest & ~own
    others = "other or no class" if labels[rest].any() else "no class"
    return groups + [(others, rest, style.LineStyle(style.PALE, ".", ""))] * bool(rest.any())


def _name(panel: Axes, points: Floats, names: Sequence[str], extent: Floats) -> None:
    """Label the first few points that have room."""
    taken: list[Floats] = []
    for point, name in zip(points, names, strict=True):
        clear = all((np.abs(point - other) > extent * (0.28, 0.07)).any() for other in taken)
        if clear and len(taken) < MOST_NAMED:
            taken.append(point)
            text = panel.annotate(
                name, tuple(point), (0, 6), textcoords="offset points", ha="center"
            )
            text.set_bbox({"fc": "white", "ec": "none", "alpha": 0.7, "pad": 0.5})
