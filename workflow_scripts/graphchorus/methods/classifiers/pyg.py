"""Any torch-geometric model, as a classifier or as an encoder of links."""

from functools import cache
from typing import ClassVar

from pydantic import Field

from graphchorus.methods.adapters._pyg import PygSettings
from graphchorus.methods.adapters.pyg_classifier import PygClassifier
from graphchorus.methods.adapters.pyg_encoder import PygEncoder
from graphchorus.methods.base import ByRole, Classifier, Method, Regressor
from graphchorus.methods.heads.settings import Head


class Pyg(PygSettings, ByRole):
    """A model of `torch_geometric.nn.models`, or [a module of your own](own-methods.md).

    For a task of nodes it is fitted to the labels. For any other it is an encoder, fitted so that
    its vectors' inner products tell hidden edges from uniform pairs. It sees the whole graph at
    once, with every edge both ways.
    """

    gpu: ClassVar[bool] = True

    patience: int = Field(50, gt=0)
    """A classifier stops after this many epochs without a better validation result."""
    weight_decay: float | None = Field(None, ge=0)
    """A classifier's L2 penalty. By default 0.001, and less with over 20 labels a class."""
    dimensions: int = Field(64, gt=0)
    """The length of an encoder's vectors."""
    head: Head = "inner_product"
    """How two of an encoder's vectors score a link."""

    def method_for(self, role: type[Method]) -> Method:
        _try_out(self.model_dump_json(include=set(PygSettings.model_fields)))
        kind = PygClassifier if role in (Classifier, Regressor) else PygEncoder
        keys = self.model_fields_set & set(kind.model_fields)
        return kind.parse({key: getattr(self, key) for key in keys})

    @classmethod
    def plays(cls, role: type[Method]) -> bool:
        return True


@cache
def _try_out(settings: str) -> None:
    PygSettings.model_validate_json(settings).try_out()
