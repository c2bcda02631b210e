"""From a method's spec to its steps."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

from graphchorus.common.arrays import Arrays
from graphchorus.common.errors import InputError
from graphchorus.graph.graph import Graph
from graphchorus.graph.stats import GraphStats
from graphchorus.methods.base import LinkCombiner, LinkScorer, Method
from graphchorus.methods.preparations.candidates import Candidates
from graphchorus.methods.preparations.carved_network import CarvedNetwork
from graphchorus.methods.preparations.carved_questions import CarvedQuestions
from graphchorus.methods.preparations.reference_pairs import ReferencePairs
from graphchorus.methods.registry import MethodSpec
from graphchorus.steps.fitting import CarryMethod, FitMethod, ScorePairs
from graphchorus.steps.keys import is_absent
from graphchorus.steps.step import Artifact
from graphchorus.steps.user_files import user_files


class Validation(NamedTuple):
    """Pairs that hold validation links, and a view from which those links are hidden."""

    view: View
    pairs: Artifact[Arrays]
    labels: Artifact[Arrays]


@dataclass(frozen=True)
class View:
    """All that methods are given in one part of one split. No test truth is among it."""

    subject: str
    stats: GraphStats
    seed: int
    graph: Artifact[Graph | Arrays]
    labels: Artifact[Arrays] | None = None
    proposer: Candidates = field(default_factory=Candidates)
    validation_links: Callable[[str], Validation] | None = None
    """The split's own, for each kind of pairs. Only combiners get them."""
    _fits: dict[object, FitMethod] = field(default_factory=dict, init=False, repr=False)
    _scorings: dict[object, ScorePairs] = field(default_factory=dict, init=False, repr=False)

    def fit(self, spec: MethodSpec) -> FitMethod:
        if spec.identity not in self._fits:
            view, method = self.on(spec.on) if spec.on else self, spec.method
            _require_libraries(method)
            self._fits[spec.identity] = FitMethod(
                method=method,
                needs=view._needs_to_fit(spec),
                cost=method.cost(self.stats),
                expected_rows=method.count(self.stats) if isinstance(method, Candidates) else 0,
                **view._common(spec),
            )
        return self._fits[spec.identity]

    def result(self, spec: MethodSpec) -> Artifact[Arrays]:
        return self.fit(spec).result

    def scores(self, spec: MethodSpec, pairs: Artifact[Arrays]) -> Artifact[Arrays]:
        method = spec.method
        assert isinstance(method, LinkScorer)
        if (key := (spec.identity, str(pairs))) not in self._scorings:
            if isinstance(method, LinkCombiner):
                needs = {name: self.scores(member, pairs) for name, member in spec.inputs.items()}
            else:
                needs = {name: self.result(part) for name, part in spec.answering_inputs.items()}
            self._scorings[key] = ScorePairs(
                method=method,
                needs=needs,
                model=self.result(spec) if method.learns() else None,
                pairs=pairs,
                cost=method.scoring_cost(self.stats, self.expected_count(pairs)),
                **self._common(spec),
            )
        return self._scorings[key].scores

    def carried(self, spec: MethodSpec, fitted_in: View) -> Artifact[Arrays]:
        """Its result here, from its fit in the view that sees this graph's `origin`."""
        fit = fitted_in.fit(spec)
        return CarryMethod(
            method=spec.method,
            fitted=fit.result,
            needs={k: self.carried(part, fitted_in) for k, part in spec.answering_inputs.items()},
            cost=fit.cost._replace(seconds=1 + fit.cost.seconds / 50, threads=1),
            **self._common(spec),
        ).result

    def parts_of(self, spec: MethodSpec) -> dict[str, Any]:
        """The fields of a `Fitted`, with artifacts in place of its arrays."""
        learns = not isinstance(spec.method, LinkScorer) or spec.method.learns()
        return {
            "method": spec.method,
            "seed": self._common(spec)["seed"],
            "arrays": self.result(spec) if learns else None,
            "inputs": {name: self.parts_of(part) for name, part in spec.answering_inputs.items()},
        }

    def on(self, graph: MethodSpec) -> View:
        """The view of the graph that this method makes."""
        return replace(self, graph=self.result(graph), validation_links=None)

    def candidates(self) -> Artifact[Arrays]:
        return self.result(MethodSpec(self.proposer, {}))

    def validation(self, kind: str) -> Validation:
        """`balanced` pairs or `candidates`. Lacking a split's own, links are carved from here."""
        if self.validation_links:
            return self.validation_links(kind)
        carved = MethodSpec(CarvedNetwork(), {})
        inputs = {"carved": carved}
        if kind == "candidates":
            inputs["candidates"] = MethodSpec(self.proposer, {}, on=carved)
        pairs = self.result(MethodSpec(CarvedQuestions(), inputs))
        return Validation(self.on(carved), pairs, pairs)

    def notes(self, specs: Mapping[str, MethodSpec]) -> dict[str, Artifact[dict[str, Any]]]:
        """Where each method that is fitted at all records its choices and training curves."""
        return {
            name: self.fit(spec.learner).notes
            for name, spec in specs.items()
            if not isinstance(method := spec.learner.method, LinkScorer) or method.learns()
        }

    def expected_count(self, pairs: Artifact[Arrays]) -> int:
        return pairs.step.expected_rows or self.stats.edges // 5

    def _needs_to_fit(self, spec: MethodSpec) -> dict[str, Artifact[Arrays]]:
        if not isinstance(spec.method, LinkCombiner):
            return {name: self.result(part) for name, part in spec.inputs.items()}
        for_list, reference = spec.method.objective == "top", MethodSpec(ReferencePairs(), {})
        held, pairs, labels = self.validation("candidates" if for_list else "balanced")
        needs = {"pairs": pairs, "labels": labels}
        # Scales differ between views, so each gives its members' scores of a reference sample.
        there = pairs if for_list else held.result(reference)
        here = self.candidates() if for_list else self.result(reference)
        for k, member in enumerate(spec.inputs.values()):
            needs[f"validation_{k}"] = held.scores(member, pairs)
            needs[f"validation_reference_{k}"] = held.scores(member, there)
            needs[f"reference_{k}"] = self.scores(member, here)
        return needs

    def _common(self, spec: MethodSpec) -> dict[str, Any]:
        files = {name: own for name, own in spec.method if isinstance(own, Path) and own.is_file()}
        return {
            "files": user_files(files, spec.name),
            "name": spec.name,
            "subject": f"{spec.name} on {self.subject}",
            "seed": self.seed if spec.method.seeded else 0,
            "graph": self.graph,
            "labels": self.labels if spec.method.gets_labels else None,
        }


def _require_libraries(method: Method) -> None:
    for library, setting in method.optional_libraries().items():
        if is_absent(library):
            raise InputError(
                f"{method.name()}: `{setting}` needs {library}, which is not installed. Remove "
                f"that setting, or install {library}; conda-forge has it where pip finds no wheel."
            )
