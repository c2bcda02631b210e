"""Values that a Python program hands over, as steps that others can read."""

import hashlib
from dataclasses import field
from functools import cached_property
from typing import Any

from graphchorus.common.arrays import Arrays
from graphchorus.graph.graph import Graph
from graphchorus.graph.store import digests
from graphchorus.steps.importing import ImportGraph
from graphchorus.steps.step import Artifact, Inputs, Output, Outputs, Step


class GivenGraph(ImportGraph):
    value: Graph = field(repr=False)

    @cached_property
    def arguments(self) -> dict[str, Any]:
        return {"digests": digests(self.value)}

    def run(self, inputs: Inputs) -> Outputs:
        return self.outputs_of(self.value, self.arguments["digests"])


class GivenArrays(Step):
    arrays = Output[Arrays]("arrays.npz")

    value: Arrays = field(repr=False)

    @property
    def arguments(self) -> dict[str, Any]:
        return {
            name: [array.dtype.str, array.shape, hashlib.sha256(array.tobytes()).hexdigest()]
            for name, array in self.value.items()
        }

    def run(self, inputs: Inputs) -> Outputs:
        return {self.arrays: self.value}


def given(**arrays: Any) -> Artifact[Arrays]:
    rows = max(map(len, (array for array in arrays.values() if array.ndim)), default=0)
    return GivenArrays(name="given", value=arrays, expected_rows=rows).arrays
