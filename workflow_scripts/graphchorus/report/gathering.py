"""Loading all that a study found."""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from graphchorus.common.files import load_json
from graphchorus.evaluation.lists import Backtest
from graphchorus.report.comparison import Comparison
from graphchorus.report.results import Predictor, Results, Usage
from graphchorus.report.study_results import DatasetResults, StudyResults
from graphchorus.stages.work import Work


def gather(work: Work) -> StudyResults:
    results = [_results(work, Comparison(**entry)) for entry in work.settings["comparisons"]]
    datasets = [_dataset(work, planned, results) for planned in work.settings["datasets"]]
    name, partial, skipped = (work.settings[key] for key in ("name", "partial", "skipped"))
    return StudyResults(name, partial, results, datasets, skipped)


def _results(work: Work, comparison: Comparison) -> Results:
    place = f"{comparison.experiment}/{comparison.dataset}"
    splits = {seed: load_json(work.inputs[f"metrics/{place}/{seed}"]) for seed in comparison.seeds}
    root = work.folder.parents[2]
    read = cache(lambda folder: _usage(root / folder / "usage.json"))
    usage: dict[str, dict[int, Usage]] = {}
    for seed, methods in zip(comparison.seeds, work.settings["jobs"][place], strict=True):
        for method, folders in methods.items():
            if 0 < len(recorded := [*filter(None, map(read, folders))]) == len(folders):
                cpu, wall, peak = zip(*recorded, strict=True)
                usage.setdefault(method, {})[seed] = Usage(sum(cpu), sum(wall), max(peak))
    notes = work.inputs.get(f"predictions/{work.settings['predicting'].get(place)}")
    return Results(comparison, splits, usage, _predictor(load_json(notes)) if notes else None)


def _predictor(notes: Mapping[str, Any]) -> Predictor:
    backtest = Backtest(*notes["backtest"]) if "backtest" in notes else None
    return Predictor(notes["winner"], notes["reason"], backtest)


def _usage(path: Path) -> Usage | None:
    if not path.exists():
        return None
    usage = load_json(path)
    return Usage(usage["seconds"], usage["wall_seconds"], usage["peak_mb"])


def _dataset(work: Work, planned: Mapping[str, Any], results: Sequence[Results]) -> DatasetResults:
    name = planned["name"]
    notes = work.inputs_under("predictions").items()
    own = [load_json(path)["notes"] for place, path in notes if place.startswith(f"{name}/")]
    return DatasetResults(
        planned,
        load_json(work.inputs[f"graph/{name}"]),
        [each for each in results if each.comparison.dataset == name],
        [line for lines in own for line in lines],
    )
