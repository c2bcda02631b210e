"""DPBCNE: vectors for nodes and for edges, trained together in one space."""

from __future__ import annotations

import heapq
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice
from operator import attrgetter
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from pydantic import Field
from scipy import sparse

from graphchorus.common.arrays import Floats, Ints
from graphchorus.common.progress import progress
from graphchorus.graph.graph import Graph
from graphchorus.graph.stats import GraphStats
from graphchorus.methods.base import Context, EdgeEmbedder
from graphchorus.methods.costs import Cost, table_mb
from graphchorus.methods.embedders._corpus import Corpus, Walker
from graphchorus.methods.embedders._costs import UNCACHED, padded, step_seconds
from graphchorus.methods.embedders._line_graph import incidence, line_graph_walker

if TYPE_CHECKING:
    from graphchorus.kernels.skipgram import Trainer, Vocabulary

WALKS_PER_TURN = 128
"""The perspectives take short turns, so that each learns from the other's current vectors."""
TURNS_AT_ONCE, LEAST_NODES_AT_ONCE = 64, 100_000
"""On a graph of so many nodes, so many turns are taken together, with a thread a perspective."""


@dataclass(frozen=True, eq=False)
class Perspective:
    """The nodes or the edges: their walks, their two tables and their noise distribution."""

    corpus: Corpus
    incident: sparse.csr_array
    """For each of them, those of the other kind that it touches."""
    inputs: Floats
    outputs: Floats
    words: Vocabulary


class Turn(NamedTuple):
    done: float
    """The share of the perspective's training that comes before."""
    own: Perspective
    walks: Ints


