"""Choosing the method that will predict, on validation data alone."""

from collections.abc import Mapping
from typing import Any

from graphchorus.steps.step import Inputs, Output, Outputs, Step


class ChooseMethod(Step):
    """The first listed wins ties."""

    rule = "choose_method"
    choice = Output[dict[str, Any]]("choice.json")

    members: Mapping[str, int]
    """For each method in the running, how many members it weighs."""
    criterion: str

    def merit(self, method: str, inputs: Inputs) -> float:
        return 0

    def doubt(self, inputs: Inputs) -> str:
        return ""

    def run(self, inputs: Inputs) -> Outputs:
        if len(self.members) == 1:
            ((winner, members),) = self.members.items()
            weighs = f"it weighs its {members} members on held-out data"
            reason = weighs if members else "the only method in the running"
            return {self.choice: {"winner": winner, "reason": reason}}
        merits = {method: self.merit(method, inputs) for method in self.members}
        winner, second = sorted(merits, key=lambda method: -merits[method])[:2]
        reason = (
            f"chosen by its validation {self.criterion}, {max(merits[winner], 0):.1%} against "
            f"{max(merits[second], 0):.1%} for {second}{self.doubt(inputs)}"
        )
        return {self.choice: {"winner": winner, "reason": reason, "merits": merits}}
