"""Read the pairs that the user wants scored."""

from pathlib import Path

from graphchorus.data.graph import Graph
from graphchorus.data.reading.lists import read_pairs
from graphchorus.errors import InputError
from graphchorus.files import save_arrays
from graphchorus.stages.work import Work


def run(work: Work) -> None:
    graph, path = Graph.load(work.inputs["graph"].parent), Path(work.user_files()["pairs"])
    if not len(pairs := read_pairs(path, graph)):
        raise InputError(f"{path} lists no pair. Add some, or remove the key `pairs`.")
    if len(loops := pairs[pairs[:, 0] == pairs[:, 1], 0]):
        raise InputError(f"{path} pairs {graph.ids[loops[0]]!r} with itself. Remove that row.")
    save_arrays(work.output, {"pairs": pairs})
