"""Which saved results a step is handed, the same in the workflow and in the library."""

from abc import ABC, abstractmethod
from typing import Generic, NamedTuple, Self, TypeVar

from graphchorus.methods.base import LinkCombiner
from graphchorus.methods.preparations.candidates import Candidates
from graphchorus.methods.preparations.carved_network import CarvedNetwork
from graphchorus.methods.preparations.carved_questions import CarvedQuestions
from graphchorus.methods.preparations.reference_pairs import ReferencePairs
from graphchorus.methods.registry import MethodSpec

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
    def result(self, spec: MethodSpec) -> Saved: ...

    @abstractmethod
    def scores(self, spec: MethodSpec, pairs: Saved) -> Saved: ...

    @abstractmethod
    def on(self, graph: MethodSpec) -> Self:
        """The view of the network that this recipe makes."""

    def candidates(self) -> Saved:
        return self.result(MethodSpec(self.proposer, {}))

    def validation(self, kind: str) -> Validation[Saved]:
        """`balanced` pairs or `candidates`. Lacking a split's own, links are carved from here."""
        carved = MethodSpec(CarvedNetwork(), {})
        inputs = {"carved": carved}
        if kind == "candidates":
            inputs["candidates"] = MethodSpec(self.proposer, {}, on=carved)
        eval_pairs = self.result(MethodSpec(CarvedQuestions(), inputs))
        return Validation(self.on(carved), eval_pairs, eval_pairs)

    def inputs_to_run(self, spec: MethodSpec) -> dict[str, Saved]:
        if not isinstance(spec.step, LinkCombiner):
            return {name: self.result(part) for name, part in spec.inputs.items()}
        for_list = spec.step.objective == "top"
        held, pairs, answers = self.validation("candidates" if for_list else "balanced")
        inputs = {"pairs": pairs, "answers": answers}
        # Scales differ between views, so each gives its members' scores of a reference sample.
        there = pairs if for_list else held.result(MethodSpec(ReferencePairs(), {}))
        here = self.candidates() if for_list else self.result(MethodSpec(ReferencePairs(), {}))
        for k, member in enumerate(spec.inputs.values()):
            inputs[f"validation_{k}"] = held.scores(member, pairs)
            inputs[f"validation_reference_{k}"] = held.scores(member, there)
            inputs[f"reference_{k}"] = self.scores(member, here)
        return inputs

    def inputs_to_score(self, spec: MethodSpec, pairs: Saved) -> dict[str, Saved]:
        if isinstance(spec.step, LinkCombiner):
            return {name: self.scores(member, pairs) for name, member in spec.inputs.items()}
        return self.inputs_to_run(spec)
