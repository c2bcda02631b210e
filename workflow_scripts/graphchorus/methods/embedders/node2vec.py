"""node2vec: skip-gram on walks that remember their last step."""

from functools import partial

from pydantic import Field

from graphchorus.graph.graph import Graph
from graphchorus.methods.base import Context
from graphchorus.methods.embedders._corpus import Walker
from graphchorus.methods.embedders._skipgram import SkipGram


class Node2vec(SkipGram):
    """node2vec (Grover and Leskovec, 2016): DeepWalk with walks that can stay close or roam.

    Having come from t to v, a walk goes on to x in proportion to w(v, x) times 1/p if x is t, 1 if
    x is a neighbour of t, and 1/q otherwise. Direction is ignored. With p = q = 1 it is DeepWalk.

    Its work is linear in the nodes, but a step is slower once the vectors outgrow the CPU's caches.
    """

    p: float = Field(1.0, gt=0)
    """The return parameter: below 1, a walk tends to step straight back."""
    q: float = Field(1.0, gt=0)
    """The in-out parameter: above 1, a walk stays close to where it was; below 1, it roams."""

    def walker(self, graph: Graph, context: Context) -> Walker:
        if self.p == self.q == 1:
            return super().walker(graph, context)

        from graphchorus.kernels.biased_walks import bias_for, running_weights, second_order_walks
        from graphchorus.kernels.walks import transitions

        a = graph.adjacency
        moves = transitions(a.indptr, a.indices, a.data)
        running = running_weights(moves, a.data)
        return partial(second_order_walks, moves, running, bias_for(self.p, self.q))
