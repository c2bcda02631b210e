"""An experiment's methods across its datasets."""

from collections.abc import Iterator, Sequence

import pandas as pd

from graphchorus.report.results import Results


def overviews(everything: Sequence[Results]) -> Iterator[tuple[str, pd.DataFrame]]:
    """For each experiment with several datasets, a title and methods × datasets test scores.

    A method that missed a dataset has no mean, since that would not compare with the others'.
    """
    for experiment in dict.fromkeys(each.comparison.experiment for each in everything):
        own = [each for each in everything if each.comparison.experiment == experiment]
        if len(own) > 1:
            table = pd.DataFrame({each.comparison.title: _means(each) for each in own})
            table.insert(0, "(mean)", table.mean(axis=1, skipna=False))
            title = f"{own[0].comparison.heading}: test {own[0].metric} on each dataset"
            yield title, table.sort_values("(mean)", ascending=False, kind="stable")


def _means(results: Results) -> "pd.Series[float]":
    return results.values("test")[[*results.comparison.methods]].mean()
