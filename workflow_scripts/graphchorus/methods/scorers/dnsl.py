"""DNSL: SEAL with a global branch."""

from pydantic import Field

from graphchorus.methods.scorers._subgraph_model import SubgraphModel


class Dnsl(SubgraphModel):
    """DNSL (Zhang, Zhao and Shi, 2022): SEAL, beside a dense layer on the pair's struc2vec vectors.

    Our reading: that layer is averaged over both orders of the pair. The paper also sets
    `local_vectors`, and has no `global_injection`.
    """

    global_branch: bool = Field(True, exclude=True)
    """Whether the pair's `global_embedder` vectors join its subgraph's description."""
