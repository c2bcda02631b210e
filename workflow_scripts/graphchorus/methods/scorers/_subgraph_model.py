"""The one model behind seal, aseal, dnsl and adnsl, which only set its switches."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

import numpy as np
from pydantic import Field

from graphchorus.common.arrays import Arrays, Floats, Ints, Pairs
from graphchorus.graph.features import prepare_features
from graphchorus.graph.graph import Graph
from graphchorus.graph.stats import GraphStats
from graphchorus.methods.base import Context, Embedder, Entry, LinkScorer, Need
from graphchorus.methods.costs import Cost, usual_epochs
from graphchorus.methods.preparations.injected_network import InjectedNetwork
from graphchorus.methods.preparations.training_pairs import TrainingPairs
from graphchorus.methods.preparations.training_subgraphs import (
    NODE_LIMIT,
    TrainingSubgraphs,
)
from graphchorus.methods.vectors import in_batches, unit_rows

if TYPE_CHECKING:
    import torch

    from graphchorus.nn.dgcnn import PairModel
    from graphchorus.nn.subgraph_batch import Batcher

MAX_LABELS = 100
"""Larger labels mark nodes so far from the pair that they count as one."""
TORCH_SLOWDOWN = 3.5
"""Of scoring a pair against training on it. Scores come from torch in float64 on every device."""


class SubgraphModel(LinkScorer):
    """A DGCNN on the subgraph that encloses a pair, and optionally a global branch beside it.

    The score is a logit. Subgraphs ignore weights and direction. A field that only chooses an
    earlier step is not part of the fit, which sees that step among its inputs or does not.
    """

    uses = frozenset({"optional features"})
    gpu = True

    attention: bool = False
    """Whether each graph convolution is followed by attention without parameters."""
    global_branch: bool = Field(False, exclude=True)
    """Whether the pair's `global_embedder` vectors join its subgraph's description."""
    local_vectors: bool = Field(False, exclude=True)
    """Whether each node of a subgraph carries its `local_embedder` vector."""
    attributes: bool = True
    """Whether each node of a subgraph carries its features, if the graph has any."""
    injection: bool = Field(True, exclude=True)
    """Whether the local embedder sees the training non-links as edges."""
    global_injection: bool = Field(True, exclude=True)
    """Whether the global embedder does too. In the paper it does not."""
    local_embedder: Entry = Field("node2vec", exclude=True)
    """What gives the local vectors."""
    global_embedder: Entry = Field("struc2vec", exclude=True)
    """What gives the global branch its vectors."""
    hops: int | None = Field(None, gt=0, exclude=True)
    """How far a subgraph reaches. By default 2, or 1 if an edge's ends average over 32 links."""
    max_nodes: int | None = Field(None, gt=2, le=NODE_LIMIT, exclude=True)
    """The most nodes in a subgraph. By default 2,000 over the mean degree, from 40 to 100."""
    max_links: int = Field(10_000, gt=0, exclude=True)
    """The most visible links to learn from, with as many non-links."""
    pool_quantile: float = Field(0.6, gt=0, le=1)
    """The share of the training subgraphs that sort-pooling keeps whole."""
    dropout: float = Field(0.5, ge=0, lt=1)
    """The share of the last hidden layer that is dropped in training."""
    epochs: int = Field(50, gt=0)
    """The most passes over the training pairs."""
    patience: int = Field(3, gt=0)
    """Stop after this many epochs without a lower loss on a tenth of the pairs, kept apart."""
    batch_size: int = Field(64, gt=0)
    """Pairs in each step."""
    learning_rate: float = Field(0.005, gt=0)
    """Adam's step size."""

    def needs(self) -> dict[str, Need]:
        subgraphs = self._subgraphs()
        injected = InjectedNetwork(pairs=subgraphs.pairs)
        needs = {"pairs": Need(subgraphs.pairs), "subgraphs": Need(subgraphs)}
        if self.local_vectors:
            on = injected if self.injection else None
            needs["local"] = Need(self.local_embedder, Embedder, on)
        if self.global_branch:
            on = injected if self.global_injection else None
            needs["global"] = Need(self.global_embedder, Embedder, on)
        return needs

    def cost(self, stats: GraphStats) -> Cost:
        subgraphs = self._subgraphs()
        passes = usual_epochs(self.epochs, self.patience) * subgraphs.count(stats)
        return self.scoring_cost(stats, 0).plus(seconds=passes * self._seconds_a_pair(stats))

    def scoring_cost(self, stats: GraphStats, pairs: int) -> Cost:
        vectors = stats.nodes * (1536 * self.local_vectors + 384 * self.global_branch) / 2**20
        mem_mb = 50 + self._subgraphs().usual_megabytes(stats) + vectors + pairs / 12_000
        return Cost.for_torch(stats).plus(
            mem_mb, pairs * TORCH_SLOWDOWN * self._seconds_a_pair(stats)
        )

    def _seconds_a_pair(self, stats: GraphStats) -> float:
        """In one epoch of training."""
        nodes, entries = self._subgraphs().usual_size(stats)
        tables = self.local_vectors + (self.attributes and stats.features > 0)
        micros = 8 + 12 * tables + 0.45 * nodes + 0.008 * entries
        return (micros + self.attention * (0.1 * nodes + 0.025 * entries)) / 1e6

    def fit(self, graph: Graph, context: Context) -> Arrays:
        import torch

        from graphchorus.kernels.subgraphs import Subgraphs
        from graphchorus.nn.dgcnn import FEWEST_ROWS
        from graphchorus.nn.fused_dgcnn import Examples, FusedPairModel
        from graphchorus.nn.state import state_arrays
        from graphchorus.nn.training import repeatable

        extracted = context.inputs["subgraphs"]
        subgraphs = Subgraphs(*(extracted[name] for name in Subgraphs._fields))
        nodes = np.diff(subgraphs.starts)
        k = max(int(np.quantile(nodes, self.pool_quantile)) if len(nodes) else 0, FEWEST_ROWS)
        n_labels = min(int(subgraphs.labels.max(initial=1)) + 1, MAX_LABELS)
        batcher = self._batcher(graph, context, torch.float32)
        with repeatable(context.rng, context.device):
            model = self._model(batcher, n_labels, k).to(context.device)
            if context.device == "cpu":
                fused = FusedPairModel(model, self.dropout)
                examples = Examples(subgraphs, batcher.features, batcher.roles, fused)
                self._train(fused, lambda rows: (examples, rows), context)
                fused.write_to(model)
            else:
                self._train(model, partial(batcher, subgraphs), context)
        context.notes["k"] = k
        sizes = {"n_labels": np.array(n_labels), "k": np.array(k), "reach": extracted["reach"]}
        return {**state_arrays(model), **sizes}

    def score(self, graph: Graph, model: Arrays, pairs: Pairs, context: Context) -> Floats:
        import torch

        from graphchorus.kernels.subgraphs import Reach, enclosing_subgraphs
        from graphchorus.nn.pair_training import logits
        from graphchorus.nn.state import restored
        from graphchorus.nn.training import repeatable

        a, reach = graph.adjacency, Reach(*model["reach"].tolist())
        batcher = self._batcher(graph, context, torch.float64)

        def score_batch(u: Ints, v: Ints) -> Floats:
            subgraphs = enclosing_subgraphs(a.indptr, a.indices, np.column_stack([u, v]), reach)
            return logits(fitted, batcher(subgraphs, np.arange(len(u))))

        with repeatable(context.rng, context.device):
            blank = self._model(batcher, int(model["n_labels"]), int(model["k"]))
            fitted = restored(blank, model, context.device).double()
            return in_batches(pairs, score_batch, self.batch_size)

    def _train(
        self, model: torch.nn.Module, inputs: Callable[[Ints], object], context: Context
    ) -> None:
        from graphchorus.nn.pair_training import train_on_pairs

        context.notes["curves"] = train_on_pairs(
            model,
            inputs,
            context.inputs["pairs"],
            context.rng,
            epochs=self.epochs,
            patience=self.patience,
            batch_size=self.batch_size,
            learning_rate=self.learning_rate,
        )

    def _subgraphs(self) -> TrainingSubgraphs:
        pairs = TrainingPairs(max_links=self.max_links)
        return TrainingSubgraphs(pairs=pairs, hops=self.hops, max_nodes=self.max_nodes)

    def _batcher(self, graph: Graph, context: Context, dtype: torch.dtype) -> Batcher:
        from graphchorus.nn.subgraph_batch import Batcher

        local, roles = (
            unit_rows(context.inputs[name]["vectors"]) if name in context.inputs else None
            for name in ("local", "global")
        )
        features = [] if local is None else [local]
        if self.attributes and graph.features is not None:
            features.append(prepare_features(graph).matrix)
        return Batcher(features, roles, context.device, dtype)

    def _model(self, batcher: Batcher, n_labels: int, k: int) -> PairModel:
        from graphchorus.nn.dgcnn import DGCNN, PairModel

        local = DGCNN(n_labels, [table.shape[1] for table in batcher.features], k, self.attention)
        role_width = None if batcher.roles is None else batcher.roles.shape[1]
        return PairModel(local, role_width, self.dropout)
