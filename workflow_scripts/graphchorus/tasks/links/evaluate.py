"""Measuring every method's link scores on one split, with the noise of its test pairs."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from graphchorus.common.arrays import Arrays, Floats, Pairs
from graphchorus.evaluation.chance import by_chance, variance_by_chance
from graphchorus.evaluation.details import (
    ANSWER_RANKS,
    link_details,
    list_ranks,
    recall_by_rank,
    top_of_list,
)
from graphchorus.evaluation.estimates import Estimate, mean
from graphchorus.evaluation.filtered import merits, merits_by_chance
from graphchorus.evaluation.links import Scored, link_estimate
from graphchorus.evaluation.names import cutoff, family
from graphchorus.evaluation.noise import Noise, sampling_noise
from graphchorus.evaluation.top_lists import list_estimate
from graphchorus.graph.graph import Graph
from graphchorus.steps.step import Artifact, Inputs, Outputs
from graphchorus.tasks.base.evaluation import Evaluation
from graphchorus.tasks.links.filtered import best_trial, by_relation
from graphchorus.tasks.links.source_lists import SourceLists

PAIRS_OF = {
    "auc": "balanced",
    "ap": "balanced",
    "accuracy": "balanced",
    "mrr": "ranking",
    "hits@K": "ranking",
    "auc_degree_matched": "degree_matched",
    "precision@K": "candidates",
    "repeat_precision@K": "repeats",
    **dict.fromkeys(("ndcg@K", "recall@K", "coverage@K"), "targets"),
    **dict.fromkeys(("filtered_mrr", "filtered_hits@K"), "answers"),
}
"""The kind of pairs that each metric is measured on. `targets` are each method's own best."""


