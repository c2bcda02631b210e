"""A deep residual GraphSAGE whose inputs include some of the labels."""

import torch
from torch import Tensor, nn

from graphchorus.nn.layers import Dropout
from graphchorus.nn.sparse import SparseMatrix


class ResidualSageModel(nn.Module):
    """The last columns of X are a node's label, a 1 if it has one, and its half: 0 or 1."""

    def __init__(
        self, n_inputs: int, n_classes: int, width: int, layers: int, dropout: float
    ) -> None:
        super().__init__()
        self.n_labels = n_classes + 1
        self.first, self.dropout = nn.Linear(n_inputs - 1, width), Dropout(dropout)
        self.norms = nn.ModuleList(nn.LayerNorm(width) for _ in range(layers))
        self.mixers = nn.ModuleList(nn.Linear(2 * width, width) for _ in range(layers))
        self.last = nn.Sequential(nn.LayerNorm(width), nn.Linear(width, n_classes))
        self.hidden_half = -1
        """By default the labels of this half are hidden; −1 shows all."""

    def forward(self, x: Tensor, a_hat: SparseMatrix, shown: Tensor | None = None) -> Tensor:
        features, labels, half = x.tensor_split([-self.n_labels - 1, -1], dim=1)
        shown = half != self.hidden_half if shown is None else shown[:, None]
        h, mean = self.first(torch.cat([features, labels * shown], dim=1)), _mean(a_hat)
        for norm, mixer in zip(self.norms, self.mixers, strict=True):
            own = norm(h)
            h = h + self.dropout(mixer(torch.cat([own, mean @ own], dim=1)).relu())
        logits: Tensor = self.last(h)
        return logits


def _mean(a_hat: SparseMatrix) -> SparseMatrix:
    """Over a node's neighbours, without its own entry of Â."""
    shares = 1 / (a_hat.row_starts.diff() - 1).clamp(min=1)
    return a_hat.with_values(shares.index_select(0, a_hat.rows) * (a_hat.rows != a_hat.columns))
