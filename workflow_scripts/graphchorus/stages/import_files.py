"""Turn the user's files into a graph."""

from graphchorus.data.reading.reader import read_files
from graphchorus.data.reading.source import FileSource
from graphchorus.stages.work import Work


def run(work: Work) -> None:
    read_files(FileSource.parse(work.settings | work.user_files())).save(work.folder)
