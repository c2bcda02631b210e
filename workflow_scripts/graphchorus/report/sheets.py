"""The report's CSV files, as tables with a row for each number."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import pandas as pd

from graphchorus.report.comparison import COLUMNS
from graphchorus.report.results import Interval, Lead, Results, Usage

Rows = Iterator[tuple[Any, ...]]
DIGITS = 6


def sheets(everything: Sequence[Results]) -> dict[str, pd.DataFrame]:
    """By the name of the file."""
    layouts: dict[str, tuple[Callable[[Results], Rows], list[str]]] = {
        "metrics": (lambda results: _saved(results, "rows"), COLUMNS[2:]),
        "curves": (
            lambda results: _saved(results, "curves"),
            ["method", "seed", "view", "curve", "epoch", "value"],
        ),
        "ranking": (_ranking, ["method", "metric", *Interval._fields]),
        "comparisons": (_comparisons, ["metric", "method", "other", *Lead._fields]),
        "weights": (_weights, ["method", "seed", "member", "weight"]),
        "costs": (_costs, ["method", "seed", *Usage._fields]),
    }
    if any(results.details("by_relation") for results in everything):
        scores = ["filtered_mrr", "of_targets", "of_sources"]
        layouts["relations"] = _relations, ["method", "relation", "triples", *scores]
    return {
        name: pd.concat([_table(results, rows(results), columns) for results in everything])
        for name, (rows, columns) in layouts.items()
    }


def _table(results: Results, rows: Rows, columns: list[str]) -> pd.DataFrame:
    comparison = results.comparison
    table = pd.DataFrame(
        [(comparison.dataset, comparison.experiment, *row) for row in rows],
        columns=[*COLUMNS[:2], *columns],
    )
    return table.assign(note="measured on seen edges") if comparison.on_seen_edges else table


def _saved(results: Results, key: str) -> Rows:
    for seed, split in results.splits.items():
        for method, *measurement in split[key]:
            if method in results.comparison.methods:
                yield method, seed, *measurement


def _ranking(results: Results) -> Rows:
    for method in results.ranking:
        for metric in results.comparison.metrics:
            yield method, metric, *_short(results.score(method, metric))


def _comparisons(results: Results) -> Rows:
    for metric in results.comparison.metrics:
        for method, other in results.pairs():
            *numbers, outcome = results.lead(method, other, metric)
            yield metric, method, other, *_short(numbers), outcome


def _weights(results: Results) -> Rows:
    for ensemble in results.comparison.members:
        for seed, weights in results.weights(ensemble).iterrows():
            for member, weight in zip(weights.index, _short(list(weights)), strict=True):
                yield ensemble, seed, member, weight


def _relations(results: Results) -> Rows:
    for method, relation, count, *scores in results.by_relation().itertuples(index=False):
        yield method, relation, count, *_short(scores)


def _costs(results: Results) -> Rows:
    for method, seeds in results.usage.items():
        for seed, usage in seeds.items():
            yield method, seed, *(round(value, 2) for value in usage)


def _short(numbers: Sequence[Any]) -> list[float]:
    return [float(f"{number:.{DIGITS}g}") for number in numbers]
