"""SEAL: learning from the subgraphs around links what a link's surroundings look like."""

from graphchorus.methods.scorers._subgraph_model import SubgraphModel


class Seal(SubgraphModel):
    """SEAL (Zhang and Chen, 2018): a DGCNN classifies the subgraph that encloses a pair (x, y).

    The edge x–y is hidden, and a node is labelled 1 + min(dx, dy) + ⌊d/2⌋(⌊d/2⌋ + d mod 2 − 1),
    where d = dx + dy and each distance avoids the other end. The pair gets 1, and a node cut off
    from either end gets 0. As in ADNSL, a dense layer of 64 precedes SEAL's layer of 128.
    """
