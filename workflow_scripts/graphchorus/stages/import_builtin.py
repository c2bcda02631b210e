"""Turn a built-in dataset's files into a graph."""

from importlib import import_module

from graphchorus.stages.work import Work


def run(work: Work) -> None:
    reader = import_module(f"graphchorus.io.builtin.{work.settings['format']}")
    reader.read([work.inputs["files"] / path for path in work.settings["paths"]]).save(work.folder)
