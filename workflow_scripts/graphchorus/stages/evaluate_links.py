"""Measure every method's link scores on one split."""

from graphchorus.evaluation.links import Scored, link_metric
from graphchorus.evaluation.names import LINK_METRICS, family
from graphchorus.files import load_arrays, load_json, save_json
from graphchorus.stages.curves import training_curves
from graphchorus.stages.work import Work


def run(work: Work) -> None:
    parts = work.settings["parts"]
    rows = []
    for method in work.settings["methods"]:
        for metric in work.settings["metrics"]:
            kind = LINK_METRICS[family(metric)]
            scored = {part: _scored(work, f"{part}/{kind}", method) for part in parts}
            rows += [(method, part, metric, link_metric(metric, part, scored)) for part in parts]
    split = load_json(work.inputs["split"]) | {"unit": "link"}
    save_json(work.output, {"rows": rows, "curves": training_curves(work), **split})


def _scored(work: Work, pair_set: str, method: str) -> Scored:
    answers = load_arrays(work.inputs[pair_set])
    scores = load_arrays(work.inputs[f"{pair_set}/{method}"])["scores"]
    return Scored(scores[answers["positives"]], scores[answers["negatives"]])
