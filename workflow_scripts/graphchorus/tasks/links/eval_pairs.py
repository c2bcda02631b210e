"""The sets of pairs that link scorers are asked about."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from graphchorus.common.arrays import Arrays, Ints, Pairs
from graphchorus.graph.graph import Graph
from graphchorus.graph.negatives import are_non_edges, possible_ends
from graphchorus.tasks.links.splits import View

NEGATIVES_PER_LINK = 100
"""The non-edges that a held-out link is ranked among."""
MAX_QUERIES = 2000


class EvalPairs(NamedTuple):
    pairs: Pairs
    """Distinct and shuffled: all that a method gets."""
    answers: Arrays
    """The rows of `pairs` that are `positives` and `negatives`."""


def draw_eval_pairs(kind: str, whole: Graph, view: View, rng: np.random.Generator) -> EvalPairs:
    positives, negatives = PAIR_SETS[kind](whole, view, rng)
    codes = whole.encode(np.concatenate([positives, negatives.reshape(-1, 2)]))
    distinct, place = np.unique(codes, return_inverse=True)
    order = rng.permutation(len(distinct))
    rows = np.argsort(order)[place]
    answers = {
        "positives": rows[: len(positives)],
        "negatives": rows[len(positives) :].reshape(negatives.shape[:-1]),
    }
    return EvalPairs(whole.decode(distinct[order]), answers)


def mark_candidates(pairs: Pairs, view: View) -> EvalPairs:
    """Which of the proposed pairs are held-out links, and how many those are in all."""
    hidden = view.visible.only(view.positives).has_edges(pairs)
    answers = {"positives": np.flatnonzero(hidden), "negatives": np.flatnonzero(~hidden)}
    return EvalPairs(pairs, answers | {"hidden": hidden, "held_out": np.array(len(view.positives))})


def balanced(whole: Graph, view: View, rng: np.random.Generator) -> tuple[Pairs, Ints]:
    """The held-out links and the split's own non-edges."""
    return view.positives, view.negatives


def ranking(whole: Graph, view: View, rng: np.random.Generator) -> tuple[Pairs, Ints]:
    """Held-out links (i, j), and for each a row of non-edges (i, n), repeated if there are few."""
    queries = rng.permutation(view.positives)[:MAX_QUERIES]
    if not whole.directed and whole.sides is None:
        queries = rng.permuted(queries, axis=1)
        # A node that is linked to all others has no rivals, but the link's other end may.
        full = whole.degrees[queries[:, :1]] == view.among.sum() - 1
        queries = np.where(full, queries[:, ::-1], queries)
    targets = possible_ends(whole, view.among)[1]
    kept, rivals = [], []
    for i, j in queries:
        # A sample this large holds enough non-neighbours, if the graph has enough.
        size = min(NEGATIVES_PER_LINK + whole.degrees[i] + 1, len(targets))
        pairs = np.column_stack([np.full(size, i), rng.choice(targets, size, replace=False)])
        if len(pairs := pairs[are_non_edges(whole, pairs)]):
            kept.append((i, j))
            rivals.append(np.resize(pairs, (NEGATIVES_PER_LINK, 2)))
    links, others = np.array(kept, np.int64), np.array(rivals, np.int64)
    return links.reshape(-1, 2), others.reshape(-1, NEGATIVES_PER_LINK, 2)


def degree_matched(whole: Graph, view: View, rng: np.random.Generator) -> tuple[Pairs, Ints]:
    """The held-out links, and for each a non-edge with the same visible degrees, or nearly."""
    degrees = view.visible.degrees
    shuffled = [rng.permutation(nodes) for nodes in possible_ends(whole, view.among)]
    ranked = [nodes[np.argsort(degrees[nodes], kind="stable")] for nodes in shuffled]
    negatives = view.positives.copy()
    unmatched = np.arange(len(negatives))
    slack = 0.1
    while len(unmatched):
        for end, nodes in enumerate(ranked):
            wanted = degrees[view.positives[unmatched, end]]
            low = np.searchsorted(degrees[nodes], wanted, "left") - int(slack)
            high = np.searchsorted(degrees[nodes], wanted, "right") + int(slack)
            negatives[unmatched, end] = nodes[rng.integers(low.clip(0), high.clip(0, len(nodes)))]
        unmatched = unmatched[~are_non_edges(whole, negatives[unmatched])]
        # A hub may have no equal, so the search slowly widens to nodes of nearby degree.
        slack = min(1.2 * slack, whole.n_nodes)
    return view.positives, negatives


PAIR_SETS: dict[str, Callable[[Graph, View, np.random.Generator], tuple[Pairs, Ints]]] = {
    "balanced": balanced,
    "ranking": ranking,
    "degree_matched": degree_matched,
}
