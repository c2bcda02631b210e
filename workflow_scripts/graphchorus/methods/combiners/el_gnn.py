"""Classifying a node by a vote among several classifiers' verdicts on it and its neighbours."""

from typing import Literal

import numpy as np
from pydantic import Field
from scipy import sparse

from graphchorus.common.arrays import Arrays, Floats, Pairs
from graphchorus.evaluation.decisions import decide
from graphchorus.graph.graph import Graph
from graphchorus.graph.labels import KnownLabels
from graphchorus.graph.stats import GraphStats
from graphchorus.methods.base import Classifier, Context, Entry, Need, as_members
from graphchorus.methods.choosing import choose_on_validation
from graphchorus.methods.costs import Cost
from graphchorus.methods.preparations.feature_graph import FeatureGraph, Similarity


class ELGNN(Classifier):
    """EL-GNN (Zhang et al., 2022): the tally is (I + A + F) V.

    V counts the members that predict each class for each node. A joins neighbours in the graph,
    whatever their weight or direction, and F those in the feature graph; one that is both counts
    twice. The scores are shares of the vote.

    Our reading: a node's own votes count once, and its members' mean probability breaks ties.
    The paper fixes a threshold for each dataset. We choose one on the validation labels, from an
    empty feature graph up to a mean degree of 32; without such labels it stays empty.
    The paper takes the Minkowski distance for any features that are not 0 or 1. For weighted words,
    such as TF-IDF, that needs `similarity: minkowski` here.
    """

    rule = "vote"

    members: tuple[Entry, ...] = Field(("gcn", "gat", "appnp", "sgc"), exclude=True, min_length=1)
    """The classifiers that vote."""
    votes: Literal["both", "structure", "features"] = "both"
    """Whose neighbours vote: the graph's, the feature graph's, or both."""
    similarity: Similarity = Field("auto", exclude=True)
    """`auto` is `shared_words` for a bag of words, and `minkowski` for any other table."""
    threshold: float | None = Field(None, ge=0, exclude=True)
    """Join nodes above this similarity, or below this distance. By default validation chooses."""
    p: float = Field(2, ge=1, exclude=True)
    """The order of the Minkowski distance."""

    def needs(self) -> dict[str, Need]:
        needs = as_members(self.members, Classifier)
        if self.votes != "structure":
            alike = FeatureGraph(similarity=self.similarity, threshold=self.threshold, p=self.p)
            needs["feature_graph"] = Need(alike)
        return needs

    def cost(self, stats: GraphStats) -> Cost:
        # Tables of nodes × classes: three for each member, and one for each threshold.
        cells = (3 * len(self.members) + 12) * stats.nodes * stats.classes
        return Cost.for_size(stats).plus(8 * cells / 2**20, cells / 1e8 + stats.nodes / 3e5)

    def classify(self, graph: Graph, labels: KnownLabels, context: Context) -> Floats:
        candidates = self._candidates(graph, labels, context)
        winner, scores = choose_on_validation(candidates, labels.valid, context.rng)
        context.learned["winner"] = winner
        if graphs := context.inputs.get("feature_graph"):
            context.notes["threshold"] = float(graphs["thresholds"][winner])
            context.notes["mean_feature_degree"] = float(
                2 * graphs["sizes"][winner] / graph.n_nodes
            )
        return scores

    def reclassify(
        self, graph: Graph, labels: KnownLabels, learned: Arrays, context: Context
    ) -> Floats:
        return self._candidates(graph, labels, context)[int(learned["winner"])]

    def _candidates(self, graph: Graph, labels: KnownLabels, context: Context) -> list[Floats]:
        """The shares of the vote under each threshold of the feature graph."""
        probabilities = np.array(context.members("scores"), np.float64)
        ballots = [decide(p, labels.multi_label, context.rng) for p in probabilities]
        own: Floats = np.asarray(np.sum(ballots, axis=0), np.float64)
        # Worth half a vote at most, the mean probability can break a tie but never undo a lead.
        tally = own + probabilities.mean(axis=0) / 2
        # A last column counts the voters, who may each name several classes.
        own = np.column_stack([own, np.full(len(own), len(ballots))])
        tally = np.column_stack([tally, own[:, -1] + 1 / 2])
        if self.votes != "features":
            tally += neighbours_votes(graph.edges, own)
        if self.votes == "structure":
            return [_shares(tally)]

        graphs = context.inputs["feature_graph"]
        return [
            _shares(tally + neighbours_votes(graphs["pairs"][:size], own))
            for size in graphs["sizes"]
        ]


def neighbours_votes(pairs: Pairs, votes: Floats) -> Floats:
    """Each node's sum of `votes` over the nodes that it is paired with, each taken once."""
    one_way = sparse.csr_array((np.ones(len(pairs), bool), tuple(pairs.T)), (len(votes),) * 2)
    return np.asarray((one_way + one_way.T) @ votes)


def _shares(tally: Floats) -> Floats:
    return np.asarray(tally[:, :-1] / tally[:, -1:])
