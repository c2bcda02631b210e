"""Link metrics, from the scores of true links and of non-edges. Ties share the mean rank."""

from typing import NamedTuple

import numpy as np

from graphchorus.common.arrays import Bools, Floats
from graphchorus.common.seeding import generator
from graphchorus.evaluation.estimates import Estimate, Levels, auc, average_precision, mean
from graphchorus.evaluation.lists import precision_at
from graphchorus.evaluation.names import cutoff, family

FOLDS = 5


class Scored(NamedTuple):
    positives: Floats
    negatives: Floats
    """For ranking, a row of negatives for each positive."""

    def labelled(self) -> tuple[Bools, Floats]:
        scores = np.concatenate([self.positives, self.negatives])
        return np.arange(len(scores)) < len(self.positives), scores


def link_estimate(metric: str, part: str, scored: dict[str, Scored]) -> Estimate:
    """One metric on one part, given every part's scores on that metric's pairs.

    Its items are the positives and then, unless they are rows of negatives, the negatives.
    """
    own = scored[part]
    match family(metric):
        case "auc" | "auc_degree_matched":
            return auc(*own.labelled())
        case "ap":
            return average_precision(*own.labelled())
        case "mrr":
            return mean(1 / ranks(own))
        case "hits@K":
            return mean(ranks(own) <= cutoff(metric))
        case "precision@K":
            return top_precision(cutoff(metric), *own.labelled())
        case "accuracy" if part == "valid":
            return mean(right_out_of_fold(*own.labelled()))
        case "accuracy":
            linked, scores = own.labelled()
            return mean((scores >= best_threshold(*scored["valid"].labelled())) == linked)
    raise ValueError(f"unknown link metric {metric!r}")


def top_precision(k: int, hidden: Bools, scores: Floats) -> Estimate:
    """Only the top `k` have influence. A fixed draw picks among those tied for the last places."""
    shuffled = generator(0, "ties").permutation(len(scores))
    top = shuffled[np.argsort(-scores[shuffled], kind="stable")[:k]]
    influence = np.zeros(len(scores))
    influence[top] = mean(hidden[top]).influence
    return Estimate(precision_at(k, hidden, scores), influence)


def ranks(scored: Scored) -> Floats:
    own = scored.positives[:, None]
    beaten_by, tied_with = (scored.negatives > own).sum(1), (scored.negatives == own).sum(1)
    return np.asarray(1 + beaten_by + tied_with / 2)


def best_threshold(linked: Bools, scores: Floats) -> float:
    """The threshold that is right most often, placed midway between two scores."""
    if linked.all() or not linked.any():
        return -np.inf if linked.all() else np.inf
    levels = Levels.of(linked, scores)
    best = np.argmax(np.append(0, (levels.positives - levels.negatives).cumsum()))
    return float(np.mean(np.concatenate([[np.inf], levels.scores, [-np.inf]])[best : best + 2]))


def right_out_of_fold(linked: Bools, scores: Floats) -> Bools:
    """Which pairs are called rightly by a threshold that is chosen on the other folds."""
    folds = np.arange(len(scores)) % FOLDS
    thresholds = np.array(
        [best_threshold(linked[folds != fold], scores[folds != fold]) for fold in range(FOLDS)]
    )
    return np.asarray((scores >= thresholds[folds]) == linked)
