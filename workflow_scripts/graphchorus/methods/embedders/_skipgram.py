"""What the embedders that read random walks as sentences have in common."""

from collections.abc import Iterator
from functools import partial
from typing import Literal

import numpy as np
from pydantic import Field

from graphchorus.common.arrays import Floats, Ints
from graphchorus.common.progress import progress
from graphchorus.graph.graph import Graph
from graphchorus.graph.stats import GraphStats
from graphchorus.methods.base import Context, Embedder
from graphchorus.methods.costs import Cost, table_mb
from graphchorus.methods.embedders._corpus import Corpus, Walker
from graphchorus.methods.embedders._costs import UNCACHED, padded, step_seconds

GENSIM_LONGEST_SENTENCE = 10_000
_GENSIM_SLOWDOWN = 14
LEAST_SHARDED = 100_000
"""Training is cut into two shards where walks start from at least this many nodes."""


class SkipGram(Embedder):
    """Skip-gram (Mikolov et al., 2013) on random walks. A subclass may walk otherwise."""

    uses = frozenset({"weights"})

    dimensions: int = Field(128, gt=0)
    """The length of each node's vector."""
    walks: int = Field(10, gt=0)
    """Walks that start from each node."""
    length: int = Field(80, ge=2, le=GENSIM_LONGEST_SENTENCE)
    """Nodes in each walk."""
    window: int = Field(10, gt=0)
    """The most steps between two nodes of a walk that count as a pair."""
    negatives: int = Field(5, gt=0)
    """Noise nodes that each pair is told apart from."""
    epochs: int = Field(1, gt=0)
    """Passes over the walks."""
    rate: float = Field(0.025, gt=0, le=1)
    """The first learning rate, which falls linearly to almost zero."""
    engine: Literal["numba", "gensim"] = "numba"
    """What trains the vectors: our fast kernel, or gensim's Word2Vec."""
    hierarchical_softmax: bool = False
    """Use a Huffman tree in place of negatives. gensim trains this, whatever the engine."""

    def walker(self, graph: Graph, context: Context) -> Walker:
        """By default, a walk goes from v to x in proportion to w(v, x)."""
        from graphchorus.kernels.walks import first_order_walks, transitions

        a = graph.adjacency
        return partial(first_order_walks, transitions(a.indptr, a.indices, a.data))

    def optional_libraries(self) -> dict[str, str]:
        setting = "hierarchical_softmax: true" if self.hierarchical_softmax else "engine: gensim"
        return {"gensim": setting} if self._by_gensim else {}

    def n_starts(self, stats: GraphStats) -> int:
        return stats.nodes

    def cost(self, stats: GraphStats) -> Cost:
        rows = self.n_starts(stats)
        shards, steps = self.shards(rows), self.epochs * self.walks * self.length * rows
        seconds = steps * step_seconds(rows, self.dimensions, self.negatives, self.window + 1)
        mb = 2 * table_mb(rows, padded(self.dimensions))
        if self._by_gensim:
            mb, seconds = mb + 100 + rows / 2000, _GENSIM_SLOWDOWN * seconds
        return Cost.for_size(stats).plus(mb, seconds)._replace(threads=shards)

    def obstacle(self, stats: GraphStats) -> str | None:
        return self.cost(stats).too_slow(UNCACHED)

    def embed(self, graph: Graph, context: Context) -> Floats:
        vectors = np.zeros((graph.n_nodes, self.dimensions), np.float32)
        if len(linked := np.flatnonzero(graph.degrees)):
            walker = self.walker(graph, context)
            vectors[linked] = self.train(walker, graph.n_nodes, linked, context.rng)
        return vectors

    def shards(self, n_starts: int) -> int:
        """The most threads that can train at once. Fewer threads give the same result."""
        return 2 if n_starts >= LEAST_SHARDED and not self._by_gensim else 1

    @property
    def _by_gensim(self) -> bool:
        return self.engine == "gensim" or self.hierarchical_softmax

    def train(self, walker: Walker, n_nodes: int, starts: Ints, rng: np.random.Generator) -> Floats:
        """The vectors of the `starts`, from walks that begin at each."""
        corpus = Corpus(walker, n_nodes, starts, self.walks, self.length, int(rng.integers(2**63)))
        if self._by_gensim:
            return self._train_by_gensim(corpus, rng)
        return self._train_by_kernel(corpus, rng)[corpus.starts, : self.dimensions]

    def _train_by_kernel(self, corpus: Corpus, rng: np.random.Generator) -> Floats:
        from graphchorus.kernels.blocks import zero_table
        from graphchorus.kernels.negative_sampling import decayed, random_table
        from graphchorus.kernels.shards import Shards, deal, input_rows
        from graphchorus.kernels.skipgram import trainer
        from graphchorus.kernels.streams import new_stream
        from graphchorus.kernels.thread_pool import ThreadPool

        n_shards = self.shards(len(corpus.starts))
        rows = input_rows(corpus.n_nodes, corpus.length, n_shards)
        inputs = random_table(rows, self.dimensions, rng)
        shape = rows, corpus.length, self.window, self.negatives, self.dimensions
        with ThreadPool(n_shards) as pool:
            trainers = [trainer(*shape, new_stream(rng)) for _ in range(pool.size)]
            shards = Shards(inputs, zero_table(corpus.n_nodes, self.dimensions), trainers, pool)
            visits, done, total = corpus.visits(pool), 0, self.epochs * len(corpus)
            chunks = (walks for _ in range(self.epochs) for walks in corpus.chunks(pool))
            for walks in progress(chunks, "batches of walks", self.epochs * corpus.n_chunks):
                if done % len(corpus.starts) == 0:  # A new deal in each round leaves no trace.
                    parts = deal(visits, pool.size, rng)
                first, last = (decayed(self.rate, k / total) for k in (done, done + len(walks)))
                shards.train(walks, np.linspace(first, last, len(walks), endpoint=False), parts)
                done += len(walks)
        return inputs

    def _train_by_gensim(self, corpus: Corpus, rng: np.random.Generator) -> Floats:
        from gensim.models import Word2Vec

        from graphchorus.kernels.negative_sampling import FINAL_RATE_SHARE

        model = Word2Vec(
            sg=1,
            vector_size=self.dimensions,
            window=self.window,
            hs=int(self.hierarchical_softmax),
            negative=0 if self.hierarchical_softmax else self.negatives,
            alpha=self.rate,
            min_alpha=self.rate * FINAL_RATE_SHARE,
            sample=0,
            min_count=1,
            workers=1,
            seed=int(rng.integers(2**31)),
        )
        sentences, visits = _Sentences(corpus), corpus.visits()
        # The Huffman tree breaks ties by vocabulary order, which must not follow the numbering.
        nodes = rng.permutation(np.flatnonzero(visits))
        model.build_vocab_from_freq({sentences.words[node]: int(visits[node]) for node in nodes})
        model.train(sentences, total_examples=len(corpus), epochs=self.epochs)
        return np.asarray(model.wv[sentences.words[corpus.starts]])


class _Sentences:
    """The corpus as gensim reads it: lists of words, afresh in each epoch."""

    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus
        # gensim mistakes an integer word for a position in its vocabulary, so words are text.
        self.words = np.array([str(node) for node in range(corpus.n_nodes)], object)

    def __iter__(self) -> Iterator[list[str]]:
        for walks in progress(self.corpus.chunks(), "batches of walks", self.corpus.n_chunks):
            yield from (self.words[walk[walk >= 0]].tolist() for walk in walks)
