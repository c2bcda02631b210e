"""What lies behind the test scores of one split, small enough to keep for every method."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from graphchorus.common.arrays import Bools, Floats, Ints
from graphchorus.evaluation.estimates import Levels, placements
from graphchorus.evaluation.lists import hits_by_rank, precision_by_rank

FALSE_RATES = np.linspace(0, 1, 51) ** 2
RECALLS = np.linspace(0.02, 1, 50)
RANKS = np.unique(np.geomspace(1, 1000, 46).round().astype(np.int64))
DEGREE_BANDS = 24
"""Band 0 holds degree 0, and band b the degrees from 2ᵇ⁻¹ to 2ᵇ − 1."""


def trade_offs(positive: Bools, scores: Mapping[str, Floats]) -> dict[str, Any]:
    """Each method's true positive rate at `FALSE_RATES`, and its precision at `RECALLS`."""
    if positive.all() or not positive.any():
        return {}
    roc, precision = {}, {}
    for method, own in scores.items():
        levels = Levels.of(positive, own)
        found, false = (np.append(0, n.cumsum()) for n in (levels.positives, levels.negatives))
        roc[method] = np.interp(FALSE_RATES, false / false[-1], found / found[-1]).round(4)
        # Within a tie, false positives come in step with true ones.
        wanted = RECALLS * found[-1]
        k = np.searchsorted(found, wanted)
        share = (wanted - found[k - 1]) / (found[k] - found[k - 1])
        mistaken = false[k - 1] + share * (false[k] - false[k - 1])
        precision[method] = (wanted / (wanted + mistaken)).round(4)
    return {"roc": roc, "precision_by_recall": precision}


def link_details(linked: Bools, scores: Mapping[str, Floats], degrees: Ints) -> dict[str, Any]:
    """`degrees` has one entry for each link."""
    placed = {method: placements(linked, own)[linked] for method, own in scores.items()}
    ranks = np.array([_centred_ranks(own) for own in scores.values()])
    agreement = {"agreement": (ranks @ ranks.T).round(4)}
    return trade_offs(linked, scores) | by_degree(placed, degrees) | agreement


def top_of_list(hidden: Bools, scores: Floats) -> Floats:
    """The precision at each of the `RANKS`. Ranks beyond the list's end are misses."""
    hits = np.pad(hits_by_rank(hidden, scores)[: RANKS[-1]], (0, RANKS[-1]))
    return precision_by_rank(hits)[RANKS - 1].round(4)


def label_details(
    truth: Bools, predicted: Mapping[str, Bools], degrees: Ints, multi_label: bool
) -> dict[str, Any]:
    """An item with several classes is as right as the F1 of its own."""
    right = {
        method: 2 * (own & truth).sum(axis=1) / (own.sum(axis=1) + truth.sum(axis=1))
        for method, own in predicted.items()
    }
    packed = np.array([np.packbits(own, axis=1) for own in predicted.values()])
    details = by_degree(right, degrees) | {
        "class_sizes": truth.sum(axis=0),
        "class_hits": {method: (own & truth).sum(axis=0) for method, own in predicted.items()},
        "class_claims": {method: own.sum(axis=0) for method, own in predicted.items()},
        "agreement": np.round([(packed == own).all(axis=2).mean(axis=1) for own in packed], 4),
    }
    if not multi_label:
        details["confusion"] = {method: _confusion(truth, own) for method, own in predicted.items()}
    return details


def by_degree(values: Mapping[str, Floats], degrees: Ints) -> dict[str, Any]:
    """The items in each band of degree, and the sum of each method's values there."""
    band = np.frexp(degrees)[1].clip(max=DEGREE_BANDS - 1)
    sums = {method: np.bincount(band, own, DEGREE_BANDS).round(3) for method, own in values.items()}
    return {"degree_sizes": np.bincount(band, minlength=DEGREE_BANDS), "degree_sums": sums}


def _confusion(truth: Bools, predicted: Bools) -> Ints:
    """Rows of a true class, a predicted class and a count."""
    classes = truth.shape[1]
    cells = truth.argmax(axis=1) * classes + predicted.argmax(axis=1)
    codes, counts = np.unique(cells, return_counts=True)
    return np.column_stack([*np.divmod(codes, classes), counts])


def _centred_ranks(scores: Floats) -> Floats:
    """Scaled so that the inner product of two is their rank correlation, and 0 if all tie."""
    _, level, sizes = np.unique(scores, return_inverse=True, return_counts=True)
    ranks = (sizes.cumsum() - sizes / 2)[level] - len(scores) / 2
    return np.asarray(ranks / (np.linalg.norm(ranks) or 1))
