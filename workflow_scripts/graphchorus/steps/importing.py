"""What every step that brings in a graph gives."""

from dataclasses import asdict
from typing import Any

from graphchorus.graph.graph import Graph
from graphchorus.graph.store import digests
from graphchorus.steps.step import Output, Outputs, Step


class ImportGraph(Step):
    rule = "import_graph"
    structure = Output[Graph]("structure.graph")
    graph = Output[Graph]("graph.annotations")
    """The structure with its names and labels."""
    about = Output[dict[str, Any]]("about.json")

    def outputs_of(self, graph: Graph, known: tuple[str, str] | None = None) -> Outputs:
        about = {"stats": asdict(graph.stats()), "digests": known or digests(graph)}
        return {
            self.structure: graph.structure(),
            self.graph: graph,
            self.about: about | {"receipt": graph.receipt},
        }
