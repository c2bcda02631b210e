"""What surrounds every call of a step: its network and context before, and a check after."""

from collections.abc import Mapping

import numpy as np

from graphchorus.common.arrays import Arrays
from graphchorus.common.errors import InputError
from graphchorus.common.seeding import generator
from graphchorus.graph.graph import Graph
from graphchorus.graph.heavy_weights import compressed
from graphchorus.graph.labels import KnownLabels
from graphchorus.methods.base import Context, Method


def graph_for(step: Method, visible: Graph) -> Graph:
    """Only the visible weights decide their compression, so held-out ones leave no trace."""
    return compressed(visible) if "weights" in step.uses else visible


def context_for(
    step: Method, seed: int, inputs: Mapping[str, Arrays], labels: KnownLabels | None, device: str
) -> Context:
    """Hand a step its own random stream, and labels only if it declares that it uses them."""
    rng = generator(seed if step.seeded else 0, step.name())
    return Context(rng, inputs, labels if "labels" in step.uses else None, device)


def finite(step: Method, arrays: Arrays) -> Arrays:
    """Refuse a diverged result, which would otherwise be cached and ranked like any other."""
    for name, array in arrays.items():
        if not np.isfinite(array).all():
            raise InputError(
                f"{step.name()} diverged: its {name} are not all finite numbers. "
                "Lower its learning rate, or rescale extreme features."
            )
    return arrays
