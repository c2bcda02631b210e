"""Writing the likeliest missing links, and the scores of the user's own pairs."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, ClassVar

import numpy as np

from graphchorus.common.arrays import Arrays
from graphchorus.evaluation.lists import Backtest
from graphchorus.graph.graph import Graph
from graphchorus.methods.base import PAIR_FEATURES
from graphchorus.methods.fitted import Fitted
from graphchorus.methods.preparations.known_links import known_links
from graphchorus.steps.fitting import gathered
from graphchorus.steps.step import Artifact, Chosen, Inputs, Outputs
from graphchorus.tasks.base.prediction import Prediction
from graphchorus.tasks.base.saving import SaveModel
from graphchorus.tasks.links.model import LinkModel
from graphchorus.tasks.links.ranking import Ranking


class LinkPrediction(Prediction):
    named: Artifact[Graph]
    whole: Artifact[Graph]
    rules: Mapping[str, Any] | None
    """On a typed graph, the parts of the rules that explain each link."""

    def fitted_rules(self, inputs: Inputs) -> Fitted | None:
        return gathered([self.rules], inputs.load)[0] if self.rules else None

    def graph(self, inputs: Inputs) -> Graph:
        """The ids and names, with every link that the final view sees."""
        named = inputs.load(self.named)
        names = {
            name: getattr(named, name) for name in ("ids", "given_ids", "names", "relation_names")
        }
        return replace(inputs.load(self.whole), **names)


class PredictLinks(LinkPrediction):
    rule = "predict_links"
    tables: ClassVar = {"predicted_links": "Likeliest new links", "links_by_node": ""}

    ranking: Artifact[Arrays]
    ranked: Artifact[dict[str, Any]]
    only_nodes: Artifact[Arrays] | None
    top: int
    per_node: int
    repeats: Chosen[Artifact[Arrays]] | None
    """The scores of the known links, if those may be listed."""
    relations: tuple[int, ...] | None
    outlook: Sequence[str]
    """What a forecast says of its horizon."""
    horizon: str
    """In words; empty outside a forecast."""

    def run(self, inputs: Inputs) -> Outputs:
        from graphchorus.tasks.links.tables import links_by_node, top_links

        graph, ranked = self.graph(inputs), inputs.load(self.ranked)
        ranking, members = Ranking(**inputs.load(self.ranking)), ranked["members"]
        if self.repeats:
            scores = inputs.load(self.repeats.of_winner(inputs))["scores"]
            ranking = ranking.including(known_links(graph, self.relations), scores)
        repeats, rules = self.repeats is not None, self.fitted_rules(inputs)
        wanted = inputs.load(self.only_nodes)["only_nodes"] if self.only_nodes else None
        top = top_links(graph, ranking, members, self.top, wanted, repeats, rules)
        notes = [
            f"`predicted_links.csv` lists {len(top):,} of {len(ranking.scores):,} candidate links, "
            f"scored by {ranked['winner']}: {ranked['reason']}.",
            *self.outlook,
            *([_weights(ranked["weights"], members)] if members else []),
            *([_recall(ranked["recall"], graph.forecasts)] if "recall" in ranked else []),
            *["Known links are listed too. The backtest says nothing of those."] * repeats,
        ]
        nodes = np.arange(graph.n_nodes) if wanted is None else wanted
        outlook = _outlook(top, ranked.get("base_rate"), self.horizon)
        return self.outputs_of(
            ranked | {"notes": notes, "outlook": outlook, "forecasts": graph.forecasts},
            predicted_links=top,
            links_by_node=links_by_node(
                graph, ranking, members, self.per_node, nodes, repeats, rules
            ),
        )


class PredictRepeats(LinkPrediction):
    rule = "predict_links"
    tables: ClassVar = {"repeat_links": "Known links likeliest to occur again"}

    ranking: Artifact[Arrays]
    ranked: Artifact[dict[str, Any]]
    only_nodes: Artifact[Arrays] | None
    top: int

    def run(self, inputs: Inputs) -> Outputs:
        from graphchorus.tasks.links.tables import repeat_links

        wanted = inputs.load(self.only_nodes)["only_nodes"] if self.only_nodes else None
        ranking, ranked = Ranking(**inputs.load(self.ranking)), inputs.load(self.ranked)
        top = repeat_links(self.graph(inputs), ranking, self.top, wanted, self.fitted_rules(inputs))
        note = f"`repeat_links.csv` lists the {len(top):,} known links likeliest to occur again."
        if "backtest" in ranked:
            backtest = Backtest(*ranked["backtest"])
            guessed = len(top) * backtest.guessed / backtest.depth
            note += f" Expect about {top['hit_chance'].sum():.0f}; guessing gets {guessed:.1f}."
        return self.outputs_of({"notes": [note]}, repeat_links=top)


class ListRules(LinkPrediction):
    rule = "predict_links"
    tables: ClassVar = {"rules": "Surest rules of each relation"}

    relations: tuple[int, ...]

    def run(self, inputs: Inputs) -> Outputs:
        from graphchorus.tasks.links.reasons import best_rules

        rules = self.fitted_rules(inputs)
        assert rules is not None
        table = best_rules(self.graph(inputs), rules, self.relations)
        note = f"`rules.csv` has the {len(table):,} surest rules that follow a path."
        for rule, confidence in table[["rule", "confidence"]].head(1).to_numpy():
            rule = " ".join(rule.replace("`", "'").split())
            note += f" The first, with a confidence of {confidence:.0%}, is: `{rule}`."
        return self.outputs_of({"notes": [note]}, rules=table)


class ScoreListedEvents(SaveModel, Prediction):
    """The user's pairs may have times, and only a model can answer as of those."""

    rule = "score_listed_pairs"
    tables: ClassVar = {"scored_pairs": "Your pairs"}

    pairs: Artifact[Arrays]

    def run(self, inputs: Inputs) -> Outputs:
        model = self.model(inputs.load)
        assert isinstance(model, LinkModel)
        table = model.scored_pairs(inputs.load(self.pairs))
        how = ", each from the events before its time" if "time" in table else f" by {model.method}"
        note = f"`scored_pairs.csv` has your {len(table):,} pairs, scored{how}."
        return self.outputs_of({"notes": [note]}, scored_pairs=table)


