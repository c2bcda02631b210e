"""A graph's contents under its ids, to compare with what a test typed."""


def weights(graph):
    pairs = [(graph.ids[u], graph.ids[v]) for u, v in graph.edges]
    return dict(zip(pairs, graph.weights.tolist(), strict=True))


def labels(graph):
    return {
        node: [name for name, member in zip(graph.classes, row, strict=True) if member]
        for node, row in zip(graph.ids, graph.labels, strict=True)
    }


def features(graph):
    return dict(zip(graph.feature_names, graph.features.T.toarray().tolist(), strict=True))
