"""What every step that brings in a graph gives."""

from dataclasses import asdict
from typing import Any

from graphchorus.graph.graph import Graph
from graphchorus.graph.sentences import all_texts, sentence_columns
from graphchorus.graph.store import digests, with_adjacency_of
from graphchorus.steps.keys import digest
from graphchorus.steps.step import Output, Outputs, Step


class ImportGraph(Step):
    rule = "import_graph"
    structure = Output[Graph]("structure.graph")
    graph = Output[Graph]("graph.annotations")
    """The structure with its names and labels."""
    about = Output[dict[str, Any]]("about.json")

    def outputs_of(self, graph: Graph, known: tuple[str, str] | None = None) -> Outputs:
        about = {"stats": asdict(graph.stats()), "digests": known or digests(graph)}
        if awaiting := [each for each in sentence_columns(graph) if "width" not in each]:
            about["texts"] = {
                "model": awaiting[0]["model"],
                "columns": len(awaiting),
                "characters": sum(map(len, all_texts(graph))),
                "digest": digest(graph.texts),
            }
        return {
            self.structure: with_adjacency_of(graph, graph.structure()),
            self.graph: graph,
            self.about: about | {"receipt": graph.receipt},
        }