class EvaluateLinks(Evaluation):
    split: Artifact[dict[str, Any]]
    graph: Artifact[Graph | Arrays]
    pairs: Mapping[str, Artifact[Arrays]]
    """The test pairs of each kind."""
    labels: Mapping[str, Mapping[str, Artifact[Arrays]]]
    """By part and kind."""
    scores: Mapping[str, Mapping[str, Mapping[str, Artifact[Arrays]]]]
    """By method, part and kind. Chance has none: it gets its exact expectation."""
    truth: Artifact[Arrays]
    visible: Mapping[str, Artifact[Graph | Arrays]]
    """By part, where a metric ranks all targets."""
    listed: Mapping[str, Mapping[str, Artifact[Arrays]]]
    """By method and part, the pairs that its scores of `targets` belong to."""
    sources: int
    """How many sources list their targets."""
    ranks: Mapping[str, Mapping[str, Sequence[Artifact[Arrays]]]]
    """By method and part, where held-out triples are ranked: one, or one for each of its trials."""
    ranked: Mapping[str, int]
    """By part, the most triples that are."""
    named: Artifact[Graph] | None
    """For the names of their relations."""
    cut: str = ""
    """Its time, where each seed is a cut."""

    def scores_of(self, method: str) -> list[Artifact[Any]]:
        ranks = [each for trials in self.ranks.get(method, {}).values() for each in trials]
        return [
            each for own in self.scores.get(method, {}).values() for each in own.values()
        ] + ranks

    def run(self, inputs: Inputs) -> Outputs:
        graph, parts = inputs.load(self.graph), list(self.labels)
        assert isinstance(graph, Graph)
        labels = {p: {k: inputs.load(a) for k, a in self.labels[p].items()} for p in parts}
        values: dict[tuple[str, str, str], float] = {}

        def scored(method: str, part: str, kind: str) -> Scored:
            rows = labels[part][kind]["positives"], labels[part][kind]["negatives"]
            if method not in self.scores:
                # Tied pairs share their ranks, which draws the curves that chance would give.
                return Scored(*(np.zeros(each.shape) for each in rows))
            scores = inputs.load(self.scores[method][part][kind])["scores"]
            return Scored(*(scores[each] for each in rows))

        def influences(metric: str, kind: str) -> Iterator[Floats]:
            # One method at a time, since there may be millions of candidates.
            for method in self.methods:
                own = {part: scored(method, part, kind) for part in parts}
                found = {part: link_estimate(_plain(metric), part, own) for part in parts}
                if method not in self.scores:
                    found = {p: _chance(metric, labels[p][kind], found[p]) for p in parts}
                values.update({(method, part, metric): found[part].value for part in parts})
                yield found["test"].influence

        def test_pairs(kind: str) -> tuple[Pairs, Pairs]:
            pairs, rows = inputs.load(self.pairs[kind])["pairs"], labels["test"][kind]
            return pairs[rows["positives"]], pairs[rows["negatives"]]

        details: dict[str, Any] = {"cut": self.cut} if self.cut else {}
        split = inputs.load(self.split) | {"unit": "link"} | self.fitting_notes(inputs)
        noise = self._measure_lists(inputs, values, details)
        if self.named:
            noise |= self._measure_ranks(inputs, values, details, split)
        for metric in [metric for metric in self.metrics if metric not in noise]:
            links, others = test_pairs(kind := PAIRS_OF[family(metric)])
            items = links if kind == "ranking" else np.concatenate([links, others])
            top = cutoff(metric) if kind in ("candidates", "repeats") else None
            noise[metric] = sampling_noise(
                influences(metric, kind), graph.encode(links), items[:, :2], top
            )
            if any(is_chance := [method not in self.scores for method in self.methods]):
                least = variance_by_chance(
                    _plain(metric), len(links), labels["test"][kind]["negatives"]
                )
                noise[metric] = noise[metric].at_least(least, is_chance)

        if "balanced" in self.pairs:
            balanced = {m: scored(m, "test", "balanced").labelled() for m in self.methods}
            degrees = graph.degrees[test_pairs("balanced")[0]].min(axis=1)
            linked = balanced[self.methods[0]][0]
            details |= link_details(linked, {m: own for m, (_, own) in balanced.items()}, degrees)
        if "candidates" in self.pairs:
            details["precision_by_rank"] = {
                m: top_of_list(*scored(m, "test", "candidates").labelled()) for m in self.methods
            }
        keys = [
            (m, part, metric) for m in self.methods for metric in self.metrics for part in parts
        ]
        found = {"rows": [(*key, values[key]) for key in keys], "noise": noise, "details": details}
        return {self.measured: found | split}

    def _measure_ranks(
        self,
        inputs: Inputs,
        values: dict[tuple[str, str, str], float],
        details: dict[str, Any],
        split: dict[str, Any],
    ) -> dict[str, Noise]:
        """Add the values of the filtered metrics, whose items are the triples, and details."""
        assert self.named is not None
        ranks: dict[str, dict[str, Floats]] = {}
        for method, by_part in self.ranks.items():
            trials = {p: [inputs.load(a)["ranks"] for a in own] for p, own in by_part.items()}
            winner, valid = best_trial(trials.get("valid", trials["test"][:1]))
            ranks[method] = {"valid": valid, "test": trials["test"][winner]}
            if len(trials["test"]) > 1:
                split["weights"][method] = np.eye(len(trials["test"]))[winner]

        def found(method: str, part: str, metric: str) -> Floats:
            """2 × triples: of the queries from the sources, and of those from the targets."""
            if method in ranks:
                return merits(metric, ranks[method][part]).reshape(2, -1)
            rivals = inputs.load(self.labels[part]["answers"])["rivals"]
            return merits_by_chance(metric, rivals[:, : self.ranked[part]])

        triples = inputs.load(self.pairs["answers"])["pairs"][: self.ranked["test"]]
        graph, noise, split["tested"] = inputs.load(self.named), {}, len(triples)
        chance = [method not in ranks for method in self.methods]
        for metric in (m for m in self.metrics if PAIRS_OF[family(m)] == "answers"):
            for part in self.labels:
                own = [mean(found(method, part, metric).mean(axis=0)) for method in self.methods]
                values |= {
                    (m, part, metric): x.value for m, x in zip(self.methods, own, strict=True)
                }
            # The test part is the last.
            influences = (x.influence * (not exact) for x, exact in zip(own, chance, strict=True))
            noise[metric] = sampling_noise(influences, graph.encode(triples))
            least = found("", "test", metric).sum() / max(2 * len(triples), 1) ** 2
            noise[metric] = noise[metric].at_least(least, chance)
        details["answers_by_rank"] = {
            m: [found(m, "test", f"filtered_hits@{k}").mean() for k in ANSWER_RANKS]
            for m in self.methods
        }
        details["by_relation"] = {
            m: by_relation(graph.relation_names, triples, found(m, "test", "filtered_mrr"))
            for m in self.methods
        }
        return noise

    def _measure_lists(
        self, inputs: Inputs, values: dict[tuple[str, str, str], float], details: dict[str, Any]
    ) -> dict[str, Noise]:
        """Add the values of the metrics over all targets, whose items are the sources."""
        metrics, noise = [m for m in self.metrics if PAIRS_OF[family(m)] == "targets"], {}
        for part, artifact in self.visible.items():
            graph, links = inputs.load(artifact), inputs.load(self.truth)[f"{part}_positives"]
            assert isinstance(graph, Graph)
            asked = SourceLists(graph, links, self.sources)
            chance = {metric: asked.by_chance(metric) for metric in metrics}
            found, ranks = {}, list_ranks(max(map(cutoff, metrics)))
            recalls: dict[str, Floats] = {}
            # The test part is the last.
            details.update(list_ranks=ranks, recall_by_rank=recalls)
            for method in self.methods:
                if method not in self.scores:
                    recalls[method] = np.array([asked.by_chance(f"recall@{k}")[0] for k in ranks])
                    still = np.zeros(len(asked.sources))
                    found[method] = {m: Estimate(chance[m][0], still) for m in metrics}
                    continue
                pairs, scores = self.listed[method][part], self.scores[method][part]["targets"]
                own = inputs.load(pairs)["pairs"], inputs.load(scores)["scores"]
                lists = asked.of(*own, candidates=pairs != scores)
                recalls[method] = recall_by_rank(lists, ranks)
                found[method] = {metric: list_estimate(metric, lists) for metric in metrics}
            values |= {(m, part, k): own.value for m in found for k, own in found[m].items()}
            for k in metrics if part == "test" else ():
                spread = sampling_noise(
                    (own[k].influence for own in found.values()), graph.encode(links)
                )
                noise[k] = spread.at_least(chance[k][1], [m not in self.scores for m in found])
        return noise


def _plain(metric: str) -> str:
    return metric.removeprefix("repeat_")


def _chance(metric: str, labels: Arrays, of_ties: Estimate) -> Estimate:
    expected = by_chance(_plain(metric), len(labels["positives"]), labels["negatives"])
    return Estimate(expected, np.zeros_like(of_ties.influence))
