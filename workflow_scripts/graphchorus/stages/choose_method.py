"""Choose the method that will predict, on validation data alone. The first listed wins ties."""

import numpy as np

from graphchorus.common.files import load_arrays, load_json, save_json
from graphchorus.evaluation.lists import TOP, top_quality
from graphchorus.stages.work import Work

FEW_LINKS = 30


def run(work: Work) -> None:
    methods, metric = work.settings["methods"], work.settings.get("metric")
    if len(methods) == 1:
        reason = "the only method in the running"
        if members := work.settings["members"][methods[0]]:
            reason = f"it weighs its {members} members on validation data"
        save_json(work.output, {"winner": methods[0], "reason": reason})
        return
    merits = {m: _label_merit(work, m, metric) if metric else _list_merit(work, m) for m in methods}
    winner, second = sorted(methods, key=lambda method: -merits[method])[:2]
    reason = (
        f"chosen by its validation {metric or f'precision over the top {TOP}'}, "
        f"{max(merits[winner], 0):.1%} against {max(merits[second], 0):.1%} for {second}"
    )
    found = sum(load_arrays(path)["hidden"].sum() for path in work.inputs_under("answers").values())
    if not metric and found < FEW_LINKS:
        reason += f". With only {found} validation links to find, that choice is partly luck"
    save_json(work.output, {"winner": winner, "reason": reason, "merits": merits})


def _list_merit(work: Work, method: str) -> float:
    answers = work.inputs_under("answers")
    hidden = [load_arrays(path)["hidden"] for path in answers.values()]
    scores = [load_arrays(work.inputs[f"scores/{seed}/{method}"])["scores"] for seed in answers]
    # Equal scores for all would earn the chance rate, which an unlucky real ranking can fall below.
    if all(len(np.unique(each)) < 2 for each in scores):
        return -1
    return float(np.mean(list(map(top_quality, hidden, scores))))


def _label_merit(work: Work, method: str, metric: str) -> float:
    paths = work.inputs_under("metrics").values()
    rows = (row for path in paths for row in load_json(path)["rows"])
    values = [value for *which, value in rows if which == [method, "valid", metric]]
    return float(np.nan_to_num(values or [0]).mean())
