"""Gather every split's metrics into metrics.csv and summary.md."""

from collections import defaultdict

import pandas as pd

from graphchorus.files import load_json, save_text
from graphchorus.report.comparison import COLUMNS, Comparison
from graphchorus.report.summary import comparison_section, dataset_section, summary_page
from graphchorus.stages.work import Work


def run(work: Work) -> None:
    tables, sections = [], []
    for entry in work.settings["comparisons"]:
        comparison = Comparison(**entry)
        dataset, experiment = comparison.dataset, comparison.experiment
        splits = {
            seed: load_json(work.inputs[f"metrics/{experiment}/{dataset}/{seed}"])
            for seed in comparison.seeds
        }
        rows = [
            (dataset, experiment, method, seed, *measurement)
            for seed, split in splits.items()
            for method, *measurement in split["rows"]
        ]
        tables.append(pd.DataFrame(rows, columns=COLUMNS))
        if comparison.on_seen_edges:
            tables[-1]["note"] = "measured on seen edges"
        sections.append(comparison_section(comparison, tables[-1], list(splits.values())))
    datasets = [
        dataset_section(dataset, load_json(work.inputs[f"graph/{dataset['name']}"])["receipt"])
        for dataset in work.settings["datasets"]
    ]
    titles = {dataset["name"]: dataset["title"] for dataset in work.settings["datasets"]}
    predictions: dict[str, list[str]] = defaultdict(list)
    for place, notes in work.inputs_under("predictions").items():
        predictions[titles[place.partition("/")[0]]] += load_json(notes)
    name, skipped = work.settings["name"], work.settings["skipped"]
    page = summary_page(name, sections, predictions, skipped, datasets)
    save_text(work.folder / "summary.md", page)
    metrics = pd.concat(tables).to_csv(index=False, lineterminator="\n")
    save_text(work.folder / "metrics.csv", metrics)
