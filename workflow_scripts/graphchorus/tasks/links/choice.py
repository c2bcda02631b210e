"""Choosing the link method by the top of its list of validation candidates."""

from collections.abc import Mapping, Sequence

import numpy as np

from graphchorus.common.arrays import Arrays
from graphchorus.evaluation.lists import TOP, top_quality
from graphchorus.evaluation.top_lists import LISTED, ranks_by_source
from graphchorus.steps.step import Artifact, Inputs
from graphchorus.tasks.base.choice import ChooseMethod

FEW_LINKS = 30


class ChooseByList(ChooseMethod):
    criterion: str = f"precision over the top {TOP}"
    labels: Sequence[Artifact[Arrays]]
    scores: Mapping[str, Sequence[Artifact[Arrays]]]
    """For each method, one for each of the `labels`."""
    by_source: Sequence[Artifact[Arrays]] = ()
    """The pairs that go with the `labels`, where each source has a list of its own."""

    def merit(self, method: str, inputs: Inputs) -> float:
        hidden = [inputs.load(each)["hidden"] for each in self.labels]
        scores = [inputs.load(each)["scores"] for each in self.scores[method]]
        # Equal scores for all earn the chance rate, which an unlucky real ranking can fall below.
        if all(len(np.unique(each)) < 2 for each in scores):
            return -1
        if self.by_source:
            sources = (inputs.load(each)["pairs"][:, 0] for each in self.by_source)
            ranks = map(ranks_by_source, sources, scores)
            found = sum(own[at < LISTED].sum() for own, at in zip(hidden, ranks, strict=True))
            return float(found / max(sum(inputs.load(own)["held_out"] for own in self.labels), 1))
        return float(np.mean(list(map(top_quality, hidden, scores))))

    def doubt(self, inputs: Inputs) -> str:
        found = sum(inputs.load(each)["hidden"].sum() for each in self.labels)
        luck = f". With only {found} validation links to find, that choice is partly luck"
        return luck if found < FEW_LINKS else ""
