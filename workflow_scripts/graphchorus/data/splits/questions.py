"""The sets of pairs that link scorers are asked about."""

from abc import abstractmethod
from typing import Literal, NamedTuple

import numpy as np

from graphchorus.arrays import Arrays, Ints, Pairs
from graphchorus.data.negatives import are_non_edges, possible_ends
from graphchorus.data.network import Network
from graphchorus.data.splits.links import View
from graphchorus.errors import InputError
from graphchorus.settings import Settings


class Questions(NamedTuple):
    pairs: Pairs
    """Distinct and shuffled: all that a method gets."""
    answers: Arrays
    """The rows of `pairs` that are `positives` and `negatives`."""


class PairSet(Settings):
    @abstractmethod
    def choose(self, whole: Network, view: View, rng: np.random.Generator) -> tuple[Pairs, Ints]:
        """The positive pairs, and the negative ones in an array of any shape ending in 2."""

    def draw(self, whole: Network, view: View, rng: np.random.Generator) -> Questions:
        positives, negatives = self.choose(whole, view, rng)
        codes = whole.encode(np.concatenate([positives, negatives.reshape(-1, 2)]))
        distinct, place = np.unique(codes, return_inverse=True)
        order = rng.permutation(len(distinct))
        rows = np.argsort(order)[place]
        answers = {
            "positives": rows[: len(positives)],
            "negatives": rows[len(positives) :].reshape(negatives.shape[:-1]),
        }
        return Questions(whole.decode(distinct[order]), answers)


class Balanced(PairSet):
    """The held-out links and the split's own non-edges."""

    kind: Literal["balanced"] = "balanced"

    def choose(self, whole: Network, view: View, rng: np.random.Generator) -> tuple[Pairs, Ints]:
        return view.positives, view.negatives


class Ranking(PairSet):
    """For a held-out link (i, j), non-edges (i, n) to rank it among."""

    kind: Literal["ranking"] = "ranking"
    rivals: int = 100
    queries: int = 2000

    def choose(self, whole: Network, view: View, rng: np.random.Generator) -> tuple[Pairs, Ints]:
        queries = rng.permutation(view.positives)[: self.queries]
        if not whole.directed and whole.sides is None:
            queries = rng.permuted(queries, axis=1)
        targets = possible_ends(whole, view.among)[1]
        kept, rivals = [], []
        for i, j in queries:
            # A sample this large holds enough non-neighbours, if the graph has enough.
            size = min(self.rivals + whole.degrees[i] + 1, len(targets))
            pairs = np.column_stack([np.full(size, i), rng.choice(targets, size, replace=False)])
            if len(pairs := pairs[are_non_edges(whole, pairs)]):
                kept.append((i, j))
                rivals.append(np.resize(pairs, (self.rivals, 2)))
        if not kept:
            raise InputError(
                "Each held-out link starts at a node that is linked to all others, so there is "
                "nothing to rank it among. Leave out the metrics mrr and hits@K."
            )
        return np.array(kept), np.array(rivals)


class DegreeMatched(PairSet):
    """For each held-out link, a non-edge whose ends have the same visible degrees, or nearly."""

    kind: Literal["degree_matched"] = "degree_matched"

    def choose(self, whole: Network, view: View, rng: np.random.Generator) -> tuple[Pairs, Ints]:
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
                places = rng.integers(low.clip(min=0), high.clip(max=len(nodes)))
                negatives[unmatched, end] = nodes[places]
            unmatched = unmatched[~are_non_edges(whole, negatives[unmatched])]
            # A hub may have no equal, so the search slowly widens to nodes of nearby degree.
            slack = min(1.2 * slack, whole.n_nodes)
        return view.positives, negatives
