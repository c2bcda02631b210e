"""Building and calling a torch-geometric model, or any module that is called like one."""

from collections.abc import Mapping
from inspect import Parameter, signature
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from graphchorus.common.arrays import Floats, Ints
from graphchorus.common.errors import InputError, suggest
from graphchorus.common.user_code import is_reference, load_class


def model_class(name: str) -> type[nn.Module]:
    if is_reference(name):
        found = load_class(name)
    else:
        from torch_geometric.nn import models

        if name not in models.__all__:
            known = {each.lower(): each for each in models.__all__}
            hint = suggest(name, known)
            hint = next((hint.replace(k, v) for k, v in known.items() if f"'{k}'" in hint), hint)
            raise InputError(f"torch_geometric.nn.models has no {name!r}. {hint}")
        found = getattr(models, name)
    if not isinstance(found, type) or not issubclass(found, nn.Module):
        raise InputError(f"{name} is not a torch module.")
    return found


def build(
    name: str, usual: Mapping[str, Any], given: Mapping[str, Any], degrees: Ints
) -> nn.Module:
    """The constructor gets all that is `given`, and those of the `usual` values that it names."""
    kind = model_class(name)
    named = signature(kind.__init__).parameters
    values = {key: value for key, value in usual.items() if key in named}
    if name in ("GIN", "EdgeCNN") and usual["out_channels"] < usual["hidden_channels"]:
        # Their last layer would be an MLP with a hidden unit for each class, and those often die.
        values["jk"] = "last"
    if name == "PNA":
        values |= {
            "aggregators": ["mean", "min", "max", "std"],
            "scalers": ["identity", "amplification", "attenuation"],
            "deg": torch.tensor(np.bincount(degrees)),
        }
    return kind(**values | dict(given))


class Inputs:
    """Features and edges on a device. Each edge goes both ways."""

    def __init__(self, x: Floats, edges: Ints, weights: Floats, device: str) -> None:
        self.x = torch.tensor(x, dtype=torch.float32, device=device)
        self.edges = torch.tensor(edges, device=device)
        self.weights = torch.tensor(weights, dtype=torch.float32, device=device)

    def through(self, model: nn.Module, shown: Ints | slice = slice(None)) -> Tensor:
        """A row for each node, from the `shown` edges."""
        edges, named = self.edges[shown], signature(model.forward).parameters
        required = [name for name, own in named.items() if own.default is Parameter.empty]
        arguments, optional = [self.x], {}
        if "edge_index" in named or len(required) > 1:
            arguments.append(torch.cat([edges, edges.flip(1)]).T.contiguous())
        if "edge_weight" in named:
            optional["edge_weight"] = self.weights[shown].repeat(2)
        if "batch" in required:
            optional["batch"] = self.edges.new_zeros(len(self.x))
        rows: Tensor = model(*arguments, **optional)
        return rows
