"""Link metrics, from the scores of true links and of non-edges. Ties share the mean rank."""

from typing import NamedTuple

import numpy as np
from sklearn.metrics import average_precision_score, roc_auc_score, roc_curve

from graphchorus.arrays import Bools, Floats
from graphchorus.evaluation.lists import precision_at
from graphchorus.evaluation.names import cutoff, family

FOLDS = 5


class Scored(NamedTuple):
    positives: Floats
    negatives: Floats
    """For ranking, a row of rivals for each positive."""

    def labelled(self) -> tuple[Bools, Floats]:
        scores = np.concatenate([self.positives, self.negatives])
        return np.arange(len(scores)) < len(self.positives), scores


def link_metric(metric: str, part: str, scored: dict[str, Scored]) -> float:
    """One metric on one part, given every part's scores on that metric's pairs."""
    own = scored[part]
    match family(metric):
        case "auc" | "auc_degree_matched":
            return float(roc_auc_score(*own.labelled()))
        case "ap":
            return float(average_precision_score(*own.labelled()))
        case "mrr" | "hits@K" if not len(own.positives):
            return np.nan
        case "mrr":
            return float(np.mean(1 / ranks(own)))
        case "hits@K":
            return float(np.mean(ranks(own) <= cutoff(metric)))
        case "precision@K":
            return precision_at(cutoff(metric), *own.labelled())
        case "accuracy" if part == "valid":
            return out_of_fold_accuracy(*own.labelled())
        case "accuracy":
            linked, scores = own.labelled()
            return float(np.mean((scores >= best_threshold(*scored["valid"].labelled())) == linked))
    raise ValueError(f"unknown link metric {metric!r}")


def ranks(scored: Scored) -> Floats:
    own = scored.positives[:, None]
    beaten_by, tied_with = (scored.negatives > own).sum(1), (scored.negatives == own).sum(1)
    return np.asarray(1 + beaten_by + tied_with / 2)


def best_threshold(linked: Bools, scores: Floats) -> float:
    """The threshold that is right most often, placed midway between two scores."""
    if linked.all() or not linked.any():
        return -np.inf if linked.all() else np.inf
    false_rate, true_rate, cuts = roc_curve(linked, scores, drop_intermediate=False)
    best = np.argmax(true_rate * linked.sum() - false_rate * (~linked).sum())
    return float(np.mean(np.append(cuts, -np.inf)[best : best + 2]))


def out_of_fold_accuracy(linked: Bools, scores: Floats) -> float:
    """Accuracy where each pair's threshold is chosen on the other folds."""
    folds = np.arange(len(scores)) % FOLDS
    thresholds = np.array(
        [best_threshold(linked[folds != fold], scores[folds != fold]) for fold in range(FOLDS)]
    )
    return float(np.mean((scores >= thresholds[folds]) == linked))
