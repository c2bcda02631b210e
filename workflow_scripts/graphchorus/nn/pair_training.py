"""Teaching a model to tell links from non-links, and keeping what it learnt as plain arrays."""

from collections.abc import Callable, Iterator
from copy import deepcopy
from itertools import count

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy

from graphchorus.common.arrays import Arrays, Floats, Ints
from graphchorus.nn.training import Curves, train


def train_on_pairs(
    model: nn.Module,
    inputs: Callable[[Ints], object],
    training: Arrays,
    rng: np.random.Generator,
    *,
    epochs: int,
    patience: int,
    batch_size: int,
    learning_rate: float,
) -> Curves:
    """Fit `model`, which maps `inputs(rows)` to the logits of those rows of the `TrainingPairs`.

    A model may compute its own `loss` from those inputs and their truth.
    A copy takes the steps, and `model` follows it as a moving average over about one epoch. That
    evens out the noise of small batches, which would otherwise decide when training stops.
    """
    fitted, stopping = np.flatnonzero(~training["stopping"]), np.flatnonzero(training["stopping"])
    if not len(fitted):
        return {"train_loss": []}
    linked = torch.tensor(training["linked"]).to(next(model.parameters()))
    learner, steps = deepcopy(model), count(1)
    followers = [
        (p.data, q.data) for p, q in zip(model.parameters(), learner.parameters(), strict=True)
    ]

    loss = getattr(learner, "loss", lambda batch, truth: cross_entropy(learner(batch), truth))

    def batches(rows: Ints) -> list[Ints]:
        return np.array_split(rows, -(-len(rows) // batch_size))

    def losses() -> Iterator[Tensor]:
        epoch = batches(rng.permutation(fitted))
        for rows in epoch:
            yield loss(inputs(rows), linked[rows])
            share = 1 / min(next(steps), len(epoch))
            for average, latest in followers:
                average.lerp_(latest, share)

    def validate() -> dict[str, float]:
        logits = torch.cat([model(inputs(rows)) for rows in batches(stopping)])
        return {
            "valid_loss": float(cross_entropy(logits, linked[stopping])),
            "valid_error": float(((logits > 0) != linked[stopping]).double().mean()),
        }

    return train(
        nn.ModuleList([model, learner]),
        losses,
        validate if len(stopping) else None,
        epochs=epochs,
        patience=patience,
        learning_rate=learning_rate,
    )


def logits(model: nn.Module, inputs: object) -> Floats:
    """Computed in float64 and rounded to float32, which drops the bits that vary with the batch."""
    with torch.no_grad():
        return np.asarray(model(inputs).float().cpu())
