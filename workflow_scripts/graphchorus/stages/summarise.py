"""Gather every split's metrics into metrics.csv and summary.md."""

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
        sections.append(comparison_section(comparison, tables[-1], list(splits.values())))
    datasets = [
        dataset_section(dataset, load_json(work.inputs[f"graph/{dataset['name']}"])["receipt"])
        for dataset in work.settings["datasets"]
    ]
    metrics = pd.concat(tables).to_csv(index=False, lineterminator="\n")
    save_text(work.folder / "metrics.csv", metrics)
    save_text(work.folder / "summary.md", summary_page(work.settings["name"], sections, datasets))
