"""What every step that writes answers by name has."""

from collections.abc import Iterator, Mapping
from functools import partial
from itertools import chain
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
        """A table may come as an iterator of its parts, which are written one at a time."""
        from graphchorus.io.tables import copy_as_csv, write_parts

        files: dict[Artifact[Any], object] = {}
        for name, table in tables.items():
            exact, as_csv = table, table
            if isinstance(table, Iterator):
                exact = as_csv = next(table)
                if (second := next(table, None)) is not None:
                    exact = partial(write_parts, chain([exact, second], table))
                    as_csv = partial(copy_as_csv, self.table(name).file)
            files |= {self.table(name): exact, Artifact(self, f"{name}.csv"): as_csv}
        return {**files, self.notes: notes}
