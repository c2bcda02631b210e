"""The features that a sentence model makes of a graph's `texts`. They follow all the others."""

from dataclasses import replace
from typing import Any

import numpy as np
from scipy import sparse

from graphchorus.common.arrays import Floats
from graphchorus.graph.graph import Graph


def sentence_columns(graph: Graph) -> list[dict[str, Any]]:
    """Their entries of `feature_encoding`, which have a `width` once they are encoded."""
    return [each for each in graph.feature_encoding if each["kind"] == "sentences"]


def all_texts(graph: Graph) -> list[str]:
    """Column after column."""
    return [text for column in graph.texts.values() for text in column]


def with_sentences(graph: Graph, vectors: Floats) -> Graph:
    """`vectors` has a row for each of `all_texts`."""
    blocks, width = np.split(vectors, len(graph.texts)), vectors.shape[1]
    parts = [each for each in (graph.features, *map(sparse.csr_array, blocks)) if each is not None]
    return replace(
        graph,
        features=sparse.hstack(parts, "csr", np.float32),
        feature_names=[*graph.feature_names, *(t for t in graph.texts for _ in range(width))],
        feature_encoding=[
            each | {"width": width} if each["kind"] == "sentences" else each
            for each in graph.feature_encoding
        ],
    )


def without_sentences(graph: Graph) -> tuple[Graph, Floats | None]:
    """The inverse of `with_sentences`."""
    if graph.features is None or not any("width" in each for each in sentence_columns(graph)):
        return graph, None
    first = graph.features.shape[1] - sum(each["width"] for each in sentence_columns(graph))
    plain = replace(
        graph,
        features=graph.features[:, :first] if first else None,
        feature_names=graph.feature_names[:first],
        feature_encoding=[
            {key: value for key, value in each.items() if key != "width"}
            for each in graph.feature_encoding
        ],
    )
    return plain, np.vstack(np.hsplit(graph.features[:, first:].toarray(), len(graph.texts)))