class ScoreListedPairs(LinkPrediction):
    """In the order of the user's file."""

    rule = "score_listed_pairs"
    tables: ClassVar = {"scored_pairs": "Your pairs"}

    pairs: Artifact[Arrays]
    scores: Chosen[Artifact[Arrays]]

    def run(self, inputs: Inputs) -> Outputs:
        from graphchorus.tasks.links.tables import described_pairs

        graph, pairs = self.graph(inputs), inputs.load(self.pairs)["pairs"]
        scores = inputs.load(self.scores.of_winner(inputs))["scores"]
        winner = inputs.load(self.scores.choice)["winner"]
        return self.outputs_of(
            {"notes": [f"`scored_pairs.csv` has your {len(pairs):,} pairs, scored by {winner}."]},
            scored_pairs=described_pairs(
                graph,
                pairs,
                self.fitted_rules(inputs),
                score=scores,
                known_link=graph.has_edges(pairs),
            ),
        )


def _weights(weights: Any, members: Sequence[str]) -> str:
    ranked = sorted(zip(weights, [*members, PAIR_FEATURES], strict=True), key=lambda each: -each[0])
    shares = ", ".join(f"{name} {weight:.0%}" for weight, name in ranked if weight >= 0.005)
    return f"For the top of the list, the shares of its gain are: {shares}."


def _outlook(top: Any, base_rate: float | None, horizon: str) -> str:
    if not len(top):
        return "No node asked about is within three steps of one that it is not linked to."
    if base_rate is None:
        return "The graph is too small for a backtest."
    if not len(chances := top["hit_chance"].dropna()):
        return "All that are listed are known links, of which the backtest says nothing."
    hits, guessed = chances.sum(), len(chances) * base_rate
    listed = f"top {len(chances):,}" + " new ones" * (len(chances) < len(top))
    fate = "be real, if a tenth of the links is missing"
    if horizon:
        fate = f"appear within the horizon, {horizon}"
    by_chance = f"{guessed:,.{1 + int(guessed < 0.1)}f}" if guessed >= 0.01 else "less than 0.01"
    about = f"{hits:,.{int(hits < 3)}f}"
    return f"About {about} of the {listed} should {fate}; guessing gets {by_chance}."


def _recall(recall: float, forecasts: bool) -> str:
    if forecasts:
        return (
            f"After the latest cuts, the candidates held {recall:.0%} of the new links between "
            "known nodes."
        )
    return f"When a tenth of the known links was hidden, the candidates held {recall:.0%} of them."
