"""What every step that writes answers by name has."""

from collections.abc import Mapping
from typing import Any, ClassVar

from graphchorus.steps.step import Artifact, Output, Outputs, Step


class Prediction(Step):
    """Writes tables, and `notes` for the summary.

    A task's first also names its `winner` there, and gives its `outlook`: one sentence on how far
    to trust its first table, beside what guessing would get.
    """

    notes = Output[dict[str, Any]]("notes.json")
    tables: ClassVar[Mapping[str, str]]
    """Each table's name and its title on the page, which leaves out those without one."""

    def table(self, name: str) -> Artifact[Any]:
        return Artifact(self, f"{name}.parquet")

    @property
    def table_files(self) -> list[Artifact[Any]]:
        return [Artifact(self, f"{t}.{kind}") for t in self.tables for kind in ("csv", "parquet")]

    def outputs_of(self, notes: Mapping[str, Any], **tables: object) -> Outputs:
        files = {file: tables[file.file.partition(".")[0]] for file in self.table_files}
        return {**files, self.notes: notes}
