"""The papers, and the one run of each that is kept under reports/papers/."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import yaml

from graphchorus.common.errors import InputError
from graphchorus.common.files import save_text
from graphchorus.common.settings import Settings
from graphchorus.papers.caps import COLUMNS, Caps
from graphchorus.papers.claims import Claim, Judgement, judge, matching
from graphchorus.papers.reductions import reductions
from graphchorus.report.comparison import read_metrics
from graphchorus.workflow.config import StudyConfig
from graphchorus.workflow.loading import read_config
from graphchorus.workflow.packaged import workflow_folder

CONFIGS = workflow_folder() / "config" / "papers"
KEPT = Path("reports/papers")
PIECE = ["experiment", "dataset"]
"""A run is kept, and replaced, in pieces of one experiment on one dataset."""


class Figures(Settings):
    """Which experiments are drawn, and how."""

    rankings: tuple[str, ...] = ()
    sweeps: tuple[str, ...] = ()
    shares: tuple[str, ...] = ()
    """Those that make one curve, along the share of labels that trains."""
    curves: dict[str, tuple[str, ...]] | None = None
    """The values of curves.csv's columns whose rows are kept and drawn. `*` is any text."""


class Paper(Settings):
    """A file of config/papers/claims/."""

    title: str
    credit: str
    ours: str
    """Where our reading or our settings stand in for the paper's."""
    figures: Figures
    caps: Caps = Caps()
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
        """The `study`, the `revision` that ran it, and any pieces from an `earlier` revision."""
        return read_config(self.folder / "run.yaml")

    @cached_property
    def pieces(self) -> dict[tuple[str, str], str]:
        """Each experiment and dataset that was run, with its revision."""
        earlier, latest = self.run.get("earlier", {}), self.run["revision"]
        pairs = self.metrics[PIECE].drop_duplicates().to_numpy()
        return {(e, d): earlier.get(e, {}).get(d, latest) for e, d in pairs}

    @cached_property
    def ran(self) -> dict[str, Any]:
        """The study, without the pieces that have not been run."""
        experiments = {
            name: own | {"datasets": datasets}
            for name, own in self.run["study"]["experiments"].items()
            if (datasets := [d for e, d in self.pieces if e == name])
        }
        return {**self.run["study"], "experiments": experiments}

    @property
    def outdated(self) -> bool:
        """Whether the config that was run has been edited since."""
        shipped = read_config(CONFIGS / f"{self.run['study']['name']}.yaml")
        return StudyConfig.parse(shipped) != StudyConfig.parse(self.run["study"])

    @cached_property
    def metrics(self) -> pd.DataFrame:
        return read_metrics(self.folder / "metrics.csv")

    @cached_property
    def curves(self) -> pd.DataFrame:
        return read_metrics(self.folder / "curves.csv")

    @cached_property
    def caps(self) -> pd.DataFrame:
        """Those that bound."""
        if not self.paper.caps.says:
            return pd.DataFrame(columns=COLUMNS)
        return pd.read_csv(self.folder / "caps.csv")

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
    def judged(self) -> list[Judgement]:
        """Each claim, with the checks of it that the kept run can answer."""
        if not self.exists:
            return [Judgement(claim, [], [], []) for claim in self.paper.claims]
        return [judge(c, self.scores, self.caps, self.paper.caps) for c in self.paper.claims]

    def keep(
        self, study: Mapping[str, Any], report: Path, revision: str, caps: pd.DataFrame
    ) -> "Record":
        """Keep the pieces whose CSV files are in the folder `report`, and return the new record.

        Other pieces stay if `study` would run them with the same settings.
        """
        study = {key: value for key, value in study.items() if key != "only"}
        tables = {"metrics": read_metrics(report / "metrics.csv")}
        if wanted := self.paper.figures.curves:
            curves = read_metrics(report / "curves.csv")
            values = {k: matching([*curves[k].unique()], own) for k, own in wanted.items()}
            tables["curves"] = curves[curves[[*wanted]].isin(values).all(axis=1)]
        if self.paper.caps.says:
            tables["caps"] = caps

        order = [(e, d) for e in study["experiments"] for d in study["datasets"]]
        fresh = {*_pieces_of(tables["metrics"])}
        staying = [piece for piece in order if piece not in fresh and self._has(piece, study)]
        earlier: dict[str, dict[str, str]] = {}
        for experiment, dataset in staying:
            if (own := self.pieces[experiment, dataset]) != revision:
                earlier.setdefault(experiment, {})[dataset] = own
        for name, table in tables.items() if staying else ():
            old = getattr(self, name)
            both = pd.concat([old[_pieces_of(old).isin(staying)], table])
            tables[name] = both.iloc[np.argsort([*map(order.index, _pieces_of(both))], stable=True)]

        for name, table in tables.items():
            save_text(self.folder / f"{name}.csv", table.to_csv(index=False, lineterminator="\n"))
        run = {"revision": revision, **({"earlier": earlier} if earlier else {}), "study": study}
        text = yaml.safe_dump(run, sort_keys=False, default_flow_style=None, width=100)
        save_text(self.folder / "run.yaml", text)
        return Record(self.name)

    def _has(self, piece: tuple[str, str], study: Mapping[str, Any]) -> bool:
        if not self.exists or piece not in self.pieces:
            return False
        return _settings_of(*piece, self.run["study"]) == _settings_of(*piece, study)

    def reductions(self) -> list[str]:
        """All that the kept run lacks of the paper's full study, or does otherwise."""
        full = StudyConfig.parse(read_config(CONFIGS / f"{self.name}.yaml"))
        return reductions(full, StudyConfig.parse(self.ran))


def _pieces_of(table: pd.DataFrame) -> pd.MultiIndex:
    return pd.MultiIndex.from_frame(table[PIECE])


def _settings_of(experiment: str, dataset: str, study: Mapping[str, Any]) -> list[Any]:
    """All that decides whether the piece is run, and how."""
    own = dict(study["experiments"][experiment])
    listed = dataset in own.pop("datasets", [dataset])
    return [listed, own, study["datasets"][dataset], study.get("methods")]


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
