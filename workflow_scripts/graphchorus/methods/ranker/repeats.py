"""Which of the known pairs of a timed graph will occur again within the horizon."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from graphchorus.common.arrays import Arrays, Floats, Pairs
from graphchorus.graph.cuts import Cut
from graphchorus.graph.graph import Graph
from graphchorus.methods.ranker.history import History
from graphchorus.methods.ranker.learning import fit_ranker

BOOSTING = {"learning_rate": 0.08, "num_leaves": 12, "max_depth": 6, "min_data_in_leaf": 40}
TREES, MOST_REPEATS, PER_REPEAT = 60, 10_000, 5


def fit_repeats(cuts: Sequence[Cut], rng: np.random.Generator, local: bool = False) -> Arrays:
    """A model of the log-odds. It is a constant where no pair, or every pair, has come again."""
    repeats, known = sum(len(c.repeats) for c in cuts), sum(len(c.past.edges) for c in cuts)
    if repeats in (0, known):
        return {"intercept": np.array(np.log((repeats + 0.5) / (known - repeats + 0.5)))}
    drawn = min(repeats, MOST_REPEATS)
    rates = min(PER_REPEAT * drawn / (known - repeats), 1), drawn / repeats
    tables, labels = [], []
    for past, _, again, _ in cuts:
        linked = past.marked(again)
        kept = rng.random(len(linked)) < np.take(rates, linked)
        tables.append([*History.at_the_end(past, local).describe(past.edges[kept]).values()])
        labels.append(linked[kept])
    x, linked = np.hstack(tables).T, np.concatenate(labels)
    return fit_ranker(x, linked, np.full(len(x), np.log(rates[1] / rates[0])), BOOSTING, TREES, rng)


def repeat_odds(
    graph: Graph, model: Arrays, pairs: Pairs, memory: dict[str, Any], local: bool = False
) -> Floats:
    if "history" not in memory:
        memory["history"] = History.at_the_end(graph, local)
    history: History = memory["history"]
    return history.scores(model, pairs)
