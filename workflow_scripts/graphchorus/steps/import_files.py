"""Turning the user's files into a graph."""

from graphchorus.io.reading.source import FileSource
from graphchorus.steps.importing import ImportGraph
from graphchorus.steps.step import Inputs, Outputs


class ImportFiles(ImportGraph):
    source: FileSource

    def run(self, inputs: Inputs) -> Outputs:
        from graphchorus.io.reading.reader import read_files

        return self.outputs_of(read_files(self.source))
