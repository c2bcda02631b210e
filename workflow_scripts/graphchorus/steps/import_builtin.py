"""Turning a built-in dataset's files into a graph."""

from collections.abc import Mapping, Sequence
from importlib import import_module
from pathlib import Path

from graphchorus.steps.importing import ImportGraph
from graphchorus.steps.step import Artifact, Inputs, Outputs


class ImportBuiltin(ImportGraph):
    reader: str
    """The module that reads its format."""
    downloads: Artifact[Path] | None
    paths: Sequence[str]
    reading: Mapping[str, str]
    """What the reader takes beside the files."""
    positive: str | None

    @property
    def modules(self) -> tuple[str, ...]:
        return (*super().modules, self.reader)

    def run(self, inputs: Inputs) -> Outputs:
        files = (
            [inputs.load(self.downloads) / path for path in self.paths] if self.downloads else []
        )
        graph = import_module(self.reader).read(files, **self.reading)
        return self.outputs_of(graph.seeking(self.positive))
