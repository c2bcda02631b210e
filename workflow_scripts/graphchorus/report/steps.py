"""The steps that write what people read."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from graphchorus.steps.step import Artifact, Inputs, Outputs, Step

if TYPE_CHECKING:
    from graphchorus.report.results import Results
    from graphchorus.report.study_results import StudyResults

SHEETS = ("metrics", "curves", "ranking", "comparisons", "weights", "costs")
SUMMARY_FILES = (*(f"{name}.csv" for name in SHEETS), "summary.md", "summary.tex")


class Report(Step):
    study: str
    partial: bool
    skipped: Sequence[str]
    datasets: Sequence[Mapping[str, Any]]
    """Each one's `planned` description, its import's `about`, and its `predictions`' notes."""
    comparisons: Sequence[Mapping[str, Any]]
    """Each one's `planned` description, its `predictor`'s notes and first `table` and, for each
    seed, what was `measured` and the `folders` of each method's steps."""

    def gather(self, inputs: Inputs) -> StudyResults:
        from graphchorus.report.answers import answer
        from graphchorus.report.prediction_tables import PredictionTable
        from graphchorus.report.study_results import DatasetResults, StudyResults

        results = [_results(entry, inputs) for entry in self.comparisons]
        datasets = [
            DatasetResults(
                entry["planned"],
                inputs.load(entry["about"]),
                [each for each in results if each.comparison.dataset == entry["planned"]["name"]],
                [line for notes in entry["predictions"] for line in inputs.load(notes)["notes"]],
            )
            for entry in self.datasets
        ]
        stats = {each.name: each.planned["stats"] for each in datasets}
        answers = [
            answer(own, PredictionTable.of(entry["table"], inputs), stats[own.comparison.dataset])
            for own, entry in zip(results, self.comparisons, strict=True)
            if entry["table"]
        ]
        return StudyResults(self.study, self.partial, results, datasets, self.skipped, answers)


class Summarise(Report):
    rule = "summarise"

    def run(self, inputs: Inputs) -> Outputs:
        from graphchorus.report.latex import latex_tables
        from graphchorus.report.sheets import sheets
        from graphchorus.report.summary import summary_page

        study = self.gather(inputs)
        texts = {
            f"{name}.csv": table.to_csv(index=False, lineterminator="\n")
            for name, table in sheets(study.results).items()
        }
        texts |= {"summary.md": summary_page(study), "summary.tex": latex_tables(study)}
        return {Artifact(self, file): text for file, text in texts.items()}


def _results(entry: Mapping[str, Any], inputs: Inputs) -> Results:
    from graphchorus.evaluation.lists import Backtest
    from graphchorus.report.comparison import Comparison
    from graphchorus.report.results import Predictor, Results, Usage

    comparison = Comparison(**entry["planned"])
    splits: dict[int, Any]
    splits = dict(zip(comparison.seeds, map(inputs.load, entry["measured"]), strict=True))
    usage: dict[str, dict[int, Usage]] = {}
    for seed, methods in zip(comparison.seeds, entry["folders"], strict=True):
        for method, folders in methods.items():
            if 0 < len(used := [*filter(None, map(inputs.usage, folders))]) == len(folders):
                cpu, wall = (sum(each[key] for each in used) for key in ("seconds", "wall_seconds"))
                peak = max(each["peak_mb"] for each in used)
                usage.setdefault(method, {})[seed] = Usage(cpu, wall, peak)
    if not entry["predictor"]:
        return Results(comparison, splits, usage)
    notes = inputs.load(entry["predictor"])
    backtest = Backtest(*notes["backtest"]) if "backtest" in notes else None
    outlook, forecasts = notes.get("outlook", ""), notes.get("forecasts", False)
    predictor = Predictor(notes["winner"], notes["reason"], backtest, outlook, forecasts)
    return Results(comparison, splits, usage, predictor)
