"""Gather every split's results into metrics.csv, curves.csv and summary.md."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

import pandas as pd

from graphchorus.files import load_json, save_text
from graphchorus.report.comparison import COLUMNS, Comparison
from graphchorus.report.summary import comparison_section, dataset_section, summary_page
from graphchorus.stages.work import Work

CURVE_COLUMNS = [*COLUMNS[:4], "view", "curve", "epoch", "value"]


def run(work: Work) -> None:
    metrics, curves, sections = [], [], []
    for entry in work.settings["comparisons"]:
        comparison = Comparison(**entry)
        place = f"metrics/{comparison.experiment}/{comparison.dataset}"
        splits = {seed: load_json(work.inputs[f"{place}/{seed}"]) for seed in comparison.seeds}
        metrics.append(_table(comparison, splits, "rows", COLUMNS))
        curves.append(_table(comparison, splits, "curves", CURVE_COLUMNS))
        sections.append(comparison_section(comparison, metrics[-1], list(splits.values())))
    for name, tables in {"metrics": metrics, "curves": curves}.items():
        text = pd.concat(tables).to_csv(index=False, lineterminator="\n")
        save_text(work.folder / f"{name}.csv", text)
    save_text(work.folder / "summary.md", _page(work, sections))


def _table(
    comparison: Comparison, splits: Mapping[int, Any], key: str, columns: list[str]
) -> pd.DataFrame:
    rows = [
        (comparison.dataset, comparison.experiment, method, seed, *measurement)
        for seed, split in splits.items()
        for method, *measurement in split[key]
    ]
    table = pd.DataFrame(rows, columns=columns)
    return table.assign(note="measured on seen edges") if comparison.on_seen_edges else table


def _page(work: Work, comparisons: list[str]) -> str:
    datasets = {dataset["name"]: dataset for dataset in work.settings["datasets"]}
    predictions: dict[str, list[str]] = defaultdict(list)
    for place, notes in work.inputs_under("predictions").items():
        predictions[datasets[place.partition("/")[0]]["title"]] += load_json(notes)
    described = [
        dataset_section(datasets[name], load_json(about)["receipt"])
        for name, about in work.inputs_under("graph").items()
    ]
    name, skipped = work.settings["name"], work.settings["skipped"]
    return summary_page(name, comparisons, predictions, skipped, described)
