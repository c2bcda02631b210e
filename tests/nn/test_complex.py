import torch
from torch.nn.functional import cross_entropy

from graphchorus.nn.complex import Loss, gradients


def test_the_written_gradients_are_those_of_the_loss_in_complex_numbers():
    torch.manual_seed(0)
    nodes, kinds = (torch.randn(n, 8, dtype=torch.float64).div(2).requires_grad_() for n in (9, 4))
    batch = torch.stack([torch.randint(n, (20,)) for n in (9, 4, 6)], dim=1)
    offsets = torch.rand(6, dtype=torch.float64)
    e, w = (torch.complex(*table.chunk(2, 1)) for table in (nodes, kinds))
    h, r, t = e[batch[:, 0]], w[batch[:, 1]], e[batch[:, 2]]
    answers = cross_entropy(((h * r) @ e[:6].conj().T).real + offsets, batch[:, 2], reduction="sum")
    relations = cross_entropy(((h * t.conj()) @ w.T).real, batch[:, 1], reduction="sum")
    (answers + 0.7 * relations + 0.03 * sum((x.abs() ** 3).sum() for x in (h, r, t))).backward()
    found = gradients(nodes.detach(), kinds.detach(), batch, offsets, Loss(0.03, 0.7))
    torch.testing.assert_close(found, (answers.detach(), nodes.grad, kinds.grad))
