"""Which saved results a step is handed, the same in the workflow and in the library."""

from abc import ABC, abstractmethod
from typing import Generic, NamedTuple, Self, TypeVar

from graphchorus.methods.base import LinkCombiner
from graphchorus.methods.preparations.candidates import Candidates
from graphchorus.methods.preparations.carved_network import CarvedNetwork
from graphchorus.methods.preparations.carved_questions import CarvedQuestions
from graphchorus.methods.preparations.reference_pairs import ReferencePairs
from graphchorus.methods.recipes import Recipe

Saved = TypeVar("Saved")
"""A step's result: its arrays, or the file that will hold them."""


class Validation(NamedTuple, Generic[Saved]):
    """Pairs that hold validation links, and a view from which those links are hidden."""

    view: "View[Saved]"
    pairs: Saved
    answers: Saved


class View(ABC, Generic[Saved]):
    """One visible network, and all that can be computed from it."""

    proposer: Candidates = Candidates()

    @abstractmethod
    def result(self, recipe: Recipe) -> Saved: ...

    @abstractmethod
    def scores(self, recipe: Recipe, pairs: Saved) -> Saved: ...

    @abstractmethod
    def on(self, network: Recipe) -> Self:
        """The view of the network that this recipe makes."""

    def candidates(self) -> Saved:
        return self.result(Recipe(self.proposer, {}))

    def validation(self, kind: str) -> Validation[Saved]:
        """`balanced` pairs or `candidates`. Lacking a split's own, links are carved from here."""
        carved = Recipe(CarvedNetwork(), {})
        inputs = {"carved": carved}
        if kind == "candidates":
            inputs["candidates"] = Recipe(self.proposer, {}, on=carved)
        questions = self.result(Recipe(CarvedQuestions(), inputs))
        return Validation(self.on(carved), questions, questions)

    def inputs_to_run(self, recipe: Recipe) -> dict[str, Saved]:
        if not isinstance(recipe.step, LinkCombiner):
            return {name: self.result(part) for name, part in recipe.inputs.items()}
        for_list = recipe.step.objective == "top"
        held, pairs, answers = self.validation("candidates" if for_list else "balanced")
        inputs = {"pairs": pairs, "answers": answers}
        # Scales differ between views, so each gives its members' scores of a reference sample.
        there = pairs if for_list else held.result(Recipe(ReferencePairs(), {}))
        here = self.candidates() if for_list else self.result(Recipe(ReferencePairs(), {}))
        for k, member in enumerate(recipe.inputs.values()):
            inputs[f"validation_{k}"] = held.scores(member, pairs)
            inputs[f"validation_reference_{k}"] = held.scores(member, there)
            inputs[f"reference_{k}"] = self.scores(member, here)
        return inputs

    def inputs_to_score(self, recipe: Recipe, pairs: Saved) -> dict[str, Saved]:
        if isinstance(recipe.step, LinkCombiner):
            return {name: self.scores(member, pairs) for name, member in recipe.inputs.items()}
        return self.inputs_to_run(recipe)
