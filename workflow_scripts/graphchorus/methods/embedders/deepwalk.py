"""DeepWalk: skip-gram on plain random walks."""

from graphchorus.methods.embedders._skipgram import SkipGram


class DeepWalk(SkipGram):
    """DeepWalk (Perozzi et al., 2014): nodes that meet on random walks get similar vectors.

    A walk goes from v to x in proportion to w(v, x), whatever the edge's direction. The paper
    ignores weights and uses `hierarchical_softmax`; the defaults here are node2vec's.

    Its work is linear in the nodes, but a step is slower once the vectors outgrow the CPU's caches.
    """
