"""Picking among a classifier's trials."""

from graphchorus.common.arrays import Arrays, Floats
from graphchorus.graph.graph import Graph
from graphchorus.graph.labels import KnownLabels
from graphchorus.methods.base import Classifier, Context
from graphchorus.methods.choosing import choose_on_validation


class TunedLabels(Classifier):
    """The scores of the trial that is most accurate on the validation labels."""

    rule = "combine_labels"
    takes_numbers = True

    def classify(self, graph: Graph, labels: KnownLabels, context: Context) -> Floats:
        trials = context.members("scores")
        winner, scores = choose_on_validation(trials, labels.valid, context.rng)
        context.notes["weights"] = [float(k == winner) for k in range(len(trials))]
        context.learned["winner"] = winner
        return scores

    def reclassify(
        self, graph: Graph, labels: KnownLabels, learned: Arrays, context: Context
    ) -> Floats:
        return context.members("scores")[int(learned["winner"])]
