"""Built-in datasets for the library. The workflow downloads and reads them in rules of its own."""

import os
from importlib import import_module

from graphchorus.common.caches import usual_cache, writable
from graphchorus.common.errors import InputError, suggest
from graphchorus.graph.graph import Graph
from graphchorus.io.builtin.catalogue import catalogue
from graphchorus.io.builtin.download import download


def read_builtin(name: str) -> Graph:
    """The built-in dataset `name`. Its files are downloaded once, into the user's cache folder."""
    if name not in catalogue():
        raise InputError(f"There is no built-in dataset {name!r}. {suggest(name, catalogue())}")
    builtin = catalogue()[name]
    folder = usual_cache()
    # A read-only cache that holds the files still serves.
    if not all(os.access(folder / file.path, os.R_OK) for file in builtin.files):
        folder = writable(folder)
    files = [download(file, folder) for file in builtin.files]
    reader = import_module(f"{__package__}.{builtin.format}")
    graph: Graph = reader.read(files, **builtin.arguments)
    return graph
