"""One experiment on one dataset, and its methods' means and spreads."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

COLUMNS = ["dataset", "experiment", "method", "seed", "part", "metric", "value"]


def read_metrics(path: Path) -> pd.DataFrame:
    """A metrics.csv, with names such as `NA` and `007` kept as text."""
    names = dict.fromkeys(COLUMNS[:3], str)
    return pd.read_csv(path, dtype=names, keep_default_na=False, na_values={"value": [""]})


@dataclass(frozen=True)
class Comparison:
    experiment: str
    dataset: str
    title: str
    """The dataset's name as shown, which says if it is synthetic."""
    protocol: str
    seeds: Sequence[int]
    metrics: Sequence[str]
    methods: Sequence[str]
    controls: Sequence[str]
    caveats: Sequence[str]
    on_seen_edges: bool

    @property
    def heading(self) -> str:
        return self.experiment + " (measured on seen edges)" * self.on_seen_edges

    def values(self, metrics: pd.DataFrame, part: str) -> pd.DataFrame:
        """A row for each method and seed, and a column for each metric."""
        rows = metrics[
            (metrics["experiment"] == self.experiment)
            & (metrics["dataset"] == self.dataset)
            & (metrics["part"] == part)
        ]
        return rows.pivot(index=["method", "seed"], columns="metric", values="value")

    def ranking(self, metrics: pd.DataFrame) -> list[str]:
        """The methods, best first on validation data; as listed if there was none."""
        if (valid := self.values(metrics, "valid")).empty:
            return list(self.methods)
        means = valid[self.metrics[0]].groupby("method").mean().fillna(0)
        return sorted(self.methods, key=lambda method: -means[method])

    def label(self, method: str) -> str:
        return f"{method} (control)" if method in self.controls else method