class DPBCNE(EdgeEmbedder):
    """DPBCNE (Ni, Zhang and Bu, 2021): skip-gram on a graph and on its line graph, coupled.

    With ℓ(s, t) = log σ(uₛ·vₜ) + Σₖ log σ(−uₛ·vₙₖ), and noise of the same kind as t, each position
    x of a walk raises α Σ ℓ(c, x) + (1 − α) mean ℓ(x, y). The sum is over the c in x's window; the
    mean is over a node's edges y, or an edge's two ends. Weights and direction are ignored.

    Our reading: the form of this objective, α, and estimating the mean from one y at each position.
    The paper takes up to 200 passes at rate 0.01.

    Its work is linear in the edges, but ten times as many can take 16 times as long, while the
    vectors outgrow the CPU's caches.
    """

    dimensions: int = Field(128, gt=0)
    """The length of each node's and each edge's vector."""
    alpha: float = Field(0.5, gt=0, le=1)
    """The weight of the walks against the coupling. At 1, nodes and edges are trained apart."""
    walks: int = Field(10, gt=0)
    """Walks that start from each node."""
    edge_walks: int = Field(10, gt=0)
    """Walks on the line graph that start from each edge."""
    length: int = Field(40, ge=2)
    """Nodes or edges in each walk."""
    window: int = Field(5, gt=0)
    """The most steps between two positions of a walk that count as a pair."""
    negatives: int = Field(5, gt=0)
    """Noise nodes or edges that each pair is told apart from."""
    epochs: int = Field(1, gt=0)
    """Passes over the walks."""
    rate: float = Field(0.1, gt=0, le=1)
    """The first learning rate, which `alpha` shares out and which falls to almost zero."""

    def cost(self, stats: GraphStats) -> Cost:
        rows = stats.nodes + stats.edges
        walks = self.epochs * (self.walks * stats.nodes + self.edge_walks * stats.edges)
        step = partial(step_seconds, rows, self.dimensions, self.negatives)
        seconds = walks * self.length * (step(self.window + 1) + step(1))
        mb = 2 * table_mb(rows, padded(self.dimensions))
        threads = 2 if stats.nodes >= LEAST_NODES_AT_ONCE else 1
        return Cost.for_size(stats).plus(mb, seconds)._replace(threads=threads)

    def obstacle(self, stats: GraphStats) -> str | None:
        return self.cost(stats).too_slow(UNCACHED)

    def embed_both(self, graph: Graph, context: Context) -> tuple[Floats, Floats]:
        if not len(graph.edges):
            return np.zeros((graph.n_nodes, self.dimensions)), np.zeros((0, self.dimensions))

        from graphchorus.kernels.walks import first_order_walks, transitions

        rng, a, edges_at = context.rng, graph.adjacency, incidence(graph)
        node_walker = partial(first_order_walks, transitions(a.indptr, a.indices, np.ones(a.nnz)))
        nodes = self.perspective(node_walker, edges_at, self.walks, rng)
        edges = self.perspective(line_graph_walker(graph), edges_at.T.tocsr(), self.edge_walks, rng)
        self._train(nodes, edges, rng)
        nodes.inputs[graph.degrees == 0] = 0
        return nodes.inputs[:, : self.dimensions], edges.inputs[:, : self.dimensions]

    def perspective(
        self, walker: Walker, incident: sparse.csr_array, walks: int, rng: np.random.Generator
    ) -> Perspective:
        from graphchorus.kernels.blocks import zero_table
        from graphchorus.kernels.negative_sampling import random_table
        from graphchorus.kernels.skipgram import vocabulary

        count, starts = incident.shape[0], np.flatnonzero(np.diff(incident.indptr))
        corpus = Corpus(walker, count, starts, walks, self.length, int(rng.integers(2**63)))
        tables = random_table(count, self.dimensions, rng), zero_table(count, self.dimensions)
        return Perspective(corpus, incident, *tables, vocabulary(corpus.visits()))

    def _train(self, nodes: Perspective, edges: Perspective, rng: np.random.Generator) -> None:
        from graphchorus.kernels.skipgram import trainer
        from graphchorus.kernels.streams import new_stream
        from graphchorus.kernels.thread_pool import ThreadPool

        together = len(nodes.inputs) >= LEAST_NODES_AT_ONCE
        streams = [new_stream(rng), new_stream(rng)] if together else [new_stream(rng)] * 2
        trainers = [
            trainer(len(own.inputs), self.length, self.window, self.negatives, self.dimensions, s)
            for own, s in zip((nodes, edges), streams, strict=True)
        ]
        size = TURNS_AT_ONCE if together else 1
        count = self.epochs * (len(nodes.corpus) + len(edges.corpus)) // WALKS_PER_TURN
        turns = heapq.merge(self._turns(nodes), self._turns(edges), key=attrgetter("done"))
        batches = iter(lambda: list(islice(turns, size)), [])
        with ThreadPool(2 if together else 1) as pool:
            for batch in progress(batches, "batches of walks", count // size):
                shares = [[turn for turn in batch if turn.own is own] for own in (nodes, edges)]
                # In either phase, the two perspectives touch different tables.
                pool.map(self.learn_walks, shares, trainers)
                pool.map(self.learn_coupling, shares, trainers, (edges, nodes))

    def learn_walks(self, turns: list[Turn], trainer: Trainer) -> None:
        """Ascend the objective's first term, in place, at every position of the turns' walks."""
        from graphchorus.kernels.negative_sampling import decayed
        from graphchorus.kernels.skipgram import train_on_walks

        for done, own, walks in turns:
            rates = np.full(len(walks), self.alpha * decayed(self.rate, done))
            train_on_walks(own.inputs, own.outputs, walks, walks, rates, own.words, trainer)

    def learn_coupling(self, turns: list[Turn], trainer: Trainer, other: Perspective) -> None:
        """The same for its second term."""
        from graphchorus.kernels.incidence import train_on_incidences
        from graphchorus.kernels.negative_sampling import decayed

        for done, own, walks in turns:
            train_on_incidences(
                inputs=own.inputs,
                outputs=other.outputs,
                sources=walks.ravel(),
                indptr=own.incident.indptr,
                indices=own.incident.indices,
                noise=other.words.noise,
                rate=(1 - self.alpha) * decayed(self.rate, done),
                work=trainer.work,
                stream=trainer.stream,
            )

    def _turns(self, own: Perspective) -> Iterator[Turn]:
        done, total = 0, self.epochs * len(own.corpus)
        for _ in range(self.epochs):
            for chunk in own.corpus.chunks():
                for walks in np.split(chunk, range(WALKS_PER_TURN, len(chunk), WALKS_PER_TURN)):
                    yield Turn(done / total, own, walks)
                    done += len(walks)
