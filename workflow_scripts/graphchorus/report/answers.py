"""The answer that leads the console, the summary and the page: a few names, and their worth."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import pandas as pd

from graphchorus.report.findings import WORDINGS, Finding, findings
from graphchorus.report.prediction_tables import PredictionTable
from graphchorus.report.results import Results

SHOWN, LONGEST_NAME, LONGEST_REASON = 5, 80, 200
GUESSES = ("majority", "mean")


class Answer(NamedTuple):
    dataset: str
    title: str
    findings: Sequence[Finding]
    trust: str
    """What they are worth, beside what guessing would get."""
    doubtful: bool
    source: str
    """Who gave it, and where the rest is."""


def answer(results: Results, table: PredictionTable, stats: Mapping[str, Any]) -> Answer:
    """From the first table of an experiment's predictions, on a graph with these statistics."""
    plan, predictor, top = results.comparison, results.predictor, table.top(SHOWN)
    assert predictor is not None
    doubt = _doubt(results)
    return Answer(
        plan.dataset,
        f"{_question(table.name, top, results, stats)} in {plan.title}",
        findings(table.name, top, stats) if table.name in WORDINGS else [],
        f"{doubt} {predictor.outlook}".strip(),
        bool(doubt),
        f"By {predictor.name}. The whole table is {plan.dataset}/{table.name}.csv.",
    )


def _doubt(results: Results) -> str:
    if results.predictor and (backtest := results.predictor.backtest):
        doubt = "In the backtest, these were no better than guesses."
        return "" if backtest.better_than_guessing else doubt
    for guess in filter(None, map(results.comparison.named, GUESSES)):
        if guess != results.winner and results.lead(results.winner, guess).outcome in (
            "tie",
            "worse",
        ):
            return f"On test data, {results.winner} was not clearly better than guessing."
    return ""


def _question(table: str, top: pd.DataFrame, results: Results, stats: Mapping[str, Any]) -> str:
    match table:
        case "predicted_links" if results.predictor and results.predictor.forecasts:
            return "Likeliest next links"
        case "predicted_links" if "relation" in top:
            return "Likeliest missing triples"
        case "predicted_links":
            return "Best recommendations" if stats["bipartite"] else "Likeliest missing links"
        case "predicted_labels" | "predicted_edge_labels":
            labels = "labels" if "id" in top else "labels of edges"
            new = (top["known_label"].head(1) == "").any()
            return f"Surest new {labels}" if new else f"Most doubtful known {labels}"
        case "predicted_values":
            new = top["known_value"].head(1).isna().any()
            return "Highest predicted values" if new else "Most surprising known values"
        case "ranked_nodes":
            return "Likeliest further members"
    return "Predictions"
