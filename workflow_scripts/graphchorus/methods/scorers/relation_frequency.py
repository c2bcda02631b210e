import numpy as np
from scipy import sparse

from graphchorus.common.arrays import Arrays, Pairs
from graphchorus.graph.graph import Graph
from graphchorus.methods.answering import Answers, TripleScorer, TypedGraph
from graphchorus.methods.base import Context


class RelationFrequency(TripleScorer):
    """The control for typed graphs: the answer to (h, r, ?) is r's commonest target, whatever h.

    It scores log(1 + the triples of r that have this target), and likewise for sources.
    """

    seeded = False
    control = True

    def answer(self, graph: Graph, model: Arrays, queries: Pairs, context: Context) -> Answers:
        typed = TypedGraph.of(graph)
        if "counts" not in context.memory:
            cells, shape = tuple(typed.answers[:, 1:].T), (typed.kinds + 1, graph.n_nodes)
            ones = np.ones(len(typed.answers), np.float32)
            context.memory["counts"] = sparse.csr_array((ones, cells), shape).log1p()
        return Answers(context.memory["counts"][queries[:, 1].clip(max=typed.kinds)].toarray())
