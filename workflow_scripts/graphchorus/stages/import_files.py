"""Turn the user's files into a graph."""

from graphchorus.io.reading.reader import read_files
from graphchorus.io.reading.source import FileSource
from graphchorus.stages.work import Work


def run(work: Work) -> None:
    read_files(FileSource.parse(work.settings | work.user_files())).save(work.folder)
