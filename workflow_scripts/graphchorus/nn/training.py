"""The one training loop, and the seeded, single-threaded torch that it runs in."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import TypeAlias

import numpy as np
import torch
from torch import Tensor, nn

from graphchorus.common.progress import progress
from graphchorus.nn.adam import Adam

Curves: TypeAlias = dict[str, list[float]]
"""Each measure's value in every epoch."""


@contextmanager
def repeatable(rng: np.random.Generator, device: str = "cpu") -> Iterator[None]:
    """Seed torch from `rng` and keep it to one thread, then restore the caller's settings.

    Build the model inside it too, since initial weights are random.
    """
    seed, threads = int(rng.integers(2**63)), torch.get_num_threads()
    gpus = [torch.device(device)] if device.startswith("cuda") else []
    with torch.random.fork_rng(gpus):
        torch.default_generator.manual_seed(seed)
        for gpu in gpus:
            with torch.cuda.device(gpu):
                torch.cuda.manual_seed(seed)
        torch.set_num_threads(1)
        try:
            yield
        finally:
            torch.set_num_threads(threads)


def train(
    model: nn.Module,
    batch_losses: Callable[[], Iterable[Tensor]],
    validate: Callable[[], Mapping[str, float]] | None = None,
    *,
    epochs: int,
    learning_rate: float,
    weight_decay: float = 0.0,
    decayed: Collection[Tensor] | None = None,
    patience: int | None = None,
) -> Curves:
    """Fit `model` in place with Adam, and leave it in evaluation mode.

    `batch_losses` yields an epoch's losses, each computed after the step on the one before.
    `validate` names the model's errors after an epoch: lower is better, the first decides and
    the others break ties. With it, training stops after `patience` epochs without a new best,
    and the best state is restored. `decayed` limits weight decay to some of the parameters.
    """
    step = Adam(model.parameters(), learning_rate, weight_decay, decayed).step
    curves: Curves = {"train_loss": []}
    best_errors: tuple[float, ...] = (np.inf,)
    best_epoch, best_state = 0, None
    for epoch in progress(range(epochs), "epochs"):
        model.train()
        losses = [step(loss) for loss in batch_losses()]
        curves["train_loss"].append(float(torch.stack(losses).mean()))
        if validate is None:
            continue
        model.eval()
        with torch.no_grad():
            errors = validate()
        for name, error in errors.items():
            curves.setdefault(name, []).append(error)
        if tuple(errors.values()) < best_errors:
            best_errors, best_epoch = tuple(errors.values()), epoch
            best_state = None  # Two copies of a table with a row for each node are one too many.
            best_state = {name: value.clone() for name, value in model.state_dict().items()}
        elif patience is not None and epoch - best_epoch >= patience:
            break
    if best_state is not None:
        model.load_state_dict(best_state)
    model.eval()
    return curves
