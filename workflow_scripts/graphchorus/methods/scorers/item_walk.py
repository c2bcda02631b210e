from collections.abc import Sequence

from pydantic import Field
from scipy import sparse

from graphchorus.common.arrays import Arrays
from graphchorus.methods.scorers._recommender import Chain, Recommender, degree_powers


class ItemWalk(Recommender):
    """A walk from a source's targets, through the other sources that have them, to their targets.

    S = R D_t^-½ Rᵀ D_s^-½ R D_t^-β, where R is the matrix of sources × targets and D holds their
    degrees. It is RP³β (Paudel et al., 2016) with square roots for the first two steps' chances.
    """

    seeded = False

    beta: float = Field(0.3, ge=0, le=1)
    """How far popular targets are marked down."""

    def terms(self, links: sparse.csr_array, model: Arrays) -> Sequence[Chain]:
        steps = [
            degree_powers(links, *powers) for powers in ((0, -0.5), (-0.5, 0), (0, -self.beta))
        ]
        return [Chain(steps[0], steps[1].T, steps[2])]
