"""Score one set of pairs with a fitted link model."""

import numpy as np

from graphchorus.common.files import load_arrays, save_arrays
from graphchorus.methods.base import LinkCombiner, LinkScorer
from graphchorus.methods.calling import finite
from graphchorus.stages.run_step import load_step
from graphchorus.stages.work import Work


def run(work: Work) -> None:
    scorer, graph, context = load_step(work)
    assert isinstance(scorer, LinkScorer)
    model = load_arrays(work.inputs["model"]) if scorer.learns() else {}
    pairs = load_arrays(work.inputs["pairs"])["pairs"]
    scores = scorer.score(graph, model, pairs, context) if len(pairs) else np.empty(0)
    arrays = {"scores": scores}
    if isinstance(scorer, LinkCombiner):
        # A list of predictions shows which members agree with it.
        arrays |= {"members": np.array(context.members("scores")), "weights": model["weights"]}
    save_arrays(work.output, finite(scorer, arrays))
