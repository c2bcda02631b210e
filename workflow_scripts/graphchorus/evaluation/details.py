"""What lies behind the test scores of one split, small enough to keep for every method."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from graphchorus.common.arrays import Bools, Floats, Ints
from graphchorus.common.seeding import generator
from graphchorus.evaluation.estimates import Levels, placements
from graphchorus.evaluation.lists import hits_by_rank, precision_by_rank
from graphchorus.evaluation.top_lists import Lists

FALSE_RATES = np.linspace(0, 1, 51) ** 2
RECALLS = np.linspace(0.02, 1, 50)
RANKS = np.unique(np.geomspace(1, 1000, 46).round().astype(np.int64))
LISTED_SHARES = np.linspace(0, 1, 51) ** 2
ANSWER_RANKS = (1, 2, 3, 5, 10, 20, 50, 100)
MOST_VALUES = 300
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


def gains(member: Bools, scores: Floats) -> Floats:
    """The share of the members that lie in each of the `LISTED_SHARES` of a list, from its top."""
    levels = Levels.of(member, scores)
    found, others = (np.append(0, n.cumsum()) for n in (levels.positives, levels.negatives))
    return np.asarray(np.interp(LISTED_SHARES, (found + others) / len(scores), found / found[-1]))


def list_ranks(depth: int) -> list[int]:
    """Those at which lists of this depth are drawn."""
    return [rank for rank in RANKS.tolist() if rank < depth] + [depth]


def recall_by_rank(lists: Lists, ranks: Sequence[int]) -> Floats:
    """The recall@K of the sources' lists, for each of these rising ranks as K."""
    shares = lists.hits / lists.held_out[lists.owners] / max(len(lists.held_out), 1)
    return np.asarray(np.bincount(lists.ranks, shares, ranks[-1]).cumsum()[np.array(ranks) - 1])


def value_details(truth: Floats, predicted: Mapping[str, Floats]) -> dict[str, Any]:
    """A sample of the test nodes' numbers, and of what each method made of them."""
    rows = generator(0, "values").permutation(len(truth))[:MOST_VALUES]
    sample = {method: own[rows] for method, own in predicted.items()}
    return {"true_values": truth[rows], "predicted_values": sample}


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
