"""Adam (Kingma and Ba, 2015), for dense and sparse gradients."""

from collections.abc import Collection, Iterable, Sequence

import torch
from torch import Tensor
from torch.optim.adam import adam


class Adam:
    """The state of torch's fused Adam.

    `torch.optim.Adam` takes the same steps, but imports the compiler first, which takes longer
    than most of our fits.
    """

    def __init__(
        self,
        parameters: Iterable[Tensor],
        learning_rate: float,
        weight_decay: float,
        decayed: Collection[Tensor] | None,
    ) -> None:
        self.learning_rate = learning_rate
        self.groups: dict[float, list[Tensor]] = {}
        self.state: dict[Tensor, tuple[Tensor, Tensor, Tensor]] = {}
        for p in parameters:
            decays = decayed is None or any(p is other for other in decayed)
            self.groups.setdefault(weight_decay * decays, []).append(p)
            self.state[p] = torch.zeros_like(p), torch.zeros_like(p), p.new_zeros(()).float()

    def step(self, loss: Tensor) -> Tensor:
        """Descend on `loss`, and return its value. If it is detached, its gradient is in place."""
        if loss.requires_grad:
            torch.autograd.backward(loss)
        with torch.no_grad():
            for weight_decay, group in self.groups.items():
                dense = []
                for p in group:
                    if p.grad is not None and p.grad.is_sparse:
                        self._update_rows(p, p.grad.coalesce(), weight_decay)
                    elif p.grad is not None:
                        dense.append((p, p.grad, *self.state[p]))
                    p.grad = None
                self._update(dense, weight_decay)
        return loss.detach()

    def _update_rows(self, p: Tensor, gradient: Tensor, weight_decay: float) -> None:
        """Lazy Adam: a row without a gradient keeps its value and its moments."""
        rows, (mean, square, steps) = gradient.indices()[0], self.state[p]
        own, own_mean, own_square = (table.index_select(0, rows) for table in (p, mean, square))
        self._update([(own, gradient.values(), own_mean, own_square, steps)], weight_decay)
        for table, updated in ((p, own), (mean, own_mean), (square, own_square)):
            table.index_copy_(0, rows, updated)

    def _update(self, slots: Sequence[tuple[Tensor, ...]], weight_decay: float) -> None:
        params, grads, means, squares, steps = ([slot[k] for slot in slots] for k in range(5))
        adam(
            params=params,
            grads=grads,
            exp_avgs=means,
            exp_avg_sqs=squares,
            max_exp_avg_sqs=[],
            state_steps=steps,
            lr=self.learning_rate,
            weight_decay=weight_decay,
            beta1=0.9,
            beta2=0.999,
            eps=1e-8,
            amsgrad=False,
            maximize=False,
            fused=True,
        )
