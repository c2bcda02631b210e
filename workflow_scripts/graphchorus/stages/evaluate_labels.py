"""Measure every method's class scores on one split."""

from graphchorus.data.labels import Labelled
from graphchorus.evaluation.labels import label_metric
from graphchorus.files import load_arrays, save_json
from graphchorus.seeding import generator
from graphchorus.stages.curves import training_curves
from graphchorus.stages.work import Work


def run(work: Work) -> None:
    valid = Labelled.from_arrays(load_arrays(work.inputs["known"]), "valid")
    test = Labelled.from_arrays(load_arrays(work.inputs["truth"]), "test")
    parts = {"valid": valid, "test": test} if len(valid) else {"test": test}
    rows = []
    for method in work.settings["methods"]:
        scores = load_arrays(work.inputs[f"scores/{method}"])["scores"]
        for metric in work.settings["metrics"]:
            for part, truth in parts.items():
                ties = generator(work.settings["seed"], f"{part} ties")
                own = scores[truth.nodes]
                value = label_metric(metric, truth.membership, own, ties, test.multi_label)
                rows.append((method, part, metric, value))
    split = {"tested": len(test), "unit": work.settings["unit"], "notes": []}
    save_json(work.output, {"rows": rows, "curves": training_curves(work), **split})
