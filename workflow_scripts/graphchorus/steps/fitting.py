"""The steps that call a method: fit it, carry the fit to a newer graph, and score pairs."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import field, replace
from typing import Any

import numpy as np

from graphchorus.common.arrays import Arrays
from graphchorus.graph.graph import Graph
from graphchorus.graph.labels import KnownLabels
from graphchorus.methods.base import LinkCombiner, LinkScorer, Method, Shard
from graphchorus.methods.calling import Call
from graphchorus.methods.fitted import Fitted
from graphchorus.methods.top_targets import sampled_sources
from graphchorus.steps.step import Artifact, Inputs, Output, Outputs, Step

OF_PAIRS = ("scores", "details", "members")
"""Of a scorer's arrays, those whose last axis is the pairs."""


class MethodStep(Step):
    method: Method
    seed: int
    graph: Artifact[Graph | Arrays]
    """A graph's structure, or the result of a method that makes one."""
    labels: Artifact[Arrays] | None
    needs: Mapping[str, Artifact[Graph | Arrays]]
    members: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    """For a method that `asks_members`, each one's `View.parts_of`."""

    @property
    def modules(self) -> tuple[str, ...]:
        return (*super().modules, *_modules_of(self.members))

    def call(self, inputs: Inputs) -> Call:
        graph = inputs.load(self.graph)
        return Call(
            self.method,
            self.seed,
            graph if isinstance(graph, Graph) else Graph.from_arrays(graph),
            {name: _arrays(inputs.load(need)) for name, need in self.needs.items()},
            KnownLabels.from_arrays(inputs.load(self.labels)) if self.labels else None,
            inputs.device,
            fitted=dict(
                zip(self.members, gathered(self.members.values(), inputs.load), strict=True)
            ),
        )


def _modules_of(fits: Mapping[str, Mapping[str, Any]]) -> list[str]:
    return [
        m for own in fits.values() for m in (*own["method"].modules(), *_modules_of(own["inputs"]))
    ]


def _arrays(value: Graph | Arrays) -> Arrays:
    return value.to_arrays() if isinstance(value, Graph) else value


class FitMethod(MethodStep):
    result = Output[Arrays]("result.npz")
    notes = Output[dict[str, Any]]("notes.json")

    refitted: Mapping[str, Method] = field(default_factory=dict)

    @property
    def modules(self) -> tuple[str, ...]:
        return (*super().modules, *(m for each in self.refitted.values() for m in each.modules()))

    @property
    def stage(self) -> str:
        return self.method.rule

    @property
    def gpu(self) -> bool:
        return self.method.gpu

    def run(self, inputs: Inputs) -> Outputs:
        call = replace(self.call(inputs), refitted=self.refitted)
        result, notes = call.gather(map(inputs.load, self.shards)) if self.shards else call.fit()
        return {self.result: result, self.notes: notes}


class CarryMethod(FitMethod):
    fitted: Artifact[Arrays]

    def run(self, inputs: Inputs) -> Outputs:
        return {self.result: self.call(inputs).carry(inputs.load(self.fitted)), self.notes: {}}


class ScorePairs(MethodStep):
    rule = "score_pairs"
    scores = Output[Arrays]("scores.npz")

    method: LinkScorer
    model: Artifact[Arrays] | None
    pairs: Artifact[Arrays]

    def run(self, inputs: Inputs) -> Outputs:
        if self.shards:
            return {self.scores: joined_scores(list(map(inputs.load, self.shards)))}
        return self.scored(inputs, Shard())

    def scored(self, inputs: Inputs, shard: Shard) -> Outputs:
        call, model = self.call(inputs), inputs.load(self.model) if self.model else {}
        pairs = inputs.load(self.pairs)["pairs"]
        rows = shard.of(len(pairs))
        if isinstance(self.method, LinkCombiner):
            members = {
                k: {n: x[..., rows] for n, x in own.items() if n in OF_PAIRS}
                for k, own in call.inputs.items()
            }
            call = replace(call, inputs=members)
        return {self.scores: call.score(model, pairs[rows])}


def joined_scores(shards: Sequence[Arrays]) -> Arrays:
    # A method is never asked about no pairs, so such a shard does not have its type or details.
    shards = [own for own in shards if len(own["scores"])] or shards[:1]
    return {
        name: np.concatenate([own[name] for own in shards], axis=-1) if name in OF_PAIRS else x
        for name, x in shards[0].items()
    }


class ListTargets(MethodStep):
    """Each source's best targets, of all that it is not linked to."""

    rule = "score_pairs"
    listed = Output[Arrays]("listed.npz")

    method: LinkScorer
    model: Artifact[Arrays] | None
    sources: int
    """How many are asked."""
    count: int

    def run(self, inputs: Inputs) -> Outputs:
        call, model = self.call(inputs), inputs.load(self.model) if self.model else {}
        sources = sampled_sources(call.graph, self.sources)
        return {self.listed: call.top_targets(model, sources, self.count)}


def gathered(
    fits: Iterable[Mapping[str, Any]], load: Callable[[Artifact[Arrays]], Arrays]
) -> list[Fitted]:
    """From each one's `View.parts_of`. What several stand on is loaded once."""
    shared: dict[object, Fitted] = {}

    def fitted(parts: Mapping[str, Any]) -> Fitted:
        method, arrays = parts["method"], parts["arrays"]
        inputs = {name: fitted(each) for name, each in parts["inputs"].items()}
        key = type(method), method.model_dump_json(), str(arrays), *inputs.values()
        if key not in shared:
            loaded = load(arrays) if arrays else {}
            kept = {k: own for k, own in loaded.items() if k not in parts.get("omitted", ())}
            shared[key] = Fitted(method, parts["seed"], kept, inputs)
        return shared[key]

    return list(map(fitted, fits))
