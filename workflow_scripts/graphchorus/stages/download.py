"""Download a built-in dataset's files."""

from graphchorus.data.builtin.catalogue import catalogue
from graphchorus.data.builtin.download import download
from graphchorus.stages.work import Work


def run(work: Work) -> None:
    for file in catalogue()[work.settings["builtin"]].files:
        download(file, work.output)
