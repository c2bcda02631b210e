"""Our GNNs against stock PyTorch Geometric scripts, side by side on one thread.

Run as `python -m benchmarks.bench_gnns`. Both sides have the same settings, train for the
same epochs, validate after each, and keep the epoch with the least validation loss. Imports are
not timed. Our time includes preparing the features and the adjacency; theirs starts from tensors.
"""

import sys
import time
from typing import NamedTuple

import numpy as np
import torch
from torch import nn
from torch.nn.functional import cross_entropy, dropout, elu
from torch_geometric.data import Data
from torch_geometric.nn import APPNP, GATConv, GCNConv
from torch_geometric.transforms import NormalizeFeatures

import graphchorus
from graphchorus.methods.base import Classifier
from graphchorus.methods.registry import Registry
from graphchorus.steps.fits import Fits
from graphchorus.tasks.nodes.splits import PublicNodes

SEEDS = range(3)
EPOCHS = 120
LARGEST_GAP = 0.015
"""Between the two sides' mean validation accuracies."""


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
LEAST_SPEED_UP = {"gcn": 10, "appnp": 6, "gat": 3}


class Result(NamedTuple):
    seconds: float
    accuracy: float


def run_stock(name, graph, labels, seed, epochs):
    data = NormalizeFeatures()(Data(x=torch.tensor(graph.features.toarray())))
    edge_index = torch.tensor(np.array(graph.adjacency.tocoo().coords), dtype=torch.int64)
    (train, y_train), (valid, y_valid) = (
        (torch.tensor(part.nodes), torch.tensor(part.classes))
        for part in (labels.train, labels.valid)
    )

    started = time.process_time()
    torch.manual_seed(seed)
    model = STOCK[name](data.num_features, labels.n_classes)
    optimiser, history = model.optimiser(), []
    for _ in range(epochs):
        model.train()
        optimiser.zero_grad()
        cross_entropy(model(data.x, edge_index)[train], y_train).backward()
        optimiser.step()
        model.eval()
        with torch.no_grad():
            logits = model(data.x, edge_index)[valid]
        right = logits.argmax(dim=1) == y_valid
        history.append((cross_entropy(logits, y_valid).item(), right.float().mean().item()))
    return Result(time.process_time() - started, min(history)[1])


def run_ours(name, graph, labels, seed, epochs):
    method = {"method": name, "epochs": epochs, "patience": epochs, **SETTINGS.get(name, {})}
    spec = Registry().spec(method | AS_IN_THE_SCRIPT, Classifier, "method")
    started = time.process_time()
    scores = Fits(graph, seed, labels).run(spec)["scores"]
    right = scores[labels.valid.nodes].argmax(axis=1) == labels.valid.classes
    return Result(time.process_time() - started, right.mean())


def compare(name, graph, labels):
    """Our mean result and PyG's. The two take turns, so that they share any load."""
    sides = run_ours, run_stock
    for run in sides:
        run(name, graph, labels, seed=0, epochs=1)  # Finish the imports.
    results = [[run(name, graph, labels, seed, EPOCHS) for run in sides] for seed in SEEDS]
    return [Result(*means) for means in np.mean(results, axis=0)]


def missed_targets(name, ours, stock):
    if (speed_up := stock.seconds / ours.seconds) < LEAST_SPEED_UP[name]:
        yield f"{name} is {speed_up:.1f}× as fast as PyG; the target is {LEAST_SPEED_UP[name]}×."
    if abs(gap := ours.accuracy - stock.accuracy) > LARGEST_GAP:
        yield f"{name}'s accuracy is {gap:+.3f} from PyG's; the limit is {LARGEST_GAP}."


def main():
    torch.set_num_threads(1)
    graph = graphchorus.read_graph(builtin="cora")
    labels, _, _ = PublicNodes().split(graph, graph.labels, 0)
    title = f"Cora, {EPOCHS} epochs, {len(SEEDS)} seeds"
    print(f"| {title} | CPU seconds | PyG's | Speed | Validation accuracy | PyG's |")
    print("|---|--:|--:|--:|--:|--:|")
    missed = []
    for name in STOCK:
        ours, stock = compare(name, graph, labels)
        times = f"{ours.seconds:.2f} | {stock.seconds:.2f} | {stock.seconds / ours.seconds:.1f}×"
        print(f"| {name} | {times} | {ours.accuracy:.3f} | {stock.accuracy:.3f} |", flush=True)
        missed += missed_targets(name, ours, stock)
    if missed:
        sys.exit("\n".join(missed))


if __name__ == "__main__":
    main()
