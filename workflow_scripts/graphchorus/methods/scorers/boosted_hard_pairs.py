"""Boosted trees for the top of the list."""

from typing import Literal

from graphchorus.methods.scorers.boosted_pairs import BoostedPairs


class BoostedHardPairs(BoostedPairs):
    """`boosted_pairs`, trained mostly against non-edges that are two or three steps apart."""

    negatives: Literal["uniform", "hard"] = "hard"
    """The non-edges to learn from: any (best for AUC), or mostly near ones (for the top ranks)."""
