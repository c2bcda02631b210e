"""Measure every method's class scores on one split."""

from graphchorus.data.labels import Labelled
from graphchorus.evaluation.labels import label_metric
from graphchorus.files import load_arrays, save_json
from graphchorus.seeding import generator
from graphchorus.stages.work import Work


def run(work: Work) -> None:
    valid = Labelled.from_arrays(load_arrays(work.inputs["known"]), "valid")
    held_out = load_arrays(work.inputs["truth"])
    test, several = Labelled.from_arrays(held_out, "test"), bool(held_out["multi_label"])
    parts = {"valid": valid, "test": test} if len(valid) else {"test": test}
    rows = []
    for method in work.settings["methods"]:
        scores = load_arrays(work.inputs[f"scores/{method}"])["scores"]
        for metric in work.settings["metrics"]:
            for part, truth in parts.items():
                ties = generator(work.settings["seed"], f"{part} ties")
                value = label_metric(metric, truth.membership, scores[truth.nodes], ties, several)
                rows.append((method, part, metric, value))
    save_json(
        work.output, {"rows": rows, "tested": len(test), "unit": work.settings["unit"], "notes": []}
    )
