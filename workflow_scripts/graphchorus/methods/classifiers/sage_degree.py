"""Classifying nodes by GraphSAGE, listening more to the better-connected neighbours."""

import numpy as np
from pydantic import Field

from graphchorus.common.arrays import Floats
from graphchorus.graph.graph import Graph
from graphchorus.methods.classifiers._sage import SampledGNN


class SageDegree(SampledGNN):
    """GraphSage-Degree (Zou et al., 2022): neighbours pool as Σⱼ wⱼ hⱼ, with wⱼ ∝ min(degreeⱼ, D).

    Our reading: the weights sum to 1 over the sampled neighbours, so D = 1 gives their mean.
    The paper picks D for each dataset from 0 to 10; the default is the middle of that range.
    """

    cap: int = Field(5, ge=0)
    """The greatest degree that counts, the paper's D; 0 means no cap."""

    def importance(self, graph: Graph) -> Floats:
        return np.minimum(graph.degrees, self.cap or np.inf).astype(np.float64)
