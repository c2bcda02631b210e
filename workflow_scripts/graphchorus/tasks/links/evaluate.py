"""Measure every method's link scores on one split, with the noise of its test pairs."""

from collections.abc import Collection, Iterator
from typing import Any

import numpy as np

from graphchorus.common.arrays import Floats, Pairs
from graphchorus.common.files import load_arrays, load_json, save_json
from graphchorus.evaluation.chance import by_chance
from graphchorus.evaluation.details import link_details, top_of_list
from graphchorus.evaluation.estimates import Estimate
from graphchorus.evaluation.links import Scored, link_estimate
from graphchorus.evaluation.names import LINK_METRICS, cutoff, family
from graphchorus.evaluation.noise import sampling_noise
from graphchorus.graph.graph import Graph
from graphchorus.stages.notes import fitting_notes
from graphchorus.stages.work import Work


def run(work: Work) -> None:
    methods, parts = work.settings["methods"], work.settings["parts"]
    kinds = {metric: LINK_METRICS[family(metric)] for metric in work.settings["metrics"]}
    graph = Graph.load(work.inputs["network"])
    values: dict[tuple[str, str, str], float] = {}

    def influences(metric: str) -> Iterator[Floats]:
        # One method at a time, since there may be millions of candidates.
        for method in methods:
            scored = {part: _scored(work, f"{part}/{kinds[metric]}", method) for part in parts}
            estimates = {part: link_estimate(metric, part, scored) for part in parts}
            if method in work.settings["by_chance"]:
                estimates = {p: _chance(work, metric, p, own) for p, own in estimates.items()}
            values.update({(method, part, metric): estimates[part].value for part in parts})
            yield estimates["test"].influence

    noise = {}
    for metric, kind in kinds.items():
        links, others = _test_pairs(work, kind)
        items = links if kind == "ranking" else np.concatenate([links, others])
        top = cutoff(metric) if kind == "candidates" else None
        noise[metric] = sampling_noise(influences(metric), graph.encode(links), items, top)
    keys = [(method, part, metric) for method in methods for metric in kinds for part in parts]
    measured = {
        "rows": [(*key, values[key]) for key in keys],
        "noise": noise,
        "details": _details(work, kinds.values(), graph),
    }
    split = load_json(work.inputs["split"]) | {"unit": "link"}
    save_json(work.output, measured | fitting_notes(work) | split)


def _chance(work: Work, metric: str, part: str, of_ties: Estimate) -> Estimate:
    answers = load_arrays(work.inputs[f"{part}/{LINK_METRICS[family(metric)]}"])
    expected = by_chance(metric, len(answers["positives"]), answers["negatives"])
    return Estimate(expected, np.zeros_like(of_ties.influence))


def _details(work: Work, kinds: Collection[str], graph: Graph) -> dict[str, Any]:
    methods = work.settings["methods"]
    details: dict[str, Any] = {}
    if "balanced" in kinds:
        scored = {method: _scored(work, "test/balanced", method).labelled() for method in methods}
        scores = {method: own for method, (_, own) in scored.items()}
        degrees = graph.degrees[_test_pairs(work, "balanced")[0]].min(axis=1)
        details |= link_details(scored[methods[0]][0], scores, degrees)
    if "candidates" in kinds:
        details["precision_by_rank"] = {
            method: top_of_list(*_scored(work, "test/candidates", method).labelled())
            for method in methods
        }
    return details


def _test_pairs(work: Work, kind: str) -> tuple[Pairs, Pairs]:
    answers = load_arrays(work.inputs[f"test/{kind}"])
    pairs = load_arrays(work.inputs[f"pairs/test/{kind}"])["pairs"]
    return pairs[answers["positives"]], pairs[answers["negatives"]]


def _scored(work: Work, pair_set: str, method: str) -> Scored:
    answers = load_arrays(work.inputs[pair_set])
    if method in work.settings["by_chance"]:
        # Tied pairs share their ranks, which draws the curves that chance is expected to give.
        return Scored(np.zeros(answers["positives"].shape), np.zeros(answers["negatives"].shape))
    scores = load_arrays(work.inputs[f"{pair_set}/{method}"])["scores"]
    return Scored(scores[answers["positives"]], scores[answers["negatives"]])
