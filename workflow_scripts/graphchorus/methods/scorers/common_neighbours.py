from graphchorus.methods.scorers._neighbours import SharedNeighbours


class CommonNeighbours(SharedNeighbours):
    """The number of shared neighbours (Newman, 2001): s(u, v) = |N(u) ∩ N(v)|."""
