"""Writing the likeliest missing links, and the scores of the user's own pairs."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, ClassVar

import numpy as np

from graphchorus.common.arrays import Arrays
from graphchorus.common.seeding import generator
from graphchorus.evaluation.lists import Backtest, backtest_precision, hits_by_rank
from graphchorus.graph.graph import Graph
from graphchorus.graph.negatives import count_non_edges
from graphchorus.steps.step import Artifact, Chosen, Inputs, Outputs
from graphchorus.tasks.base.prediction import Prediction


class LinkPrediction(Prediction):
    named: Artifact[Graph]
    whole: Artifact[Graph]
    pairs: Artifact[Arrays]

    def graph(self, inputs: Inputs) -> Graph:
        """The ids and names, with every link that the final view sees."""
        named = inputs.load(self.named)
        return replace(inputs.load(self.whole), ids=named.ids, names=named.names)


class PredictLinks(LinkPrediction):
    rule = "predict_links"
    tables: ClassVar = {"predicted_links": "Likeliest missing links", "links_by_node": ""}

    scores: Chosen[Sequence[Artifact[Arrays]]]
    """Of the candidates, and then of each backtest's."""
    backtests: Sequence[Artifact[Arrays]]
    members: Mapping[str, Sequence[str]]
    only_nodes: Artifact[Arrays] | None
    top: int
    per_node: int

    def run(self, inputs: Inputs) -> Outputs:
        from graphchorus.tasks.links.tables import Ranking, agrees, links_by_node, top_links

        graph, choice = self.graph(inputs), inputs.load(self.scores.choice)
        pairs, members = inputs.load(self.pairs)["pairs"], self.members.get(choice["winner"], [])
        final, *earlier = self.scores.of_winner(inputs)
        scored, labels = inputs.load(final), list(map(inputs.load, self.backtests))
        hits = [
            hits_by_rank(own["hidden"], inputs.load(scores)["scores"])
            for own, scores in zip(labels, earlier, strict=True)
        ]
        order = np.lexsort([generator(0, "ties").random(len(pairs)), -scored["scores"]])
        agreement = {name: agrees(scored["members"][k, order]) for k, name in enumerate(members)}
        precision = backtest_precision(hits, len(order))
        ranking = Ranking(pairs[order], scored["scores"][order], precision, agreement)

        wanted = np.arange(graph.n_nodes)
        if self.only_nodes:
            wanted = inputs.load(self.only_nodes)["only_nodes"]
        top = top_links(graph, ranking, wanted, self.top)
        notes = [
            f"`predicted_links.csv` lists {len(top):,} of {len(pairs):,} candidate links, scored "
            f"by {choice['winner']}: {choice['reason']}.",
            *([_weights(scored["weights"], members)] if members else []),
            _trust(top, labels),
        ]
        unlinked = count_non_edges(graph, graph.degrees > 0)
        chances = [float(own["held_out"] / (unlinked + own["held_out"])) for own in labels]
        return self.outputs_of(
            choice | {"notes": notes, "backtest": Backtest.of(hits, chances)},
            predicted_links=top,
            links_by_node=links_by_node(graph, ranking, wanted, self.per_node),
        )


class ScoreListedPairs(LinkPrediction):
    """In the order of the user's file."""

    rule = "score_listed_pairs"
    tables: ClassVar = {"scored_pairs": "Your pairs"}

    scores: Chosen[Artifact[Arrays]]

    def run(self, inputs: Inputs) -> Outputs:
        from graphchorus.tasks.links.tables import described_pairs

        graph, pairs = self.graph(inputs), inputs.load(self.pairs)["pairs"]
        scores = inputs.load(self.scores.of_winner(inputs))["scores"]
        winner = inputs.load(self.scores.choice)["winner"]
        return self.outputs_of(
            {"notes": [f"`scored_pairs.csv` has your {len(pairs):,} pairs, scored by {winner}."]},
            scored_pairs=described_pairs(
                graph, pairs, score=scores, known_link=graph.has_edges(pairs)
            ),
        )


def _weights(weights: Any, members: Sequence[str]) -> str:
    ranked = sorted(zip(weights, members, strict=True), key=lambda each: -each[0])
    shares = ", ".join(f"{name} {weight:.0%}" for weight, name in ranked if weight >= 0.005)
    return f"For the top of the list, its weights are: {shares}."


def _trust(top: Any, backtests: Sequence[Arrays]) -> str:
    if not len(top):
        return "No node asked about is within three steps of one that it is not linked to."
    recall = np.mean([labels["hidden"].sum() / labels["held_out"] for labels in backtests])
    return (
        f"When a tenth of the known links was hidden, the candidates held {recall:.0%} of them, "
        f"and {top['backtest_precision'].iloc[-1]:.0%} of the top {top['rank'].iloc[-1]:,} were "
        "hidden links."
    )
