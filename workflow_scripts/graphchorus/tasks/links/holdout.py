"""Holding links out: each part's visible graph is saved apart from the truth."""

from typing import Any

import numpy as np

from graphchorus.common.arrays import Arrays
from graphchorus.common.seeding import generator
from graphchorus.graph.graph import Graph
from graphchorus.graph.triples import with_triples
from graphchorus.steps.step import Artifact, Inputs, Output, Outputs, Step
from graphchorus.tasks.links.public_split import PublicLinks
from graphchorus.tasks.links.splits import MOST_PAIRED, LinkSplit, RandomLinks
from graphchorus.tasks.links.triple_splits import split_triples


class SplitLinks(Step):
    rule = "split_links"
    truth = Output[Arrays]("truth.npz")
    notes = Output[dict[str, Any]]("notes.json")

    graph: Artifact[Graph]
    split: LinkSplit
    seed: int
    relations: tuple[int, ...] | None = None
    """Where triples are held out, their relations; all if it is empty."""

    def visible(self, part: str) -> Artifact[Graph]:
        """Both parts of a published split see the same, and so share their fits."""
        return Artifact(self, f"{'test' if isinstance(self.split, PublicLinks) else part}.graph")

    @property
    def whole(self) -> Artifact[Graph]:
        """Links listed in files belong to it, even if the edge file lacks them."""
        return Artifact(self, "whole.graph") if self.files else self.graph

    def run(self, inputs: Inputs) -> Outputs:
        graph, rng = inputs.load(self.graph), generator(self.seed, "split")
        if self.relations is None:
            parts = self.split.split(graph, rng)
        else:
            parts = split_triples(self.split, graph, self.relations, rng)
        test = parts["test"]
        notes: dict[str, Any] = {
            "tested": len(test.positives),
            "notes": [note for each in parts.values() for note in each.notes],
            "cut_off": test.cut_off() if isinstance(self.split, RandomLinks) else 0,
        }
        if self.split.draws_links and self.relations is None and len(test.positives) > MOST_PAIRED:
            notes["notes"].append(
                f"Where test links are set against non-edges, {MOST_PAIRED:,} stand for them all."
            )
        truth = {k: array for name, each in parts.items() for k, array in each.truth(name).items()}
        graphs = {self.visible(name): parts[name].visible for name in self.split.parts}
        if self.files:
            listed = np.concatenate([each.positives for each in parts.values()])
            graphs[self.whole] = (
                with_triples(graph, listed) if listed.shape[1] == 3 else graph.including(listed)
            )
        return {**graphs, self.truth: truth, self.notes: notes}
