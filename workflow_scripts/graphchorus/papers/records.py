"""The papers, and the one run of each that is kept under reports/papers/."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import pandas as pd
import yaml

from graphchorus.common.errors import InputError
from graphchorus.common.files import save_text
from graphchorus.common.settings import Settings
from graphchorus.papers.claims import CheckResult, Claim, study
from graphchorus.papers.reductions import reductions
from graphchorus.report.comparison import read_metrics
from graphchorus.workflow.config import StudyConfig
from graphchorus.workflow.loading import read_config
from graphchorus.workflow.packaged import workflow_folder

CONFIGS = workflow_folder() / "config" / "papers"
KEPT = Path("reports/papers")


class Figures(Settings):
    """Which experiments are drawn, and how."""

    rankings: tuple[str, ...] = ()
    sweeps: tuple[str, ...] = ()
    shares: tuple[str, ...] = ()
    """Those that make one curve, along the share of labels that trains."""
    curves: dict[str, tuple[str, ...]] | None = None
    """The values of curves.csv's columns whose rows are kept and drawn."""


class Paper(Settings):
    """A file of config/papers/claims/."""

    title: str
    credit: str
    ours: str
    """Where our reading or our settings stand in for the paper's."""
    figures: Figures
    claims: tuple[Claim, ...]


@dataclass(frozen=True)
class Record:
    """A paper, and what is kept of its run in the working directory."""

    name: str

    @cached_property
    def paper(self) -> Paper:
        return Paper.parse(read_config(CONFIGS / "claims" / f"{self.name}.yaml"), self.name)

    @property
    def folder(self) -> Path:
        return KEPT / self.name

    @property
    def exists(self) -> bool:
        return (self.folder / "run.yaml").exists()

    @cached_property
    def run(self) -> dict[str, Any]:
        """The `study` that was run, and the `revision` of the code that ran it."""
        return read_config(self.folder / "run.yaml")

    @cached_property
    def metrics(self) -> pd.DataFrame:
        return read_metrics(self.folder / "metrics.csv")

    @cached_property
    def curves(self) -> pd.DataFrame:
        return read_metrics(self.folder / "curves.csv")

    @cached_property
    def scores(self) -> pd.DataFrame:
        """The metrics, and two more that say where a kept training curve starts and peaks."""
        if not self.paper.figures.curves:
            return self.metrics
        errors = self.curves[self.curves["curve"] == "valid_error"]
        fits = errors.groupby(["dataset", "experiment", "method", "seed"], sort=False)["value"]
        ends = 1 - fits.agg(first_epoch_accuracy="first", best_epoch_accuracy="min")
        rows = ends.melt(var_name="metric", ignore_index=False).reset_index()
        return pd.concat([self.metrics, rows.assign(part="test")])

    @cached_property
    def checked(self) -> list[tuple[Claim, list[CheckResult]]]:
        """Each claim, with the checks of it that the kept run can answer."""
        return [(c, study(c, self.scores) if self.exists else []) for c in self.paper.claims]

    def keep(self, study: Mapping[str, Any], report: Path, revision: str) -> None:
        """Replace the kept run by the one whose CSV files are in the folder `report`."""
        tables = {"metrics": read_metrics(report / "metrics.csv")}
        if wanted := self.paper.figures.curves:
            curves = read_metrics(report / "curves.csv")
            tables["curves"] = curves[curves[[*wanted]].isin(wanted).all(axis=1)]
        for name, table in tables.items():
            save_text(self.folder / f"{name}.csv", table.to_csv(index=False, lineterminator="\n"))
        run = {"revision": revision, "study": dict(study)}
        text = yaml.safe_dump(run, sort_keys=False, default_flow_style=None, width=100)
        save_text(self.folder / "run.yaml", text)

    def reductions(self) -> list[str]:
        """All that the kept run lacks of the paper's full study, or does otherwise."""
        full = StudyConfig.parse(read_config(CONFIGS / f"{self.name}.yaml"))
        return reductions(full, StudyConfig.parse(self.run["study"]))


def records() -> list[Record]:
    return [Record(path.stem) for path in sorted(CONFIGS.glob("claims/*.yaml"))]


def record_of(study: str) -> Record:
    """The record that a paper's study, or its small twin, is kept in."""
    known = {record.name: record for record in records()}
    if (name := study.removesuffix("-small")) not in known:
        raise InputError(
            f"The study {study!r} is no paper's, so it cannot be kept as one. "
            f"Give --configfile a file of {CONFIGS}."
        )
    return known[name]
