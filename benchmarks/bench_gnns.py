"""Our GNNs against stock PyTorch Geometric scripts, side by side on one thread.

Run as `python -m benchmarks.bench_gnns [cora] [tolokers]`. Both sides have the same settings, train
for the same epochs, validate after each, and keep the epoch with the least validation loss. Imports
are not timed. Our time includes preparing the features and the adjacency; theirs starts from
tensors. Beside Tolokers' ten dense features, ours also reads each node's neighbours, as it always
does beside so few.
"""

import sys
import time
from typing import NamedTuple

import numpy as np
import torch
from scipy import sparse
from sklearn.metrics import roc_auc_score
from torch import nn
from torch.nn.functional import cross_entropy, dropout, elu
from torch_geometric.nn import APPNP, GATConv, GCNConv

import graphchorus
from graphchorus.graph.features import prepare_features
from graphchorus.methods.base import Classifier
from graphchorus.methods.registry import Registry
from graphchorus.steps.fits import Fits
from graphchorus.tasks.nodes.splits import PublicNodes

LARGEST_LOSS = 0.015
"""Of our mean validation quality, from PyG's."""


class Trial(NamedTuple):
    seeds: int
    epochs: int
    least_speed_up: dict[str, float]


TRIALS = {
    "cora": Trial(3, 120, {"gcn": 10, "appnp": 6, "gat": 3}),
    "tolokers": Trial(1, 30, {"gcn": 3, "appnp": 3, "gat": 3}),
}


class StockGCN(nn.Module):
    def __init__(self, n_features, n_classes):
        super().__init__()
        self.first = GCNConv(n_features, 16, cached=True)
        self.second = GCNConv(16, n_classes, cached=True)

    def forward(self, x, edge_index):
        x = self.first(dropout(x, 0.5, self.training), edge_index).relu()
        return self.second(dropout(x, 0.5, self.training), edge_index)

    def optimiser(self):
        first = {"params": self.first.parameters(), "weight_decay": 5e-4}
        return torch.optim.Adam([first, {"params": self.second.parameters()}], lr=0.01)


class StockAPPNP(nn.Module):
    def __init__(self, n_features, n_classes):
        super().__init__()
        self.first = nn.Linear(n_features, 64, bias=False)
        self.second = nn.Linear(64, n_classes, bias=False)
        self.spread = APPNP(K=10, alpha=0.1, cached=True)

    def forward(self, x, edge_index):
        x = self.first(dropout(x, 0.5, self.training)).relu()
        return self.spread(self.second(dropout(x, 0.5, self.training)), edge_index)

    def optimiser(self):
        first = {"params": self.first.parameters(), "weight_decay": 5e-4}
        return torch.optim.Adam([first, {"params": self.second.parameters()}], lr=0.01)


class StockGAT(nn.Module):
    def __init__(self, n_features, n_classes):
        super().__init__()
        self.first = GATConv(n_features, 8, heads=8, dropout=0.6)
        self.second = GATConv(64, n_classes, dropout=0.6)

    def forward(self, x, edge_index):
        x = elu(self.first(dropout(x, 0.6, self.training), edge_index))
        return self.second(dropout(x, 0.6, self.training), edge_index)

    def optimiser(self):
        return torch.optim.Adam(self.parameters(), lr=0.005, weight_decay=5e-4)


STOCK = {"gcn": StockGCN, "appnp": StockAPPNP, "gat": StockGAT}
# PyG's APPNP compounds edge dropout from round to round, unlike ours, so neither side uses it.
SETTINGS = {"gcn": {"width": 16}, "appnp": {"edge_dropout": 0}}
AS_IN_THE_SCRIPT = {"row_norm": "l1", "weight_decay": 5e-4}


class Result(NamedTuple):
    seconds: float
    quality: float


def quality(scores, classes):
    """Accuracy, or AUC for two classes, where accuracy may stay at the base rate."""
    if scores.shape[1] == 2:
        return roc_auc_score(classes, scores[:, 1])
    return np.mean(scores.argmax(axis=1) == classes)


def run_stock(name, graph, labels, seed, epochs):
    x = torch.tensor(sparse.csr_array(prepare_features(graph, "l1").matrix).toarray())
    edge_index = torch.tensor(np.array(graph.adjacency.tocoo().coords), dtype=torch.int64)
    (train, y_train), (valid, y_valid) = (
        (torch.tensor(part.nodes), torch.tensor(part.classes))
        for part in (labels.train, labels.valid)
    )

    started = time.process_time()
    torch.manual_seed(seed)
    model = STOCK[name](x.shape[1], labels.n_classes)
    optimiser, history = model.optimiser(), []
    for _ in range(epochs):
        model.train()
        optimiser.zero_grad()
        cross_entropy(model(x, edge_index)[train], y_train).backward()
        optimiser.step()
        model.eval()
        with torch.no_grad():
            logits = model(x, edge_index)[valid]
        history.append((cross_entropy(logits, y_valid).item(), logits))
    seconds, (_, logits) = time.process_time() - started, min(history, key=lambda kept: kept[0])
    return Result(seconds, quality(logits.softmax(dim=1).numpy(), labels.valid.classes))


def run_ours(name, graph, labels, seed, epochs):
    method = {"method": name, "epochs": epochs, "patience": epochs, **SETTINGS.get(name, {})}
    spec = Registry().spec(method | AS_IN_THE_SCRIPT, Classifier, "method")
    started = time.process_time()
    scores = Fits(graph, seed, labels).run(spec)["scores"]
    seconds = time.process_time() - started
    return Result(seconds, quality(scores[labels.valid.nodes], labels.valid.classes))


def compare(name, graph, labels, trial):
    """Our mean result and PyG's. The two take turns, so that they share any load."""
    sides = run_ours, run_stock
    for run in sides:
        run(name, graph, labels, seed=0, epochs=1)  # Finish the imports.
    seeds = range(trial.seeds)
    results = [[run(name, graph, labels, seed, trial.epochs) for run in sides] for seed in seeds]
    return [Result(*means) for means in np.mean(results, axis=0)]


def missed_targets(name, ours, stock, target):
    if (speed_up := stock.seconds / ours.seconds) < target:
        yield f"{name} is {speed_up:.1f}× as fast as PyG; the target is {target}×."
    if (loss := stock.quality - ours.quality) > LARGEST_LOSS:
        yield f"{name}'s quality is {loss:.3f} below PyG's; the limit is {LARGEST_LOSS}."


def main():
    torch.set_num_threads(1)
    print("| Graph | | CPU seconds | PyG's | Speed | Validation accuracy or AUC | PyG's |")
    print("|---|---|--:|--:|--:|--:|--:|")
    missed = []
    for dataset in sys.argv[1:] or TRIALS:
        graph, trial = graphchorus.read_graph(builtin=dataset), TRIALS[dataset]
        labels, _, _ = PublicNodes().split(graph, graph.labels, 0)
        for name, target in trial.least_speed_up.items():
            ours, stock = compare(name, graph, labels, trial)
            speed = stock.seconds / ours.seconds
            times = f"{ours.seconds:.2f} | {stock.seconds:.2f} | {speed:.1f}×"
            qualities = f"{ours.quality:.3f} | {stock.quality:.3f}"
            print(f"| {dataset} | {name} | {times} | {qualities} |", flush=True)
            missed += [f"{dataset}: {miss}" for miss in missed_targets(name, ours, stock, target)]
    if missed:
        sys.exit("\n".join(missed))


if __name__ == "__main__":
    main()
