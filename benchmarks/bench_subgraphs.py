"""SEAL's extraction and training against the stock PyTorch Geometric way, side by side.

Run as `python -m benchmarks.bench_subgraphs`. Both sides get the same sample of training
pairs, whole subgraphs, the same k and the same batch size, on one thread.
"""

import sys
import time
from functools import partial
from typing import NamedTuple

import numpy as np
import torch
from torch import nn
from torch_geometric.data import Data
from torch_geometric.loader import DataLoader

import graphchorus
from graphchorus.common.seeding import generator
from graphchorus.methods.base import Context
from graphchorus.methods.preparations.training_pairs import TrainingPairs
from graphchorus.methods.scorers.seal import Seal
from graphchorus.nn.training import repeatable
from tests.subgraphs import StockDGCNN, edge_index, extract, labels_of, stock_labels, stock_subgraph

HOPS = {"usair": 1, "power": 2}
LINKS = 1000
ROUNDS = 5
LEAST_SPEED_UPS = {"extraction": 50, "epoch": 8}


class Race(NamedTuple):
    stock: float
    ours: float

    @classmethod
    def between(cls, stock, ours, rounds):
        """Median CPU seconds. The two take turns, so that they share any load."""
        return cls(*np.median([(seconds(stock), seconds(ours)) for _ in range(rounds)], axis=0))

    @property
    def speed_up(self):
        return self.stock / self.ours


def seconds(work):
    started = time.process_time()
    work()
    return time.process_time() - started


def stock_epoch(graphs, linked, k, batch_size):
    """A function that trains PyG's DGCNN for one more epoch."""
    one_hot = torch.eye(max(int(graph.z.max()) for graph in graphs) + 1)
    examples = [
        Data(one_hot[graph.z], graph.edge_index, y=torch.tensor([float(y)]))
        for graph, y in zip(graphs, linked, strict=True)
    ]
    body = StockDGCNN(len(one_hot), k, 128)
    head = nn.Sequential(nn.Dropout(0.5), nn.Linear(128, 1), nn.Flatten(0))
    optimiser = torch.optim.Adam([*body.parameters(), *head.parameters()], lr=1e-4)

    def epoch():
        for batch in DataLoader(examples, batch_size, shuffle=True):
            optimiser.zero_grad()
            logits = head(body(batch.x, batch.edge_index, batch.batch))
            nn.functional.binary_cross_entropy_with_logits(logits, batch.y).backward()
            optimiser.step()

    return epoch


def compare(graph, hops):
    """The races, and whether every node of every subgraph got the same label."""
    drawing = TrainingPairs(max_links=LINKS, stopping_share=0)
    training = drawing.fit(graph, Context(generator(0, drawing.name())))
    pairs, edges, graphs = training["pairs"], edge_index(graph), []

    def stock_extraction():
        graphs[:] = [stock_subgraph(edges, graph.n_nodes, pair, hops) for pair in pairs.tolist()]

    subgraphs = extract(graph, pairs, hops)
    extraction = Race.between(stock_extraction, partial(extract, graph, pairs, hops), rounds=1)
    identical = all(labels_of(subgraphs, k) == stock_labels(g) for k, g in enumerate(graphs))

    seal = Seal(epochs=1)
    extracted = {**subgraphs._asdict(), "reach": np.array([hops, 1000, 1000, 0])}
    context = Context(generator(0, "seal"), {"pairs": training, "subgraphs": extracted})
    our_epoch = partial(seal.fit, graph, context)
    k = int(our_epoch()["k"])
    stock = stock_epoch(graphs, training["linked"], k, seal.batch_size)
    return {"extraction": extraction, "epoch": Race.between(stock, our_epoch, ROUNDS)}, identical


def main():
    print(
        f"| SEAL on {2 * LINKS:,} pairs | Stock PyG, CPU s | graphchorus, CPU s | Speed | Labels |"
    )
    print("|---|--:|--:|--:|---|")
    missed = []
    for name, hops in HOPS.items():
        with repeatable(np.random.default_rng(0)):
            races, identical = compare(graphchorus.read_graph(builtin=name), hops)
        if not identical:
            missed.append(f"The node labels on {name} differ from PyG's.")
        for work, race in races.items():
            print(
                f"| {name}, {hops}-hop {work} | {race.stock:.3f} | {race.ours:.3f} "
                f"| {race.speed_up:.1f}× | {'identical' if identical else 'differ'} |"
            )
            if race.speed_up < (target := LEAST_SPEED_UPS[work]):
                missed.append(
                    f"SEAL's {work} on {name} is {race.speed_up:.1f}× as fast as PyG's; "
                    f"the target is {target}×."
                )
    if missed:
        sys.exit("\n".join(missed))


if __name__ == "__main__":
    main()
