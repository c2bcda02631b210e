"""Drawing one set of pairs to score, which are saved apart from their labels."""

from dataclasses import replace

import numpy as np

from graphchorus.common.arrays import Arrays
from graphchorus.common.seeding import generator
from graphchorus.graph.graph import Graph
from graphchorus.steps.step import Artifact, Inputs, Output, Outputs, Step
from graphchorus.tasks.links.eval_pairs import draw_eval_pairs, mark_candidates
from graphchorus.tasks.links.filtered import count_rivals
from graphchorus.tasks.links.splits import MOST_PAIRED, HeldOut


class DrawPairs(Step):
    """Its name is the kind of pairs. Candidates and repeats are given, and it only labels them."""

    rule = "draw_pairs"
    drawn = Output[Arrays]("pairs.npz")
    labels = Output[Arrays]("labels.npz")

    part: str
    seed: int
    visible: Artifact[Graph]
    whole: Artifact[Graph]
    truth: Artifact[Arrays]
    candidates: Artifact[Arrays] | None
    sampled: bool
    """Whether `MOST_PAIRED` links stand for more."""

    @property
    def pairs(self) -> Artifact[Arrays]:
        # Candidates go to the methods as proposed, by a step that never saw the truth.
        return self.candidates or self.drawn

    def run(self, inputs: Inputs) -> Outputs:
        held_out = HeldOut.from_truth(inputs.load(self.visible), inputs.load(self.truth), self.part)
        if self.candidates:
            given = inputs.load(self.candidates)["pairs"]
            return {self.labels: mark_candidates(given, held_out, self.name == "repeats").labels}
        rng = generator(self.seed, f"{self.name} {self.part} pairs")
        if self.name == "answers":
            truth, triples = inputs.load(self.truth), rng.permutation(held_out.positives)
            # A published split's validation triples are hidden from its test part too.
            true = np.concatenate([triples, truth.get("valid_positives", triples[:0])])
            rivals = count_rivals(held_out.visible, triples, true).reshape(2, -1)
            return {self.drawn: {"pairs": triples}, self.labels: {"true": true, "rivals": rivals}}
        if self.sampled and len(links := held_out.positives) > MOST_PAIRED:
            held_out = replace(held_out, positives=rng.choice(links, MOST_PAIRED, replace=False))
        pairs, labels = draw_eval_pairs(self.name, inputs.load(self.whole), held_out, rng)
        return {self.drawn: {"pairs": pairs}, self.labels: labels}
