"""The triples worth scoring for some nodes that a user asks about."""

import numpy as np

from graphchorus.common.arrays import Ints, Pairs
from graphchorus.common.seeding import scrambled
from graphchorus.evaluation.top_lists import ranks_by_source
from graphchorus.graph.graph import Graph
from graphchorus.graph.triples import as_triples
from graphchorus.kernels.top_columns import top_columns
from graphchorus.methods.answering import TypedGraph, blocks
from graphchorus.methods.fitted import Fitted
from graphchorus.tasks.base.config import PredictConfig

SPARE = 20
"""Answers beyond a list's length, since the other end has its say in a triple's score too."""


def best_answers(
    fit: Fitted, graph: Graph, nodes: Ints, kinds: Ints, config: PredictConfig, suitable: bool
) -> tuple[Ints, Pairs]:
    """Their places in `nodes`, and the triples. It may keep to kinds `suitable` for their types."""
    typed, count = TypedGraph.of(graph), min(config.top + SPARE, graph.n_nodes)
    places, kinds = np.arange(len(nodes)).repeat(len(kinds)), np.tile(kinds, len(nodes))
    if graph.sides is not None:
        kinds = kinds // 2 * 2 + graph.sides[nodes[places]]
    asked = np.column_stack([nodes[places], kinds, places])
    asked = asked[typed.may_have(asked[:, 0], kinds) | (not suitable)]
    keys = scrambled(np.arange(1, graph.n_nodes + 1)) | 1
    found, scores = [np.empty((0, 4), np.int64)], [np.empty(0)]
    for block in blocks(graph, asked):
        queries = block[:, :2].copy()
        table = np.where(typed.ruled_out(queries), -np.inf, fit.answer(graph, queries).table)
        best = top_columns(table, count, keys[queries[:, 0]], keys)
        rows, answers = np.nonzero(best >= 0)[0], best[best >= 0]
        found.append(np.column_stack([queries[rows], answers, block[rows, 2]]))
        scores.append(table[rows, answers])
    kept = np.concatenate(found)
    kept = kept[ranks_by_source(kept[:, 3], np.concatenate(scores)) < count]
    if config.repeats:
        owners, known = typed.known.cells(asked)
        kept = np.vstack([kept, np.column_stack([asked[owners, :2], known, asked[owners, 2]])])
    return kept[:, 3], as_triples(kept[:, :3])
