"""A flat map of an embedding."""

from collections.abc import Sequence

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


def mapped_nodes(vectors: Floats) -> Ints:
    """A sample of the nodes that have a vector."""
    known = np.flatnonzero(vectors.any(axis=1))
    return np.sort(generator(0, "map").permutation(known)[:MOST_NODES])


def tsne(vectors: Floats) -> Floats:
    """Points in the plane, whose near neighbours are those of the vectors by centred cosine."""
    from sklearn.manifold import TSNE
    from sklearn.preprocessing import normalize

    unit = normalize(vectors)
    mapping = TSNE(
        perplexity=min(25, len(vectors) / 4),
        metric="cosine",
        # The default start, by PCA, divides by zero if all vectors are equal.
        init="random",
        random_state=0,
        # These map a few hundred points as well as the defaults do, in a quarter of the time.
        early_exaggeration=2,
        max_iter=300,
        angle=0.8,
    )
    # Its sums would round differently with each number of threads.
    with single_threaded():
        return np.asarray(mapping.fit_transform(unit - unit.mean(axis=0)))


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
    areas = (1 + 3 * degrees / degrees.max(initial=1)) * min(24, 270 / len(nodes) ** 0.5)
    x, y = points.T
    handles = [
        panel.scatter(x[own], y[own], areas[own], colour, marker=marker, linewidths=0, alpha=0.85)
        for _, own, (colour, marker, _) in groups
    ]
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
