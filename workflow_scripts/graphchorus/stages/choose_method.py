"""Choose the method that will predict, on validation data alone. The first listed wins ties."""

import numpy as np

from graphchorus.evaluation.lists import TOP, top_quality
from graphchorus.files import load_arrays, load_json, save_json
from graphchorus.stages.work import Work


def run(work: Work) -> None:
    methods, metric = work.settings["methods"], work.settings.get("metric")
    if len(methods) == 1:
        save_json(work.output, {"winner": methods[0], "reason": "the only method in the running"})
        return
    merits = {m: _label_merit(work, m, metric) if metric else _list_merit(work, m) for m in methods}
    winner, second = sorted(methods, key=lambda method: -merits[method])[:2]
    reason = (
        f"chosen by its validation {metric or f'precision over the top {TOP}'}, "
        f"{100 * merits[winner]:.1f} against {100 * merits[second]:.1f} for {second}"
    )
    save_json(work.output, {"winner": winner, "reason": reason, "merits": merits})


def _list_merit(work: Work, method: str) -> float:
    qualities = [
        top_quality(
            load_arrays(answers)["hidden"],
            load_arrays(work.inputs[f"scores/{seed}/{method}"])["scores"],
        )
        for seed, answers in work.inputs_under("answers").items()
    ]
    return float(np.mean(qualities))


def _label_merit(work: Work, method: str, metric: str) -> float:
    rows = (
        row for path in work.inputs_under("metrics").values() for row in load_json(path)["rows"]
    )
    values = [value for *which, value in rows if which == [method, "valid", metric]]
    return float(np.nan_to_num(values or [0]).mean())
