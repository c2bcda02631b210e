"""ADNSL: SEAL with attention and a global branch."""

from pydantic import Field

from graphchorus.methods.scorers._subgraph_model import SubgraphModel


class Adnsl(SubgraphModel):
    """ADNSL (Zhang, Zhao and Shi, 2022): SEAL with the attention of ASEAL and the branch of DNSL.

    The paper's configuration is `local_vectors: true`, `global_injection: false` and
    `pool_quantile: 0.4`. But struc2vec's vectors tell a node's degree, and the subgraph tells it
    without the pair's own edge, so together they give a training label away. By default struc2vec
    therefore sees the injected graph, where every training pair is an edge.
    """

    attention: bool = True
    """Whether each graph convolution is followed by attention without parameters."""
    global_branch: bool = Field(True, exclude=True)
    """Whether the pair's `global_embedder` vectors join its subgraph's description."""
