"""The inner-product decoder of the graph autoencoder (Kipf and Welling, 2016)."""

from torch import Tensor
from torch.nn.functional import logsigmoid


def reconstruction_loss(z: Tensor, edges: Tensor, noise: Tensor) -> Tensor:
    """The mean of −log σ(zᵢ·zⱼ) over `edges`, plus that of −log σ(−zᵢ·zⱼ) over `noise` pairs."""

    def logits(pairs: Tensor) -> Tensor:
        return (z.index_select(0, pairs[:, 0]) * z.index_select(0, pairs[:, 1])).sum(dim=1)

    return -logsigmoid(logits(edges)).mean() - logsigmoid(-logits(noise)).mean()
