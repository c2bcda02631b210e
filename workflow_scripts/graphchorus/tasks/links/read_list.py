"""Reading the pairs that the user wants scored, or the nodes that the user asks about."""

from pathlib import Path

import numpy as np

from graphchorus.common.arrays import Arrays
from graphchorus.common.errors import InputError
from graphchorus.graph.graph import Graph
from graphchorus.steps.datasets import Dataset
from graphchorus.steps.step import Artifact, Inputs, Output, Outputs, Step


class ReadList(Step):
    """Its name is the dataset's key, `pairs` or `only_nodes`."""

    rule = "read_list"
    listed = Output[Arrays]("list.npz")

    graph: Artifact[Graph]

    def run(self, inputs: Inputs) -> Outputs:
        from graphchorus.io.reading.lists import read_nodes, read_questions

        graph, path = inputs.load(self.graph), Path(self.files[self.name].path)
        if self.name == "pairs":
            listed = read_questions(path, graph)
        else:
            listed = {self.name: np.unique(read_nodes(path, graph))}
        if not len(listed[self.name]):
            raise InputError(f"{path} lists nothing. Fill it, or remove the key `{self.name}`.")
        return {self.listed: listed}


def plan_list(dataset: Dataset, key: str) -> Artifact[Arrays] | None:
    if key not in dataset.requests:
        return None
    files, subject = {key: dataset.requests[key]}, f"{key} of {dataset.name}"
    return ReadList(name=key, subject=subject, graph=dataset.graph, files=files).listed
