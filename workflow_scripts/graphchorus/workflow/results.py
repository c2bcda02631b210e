"""What a study found, for a Python program: its report's tables and its verdict."""

import io
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd

from graphchorus.common.errors import InputError
from graphchorus.common.notebooks import html_table
from graphchorus.steps.stores import write_value
from graphchorus.workflow.console import as_plain_text
from graphchorus.workflow.plan import Plan
from graphchorus.workflow.publish import write_files
from graphchorus.workflow.stamps import stamps_in

MOST_SHOWN = 20


@dataclass(frozen=True, eq=False, repr=False)
class Results:
    """Each table is the report's CSV file of that name."""

    _summary: Mapping[str, bytes]
    _report: Callable[[], Mapping[str, bytes]]
    folder: Path | None = None
    """Where a run of the workflow left its report, with any predictions and models."""

    @classmethod
    def of_plan(cls, plan: Plan) -> "Results":
        """Run it in this process. The page is drawn only if the report is written."""

        def content(*suffixes: str) -> dict[str, bytes]:
            files = {k: a for k, a in plan.summary.contents.items() if k.endswith(suffixes)}
            plan.runner.run(*(artifact.step for artifact in files.values()))
            with TemporaryDirectory() as scratch:
                for artifact in files.values():
                    write_value(Path(scratch, artifact.file), plan.runner.value(artifact))
                return {name: Path(scratch, own.file).read_bytes() for name, own in files.items()}

        return cls(content(".csv", ".md"), lambda: content(""))

    @classmethod
    def of_folder(cls, folder: Path) -> "Results":
        stamps = filter(None, stamps_in(folder, "summary").values())
        files = {file: (folder / file).read_bytes() for stamp in stamps for file in stamp.files}
        return cls(files, lambda: files, folder.absolute())

    @cached_property
    def metrics(self) -> pd.DataFrame:
        """Every score of every seed."""
        return self._table("metrics")

    @cached_property
    def ranking(self) -> pd.DataFrame:
        """Each method's test scores with their intervals, in the order of validation."""
        return self._table("ranking")

    @cached_property
    def comparisons(self) -> pd.DataFrame:
        """The paired tests."""
        return self._table("comparisons")

    @cached_property
    def weights(self) -> pd.DataFrame:
        """Of each ensemble's members."""
        return self._table("weights")

    @cached_property
    def relations(self) -> pd.DataFrame:
        """Each method's filtered MRR by relation: of both ends, of targets and of sources."""
        if "relations.csv" not in self._summary:
            raise InputError("relations: this study ranked no triples, which need `relation`.")
        return self._table("relations")

    @cached_property
    def costs(self) -> pd.DataFrame:
        return self._table("costs")

    @cached_property
    def verdict(self) -> str:
        """For each experiment and dataset: a title, the headline, and the reasons."""
        return self._section("Verdict")

    @cached_property
    def answer(self) -> str:
        """For each prediction: a title, the top few by name, and how far to trust them."""
        return self._section("Answer")

    def write_report(self, folder: str | PathLike[str]) -> Path:
        """Write the page, the summary and the tables, and return the page's path."""
        write_files(Path(folder), "summary", self._report())
        return Path(folder, "index.html")

    def __repr__(self) -> str:
        titles = [line for line in self.verdict.splitlines() if not line.startswith("- ")]
        first = ": ".join(titles[:2]) + f"; and {len(titles) // 2 - 1} more" * (len(titles) > 2)
        return f"Results({first})"

    def _repr_html_(self) -> str:
        experiment = ["dataset", "experiment"]
        first = self.ranking.groupby(experiment)["metric"].transform("first")
        table = self.ranking[self.ranking["metric"] == first]
        verdict = html_table("Results", {"Verdict": self.verdict.splitlines()[:MOST_SHOWN]})
        return verdict + table.to_html(
            index=False, max_rows=MOST_SHOWN, float_format="{:.3f}".format
        )

    def _section(self, title: str) -> str:
        text = self._summary["summary.md"].decode().partition(f"\n## {title}\n")[2]
        text = re.sub("^### ", "", text.partition("\n## ")[0], flags=re.M)
        return as_plain_text(text).replace("\n\n", "\n").strip()

    def _table(self, name: str) -> pd.DataFrame:
        names = dict.fromkeys(
            ("dataset", "experiment", "method", "other", "member", "relation"), str
        )
        text = io.BytesIO(self._summary[f"{name}.csv"])
        return pd.read_csv(text, dtype=names, keep_default_na=False, na_values=[""])
