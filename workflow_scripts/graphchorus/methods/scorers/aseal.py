"""ASEAL: SEAL with attention."""

from graphchorus.methods.scorers._subgraph_model import SubgraphModel


class Aseal(SubgraphModel):
    """ASEAL (Zhang, Zhao and Shi, 2022): SEAL, with attention that adds no parameters.

    Our reading: H = D⁻¹ (A + I) Z W, αᵢ is the softmax of ⟨Hᵢ, Hⱼ⟩ over i and its neighbours j,
    and Z′ᵢ = tanh(Σⱼ αᵢⱼ Hⱼ). The paper also sets `local_vectors`.
    """

    attention: bool = True
    """Whether each graph convolution is followed by attention without parameters."""
