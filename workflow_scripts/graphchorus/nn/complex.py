"""Training ComplEx. The gradients are written out, which spares autograd's dense copies."""

from typing import NamedTuple

import torch
from torch import Tensor

from graphchorus.common.progress import progress

INITIAL_SCALE = 1e-2


class Table:
    """Rows of real and then imaginary parts, under Adagrad."""

    def __init__(self, rows: int, width: int, device: str) -> None:
        self.values = (INITIAL_SCALE * torch.randn(rows, width)).to(device)
        self.squares = torch.full_like(self.values, 1e-12)

    def step(self, rows: Tensor, own: Tensor, gradient: Tensor, rate: float) -> None:
        """`own` is a copy of the distinct `rows`."""
        squares = self.squares.index_select(0, rows).addcmul_(gradient, gradient)
        self.squares.index_copy_(0, rows, squares)
        self.values.index_copy_(0, rows, own.addcmul_(gradient, squares.rsqrt_(), value=-rate))


class Loss(NamedTuple):
    regularisation: float
    relation_weight: float


def product(a: Tensor, b: Tensor, conjugate: bool = False) -> Tensor:
    """a · b, or a · conj(b)."""
    (p, q), (r, s), out = a.chunk(2, 1), b.chunk(2, 1), torch.empty_like(a)
    real, imaginary = out.chunk(2, 1)
    torch.mul(p, r, out=real).addcmul_(q, s, value=1 if conjugate else -1)
    torch.mul(q, r, out=imaginary).addcmul_(p, s, value=-1 if conjugate else 1)
    return out


def gradients(
    nodes: Tensor, kinds: Tensor, batch: Tensor, offsets: Tensor, loss: Loss
) -> tuple[Tensor, Tensor, Tensor]:
    """The batch's summed cross-entropy of the answers, and the whole loss's gradient by the tables.

    The first nodes compete as answers, one for each of the `offsets` that are added to the scores.
    """
    (asking, kind, answer), rivals = batch.T, nodes[: len(offsets)]
    h, w = nodes.index_select(0, asking), kinds.index_select(0, kind)
    query = product(h, w)
    entropy, errors = _softmax_errors(torch.addmm(offsets, query, rivals.T), answer)
    of_nodes, of_query = torch.zeros_like(nodes), errors @ rivals
    torch.mm(errors.T, query, out=of_nodes[: len(offsets)])
    of_h = product(of_query, w, True)
    of_kinds = torch.zeros_like(kinds).index_add_(0, kind, product(of_query, h, True))
    if loss.relation_weight:
        t = nodes.index_select(0, answer)
        between = product(t, h, True)
        errors = _softmax_errors(between @ kinds.T, kind)[1].mul_(loss.relation_weight)
        of_kinds.addmm_(errors.T, between)
        of_between = errors @ kinds
        of_h += product(t, of_between, True)
        of_nodes.index_add_(0, answer, product(h, of_between))
    of_nodes.index_add_(0, asking, of_h)
    for table, total, used in ((nodes, of_nodes, batch[:, ::2].flatten()), (kinds, of_kinds, kind)):
        uses, (real, imaginary) = torch.bincount(used, minlength=len(table)), table.chunk(2, 1)
        moduli = (real * real).addcmul_(imaginary, imaginary).sqrt_()
        moduli *= 3 * loss.regularisation * uses[:, None]
        total.view(len(table), 2, -1).addcmul_(table.view(len(table), 2, -1), moduli[:, None])
    return entropy, of_nodes, of_kinds


def _softmax_errors(logits: Tensor, right: Tensor) -> tuple[Tensor, Tensor]:
    # Subnormal numbers would slow the products that follow many times over.
    errors = logits.softmax(1).clamp_min_(1e-12)
    rows = torch.arange(len(right), device=right.device)
    chances = errors[rows, right]
    errors[rows, right] = chances - 1
    return -chances.log().sum(), errors


def train_complex(
    examples: Tensor,
    nodes: Table,
    kinds: Table,
    loss: Loss,
    *,
    epochs: int,
    batch_size: int,
    negatives: int | None,
    learning_rate: float,
) -> list[float]:
    """Each epoch's mean cross-entropy, over rows of node, kind and answer.

    With `negatives`, only the batch's answers and so many uniform nodes compete. Their scores are
    lowered by the log of the chance to be among those (Bengio and Senécal, 2008).
    """
    n, device, curve = len(nodes.values), examples.device, []
    everyone, every_kind = (torch.arange(len(t.values), device=device) for t in (nodes, kinds))
    offsets, places = torch.zeros(n, device=device), torch.empty_like(everyone)
    if negatives:
        drawn = batch_size * torch.bincount(examples[:, 2], minlength=n) / len(examples)
        offsets = -torch.log(-torch.expm1(-drawn - negatives / n))
    for epoch in progress(range(epochs), "epochs"):
        total, rate = torch.zeros((), device=device), learning_rate * min(2 - 2 * epoch / epochs, 1)
        for batch in torch.split(
            examples[torch.randperm(len(examples), device=device)], batch_size
        ):
            rivals = rows = everyone
            if negatives:
                uniform = torch.randint(n, (negatives,), device=device)
                rivals = torch.unique(torch.cat([batch[:, 2], uniform]))
                asking = torch.unique(batch[:, 0])
                rows = torch.cat([rivals, asking[~torch.isin(asking, rivals)]])
                places[rows] = everyone[: len(rows)]
                batch[:, ::2] = places[batch[:, ::2]]
            own, relations = nodes.values.index_select(0, rows), kinds.values.clone()
            entropy, of_nodes, of_kinds = gradients(own, relations, batch, offsets[rivals], loss)
            nodes.step(rows, own, of_nodes, rate)
            kinds.step(every_kind, relations, of_kinds, rate)
            total += entropy
        curve.append(float(total) / len(examples))
    return curve
