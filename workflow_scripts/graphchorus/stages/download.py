"""Download a built-in dataset's files, into a folder that appears only with all of them."""

from graphchorus.common.files import atomic, remove
from graphchorus.io.builtin.catalogue import catalogue
from graphchorus.io.builtin.download import download
from graphchorus.stages.work import Work


def run(work: Work) -> None:
    with atomic(work.output) as folder:
        for file in catalogue()[work.settings["builtin"]].files:
            download(file, folder)
        remove(work.output)
