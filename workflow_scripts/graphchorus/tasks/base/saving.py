"""Gathering a study's final fits into a model."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import Any, cast

from graphchorus.common.arrays import Arrays
from graphchorus.common.user_code import load_class
from graphchorus.graph.graph import STRUCTURE, Graph
from graphchorus.steps.fitting import gathered
from graphchorus.steps.step import Artifact, Chosen, Inputs, Output, Outputs, Step
from graphchorus.tasks.base.model import Model


class SaveModel(Step):
    rule = "save_model"
    file = Output[Model]("final.model")

    task: str
    model_class: str
    named: Artifact[Graph]
    about: Artifact[dict[str, Any]]
    whole: Artifact[Graph] | None
    """The structure that the fits saw: a forecast's, or one with more edges than were read."""
    fits: Chosen[Sequence[Mapping[str, Any]]]
    members: Mapping[str, Sequence[str]]
    answers: Mapping[str, Artifact[Arrays]]
    """By the prefix that their arrays' names get."""

    @property
    def modules(self) -> tuple[str, ...]:
        return (*super().modules, self.model_class.partition(":")[0])

    def run(self, inputs: Inputs) -> Outputs:
        return {self.file: self.model(inputs.load)}

    def model(self, load: Callable[[Artifact[Any]], Any], device: str = "cpu") -> Model:
        """Its answers are loaded only when they are needed."""
        winner, graph = load(self.fits.choice)["winner"], load(self.named)
        graph = replace(
            graph, receipt=load(self.about)["receipt"], node_table=None, public_links=None
        )
        if self.whole:
            if len((whole := load(self.whole)).edges) != len(graph.edges):
                graph = replace(graph, edge_labels=None, edge_classes=[])
            graph = replace(graph, **{name: getattr(whole, name) for name in STRUCTURE})
        fits = gathered(self.fits.options[winner], load)

        @cache
        def answers() -> Arrays:
            return {p + k: x for p, own in self.answers.items() for k, x in load(own).items()}

        kind = cast(type[Model], load_class(self.model_class))
        return kind(self.task, winner, graph, fits, answers, self.members[winner], device=device)
