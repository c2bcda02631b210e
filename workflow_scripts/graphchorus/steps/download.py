"""Fetching a built-in dataset's files."""

from collections.abc import Sequence
from pathlib import Path

from graphchorus.io.builtin.catalogue import catalogue
from graphchorus.steps.step import Inputs, Output, Outputs, Step


class Download(Step):
    """Its folder appears only with all the files."""

    rule = "download"
    downloads = Output[Path]("files")

    checksums: Sequence[str]

    @property
    def modules(self) -> tuple[str, ...]:
        """The checksums fix its result, so no edit of the code costs a download."""
        return ()

    def run(self, inputs: Inputs) -> Outputs:
        from graphchorus.io.builtin.download import download

        files = catalogue()[self.name].files
        return {self.downloads: lambda folder: [download(file, folder) for file in files]}
