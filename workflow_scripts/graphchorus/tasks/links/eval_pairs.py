"""The sets of pairs that link scorers are asked about."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from graphchorus.common.arrays import Arrays, Ints, Pairs
from graphchorus.common.errors import InputError
from graphchorus.graph.graph import Graph
from graphchorus.graph.negatives import are_non_edges, count_non_edges, possible_ends
from graphchorus.graph.triples import are_among
from graphchorus.tasks.links.splits import HeldOut

NEGATIVES_PER_LINK = 100
"""The non-edges that a held-out link is ranked among."""
MAX_QUERIES = 2000


class EvalPairs(NamedTuple):
    pairs: Pairs
    """Distinct and shuffled: all that a method gets."""
    labels: Arrays
    """The rows of `pairs` that are `positives` and `negatives`."""


def draw_eval_pairs(kind: str, whole: Graph, part: HeldOut, rng: np.random.Generator) -> EvalPairs:
    # A forecast still has its repeats, and a backtest asks only about candidates.
    if not len(part.negatives) and not whole.forecasts:
        raise InputError(
            "The nodes that have links are nearly all linked to each other, so there are no "
            "links to predict."
        )
    positives, negatives = PAIR_SETS[kind](whole, part, rng)
    codes = whole.encode(np.concatenate([positives, negatives.reshape(-1, 2)]))
    distinct, place = np.unique(codes, return_inverse=True)
    order = rng.permutation(len(distinct))
    rows = np.argsort(order)[place]
    labels = {
        "positives": rows[: len(positives)],
        "negatives": rows[len(positives) :].reshape(negatives.shape[:-1]),
    }
    return EvalPairs(whole.decode(distinct[order]), labels)


def mark_candidates(pairs: Pairs, part: HeldOut, repeats: bool = False) -> EvalPairs:
    """Which of the proposed pairs are held out; how many are in all, and among how many pairs."""
    links = part.repeats if repeats else part.positives
    hidden = are_among(part.visible, pairs, links)
    among = len(pairs) if repeats else count_non_edges(part.visible, part.among)
    if links.shape[1] == 3 and not repeats:
        among = (among + len(part.visible.edges)) * len(np.unique(links[:, 2]))
    labels = {"positives": np.flatnonzero(hidden), "negatives": np.flatnonzero(~hidden)}
    counts = {"held_out": np.array(len(links)), "eligible": np.array(among)}
    return EvalPairs(pairs, labels | counts | {"hidden": hidden})


def balanced(whole: Graph, part: HeldOut, rng: np.random.Generator) -> tuple[Pairs, Ints]:
    """The held-out links and the split's own non-edges."""
    return part.positives, part.negatives


def ranking(whole: Graph, part: HeldOut, rng: np.random.Generator) -> tuple[Pairs, Ints]:
    """Held-out links (i, j), and for each a row of non-edges (i, n), repeated if there are few."""
    if part.ranked.size:
        return part.ranked[:, 0], part.ranked[:, 1:]
    queries = rng.permutation(part.positives)[:MAX_QUERIES]
    if not whole.directed and whole.sides is None:
        queries = rng.permuted(queries, axis=1)
        # A node that is linked to all others has no negatives, but the link's other end may.
        full = whole.degrees[queries[:, :1]] == part.among.sum() - 1
        queries = np.where(full, queries[:, ::-1], queries)
    targets = possible_ends(whole, part.among)[1]
    kept, negatives = [], []
    for i, j in queries:
        # A sample this large holds enough non-neighbours, if the graph has enough.
        size = min(NEGATIVES_PER_LINK + whole.degrees[i] + 1, len(targets))
        pairs = np.column_stack([np.full(size, i), rng.choice(targets, size, replace=False)])
        if len(pairs := pairs[are_non_edges(whole, pairs)]):
            kept.append((i, j))
            negatives.append(np.resize(pairs, (NEGATIVES_PER_LINK, 2)))
    links, others = np.array(kept, np.int64), np.array(negatives, np.int64)
    return links.reshape(-1, 2), others.reshape(-1, NEGATIVES_PER_LINK, 2)


def degree_matched(whole: Graph, part: HeldOut, rng: np.random.Generator) -> tuple[Pairs, Ints]:
    """The held-out links, and for each a non-edge with the same visible degrees, or nearly."""
    degrees = part.visible.degrees
    shuffled = [rng.permutation(nodes) for nodes in possible_ends(whole, part.among)]
    ranked = [nodes[np.argsort(degrees[nodes], kind="stable")] for nodes in shuffled]
    if not len(part.negatives):
        return part.positives, part.negatives
    negatives = part.positives.copy()
    unmatched = np.arange(len(negatives))
    slack = 0.1
    while len(unmatched):
        for end, nodes in enumerate(ranked):
            wanted = degrees[part.positives[unmatched, end]]
            low = np.searchsorted(degrees[nodes], wanted, "left") - int(slack)
            high = np.searchsorted(degrees[nodes], wanted, "right") + int(slack)
            negatives[unmatched, end] = nodes[rng.integers(low.clip(0), high.clip(0, len(nodes)))]
        unmatched = unmatched[~are_non_edges(whole, negatives[unmatched])]
        # A hub may have no equal, so the search slowly widens to nodes of nearby degree.
        slack = min(1.2 * slack, whole.n_nodes)
    return part.positives, negatives


PAIR_SETS: dict[str, Callable[[Graph, HeldOut, np.random.Generator], tuple[Pairs, Ints]]] = {
    "balanced": balanced,
    "ranking": ranking,
    "degree_matched": degree_matched,
}
