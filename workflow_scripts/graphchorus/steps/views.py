"""From a method's spec to its steps."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

from graphchorus.common.arrays import Arrays
from graphchorus.common.errors import InputError
from graphchorus.graph.graph import Graph
from graphchorus.graph.size import is_large
from graphchorus.graph.stats import GraphStats
from graphchorus.methods.answering import TripleScorer
from graphchorus.methods.base import LinkCombiner, LinkScorer, Method
from graphchorus.methods.costs import Cost
from graphchorus.methods.preparations.candidates import Candidates
from graphchorus.methods.preparations.carved_network import CarvedNetwork
from graphchorus.methods.preparations.carved_questions import CarvedQuestions
from graphchorus.methods.preparations.known_links import KnownLinks
from graphchorus.methods.preparations.pair_union import PairUnion
from graphchorus.methods.preparations.reference_pairs import ReferencePairs
from graphchorus.methods.preparations.triple_candidates import TripleCandidates
from graphchorus.methods.ranker.ranker import Ranker
from graphchorus.methods.registry import MethodSpec
from graphchorus.methods.top_targets import CELLS_AT_ONCE
from graphchorus.steps.fitting import CarryMethod, FitMethod, ListTargets, ScorePairs
from graphchorus.steps.keys import is_absent
from graphchorus.steps.shards import Shards, scattered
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
    shards: Shards = 1
    _fits: dict[object, FitMethod] = field(default_factory=dict, init=False, repr=False)
    _scorings: dict[object, ScorePairs] = field(default_factory=dict, init=False, repr=False)
    _lists: dict[object, ListTargets] = field(default_factory=dict, init=False, repr=False)

    def fit(self, spec: MethodSpec) -> FitMethod:
        if spec.identity not in self._fits:
            view, method = self.on(spec.on) if spec.on else self, spec.method
            _require_libraries(method)
            if isinstance(method, Ranker) and method.local is None and is_large(self.stats):
                # A view may be just too small, but its backtest must be of the same ranker.
                method = method.model_copy(update={"local": True})
            refitted = self._refitted(spec)
            step = FitMethod(
                method=method,
                needs=view._needs_to_fit(spec, refitted),
                members=view._members_to_fit(spec, refitted),
                refitted=refitted,
                cost=self._cost(method, refitted),
                expected_rows=method.count(self.stats) if isinstance(method, Candidates) else 0,
                **view._common(spec),
            )
            self._fits[spec.identity] = scattered(step, self.shards)
        return self._fits[spec.identity]

    def result(self, spec: MethodSpec) -> Artifact[Arrays]:
        return self.fit(spec).result

    def asking(self, spec: MethodSpec) -> dict[str, Any]:
        """The fields of a step that puts questions to a fitted scorer."""
        method, inputs = spec.method, spec.answering_inputs
        assert isinstance(method, LinkScorer)
        reads = not (method.asks_members or isinstance(method, LinkCombiner))
        return {
            "method": method,
            "model": self.result(spec) if method.learns() else None,
            "needs": {name: self.result(part) for name, part in inputs.items() if reads},
            "members": {k: self.parts_of(own) for k, own in inputs.items() if method.asks_members},
            **self._common(spec),
        }

    def scores(self, spec: MethodSpec, pairs: Artifact[Arrays]) -> Artifact[Arrays]:
        method = spec.method
        assert isinstance(method, LinkScorer)
        if (key := (spec.identity, str(pairs))) not in self._scorings:
            fields = self.asking(spec)
            if isinstance(method, LinkCombiner):
                fields["needs"] = {k: self.scores(own, pairs) for k, own in spec.inputs.items()}
            cost = method.scoring_cost(self.stats, self.expected_count(pairs))
            self._scorings[key] = scattered(
                ScorePairs(pairs=pairs, cost=cost, **fields), self.shards
            )
        return self._scorings[key].scores

    def listed(self, spec: MethodSpec, count: int, sources: int | None = None) -> Artifact[Arrays]:
        """The best `count` of all targets, for a sample of so many sources or for all."""
        method, stats, sources = spec.method, self.stats, sources or self.stats.sources
        assert isinstance(method, LinkScorer)
        if (key := (spec.identity, count, sources)) not in self._lists:
            self._lists[key] = ListTargets(
                sources=sources,
                count=count,
                cost=_listing_cost(method, stats, sources),
                expected_rows=count * sources,
                **self.asking(spec),
            )
        return self._lists[key].listed

    def best(
        self, spec: MethodSpec, count: int, sources: int
    ) -> tuple[Artifact[Arrays], Artifact[Arrays]]:
        """Pairs that hold those sources' best `count` targets by this method, and their scores.

        A chorus ranks its candidates above all else. A tuned method's best are its winner's.
        """
        if not isinstance(spec.method, LinkCombiner):
            return (listed := self.listed(spec, count, sources)), listed
        pairs = self.candidates()
        if spec.is_tuned:
            lists = {
                name: self.best(trial, count, sources)[0] for name, trial in spec.inputs.items()
            }
            common = self._common(MethodSpec(union := PairUnion(), {}))
            pairs = FitMethod(
                method=union, needs=lists, expected_rows=count * sources, **common
            ).result
        return pairs, self.scores(spec, pairs)

    def carried(self, spec: MethodSpec, fitted_in: View) -> Artifact[Arrays]:
        """Its result here, from its fit in the view that sees this graph's `origin`."""
        fit = fitted_in.fit(spec)
        return CarryMethod(
            method=spec.method,
            fitted=fit.result,
            needs={k: self.carried(part, fitted_in) for k, part in spec.answering_inputs.items()},
            cost=fit.cost._replace(
                seconds=1 + spec.method.cost(self.stats).seconds / 50, threads=1
            ),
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
        return self.result(self.proposing())

    def listable(self, kind: str) -> Artifact[Arrays]:
        """The `candidates`, all `known` links, or those that may be listed as `repeats`."""
        if kind == "candidates":
            return self.candidates()
        heaviest = kind == "repeats" and self.proposer.large and not self.typed
        known = KnownLinks(relations=getattr(self.proposer, "relations", None), heaviest=heaviest)
        return self.result(MethodSpec(known, {}))

    @property
    def typed(self) -> bool:
        """Whether its questions are triples."""
        return isinstance(self.proposer, TripleCandidates)

    def proposing(self, on: MethodSpec | None = None) -> MethodSpec:
        """The proposer of candidates, with its retrievers."""
        retrievers = self.proposer.retrievers(self.stats)
        return MethodSpec(self.proposer, {k: MethodSpec(m, {}) for k, m in retrievers.items()}, on)

    def validation(self, kind: str) -> Validation:
        """`balanced` pairs, `candidates` or `answers`: the split's own, or carved from here."""
        if self.validation_links:
            return self.validation_links(kind)
        carved = MethodSpec(CarvedNetwork(triples=self.typed), {})
        inputs = {"carved": carved}
        if kind == "candidates":
            inputs["candidates"] = self.proposing(carved)
        pairs = self.result(MethodSpec(CarvedQuestions(triples=self.typed), inputs))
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

    def _refitted(self, spec: MethodSpec) -> dict[str, Method]:
        """What a ranker fits again in each of its folds."""
        if not spec.is_chorus or not isinstance(spec.method, LinkScorer):
            return {}
        members = {
            name: part.method
            for name, part in spec.inputs.items()
            if isinstance(part.method, LinkScorer)
            and not part.inputs
            and part.method.refits_quickly()
        }
        if spec.method.asks_members:
            return {k: own for k, own in members.items() if isinstance(own, TripleScorer)}
        return {"proposer": self.proposer, **self.proposer.retrievers(self.stats), **members}

    def _cost(self, method: Method, refitted: Mapping[str, Method]) -> Cost:
        stats, own = self.stats, method.cost(self.stats)
        if not isinstance(method, Ranker):
            return own
        costs = [each.cost(stats) for each in {repr(m): m for m in refitted.values()}.values()]
        for retriever in self.proposer.retrievers(stats).values() if refitted else ():
            costs.append(_listing_cost(retriever, stats, stats.sources))
        # Each estimate has the start of a job in it, which a fold does without.
        once = sum(max(cost.seconds - Cost.for_size(stats).seconds - 0.3, 0.003) for cost in costs)
        return own.plus(max((c.mem_mb - 250 for c in costs), default=0), method.folds(stats) * once)

    def _validation_of(self, spec: MethodSpec, refitted: Mapping[str, Method]) -> Validation | None:
        """The triples that a chorus of triples learns from last. It carves some only if it must."""
        wanted = self.validation_links or spec.inputs.keys() - refitted.keys()
        return self.validation("answers") if spec.is_chorus and wanted else None

    def _members_to_fit(self, spec: MethodSpec, refitted: Mapping[str, Method]) -> dict[str, Any]:
        if not spec.method.asks_members:
            return {}
        view = held.view if (held := self._validation_of(spec, refitted)) else self
        return {name: view.parts_of(part) for name, part in spec.inputs.items()}

    def _needs_to_fit(
        self, spec: MethodSpec, refitted: Mapping[str, Method]
    ) -> dict[str, Artifact[Graph | Arrays]]:
        method = spec.method
        if method.asks_members:
            own = self._validation_of(spec, refitted)
            return {"visible": own.view.graph, "hidden": own.pairs} if own else {}
        if isinstance(method, Candidates):
            return {name: self.listed(part, method.per_node) for name, part in spec.inputs.items()}
        if not isinstance(method, LinkCombiner):
            return {name: self.result(part) for name, part in spec.inputs.items()}
        if not method.validates(len(spec.inputs.keys() - refitted.keys())):
            return {}
        for_list, reference = (
            method.objective == "top" or self.typed,
            MethodSpec(ReferencePairs(), {}),
        )
        held, pairs, labels = self.validation("candidates" if for_list else "balanced")
        needs: dict[str, Artifact[Graph | Arrays]] = {"pairs": pairs, "labels": labels}
        if refitted:
            needs["visible"] = held.graph
        # Scales differ between views, so each gives its members' scores of a reference sample.
        there = pairs if for_list else held.result(reference)
        here = self.candidates() if for_list else self.result(reference)
        for k, (name, member) in enumerate(spec.inputs.items()):
            needs[f"validation_{k}"] = held.scores(member, pairs)
            if name not in refitted:
                needs[f"reference_{k}"] = self.scores(member, here)
            if name not in refitted and refitted:
                needs[f"validation_reference_{k}"] = held.scores(member, there)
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


def _listing_cost(method: LinkScorer, stats: GraphStats, sources: int) -> Cost:
    pairs = sources * stats.targets
    if method.scores_tables(stats):
        return method.scoring_cost(stats, 0).plus(50 + sources / 500, pairs / 1.5e8)
    once = method.scoring_cost(stats, min(pairs, CELLS_AT_ONCE))
    return Cost(once.mem_mb + 200, once.seconds * max(pairs / CELLS_AT_ONCE, 1))


def _require_libraries(method: Method) -> None:
    for library, setting in method.optional_libraries().items():
        if is_absent(library):
            raise InputError(
                f"{method.name()}: `{setting}` needs {library}, which is not installed. Remove "
                f"that setting, or install {library}; conda-forge has it where pip finds no wheel."
            )
