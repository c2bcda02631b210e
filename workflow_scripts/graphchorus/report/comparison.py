"""One experiment on one dataset, as it was planned."""

from collections.abc import Mapping, Sequence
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
    """The verdict goes by the first."""
    methods: Sequence[str]
    """Those that the experiment lists."""
    measured: Mapping[str, str]
    """Those and then their ensembles' other members, each with the method that it is."""
    controls: Sequence[str]
    seeded: Sequence[str]
    """The measured methods whose fit depends on the seed."""
    members: Mapping[str, Sequence[str]]
    """Of each ensemble, in the order of its weights. A tuned method's are its trials."""
    choruses: Sequence[str]
    tuned: Sequence[str]
    caveats: Sequence[str]
    left_out: Mapping[str, str]
    """For each method that did not run, the rest of a sentence that starts with its name."""
    on_seen_edges: bool
    classes: str
    """The attribute of the graph that names the classes, if the task has any."""
    choosing_seeds: Sequence[int] | None = None
    """Those whose validation scores order the methods, if not all."""

    @property
    def heading(self) -> str:
        return self.experiment + " (measured on seen edges)" * self.on_seen_edges

    @property
    def subject(self) -> str:
        return f"{self.heading} on {self.title}"

    def label(self, method: str) -> str:
        if method in self.controls:
            return f"{method} (control)"
        return method if method in self.methods else f"{method} (member)"

    def named(self, kind: str) -> str | None:
        """The name that a method such as `preferential_attachment` was measured under."""
        return next((name for name, own in self.measured.items() if own == kind), None)
