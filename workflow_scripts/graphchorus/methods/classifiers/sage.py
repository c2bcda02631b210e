"""Classifying nodes from their own features and a sample of their neighbours'."""

from typing import Literal

from graphchorus.methods.classifiers._sage import SampledGNN


class Sage(SampledGNN):
    """GraphSAGE (Hamilton et al., 2017): h′ᵢ = W₁ hᵢ + W₂ aggregate{hⱼ : j ~ i}, at unit length.

    Departures, both from Zou et al. (2022): a node with few neighbours takes each just once, and
    no perceptron comes before `max`.
    """

    aggregate: Literal["mean", "max"] = "mean"
    """How the sampled neighbours' states combine, entry by entry."""

    def pools_by_maximum(self) -> bool:
        return self.aggregate == "max"
