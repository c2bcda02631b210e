"""What a torch module has learnt, as plain arrays."""

from typing import TypeVar

import torch
from torch import nn

from graphchorus.common.arrays import Arrays
from graphchorus.common.errors import InputError

Module = TypeVar("Module", bound=nn.Module)
STATE = "state."
"""Starts the name of each array that belongs to the module."""


def state_arrays(model: nn.Module) -> Arrays:
    return {STATE + name: value.cpu().numpy() for name, value in model.state_dict().items()}


def restored(model: Module, arrays: Arrays, device: str) -> Module:
    """`model` with the saved state, in evaluation mode."""
    state = {k.removeprefix(STATE): torch.tensor(v) for k, v in arrays.items() if STATE in k}
    try:
        model.load_state_dict(state)
    except RuntimeError as error:
        raise InputError(f"The network is no longer the one that was fitted. {error}") from None
    return model.to(device).eval()
