"""The page's tables."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from graphchorus.report.figures.captioned import featured
from graphchorus.report.figures.style import Styles
from graphchorus.report.results import Results
from graphchorus.report.verdict import standing
from graphchorus.report.wording import between, gap, megabytes, points, seconds, shortened, spread

MOST_ROWS, LONGEST_CELL = 100, 300


class Cell(NamedTuple):
    text: str
    value: float | None = None
    """What a number sorts by."""
    colour: str = ""
    """Of a method's dot."""
    tag: str = ""
    """The style of a badge."""


class Table(NamedTuple):
    title: str
    caption: str
    heads: Sequence[str]
    rows: Sequence[Sequence[Cell]]


def ranking_table(results: Results, styles: Styles) -> Table:
    first, *others = results.comparison.metrics

    def score(part: str, metric: str) -> list[Cell]:
        values = results.values(part, metric)
        return [Cell(spread(values[m], metric), values[m].mean()) for m in results.ranking]

    places = [standing(results, method) for method in results.ranking]
    intervals = [results.score(method) for method in results.ranking]
    columns = {
        "method": [_method(results, method, styles) for method in results.ranking],
        first: score("test", first),
        "95% interval": [Cell(between(low, high), low) for _, low, high in intervals],
        "verdict": [Cell(place, tag=place) for place in places],
    }
    if results.usage:
        costs, none = [results.cost(method) for method in results.ranking], Cell("", np.nan)
        columns["CPU time"] = [Cell(seconds(c[0]), c[0]) if c else none for c in costs]
        columns["memory"] = [Cell(megabytes(c.peak_mb), c.peak_mb) if c else none for c in costs]
    if results.validated:
        columns[f"validation {first}"] = score("valid", first)
    columns |= {metric: score("test", metric) for metric in others}
    spreads = ", ± the standard deviation over the seeds" * (len(results.splits) > 1)
    return _table("Scores", f"In percent{spreads}.", columns)


def tests_table(results: Results, styles: Styles) -> Table:
    others = [method for method in results.ranking if method != results.winner]
    leads = [results.lead(results.winner, method) for method in others]
    places = [standing(results, method) for method in others]
    return _table(
        f"{results.winner} against each method",
        f"Its lead in points of {results.metric} on the same test {results.unit}s. The verdict "
        "goes by the corrected p. comparisons.csv has every pair and metric.",
        {
            "method": [_method(results, method, styles) for method in others],
            "lead": [Cell(gap(lead.difference), lead.difference) for lead in leads],
            "95% interval": [Cell(f"{gap(x.low)} to {gap(x.high)}", x.low) for x in leads],
            "p": [_chance(lead.p) for lead in leads],
            "corrected p": [_chance(lead.p_holm) for lead in leads],
            "that method": [Cell(place, tag=place) for place in places],
        },
    )


def classes_table(results: Results, classes: Sequence[str]) -> Table:
    sizes = np.sum(results.details("class_sizes"), axis=0)
    shown = np.argsort(-sizes, kind="stable")[: min(MOST_ROWS, np.count_nonzero(sizes))]

    def total(name: str, method: str) -> Any:
        return np.sum([seed[method] for seed in results.details(name)], axis=0)[shown]

    def shares(parts: Any, wholes: Any) -> list[Cell]:
        values = parts / np.where(wholes, wholes, np.nan)
        return [Cell(points(value, ""), value) for value in values]

    winner, sizes = results.winner, sizes[shown]
    columns = {
        "class": [Cell(classes[c]) for c in shown],
        f"test {results.unit}s": [Cell(f"{n / len(results.splits):,.0f}", n) for n in sizes],
        "precision": shares(total("class_hits", winner), total("class_claims", winner)),
        "recall": shares(total("class_hits", winner), sizes),
    }
    for method in dict.fromkeys([winner, *featured(results)[:4]]):
        hits, claims = total("class_hits", method), total("class_claims", method)
        columns["F1" if method == winner else f"F1 of {method}"] = shares(2 * hits, claims + sizes)
    return _table(f"{winner} by class", "In percent, over all seeds.", columns)


def relations_table(results: Results) -> Table:
    table, winner = results.by_relation(), results.winner
    own = table[table["method"] == winner].head(MOST_ROWS)
    others = table.pivot(index="relation", columns="method", values="filtered_mrr").loc[
        own["relation"]
    ]
    scores = {
        "MRR": own["filtered_mrr"],
        "of targets": own["of_targets"],
        "of sources": own["of_sources"],
    }
    scores |= {f"MRR of {m}": others[m] for m in results.ranking[:5] if m != winner}
    columns = {
        "relation": [*map(Cell, own["relation"])],
        "test triples": [Cell(f"{n / len(results.splits):,.0f}", n) for n in own["triples"]],
        **{name: [Cell(points(x, ""), x) for x in values] for name, values in scores.items()},
    }
    caption = "Filtered MRR in percent, over all seeds. relations.csv has every method."
    return _table(f"{winner} by relation", caption, columns)


def overview_table(title: str, scores: pd.DataFrame, styles: Styles) -> Table:
    names = [Cell(method, colour=styles[method].color) for method in scores.index]
    cells = {str(name): [Cell(points(x, ""), x) for x in own] for name, own in scores.items()}
    caption = "In percent. This table is no test: each verdict is of one dataset."
    return _table(title, caption, {"method": names} | cells)


def predictions_table(title: str, file: str, frame: pd.DataFrame, rows: int) -> Table:
    """The first of a `frame` taken from a file of that many `rows`, less its empty columns."""
    top = frame.head(MOST_ROWS)
    cells = {str(name).replace("_", " "): [*map(_plain, own.tolist())] for name, own in top.items()}
    columns = {name: own for name, own in cells.items() if any(cell.text for cell in own)}
    part = f"{len(top):,} of the {rows:,}" if len(top) < rows else "All"
    return _table(title, f"{part} rows of {file}.", columns)


def _plain(value: Any) -> Cell:
    if pd.isna(value) or isinstance(value, bool):
        return Cell("yes" * (value is True))
    if isinstance(value, str):
        return Cell(shortened(value, LONGEST_CELL))
    return Cell(f"{value:,}" if isinstance(value, int) else f"{value:#.4g}", value)


def _chance(p: float) -> Cell:
    return Cell("< 0.001" if p < 0.001 else "" if np.isnan(p) else f"{p:.3f}", p)


def _method(results: Results, method: str, styles: Styles) -> Cell:
    return Cell(results.comparison.label(method), colour=styles[method].color)


def _table(title: str, caption: str, columns: dict[str, list[Cell]]) -> Table:
    return Table(title, caption, list(columns), list(zip(*columns.values(), strict=True)))
