"""What surrounds every call of a step: its network and context before, and a check after."""

from collections.abc import Mapping

import numpy as np

from graphchorus.arrays import Arrays
from graphchorus.data.heavy_weights import compressed
from graphchorus.data.labels import KnownLabels
from graphchorus.data.network import Network
from graphchorus.errors import InputError
from graphchorus.methods.base import Context, Step
from graphchorus.seeding import generator


def network_for(step: Step, visible: Network) -> Network:
    """Only the visible weights decide their compression, so held-out ones leave no trace."""
    return compressed(visible) if "weights" in step.uses else visible


def context_for(
    step: Step, seed: int, inputs: Mapping[str, Arrays], labels: KnownLabels | None, device: str
) -> Context:
    """Hand a step its own random stream, and labels only if it declares that it uses them."""
    rng = generator(seed if step.seeded else 0, step.name())
    return Context(rng, inputs, labels if "labels" in step.uses else None, device)


def finite(step: Step, arrays: Arrays) -> Arrays:
    """Refuse a diverged result, which would otherwise be cached and ranked like any other."""
    for name, array in arrays.items():
        if not np.isfinite(array).all():
            raise InputError(
                f"{step.name()} diverged: its {name} are not all finite numbers. "
                "Lower its learning rate, or rescale extreme features."
            )
    return arrays
